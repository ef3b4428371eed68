format: 1

# Fivetran writes each field's first value at the time the issue was created, and then a row for each change. Jira gives the
# current values and the changes, so a first value is what the first change replaced, or else the current value.
steps:
  # Older versions of an issue may hold changes that have since dropped off its changelog.
  logged_histories:
    union:
      - from: issues
        versions: all
        unnest: changelog.histories as history
        columns:
          issue_id: cast(id as bigint)
          change_id: cast(history.id as bigint)
          time: cast(history.created as timestamp)
          author_id: history.author.accountId
          items: history.items
          issue_version: coalesce(updated, created)
      - from: issue_changelogs
        keep: [items]
        columns:
          issue_id: cast(issueId as bigint)
          change_id: cast(id as bigint)
          time: created
          author_id: author.accountId
        pad_with_null: true

  histories:
    key: [issue_id, change_id]
    from: logged_histories
    keep: [issue_id, change_id, time, author_id, items, issue_version]
    dedupe: [issue_version desc]

  # A change of parent has no fieldId, nor have old and imported changes. A system field logs under its id, if that is lower case.
  changes:
    from: histories
    unnest: items as item
    lookups:
      named: {from: issue_fields, match: {name: item.field}, where: custom, order: [id]}
    keep: [issue_id, time, author_id, change_id, issue_version]
    columns:
      field_id: >-
        case when item.fieldId is not null then item.fieldId
        when item.fieldtype = 'custom' then named.id
        when item.field in ('IssueParentAssociation', 'Parent') then 'parent'
        when item.field = lower(item.field) then item.field end
      list_id: >-
        case when coalesce(item.fieldId, item.field) in ('components', 'Component') then 'components'
        when coalesce(item.fieldId, item.field) in ('fixVersions', 'Fix Version') then 'fixVersions'
        when coalesce(item.fieldId, item.field) in ('versions', 'Version') then 'versions'
        when coalesce(item.fieldId, item.field) in ('attachment', 'Attachment') then 'attachment' end
      position: index(item)
      old_id: item.from
      new_id: item.to
      old_value: coalesce(nullif(item.from, ''), nullif(item.fromString, ''))
      old_name: case when item.from is not null then item.fromString end
      new_value: coalesce(nullif(item.to, ''), nullif(item.toString, ''))

  ordered_changes:
    from: changes
    keep: [issue_id, field_id, list_id, time, author_id, change_id, position, issue_version, old_id, new_id, old_value, old_name, new_value]
    columns:
      is_last: row_number() over (partition by issue_id, field_id order by time desc, change_id desc, position desc) = 1
      is_first: lead(position) over (partition by issue_id, field_id order by time desc, change_id desc, position desc) is null
      next_time: lag(time) over (partition by issue_id, field_id order by time desc, change_id desc, position desc)

  first_changes:
    from: ordered_changes
    where: is_first and field_id is not null
    keep: [issue_id, field_id, time, change_id, position, old_value]

  last_changes:
    key: [issue_id, field_id]
    from: ordered_changes
    where: is_last
    keep: [issue_id, field_id, time, change_id, new_value]
    dedupe: true

  # Imports, workflow migrations and some apps change a field without logging it. Only ids and numbers are compared, because
  # the changelog writes other values in another form than the issue does.
  unlogged_changes:
    key: [issue_id, field_id]
    from: field_values
    lookups:
      field: {from: field_types, match: {field_id: field_id}}
    where:
      - >-
        field.type in ('number', 'option')
        or field_id in ('status', 'resolution', 'priority', 'issuetype', 'project', 'parent', 'assignee', 'reporter')
      - changed_at <= updated
      - >-
        case when field.type = 'number'
        then coalesce(try_cast(content as float) <> try_cast(logged_value as float), (content is null) <> (logged_value is null))
        else coalesce(cast(content.accountId as text), cast(content.id as text), '') <> coalesce(logged_value, '') end
    keep: [issue_id, field_id, change_id]
    columns:
      time: updated
      value: coalesce(cast(content.accountId as text), cast(content.id as text), cast(content as text))
    dedupe: true

  # Each instant has its last value. An unlogged change follows the last logged one, even at the same instant.
  changed_values:
    lookups:
      field: {from: field_types, match: {field_id: field_id}}
    keep: [issue_id, field_id]
    columns:
      is_list: coalesce(field.type = 'array', false)
      is_words: coalesce(field.element = 'string', field_id = 'labels')
    union:
      - from: ordered_changes
        lookups:
          unlogged: {from: unlogged_changes, match: {issue_id: issue_id, field_id: field_id}}
        where:
          - &is_logged_whole field_id not in ('components', 'fixVersions', 'versions', 'attachment', 'resolutiondate')
          - coalesce(coalesce(next_time, unlogged.time) > time, true)
        keep: [time, author_id, change_id]
        columns: {value: new_value, is_active: is_last and unlogged.time is null}
      - from: unlogged_changes
        where: *is_logged_whole
        keep: [time, value, change_id]
        columns: {is_active: "true"}
        pad_with_null: true
      - from: first_changes
        lookups:
          issue: {from: current_issues, match: {issue_id: issue_id}, many: true}
        where: [*is_logged_whole, issue.created < time]
        columns: {time: issue.created, value: old_value, author_id: issue.creator, change_id: "null", is_active: "false"}

  unchanged_values:
    from: field_values
    where: change_id is null and field_id not in ('components', 'fixVersions', 'versions', 'attachment')
    keep: [issue_id, field_id, time, author_id, content]

  unchanged_lists:
    from: field_lists
    where: change_id is null and not is_edited
    keep: [issue_id, field_id, time, author_id, content]

  edited_lists:
    from: field_lists
    where: is_edited
    keep: [issue_id, field_id, time, author_id, content]

  # Members are traced back from the issue, so an edit that it was loaded without must not count.
  list_edits:
    from: ordered_changes
    lookups:
      issue: {from: current_issues, match: {issue_id: issue_id}, many: true}
    where:
      - list_id is not null
      - issue_version = coalesce(issue.updated, issue.created) or time < issue.updated
    keep: [issue_id, list_id, time, author_id, change_id, position, old_id, new_id]

  list_moments:
    key: [issue_id, field_id, time]
    from: edited_lists
    keep: [issue_id, field_id]
    union:
      - lookups: &edits
          edit: {from: list_edits, match: {issue_id: issue_id, list_id: field_id}, many: true}
        keep: [edit.time, edit.author_id]
      - keep: [time, author_id]
    dedupe: true

  # A member is held at a moment if its next edit removes it, or if it has no later edit and is held now.
  list_evidence:
    keep: [issue_id, field_id]
    union:
      - from: list_moments
        lookups: *edits
        where: edit.time > time and edit.old_id is not null
        keep: [time, author_id, edit.change_id, edit.position]
        columns: {value: edit.old_id, held: "true", edited: edit.time}
      - from: list_moments
        lookups: *edits
        where: edit.time > time and edit.new_id is not null
        keep: [time, author_id, edit.change_id, edit.position]
        columns: {value: edit.new_id, held: "false", edited: edit.time}
      - from: edited_lists
        unnest: content as member
        lookups:
          moment: {from: list_moments, match: {issue_id: issue_id, field_id: field_id}, many: true}
        where: member.id is not null
        keep: [moment.time, moment.author_id]
        columns: {value: cast(member.id as text), held: "true"}
        pad_with_null: true

  list_states:
    key: [issue_id, field_id, time, value]
    from: list_evidence
    keep: [issue_id, field_id, time, author_id, value, held]
    dedupe: [edited, change_id, position]

  # A change lists labels as words, and anything else as ids, with commas and perhaps brackets.
  changed_lists:
    from: changed_values
    where: is_list
    keep: [issue_id, field_id, time, author_id, is_words]
    columns:
      members: case when is_words then value else replace(replace(value, '[', ''), ']', '') end

  # The last three branches give an empty list one NULL member.
  list_members:
    keep: [issue_id, field_id, time, author_id]
    union:
      - from: list_states
        where: held
        keep: [value]
      - from: changed_lists
        unnest: case when is_words then split(members, ' ') else split(members, ',') end as member
        where: trim(cast(member as text)) <> ''
        group: true
        columns: {value: trim(cast(member as text))}
      - from: unchanged_lists
        unnest: content as member
        group: true
        columns:
          value: coalesce(cast(member.accountId as text), cast(member.id as text), cast(member.name as text), cast(member as text))
      - from: list_moments
        lookups:
          filled: {from: list_states, match: {issue_id: issue_id, field_id: field_id, time: time}, where: held}
        where: filled.issue_id is null
        pad_with_null: true
      - from: changed_lists
        where: coalesce(trim(case when is_words then members else replace(members, ',', '') end), '') = ''
        pad_with_null: true
      - from: unchanged_lists
        where: array_length(content) = 0
        pad_with_null: true

  list_values:
    from: list_members
    keep: [issue_id, field_id, time, author_id, value]
    columns:
      # A time as text is in whole seconds, so this tells apart the changes within one.
      occurrence: row_number() over (partition by issue_id, field_id, epoch(time), value order by time)
      latest: max(time) over (partition by issue_id, field_id)

tables:
  issue_field_history:
    steps:
      # The package takes first_resolved_at from the history of resolutiondate, which Jira does not log. It follows the resolution.
      single_values:
        keep: [issue_id, field_id, time, author_id]
        pad_with_null: true
        union:
          - from: changed_values
            where: not is_list
            keep: [value, is_active]
          - from: unchanged_values
            where: json_type(content) <> 'array'
            columns:
              value: >-
                case when json_type(content) <> 'object' then cast(content as text)
                when content.type = 'doc' and array_length(content.content) = 1 and array_length(content.content[0].content) = 1
                and content.content[0].content[0].type = 'text' then cast(content.content[0].content[0].text as text)
                else coalesce(cast(content.accountId as text), cast(content.id as text), cast(content.name as text), cast(content as text)) end
              is_active: "true"
          - from: changed_values
            where: field_id = 'resolution' and (change_id is not null or value is null)
            keep: [is_active]
            columns:
              field_id: "'resolutiondate'"
              instant: case when value is not null then time end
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
              is_active: "true"
      typed_values:
        from: single_values
        lookups:
          field: {from: field_types, match: {field_id: field_id}}
        keep: [issue_id, field_id, time, author_id, value, is_active, field.type, field.plugin]
        columns:
          instant: coalesce(instant, case when field.type = 'datetime' or field_id = 'resolutiondate' then try_cast(value as timestamp) end)
    from: typed_values
    created: time
    deletes: History is never removed.
    approximate: >-
      Rebuilt from changelogs. Fields that Jira changes without logging, such as updated, and fields that never had a value, have
      no rows. resolutiondate follows the resolution. A change of an id or a number that Jira did not log is dated to
      the issue's last update. Rich text that never changed may be JSON. A cascading select is its parent option's id if it never changed, and otherwise the changelog's text.
    lookups:
      # An epic link is the epic's id in a change and its key on the issue. The package joins on the id.
      epic: {from: issues, match: {key: "case when ends_with(plugin, ':gh-epic-link') then value end"}}
    columns:
      # Fivetran writes a time with its milliseconds, unless they are zero.
      value: >-
        case when epoch_ms(instant) = epoch(instant) * 1000 then cast(instant as text)
        when instant is not null
        then replace(cast(instant as text), 'Z', '.') || substring(cast(1000 + epoch_ms(instant) - epoch(instant) * 1000 as text), 2) || 'Z'
        when type = 'number' and plugin is not null and try_cast(value as bigint) is not null
        then cast(try_cast(value as bigint) as text) || '.0'
        when ends_with(plugin, ':gh-epic-link') then coalesce(epic.id, value)
        else value end
    expect:
      - none:
          loaded_histories:
            from: logged_histories
            group: true
            keep: [issue_id]
            columns: {loaded: count_distinct(change_id)}
          issues_with_lost_changes:
            from: issues
            lookups:
              log: {from: loaded_histories, match: {issue_id: "cast(id as bigint)"}}
            where: changelog.total > coalesce(log.loaded, 0)
            keep: [id]
        finding: issues have more changes than were loaded
        costs: Their earliest statuses, assignees and sprints are missing, so time in status and first assignment are wrong.
        fix: Select the issue_changelogs stream, upgrading the connector if need be, and generate again with a warehouse or a catalog.
      - none:
          issues_with_no_changelog:
            from: issues
            lookups:
              log: {from: loaded_histories, match: {issue_id: "cast(id as bigint)"}}
            where: changelog.total is null and log.loaded is null and updated > created
            keep: [id]
        finding: issues were loaded without their changes
        costs: They have had today's status, assignee and sprint since they were created, so every daily figure and duration is wrong.
        fix: Upgrade the connector, which now always asks for the changelog, and refresh the issues stream.
      - columns: [field_id]
        in: field
        severity: warning
        error_above_percent: 5
        finding: history rows name a field that is missing
        costs: The package drops them. That is harmless if the field was deleted.
        fix: Refresh the issue_fields stream.

  issue_multiselect_history:
    from: list_values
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
