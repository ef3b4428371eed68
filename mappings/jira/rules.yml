format: 1

# Fivetran writes each field's first value at the time the issue was created, and then a row for each change. Jira gives the
# current values and the changes, so a first value is what the first change replaced, or else the current value.
steps:
  # Fields that change without a changelog entry are left out: today's value would be dated to the issue's creation.
  field_values:
    from: issues
    unnest: entries(fields) as entry
    where: >-
      key(entry) not in ('updated', 'lastViewed', 'statuscategorychangedate', 'statusCategory', 'resolutiondate', 'workratio',
      'progress', 'aggregateprogress', 'aggregatetimeestimate', 'aggregatetimeoriginalestimate', 'aggregatetimespent',
      'timetracking', 'votes', 'watches', 'comment', 'worklog', 'issuelinks', 'subtasks', 'issuerestriction')
    columns:
      issue_id: cast(id as bigint)
      field_id: key(entry)
      content: entry
      time: created
      author_id: cast(fields.creator.accountId as text)

  field_types:
    key: [field_id]
    union:
      - from: issue_fields
        columns: {field_id: id, type: "coalesce(schema.type, '')", element: schema.items, plugin: schema.custom}
      - from: field_values
        where: json_type(content) = 'array'
        group: true
        columns: {field_id: field_id, type: "'array'", element: "null", plugin: "null"}
    dedupe: true

  # Older versions of an issue may hold changes that have since dropped off its changelog.
  histories:
    key: [issue_id, change_id]
    union:
      - from: issues
        versions: true
        unnest: changelog.histories as history
        columns:
          issue_id: cast(id as bigint)
          change_id: cast(history.id as bigint)
          time: cast(history.created as timestamp)
          author_id: history.author.accountId
          items: history.items
      - from: issue_changelogs
        columns:
          issue_id: cast(issueId as bigint)
          change_id: cast(id as bigint)
          time: created
          author_id: author.accountId
          items: items
    dedupe: true

  # A change of parent has no fieldId, nor have old and imported changes. A system field logs under its id, if that is lower case.
  changes:
    from: histories
    unnest: items as item
    lookups:
      named: {from: issue_fields, match: {name: item.field}, where: custom, order: [id]}
    columns:
      issue_id: issue_id
      field_id: >-
        case when item.fieldId is not null then item.fieldId
        when item.fieldtype = 'custom' then named.id
        when item.field in ('IssueParentAssociation', 'Parent') then 'parent'
        when item.field = lower(item.field) then item.field end
      time: time
      author_id: author_id
      change_id: change_id
      position: index(item)
      old_value: coalesce(nullif(item.from, ''), nullif(item.fromString, ''))
      new_value: coalesce(nullif(item.to, ''), nullif(item.toString, ''))

  first_changes:
    key: [issue_id, field_id]
    from: changes
    where: field_id is not null
    columns: {issue_id: issue_id, field_id: field_id, time: time, change_id: change_id, position: position, old_value: old_value}
    dedupe: [time, change_id, position]

  changed_values:
    key: [issue_id, field_id, time]
    where: field_id not in ('components', 'fixVersions', 'versions', 'attachment', 'resolutiondate')
    lookups:
      field: {from: field_types, match: {field_id: field_id}}
    columns:
      issue_id: issue_id
      field_id: field_id
      is_list: coalesce(field.type = 'array', false)
      is_words: coalesce(field.element = 'string', field_id = 'labels')
    union:
      - from: changes
        columns: {time: time, value: new_value, author_id: author_id, change_id: change_id, position: position}
      - from: first_changes
        lookups:
          issue: {from: issues, match: {"cast(id as bigint)": issue_id}}
        columns:
          time: least(issue.created, time)
          value: old_value
          author_id: cast(issue.fields.creator.accountId as text)
          change_id: "null"
          position: position
    dedupe: [change_id desc, position desc]

  unchanged_values:
    from: field_values
    lookups:
      change: {from: first_changes, match: {issue_id: issue_id, field_id: field_id}}
    where: change.issue_id is null and field_id not in ('components', 'fixVersions', 'versions', 'attachment')
    columns: {issue_id: issue_id, field_id: field_id, time: time, author_id: author_id, content: content}

  # The package takes first_resolved_at from the history of resolutiondate, which Jira does not log. It follows the resolution.
  single_values:
    columns: {issue_id: issue_id, field_id: field_id, time: time, author_id: author_id}
    union:
      - from: changed_values
        where: not is_list
        columns: {value: value}
      - from: unchanged_values
        where: json_type(content) <> 'array'
        columns:
          value: >-
            case when json_type(content) <> 'object' then cast(content as text)
            when content.type = 'doc' and array_length(content.content) = 1 and array_length(content.content[0].content) = 1
            and content.content[0].content[0].type = 'text' then cast(content.content[0].content[0].text as text)
            else coalesce(cast(content.accountId as text), cast(content.id as text), cast(content.name as text), cast(content as text)) end
      - from: changed_values
        where: field_id = 'resolution' and (change_id is not null or value is null)
        columns:
          field_id: "'resolutiondate'"
          value: case when value is not null then cast(time as text) end
      - from: issues
        lookups:
          change: {from: first_changes, match: {issue_id: "cast(id as bigint)"}, where: field_id = 'resolution'}
        where: change.issue_id is null and cast(fields.resolutiondate as timestamp) is not null
        columns:
          issue_id: cast(id as bigint)
          field_id: "'resolutiondate'"
          time: cast(fields.resolutiondate as timestamp)
          author_id: "null"
          value: cast(fields.resolutiondate as text)

  # Fivetran writes a list in full at each change. For these four, Jira logs only the member that was added or removed.
  edited_lists:
    from: issues
    unnest: entries(fields) as entry
    where: key(entry) in ('components', 'fixVersions', 'versions', 'attachment')
    columns:
      issue_id: cast(id as bigint)
      field_id: key(entry)
      logged_as: >-
        case key(entry) when 'components' then 'Component' when 'fixVersions' then 'Fix Version' when 'versions' then 'Version'
        else 'Attachment' end
      created: created
      creator: cast(fields.creator.accountId as text)
      members: entry
      log: changelog.histories

  list_moments:
    key: [issue_id, field_id, time]
    from: edited_lists
    columns: {issue_id: issue_id, field_id: field_id, logged_as: logged_as, members: members, log: log}
    union:
      - unnest: [log as history, history.items as item]
        where: &edits_this_list coalesce(item.fieldId, item.field) in (field_id, logged_as)
        columns:
          time: cast(history.created as timestamp)
          author_id: history.author.accountId
      - columns: {time: created, author_id: creator}
    dedupe: true

  # A member is held at a moment if its next edit removes it, or if it has no later edit and is held now.
  list_evidence:
    from: list_moments
    columns: {issue_id: issue_id, field_id: field_id, time: time, author_id: author_id}
    union:
      - unnest: [log as history, history.items as item]
        where: &later_edit [*edits_this_list, cast(history.created as timestamp) > time]
        columns: &removal
          value: item.from
          held: item.from is not null
          edited: cast(history.created as timestamp)
          edit_id: cast(history.id as bigint)
          position: index(item)
      - unnest: [log as history, history.items as item]
        where: *later_edit
        columns: {<<: *removal, value: item.to, held: "false"}
      - unnest: members as member
        columns: {value: cast(member.id as text), held: "true", edited: "null", edit_id: "null", position: "null"}

  list_states:
    key: [issue_id, field_id, time, value]
    from: list_evidence
    columns: {issue_id: issue_id, field_id: field_id, time: time, author_id: author_id, value: value, held: held}
    dedupe: [edited, edit_id, position]

  # The last three branches give each moment a NULL member, which stays only where the list is empty.
  list_members:
    key: [issue_id, field_id, time, value]
    columns: {issue_id: issue_id, field_id: field_id, time: time, author_id: author_id}
    union:
      - from: list_states
        where: held
        columns: {value: value}
      - from: changed_values
        unnest: split(value, ' ') as member
        where: is_list and is_words
        columns: {value: "nullif(cast(member as text), '')"}
      - from: changed_values
        unnest: split(replace(replace(value, '[', ''), ']', ''), ',') as member
        where: is_list and not is_words
        columns: {value: "nullif(trim(cast(member as text)), '')"}
      - from: unchanged_values
        unnest: content as member
        columns:
          value: coalesce(cast(member.accountId as text), cast(member.id as text), cast(member.name as text), cast(member as text))
      - from: list_moments
        columns: {value: "null"}
      - from: changed_values
        where: is_list
        columns: {value: "null"}
      - from: unchanged_values
        where: json_type(content) = 'array'
        columns: {value: "null"}
    dedupe: true

  list_values:
    from: list_members
    columns:
      issue_id: issue_id
      field_id: field_id
      time: time
      author_id: author_id
      value: value
      size: count(value) over (partition by issue_id, field_id, time)
      # A time as text is in whole seconds, so this tells apart the changes within one.
      occurrence: row_number() over (partition by issue_id, field_id, epoch(time), value order by time)
      latest: max(time) over (partition by issue_id, field_id)

  loaded_histories:
    from: histories
    group: true
    columns: {issue_id: issue_id, loaded: count(*)}

  issues_with_lost_changes:
    from: issues
    lookups:
      log: {from: loaded_histories, match: {issue_id: "cast(id as bigint)"}}
    where: changelog.total > coalesce(log.loaded, 0)
    columns: {id: id}

  issues_with_cut_changelogs:
    from: issues
    where: changelog.total > array_length(changelog.histories)
    columns: {id: id}

  missing_sprints:
    from: field_values
    unnest: content as member
    lookups:
      sprint: {from: sprints, match: {id: "try_cast(member.id as bigint)"}}
    where: member.boardId is not null and member.state is not null and sprint.id is null
    group: true
    columns: {id: try_cast(member.id as bigint)}

  missing_options:
    from: field_values
    lookups:
      choice: {from: issue_custom_field_options, match: {id: "cast(content.id as text)"}}
    where: contains(cast(content.self as text), '/customFieldOption/') and choice.id is null
    group: true
    columns: {id: cast(content.id as text)}

tables:
  comment:
    from: issue_comments
    created: created
    updated: updated
    columns:
      # issueId holds the issue's key in some connector versions. The comment's address always has the id.
      issue_id: coalesce(regexp_extract(self, '/issue/([0-9]+)/comment/'), issueId)
      author_id: author.accountId
      update_author_id: updateAuthor.accountId
      body:
        sql: >-
          case when array_length(body.content) = 1 and array_length(body.content[0].content) = 1
          and body.content[0].content[0].type = 'text' then cast(body.content[0].content[0].text as text) else cast(body as text) end
        approximate: Airbyte has only Atlassian's document format. One run of text is given as text, and anything longer as that JSON.
      is_public:
        sql: jsdPublic
        approximate: This is the service desk's flag. That Fivetran ignores limits to a role or group is inferred, not confirmed.

  component:
    from: project_components
    columns:
      project_id: projectId

  field:
    from: issue_fields
    columns:
      is_array: coalesce(schema.type = 'array', false)
      is_custom: custom

  field_option:
    from: issue_custom_field_options
    approximate: Airbyte loads the options of select lists and checkboxes, but not of cascading selects or of fields that apps add.
    columns:
      name: value
      parent_id: optionId
    expect:
      - none: missing_options
        severity: warning
        finding: options that issues hold are missing
        costs: A tracked field shows their ids and not their names.
        fix: Connect as a Jira administrator. Options of cascading selects are never loaded.

  issue:
    created: created
    updated: updated
    deletes: >-
      Fivetran hears of a deletion by webhook; Airbyte does not, so a deleted issue stays and is counted. To mark them, sync
      issues by full refresh and list the stream under complete_loads.
    columns:
      project: fields.project.id
      issue_type: fields.issuetype.id
      work_type: fields.issuetype.id
      status: fields.status.id
      priority: fields.priority.id
      resolution: fields.resolution.id
      parent_id: fields.parent.id
      assignee: fields.assignee.accountId
      creator: fields.creator.accountId
      reporter: fields.reporter.accountId
      summary: fields.summary
      due_date: fields.duedate
      resolved: fields.resolutiondate
      status_category_changed: fields.statuscategorychangedate
      work_ratio: fields.workratio
      original_estimate: fields.timeoriginalestimate
      remaining_estimate: fields.timeestimate
      time_spent: fields.timespent
      _original_estimate:
        sql: fields.aggregatetimeoriginalestimate
        approximate: &with_subtasks >-
          This is Jira's Σ field, which includes subtasks. That Fivetran's leading underscore stands for the Σ is inferred, not
          confirmed. The package uses it when the issue has no figure of its own.
      _remaining_estimate: {sql: fields.aggregatetimeestimate, approximate: *with_subtasks}
      _time_spent: {sql: fields.aggregatetimespent, approximate: *with_subtasks}
      description:
        sql: nullif(cast(renderedFields.description as text), '')
        approximate: &html It is the HTML that Jira renders, where Fivetran's samples have plain text.
      environment: {sql: "nullif(cast(renderedFields.environment as text), '')", approximate: *html}
    expect:
      - columns: [project]
        in: project
        finding: issues name a project that is missing
        costs: They have no project name, and are missing from jira__project_enhanced.
        fix: Add the project to the source's list of projects, or empty the list, and refresh the projects stream.
      - columns: [status]
        in: status
        finding: issues name a status that is missing
        costs: They have no status name or category, in any model.
        fix: Let the connection's user browse every project, and refresh the workflow_statuses stream.
      - columns: [assignee]
        in: user
        severity: warning
        finding: issues name an assignee who is missing
        costs: They have no assignee name, and are missing from jira__user_enhanced.
        fix: Give the connection's user the permission to browse users, and refresh the users stream.
      - columns: [parent_id]
        in: issue
        severity: warning
        finding: issues name a parent that is missing
        costs: They have no parent or epic name.
        fix: Set an earlier start date and refresh the issues stream.

  issue_field_history:
    from: single_values
    created: time
    deletes: History is never removed.
    approximate: >-
      Rebuilt from changelogs. Fields that Jira changes without logging, such as updated, and fields that never had a value, have
      no rows. resolutiondate follows the resolution. Times in values are in whole seconds, and rich text that never
      changed may be JSON. A cascading select is its parent option's id if it never changed, and otherwise the changelog's text.
    lookups:
      field: {from: field_types, match: {field_id: field_id}}
      # An epic link is the epic's id in a change and its key on the issue. The package joins on the id.
      epic: {from: issues, match: {key: value}}
    columns:
      value: >-
        case when field.type = 'datetime' or field_id = 'resolutiondate' then coalesce(cast(try_cast(value as timestamp) as text), value)
        when field.type = 'number' and field.plugin is not null and try_cast(value as bigint) is not null
        then cast(try_cast(value as bigint) as text) || '.0'
        when ends_with(field.plugin, ':gh-epic-link') then coalesce(epic.id, value)
        else value end
      is_active: time = max(time) over (partition by issue_id, field_id)
    expect:
      - none: issues_with_lost_changes
        finding: issues have more changes than were loaded
        costs: Their earliest statuses, assignees and sprints are missing, so time in status and first assignment are wrong.
        fix: Select the issue_changelogs stream, upgrading the connector if need be, and generate again with --catalog.
      - columns: [field_id]
        in: field
        severity: warning
        finding: history rows name a field that is missing
        costs: The package drops them. That is harmless if the field was deleted.
        fix: Refresh the issue_fields stream.

  issue_link:
    from: issues
    unnest: fields.issuelinks as link
    parent: {table: issue, columns: [issue_id]}
    approximate: Each link has a row from both of its ends. That Fivetran also writes the inward one is inferred, not confirmed.
    columns:
      issue_id: id
      related_issue_id: coalesce(cast(link.outwardIssue.id as bigint), cast(link.inwardIssue.id as bigint))
      relationship: case when link.outwardIssue.id is not null then cast(link.type.outward as text) else cast(link.type.inward as text) end
    dedupe: true

  issue_multiselect_history:
    from: list_values
    where: value is not null or size = 0
    created: time
    deletes: History is never removed.
    approximate: >-
      Rebuilt from changelogs, with the whole list at each change and one NULL for an empty list. Labels are given as text.
      Subtasks and links have no rows.
    columns:
      _fivetran_id:
        sql: surrogate_key(issue_id, field_id, cast(time as text), value, occurrence)
        approximate: It is unique, but it is not Fivetran's hash.
      is_active: time = latest
    expect:
      - none: issues_with_cut_changelogs
        severity: warning
        finding: issues hold only their latest changes
        costs: Their components and versions are right from the first change that they hold, and may be wrong before it.
        fix: No setting helps. The issue_changelogs stream mends every other field.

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
    columns:
      board_id:
        sql: coalesce(originBoardId, boardId)
        approximate: Several boards may show a sprint. That Fivetran gives the one it was made on is inferred, not confirmed.
      start_date: startDate
      end_date: endDate
      complete_date: completeDate
    expect:
      - none: missing_sprints
        severity: warning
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
    columns:
      id: content.id
      name: content.name
      title: content.title
      is_shared: content.isShared
      is_visible: content.isVisible
    dedupe: true

  user:
    columns:
      id: accountId
      name: displayName
      email: emailAddress
      time_zone: timeZone
      is_active: active
      username: {unavailable: "Jira Cloud has no usernames. The stream declares name and key, but they are never filled."}

  version:
    from: project_versions
    columns:
      project_id: projectId
      start_date: startDate
      release_date: releaseDate
