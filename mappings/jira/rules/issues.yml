format: 1

reasons:
  with_subtasks: >-
    This is Jira's Σ field, which includes subtasks. That Fivetran's leading underscore stands for the Σ is inferred, not
    confirmed. The package uses it when the issue has no figure of its own.
  html: It is the HTML that Jira renders, where Fivetran's samples have plain text.

tables:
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
      _original_estimate: {sql: fields.aggregatetimeoriginalestimate, approximate: $with_subtasks}
      _remaining_estimate: {sql: fields.aggregatetimeestimate, approximate: $with_subtasks}
      _time_spent: {sql: fields.aggregatetimespent, approximate: $with_subtasks}
      description: {sql: "nullif(cast(renderedFields.description as text), '')", approximate: $html}
      environment: {sql: "nullif(cast(renderedFields.environment as text), '')", approximate: $html}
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
      - columns: [parent_id]
        in: issue
        severity: warning
        error_above_percent: 5
        finding: issues name a parent that is missing
        costs: They have no parent or epic name.
        fix: Set an earlier start date and refresh the issues stream.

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
