format: 1

steps:
  # Records name their repository as it was called when they were loaded, so every name it has had must lead to its id.
  repository_names:
    versions: true
    union:
      - from: repositories
        columns: {name: lower(full_name), id: id}
      - from: pull_requests
        where: base.repo.id is not null
        columns: {name: lower(repository), id: base.repo.id}

  issue_numbers:
    from: issues
    versions: true
    columns: &numbers {id: id, repository: lower(repository), number: number}

  pull_request_numbers:
    from: pull_requests
    versions: true
    columns: *numbers

  state_changes:
    from: issue_events
    where: event in ('closed', 'reopened') and issue.id is not null
    columns:
      issue_id: issue.id
      updated_at: created_at
      closed: event = 'closed'
      actor_id: actor.id
      commit_sha: commit_id
    # The package orders changes by time alone, so only the last of each second is kept.
    key: [issue_id, updated_at]
    dedupe: [id desc]

  closed_without_event:
    from: issues
    lookups:
      latest: {from: state_changes, match: {issue_id: id}, order: [updated_at desc]}
    where: >-
      state = 'closed' and closed_at is not null
      and (latest.issue_id is null or (not latest.closed and latest.updated_at < closed_at))
    columns: {issue_id: id, updated_at: closed_at}

  merged_pulls:
    from: pull_requests
    lookups: &pull_issue
      subject: {from: issue_numbers, match: {repository: lower(repository), number: number}}
    where: merged_at is not null and subject.id is not null
    columns: {issue_id: subject.id, merged_at: merged_at, commit_sha: merge_commit_sha}

  review_requests:
    from: issue_events
    lookups:
      pull: {from: pull_request_numbers, match: {repository: lower(repository), number: issue.number}}
    where: event in ('review_requested', 'review_request_removed')
    columns:
      id: id
      pull_request_id: pull.id
      requested_id: coalesce(requested_reviewer.id, requested_team.id)
      created_at: created_at
      removed: event = 'review_request_removed'
      actor_id: actor.id

  people:
    union:
      - {from: users, columns: {id: id, login: login}}
      - {from: issues, columns: &author {id: user.id, login: user.login}}
      - {from: issues, unnest: assignees as person, columns: {id: person.id, login: person.login}}
      - {from: comments, columns: *author}
      - {from: reviews, columns: *author}
      - {from: issue_events, columns: {id: actor.id, login: actor.login}}
      - {from: issue_events, columns: {id: requested_reviewer.id, login: requested_reviewer.login}}
      - {from: pull_requests, columns: {id: head.user.id, login: head.user.login}}
      - {from: pull_requests, columns: {id: base.user.id, login: base.user.login}}
      - {from: repositories, columns: {id: owner.id, login: owner.login}}

  issues_without_repository:
    from: issues
    lookups: &repository
      home: {from: repository_names, match: {name: lower(repository)}}
    where: home.id is null
    columns: {id: id}

  repositories_per_name:
    from: repository_names
    group: true
    columns: {name: name, total: count_distinct(id)}

  reused_names:
    from: repositories_per_name
    where: total > 1
    columns: {name: name}

  unlinked_comments:
    from: comments
    lookups: &comment_issue
      subject:
        from: issue_numbers
        match: {repository: lower(repository), number: "cast(regexp_extract(issue_url, '/([0-9]+)$') as bigint)"}
    where: subject.id is null
    columns: {id: id}

  unlinked_reviews:
    from: reviews
    lookups: &review_pull
      pull:
        from: pull_request_numbers
        match: {repository: lower(repository), number: "cast(regexp_extract(pull_request_url, '/([0-9]+)$') as bigint)"}
    where: pull.id is null
    columns: {id: id}

  unlinked_pulls:
    from: pull_requests
    lookups: *pull_issue
    where: subject.id is null
    columns: {id: id}

  unlinked_requests:
    from: review_requests
    where: pull_request_id is null or requested_id is null
    columns: {id: id}

tables:
  issue:
    created: created_at
    updated: updated_at
    lookups: *repository
    columns:
      milestone_id: milestone.id
      pull_request: pull_request.url is not null
      repository_id: home.id
      # The catalog also declares user_id, which is never filled.
      user_id: user.id
    expect:
      - none: issues_without_repository
        finding: issues and pull requests are in a repository whose id is unknown
        costs: The package joins them to their repository, so they vanish from every final model.
        fix: >-
          Clear the start date and refresh the repositories stream. If the repository was renamed, refresh every stream.
          A personal repository is known only once it has a pull request.
      - none: reused_names
        finding: repository names have belonged to more than one repository
        costs: Airbyte's records give only the name, so issues, comments and reviews may count for the wrong one.
        fix: Refresh every stream and remove its old records.
      - columns: [id]
        in: pull_request
        match: [issue_id]
        where: pull_request
        severity: warning
        finding: pull requests are in the issues stream alone
        costs: They have no reviews or merge time, and count as closed without a merge.
        fix: &refresh_pulls Refresh the pull_requests stream, unless they were opened during the latest sync.

  issue_assignee:
    from: issues
    unnest: assignees as person
    parent: {table: issue, columns: [issue_id]}
    columns: {issue_id: id, user_id: person.id}

  issue_label:
    from: issues
    unnest: labels as label
    parent: {table: issue, columns: [issue_id]}
    columns: {issue_id: id, label_id: label.id}

  issue_closed_history:
    created: updated_at
    union:
      - from: state_changes
      # Without this row the package would count the issue as open until today.
      - from: closed_without_event
        columns: {closed: "true", actor_id: "null", commit_sha: "null"}
    expect:
      - none: closed_without_event
        severity: warning
        finding: closed issues and pull requests have no event for their closing
        costs: >-
          Their closed_at stands in for it. Unless Fivetran's old tables supply the missing events, earlier closings,
          reopenings and review requests are not counted.
        fix: Clear the start date and refresh the issue_events stream, or keep Fivetran's old tables with --history-schema.

  issue_comment:
    from: comments
    created: created_at
    updated: updated_at
    lookups: *comment_issue
    columns: {issue_id: subject.id, user_id: user.id}
    expect:
      - none: unlinked_comments
        severity: warning
        finding: comments name an issue that is missing
        costs: They count for no issue, so numbers of comments are too low.
        fix: Refresh the issues and comments streams, unless the issue was opened during the latest sync.

  issue_merged:
    created: merged_at
    union:
      - from: issue_events
        where: event = 'merged' and issue.id is not null
        columns: {issue_id: issue.id, merged_at: created_at, actor_id: actor.id, commit_sha: commit_id}
      # Without this row a merge whose event was not loaded would count as closed without a merge.
      - from: merged_pulls
        lookups:
          merge: {from: issue_events, match: {issue.id: issue_id}, where: event = 'merged'}
        where: merge.id is null
        columns: {actor_id: "null"}
    dedupe: true

  label:
    from: issue_labels
    columns: {is_default: default}

  pull_request:
    lookups: *pull_issue
    columns:
      # A pull request is also an issue, with the same number and another id.
      issue_id: subject.id
      base_label: base.label
      base_ref: base.ref
      base_repo_id: coalesce(base.repo.id, base.repo_id)
      base_sha: base.sha
      base_user_id: base.user.id
      head_label: head.label
      head_ref: head.ref
      head_repo_id: head.repo_id
      head_sha: head.sha
      head_user_id: head.user.id
    expect:
      - none: unlinked_pulls
        severity: warning
        finding: pull requests are missing from the issues stream
        costs: The package builds pull requests from issues, so they vanish from every final model.
        fix: Refresh the issues stream, unless they were opened during the latest sync.

  pull_request_review:
    from: reviews
    created: submitted_at
    lookups: *review_pull
    columns:
      commit_sha: commit_id
      pull_request_id: pull.id
      user_id:
        sql: user.id
        approximate: >-
          Airbyte gives no id for a review by a bot. The review still counts, but the bot is not among the reviewers, and its
          review is not the first action on a request made to it.
    expect:
      - none: unlinked_reviews
        severity: warning
        finding: reviews name a pull request that is missing
        costs: They count for no pull request, so review counts are too low and waits too long.
        fix: *refresh_pulls

  repo_team:
    unavailable: Airbyte has no stream for the repositories of a team, or the teams of a repository.

  repository:
    created: created_at
    union:
      - from: repositories
        columns: {owner_id: owner.id}
      # The stream leaves out personal repositories, and those last changed before the start date.
      - from: pull_requests
        where: base.repo.id is not null
        columns:
          id: base.repo.id
          archived: base.repo.archived
          created_at: base.repo.created_at
          default_branch: base.repo.default_branch
          description: base.repo.description
          fork: base.repo.fork
          full_name: base.repo.full_name
          homepage: base.repo.homepage
          language: base.repo.language
          name: base.repo.name
          owner_id: base.repo.owner.id
          private: base.repo.private
    dedupe: true

  requested_reviewer_history:
    approximate: >-
      One row per pull request, reviewer and second, from the events that request a review or withdraw the request. A request
      to a team has the team's id. That Fivetran does the same is inferred from its column requested_reviewer_type, not confirmed.
    from: review_requests
    where: pull_request_id is not null and requested_id is not null
    created: created_at
    dedupe: [id desc]
    expect:
      - none: unlinked_requests
        severity: warning
        finding: review requests name no reviewer, or a pull request that is missing
        costs: They are left out, so the hours from a request to a review or merge start later or are empty.
        fix: *refresh_pulls

  team:
    columns:
      org_id: regexp_extract(url, '/organizations/([0-9]+)/')
      parent_id: parent.id

  user:
    from: people
    where: id is not null
    dedupe: true
    columns:
      company: &profile {unavailable: "Airbyte never fetches a user's profile, only the short form with an id and a login."}
      name: *profile
