# Issues, their history and their comments are in rules/.
format: 1

steps:
  current_issues:
    from: issues
    keep: [created, updated, fields]
    columns:
      issue_id: cast(id as bigint)
      creator: cast(fields.creator.accountId as text)

  # Fields that change without a changelog entry are left out: today's value would be dated to the issue's creation.
  field_values:
    from: current_issues
    unnest: entries(fields) as entry
    where: >-
      key(entry) not in ('updated', 'lastViewed', 'statuscategorychangedate', 'statusCategory', 'resolutiondate', 'workratio',
      'progress', 'aggregateprogress', 'aggregatetimeestimate', 'aggregatetimeoriginalestimate', 'aggregatetimespent',
      'timetracking', 'votes', 'watches', 'comment', 'worklog', 'issuelinks', 'subtasks', 'issuerestriction')
    lookups:
      change: {from: last_changes, match: {issue_id: issue_id, field_id: key(entry)}}
    keep: [issue_id, updated, change.change_id]
    columns:
      field_id: key(entry)
      content: entry
      time: created
      author_id: creator
      changed_at: change.time
      logged_value: change.new_value

  # Fivetran writes a list in full at each change. For the four that are named, Jira logs only the member added or removed.
  field_lists:
    from: field_values
    where: json_type(content) = 'array' or field_id in ('components', 'fixVersions', 'versions', 'attachment')
    keep: [issue_id, field_id, time, author_id, content, change_id]
    columns:
      is_edited: field_id in ('components', 'fixVersions', 'versions', 'attachment')

  field_types:
    key: [field_id]
    union:
      - from: issue_fields
        columns: {field_id: id, type: "coalesce(schema.type, '')", element: schema.items, plugin: schema.custom}
      - from: field_lists
        where: json_type(content) = 'array'
        group: true
        keep: [field_id]
        columns: {type: "'array'"}
        pad_with_null: true
    dedupe: true

tables:
  component:
    from: project_components

  field:
    from: issue_fields
    columns:
      is_array: coalesce(schema.type = 'array', false)
      is_custom: custom

  field_option:
    steps:
      chosen_options:
        from: field_values
        where: contains(cast(content.self as text), '/customFieldOption/')
        group: true
        keep: [field_id]
        columns:
          id: cast(content.id as text)
          value: cast(content.value as text)
          child_id: cast(content.child.id as text)
          child_value: cast(content.child.value as text)
      embedded_options:
        key: [id]
        like: issue_custom_field_options
        keep: [field_id]
        pad_with_null: true
        union:
          - from: chosen_options
            keep: [id, value]
          - from: chosen_options
            where: child_id is not null
            columns: {id: child_id, value: child_value, option_id: id}
          - from: field_lists
            unnest: content as member
            where: contains(cast(member.self as text), '/customFieldOption/')
            columns: {id: cast(member.id as text), value: cast(member.value as text)}
          - from: ordered_changes
            lookups:
              field: {from: field_types, match: {field_id: field_id}}
            where: field.type = 'option' and try_cast(old_value as bigint) is not null and old_name is not null
            columns: {id: old_value, value: old_name}
        dedupe: true
    approximate: >-
      Airbyte loads the options of select lists and checkboxes, and only for an administrator. The rest are those that issues
      hold, or that a single select once held. Any other shows in history as its id.
    columns:
      name: value
      parent_id: optionId
    union:
      - from: issue_custom_field_options
      - from: embedded_options
        stand_in: true
    dedupe: true

  issue_type: {}

  priority:
    from: issue_priorities

  project:
    columns:
      lead_id: lead.accountId
      project_category_id: projectCategory.id
      permission_scheme_id:
        unavailable: No stream ties a project to its scheme. Despite its name, project_permission_schemes holds security levels.

  resolution:
    from: issue_resolutions

  sprint:
    deletes: A deleted sprint stays unless the stream is overwritten, or listed under complete_loads.
    dedupe: [_airbyte_extracted_at desc, boardId]
    columns:
      board_id:
        sql: coalesce(originBoardId, boardId)
        approximate: Several boards may show a sprint. That Fivetran gives the one it was made on is inferred, not confirmed.
    expect:
      - none:
          missing_sprints:
            from: field_lists
            unnest: content as member
            lookups:
              sprint: {from: sprints, match: {id: "try_cast(member.id as bigint)"}}
            where: member.boardId is not null and member.state is not null and sprint.id is null
            group: true
            columns: {id: try_cast(member.id as bigint)}
        severity: warning
        error_above_percent: 5
        finding: sprints that issues are in are missing
        costs: They are missing from jira__sprint_enhanced, and their issues have no sprint name or dates.
        fix: Let the connection's user see every board, and refresh the sprints stream. A deleted board's sprints are not loaded.

  status:
    from: workflow_statuses
    columns:
      status_category_id: statusCategory.id

  status_category:
    from: workflow_status_categories

  team:
    from: field_values
    lookups:
      field: {from: field_types, match: {field_id: field_id}}
    where: field.type = 'team' and content.id is not null
    approximate: Airbyte has no stream of teams, so these are the teams that issues now have. Any other shows in history as its id.
    keep: [content.id, content.name, content.title]
    columns:
      is_shared: content.isShared
      is_visible: content.isVisible
    dedupe: true

  user:
    steps:
      # The users stream lacks some portal customers, apps and former users, and the package drops the comments of anyone missing.
      mentions:
        union:
          - {from: issue_comments, columns: {person: author}}
          - {from: projects, columns: {person: lead}}
          - {from: field_values, where: content.accountId is not null, columns: {person: content}}
      mentioned_users:
        from: mentions
        where: person.accountId is not null
        group: true
        columns:
          account_id: cast(person.accountId as text)
          account_type: cast(person.accountType as text)
          active: cast(person.active as boolean)
          display_name: cast(person.displayName as text)
          email_address: cast(person.emailAddress as text)
          time_zone: cast(person.timeZone as text)
      embedded_users:
        key: [account_id]
        like: users
        from: mentioned_users
        keep: [account_id, account_type, active, display_name, email_address, time_zone]
        dedupe: true
    union:
      - from: users
      - from: embedded_users
        stand_in: true
    dedupe: true
    columns:
      id: accountId
      name: displayName
      email: emailAddress
      is_active: active
      username: {unavailable: "Jira Cloud has no usernames. The stream declares name and key, but they are never filled."}

  version:
    from: project_versions
