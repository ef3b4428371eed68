format: 1

reasons:
  likes: Likes are only in the stories stream, which is not read because it costs an API request per story.
  reload_users: >-
    Sync the users stream again. People who have left the workspace are no longer listed, so keep Fivetran's rows for them,
    and accept `revived-rows` for those that Fivetran has as live.

tables:
  project:
    created: created_at
    updated: modified_at
    deletes: >-
      A deleted project disappears at the next overwriting sync, and stays if the stream appends. The package ignores Fivetran's flag
      on this table, so the old figures may include deleted projects.
    columns:
      id: gid
      current_status: {unavailable: "Airbyte asks the API for the id of the status update, and not for its text."}
      due_date: due_on
      owner_id: owner.gid
      team_id: team.gid
      workspace_id: workspace.gid
    expect:
      - columns: [team_id]
        in: team
        finding: projects belong to a team that is missing
        costs: The package joins projects to teams, so these projects vanish from asana__project and asana__team.
        fix: Connect as a user who can see every team, and sync the teams stream again.

  project_task:
    from: tasks
    unnest: projects as project
    parent: {table: task, columns: [task_id]}
    columns: {project_id: project.gid, task_id: gid}
    expect:
      - columns: [project_id]
        in: project
        finding: links from tasks name a project that is missing
        costs: The project is not in asana__project, and asana__task leaves it out of each task's projects.
        fix: Sync the projects stream together with tasks.

  section:
    created: created_at
    columns:
      id: gid
      project_id: project.gid

  story:
    from: stories_compact
    created: created_at
    columns:
      id: gid
      created_by_id: created_by.gid
      # A story also has a `task` field. That is another task which the story mentions, not the one it belongs to.
      target_id: target.gid
      hearted: {unavailable: $likes}
      num_hearts: {unavailable: $likes}
      source: {unavailable: Airbyte does not ask the API where a story came from.}
    expect:
      - none:
          stories_without_task:
            from: stories_compact
            where: target.gid is null
            columns: {story_id: gid}
        finding: stories do not say what task they are about
        costs: Their comments and assignments count for no task, and the package's test of target_task_id fails.
        fix: Upgrade the Asana source, refresh its schema and sync stories_compact again.
      - none:
          assignments_in_other_words:
            from: stories_compact
            where: resource_subtype = 'assigned' and not starts_with(text, 'assigned')
            columns: {story_id: gid}
        severity: warning
        finding: stories of an assignment have text that does not start with "assigned"
        costs: The package does not see these assignments, so its assignment times are NULL or wrong.
        fix: >-
          No Airbyte setting changes the text. If Fivetran's has no name in front, give story.text an expression in compat.yml
          that removes it. Then, or if Fivetran's text is the same, accept this finding.
      - columns: [created_by_id]
        in: user
        severity: warning
        error_above_percent: 5
        finding: stories were written by a user who is missing
        costs: The package joins stories to users, so these comments and assignments are not counted.
        fix: $reload_users

  tag:
    columns:
      id: gid
      created_at: {unavailable: Airbyte does not ask the API when a tag was created.}
      message: {unavailable: Airbyte's tags have no such field.}
      notes: {unavailable: Airbyte does not ask the API for a tag's notes.}
      workspace_id: workspace.gid

  task:
    created: created_at
    updated: modified_at
    deletes: >-
      A task that is deleted, or taken out of its last project, disappears at the next overwriting sync, and stays if the stream appends.
      The package ignores Fivetran's flag on this table, so the old figures may include deleted tasks.
    columns:
      id: gid
      assignee_id: assignee.gid
      completed_by_id: completed_by.gid
      parent_id: parent.gid
      workspace_id: workspace.gid
    expect:
      - none:
          loaded_subtasks:
            from: tasks
            where: parent.gid is not null
            group: true
            columns: {parent_id: parent.gid, subtasks: count(*)}
          missing_subtasks:
            from: tasks
            lookups:
              loaded: {from: loaded_subtasks, match: {parent_id: gid}}
            where: num_subtasks > coalesce(loaded.subtasks, 0)
            columns:
              task_id: gid
              missing: num_subtasks - coalesce(loaded.subtasks, 0)
        count: missing
        unless_history: {table: task, match: {parent_id: task_id}}
        finding: subtasks are missing
        costs: They and their own subtasks are not in asana__task, so asana__user and asana__daily_metrics count too few tasks.
        fix: No Airbyte setting fetches subtasks. Add them to a project in Asana, or accept this finding if you do not count them.
      - columns: [id]
        in: story
        match: [target_id]
        where: assignee_id is not null
        severity: warning
        error_above_percent: 5
        finding: assigned tasks have no stories
        costs: They have no comments, no first modifier and no assignment times.
        fix: Sync the stories_compact stream together with tasks.
      - columns: [assignee_id]
        in: user
        severity: warning
        error_above_percent: 5
        finding: tasks are assigned to a user who is missing
        costs: They have no assignee name, and count for nobody in asana__user.
        fix: $reload_users

  task_follower:
    from: tasks
    unnest: followers as follower
    parent: {table: task, columns: [task_id]}
    columns: {task_id: gid, user_id: follower.gid}
    expect:
      - columns: [user_id]
        in: user
        severity: warning
        error_above_percent: 5
        finding: followers are users who are missing
        costs: The package joins followers to users, so number_of_followers is too low.
        fix: $reload_users

  task_section:
    from: tasks
    unnest: memberships as membership
    where: membership.section.gid is not null
    parent: {table: task, columns: [task_id]}
    columns: {task_id: gid, section_id: membership.section.gid}
    expect:
      - columns: [section_id]
        in: section
        finding: links from tasks name a section that is missing
        costs: The package reaches a task's projects through its sections, so asana__task loses that project too.
        fix: Sync the sections stream together with tasks.

  task_tag:
    from: tasks
    unnest: tags as tag
    parent: {table: task, columns: [task_id]}
    columns: {task_id: gid, tag_id: tag.gid}
    expect:
      - columns: [tag_id]
        in: tag
        finding: links from tasks name a tag that is missing
        costs: The tag is not in asana__tag, and number_of_tags is too low.
        fix: Sync the tags stream together with tasks.

  team:
    columns:
      id: gid
      organization_id: organization.gid

  user:
    columns:
      id: gid
