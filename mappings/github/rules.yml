format: 1

reasons:
  refresh_pulls: Refresh the pull_requests stream, unless they were opened during the latest sync.
  no_profile: Airbyte never fetches a user's profile, only the short form with an id and a login.

steps:
  # What changed in the day before this may have done so during a sync, after the stream that it is compared with was read.
  last_load_of_issues:
    from: issues
    group: true
    columns: {one: "min(1)", loaded_at: max(_airbyte_extracted_at)}

  issue_numbers:
    from: issues
    versions: true
    keep: [id, number]
    columns: {repository: lower(repository)}

  pull_request_numbers:
    from: pull_requests
    versions: true
    keep: [id, number]
    columns: {repository: lower(repository)}

tables:
  issue:
    steps:
      # Records name their repository as it was called when they were loaded, so every name it has had must lead to its id.
      repository_names:
        versions: true
        union:
          - from: repositories
            keep: [id]
            columns: {name: lower(full_name)}
          - from: pull_requests
            where: base.repo.id is not null
            columns: {name: lower(repository), id: base.repo.id}
    created: created_at
    updated: updated_at
    lookups: &repository
      home: {from: repository_names, match: {name: lower(repository)}}
    columns:
      milestone_id: milestone.id
      pull_request: pull_request.url is not null
      repository_id: home.id
      # The catalog also declares user_id, which is never filled.
      user_id: user.id
    expect:
      - none:
          issues_without_repository:
            from: issues
            lookups: *repository
            where: home.id is null
            keep: [id]
        finding: issues and pull requests are in a repository whose id is unknown
        costs: The package joins them to their repository, so they vanish from every final model.
        fix: >-
          Clear the start date and refresh the repositories stream. If the repository was renamed, refresh every stream.
          A personal repository is known only once it has a pull request.
      - none:
          repositories_per_name:
            from: repository_names
            group: true
            keep: [name]
            columns: {total: count_distinct(id)}
          reused_names:
            from: repositories_per_name
            where: total > 1
            keep: [name]
        finding: repository names have belonged to more than one repository
        costs: Airbyte's records give only the name, so issues, comments and reviews may count for the wrong one.
        fix: Refresh every stream and remove its old records.
      - columns: [id]
        in: pull_request
        match: [issue_id]
        where: pull_request
        after_days: 1
        finding: pull requests are in the issues stream alone
        costs: They have no reviews or merge time, and count as closed without a merge.
        fix: Clear the start date and refresh the pull_requests stream, keeping its records.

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
    steps:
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
    approximate: >-
      Of a closing and a reopening in the same second only the later is kept, where Fivetran keeps both. The package could not
      put the two in order, and might count a closed issue as open. If the reopening came first, number_of_times_reopened is one lower.
    created: updated_at
    union:
      - from: state_changes
      # Without this row the package would count the issue as open until today.
      - from: closed_without_event
        columns: {closed: "true"}
        pad_with_null: true
    expect:
      - none:
          last_change_of_issues:
            from: issues
            group: true
            columns: {one: "min(1)", changed_at: max(updated_at)}
          # The event of a closing during a sync may come only with the next.
          closings_without_event:
            from: closed_without_event
            lookups:
              last_change: {from: last_change_of_issues, match: {one: "1"}}
            where: epoch(last_change.changed_at) - epoch(updated_at) > 86400
            keep: [issue_id]
        unless_history: {table: issue_closed_history, match: {issue_id: issue_id}}
        finding: closed issues and pull requests have no event for their closing
        costs: Their closed_at stands in for it, but earlier closings, reopenings and review requests are not counted.
        fix: Clear the start date and refresh the issue_events stream, or keep Fivetran's old tables with --history-schema.
      - none:
          reopened_without_event:
            from: issues
            lookups:
              latest: {from: state_changes, match: {issue_id: id}, order: [updated_at desc]}
              last_load: {from: last_load_of_issues, match: {one: "1"}}
            where:
              - state = 'open' and latest.closed and latest.updated_at < updated_at
              - coalesce(epoch(last_load.loaded_at) - epoch(updated_at) > 86400, true)
            keep: [id]
        finding: open issues and pull requests have no event for their reopening
        costs: Their days open stop at their last closing, and the reopening is not counted.
        fix: Refresh the issue_events stream, keeping its records.

  issue_comment:
    from: comments
    created: created_at
    updated: updated_at
    lookups: &comment_issue
      subject:
        from: issue_numbers
        match: {repository: lower(repository), number: "cast(regexp_extract(issue_url, '/([0-9]+)$') as bigint)"}
    columns: {issue_id: subject.id, user_id: user.id}
    expect:
      - none:
          unlinked_comments:
            from: comments
            lookups: *comment_issue
            where: subject.id is null
            keep: [id]
        severity: warning
        error_above_percent: 5
        finding: comments name an issue that is missing
        costs: They count for no issue, so numbers of comments are too low.
        fix: Refresh the issues and comments streams, unless the issue was opened during the latest sync.
      - none:
          loaded_comments:
            from: comments
            lookups: *comment_issue
            group: true
            columns: {issue_id: subject.id, total: count(*)}
          missing_comments:
            from: issues
            lookups:
              loaded: {from: loaded_comments, match: {issue_id: id}}
            where: comments > coalesce(loaded.total, 0)
            columns: {issue_id: id, missing: "comments - coalesce(loaded.total, 0)"}
        count: missing
        severity: warning
        error_above_percent: 5
        unless_history: {table: issue_comment, match: {issue_id: issue_id}}
        finding: comments that GitHub counts on issues were not loaded
        costs: Numbers of comments are too low.
        fix: Clear the start date and refresh the comments stream, unless they were written during the latest sync.

  issue_merged:
    steps:
      merged_pulls:
        from: pull_requests
        lookups:
          subject: {from: issue_numbers, match: {repository: lower(repository), number: number}}
        where: merged_at is not null and subject.id is not null
        keep: [merged_at]
        columns: {issue_id: subject.id, commit_sha: merge_commit_sha}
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
        pad_with_null: true
    dedupe: true

  label:
    from: issue_labels
    columns: {is_default: default}

  pull_request:
    lookups: &pull_issue
      subject: {from: issue_numbers, match: {repository: lower(repository), number: number}}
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
      - none:
          unlinked_pulls:
            from: pull_requests
            lookups:
              <<: *pull_issue
              last_load: {from: last_load_of_issues, match: {one: "1"}}
            where: subject.id is null and coalesce(epoch(last_load.loaded_at) - epoch(created_at) > 86400, true)
            keep: [id]
        finding: pull requests are missing from the issues stream
        costs: The package builds pull requests from issues, so they vanish from every final model.
        fix: Clear the start date and refresh the issues stream, keeping its records.

  pull_request_review:
    from: reviews
    created: submitted_at
    lookups: &review_pull
      pull:
        from: pull_request_numbers
        match: {repository: lower(repository), number: "cast(regexp_extract(pull_request_url, '/([0-9]+)$') as bigint)"}
    columns:
      commit_sha: commit_id
      pull_request_id: pull.id
      user_id:
        sql: user.id
        approximate: >-
          Airbyte gives no id for a review by a bot. The review still counts, but the bot is not among the reviewers, and its
          review is not the first action on a request made to it.
    expect:
      - none:
          unlinked_reviews:
            from: reviews
            lookups: *review_pull
            where: pull.id is null
            keep: [id]
        severity: warning
        error_above_percent: 5
        finding: reviews name a pull request that is missing
        costs: They count for no pull request, so review counts are too low and waits too long.
        fix: $refresh_pulls
      - none:
          reviews_by_bots:
            from: reviews
            where: user.type = 'Bot' and user.id is null
            keep: [id]
        finding: reviews by a bot have no user id
        costs: The bot is not among the reviewers, and the wait for the first action on a request made to it is too long.
        fix: No Airbyte setting loads the id. Accept this finding if you do not measure reviews by bots.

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
        keep: [base.repo.id, base.repo.archived, base.repo.created_at, base.repo.default_branch, base.repo.description,
               base.repo.fork, base.repo.full_name, base.repo.homepage, base.repo.language, base.repo.name, base.repo.private]
        columns:
          owner_id: base.repo.owner.id
    dedupe: true

  requested_reviewer_history:
    steps:
      review_requests:
        from: issue_events
        lookups:
          pull: {from: pull_request_numbers, match: {repository: lower(repository), number: issue.number}}
        where: event in ('review_requested', 'review_request_removed')
        keep: [id, created_at]
        columns:
          pull_request_id: pull.id
          requested_id: coalesce(requested_reviewer.id, requested_team.id)
          removed: event = 'review_request_removed'
          actor_id: actor.id
    approximate: >-
      One row per pull request, reviewer and second, from the events that request a review or withdraw the request. A request
      to a team has the team's id. That Fivetran does the same is inferred from its column requested_reviewer_type, not confirmed.
    from: review_requests
    where: pull_request_id is not null and requested_id is not null
    created: created_at
    dedupe: [id desc]
    expect:
      - none:
          unlinked_requests:
            from: review_requests
            where: pull_request_id is null or requested_id is null
            keep: [id]
        severity: warning
        error_above_percent: 5
        finding: review requests name no reviewer, or a pull request that is missing
        costs: They are left out, so the hours from a request to a review or merge start later or are empty.
        fix: $refresh_pulls

  team:
    columns:
      org_id: regexp_extract(url, '/organizations/([0-9]+)/')
      parent_id: parent.id

  user:
    steps:
      people:
        union:
          - {from: users, keep: [id, login]}
          - {from: issues, keep: [user.id, user.login]}
          - {from: issues, unnest: assignees as person, keep: [person.id, person.login]}
          - {from: comments, keep: [user.id, user.login]}
          - {from: reviews, keep: [user.id, user.login]}
          - {from: issue_events, keep: [actor.id, actor.login]}
          - {from: issue_events, keep: [requested_reviewer.id, requested_reviewer.login]}
          - {from: pull_requests, keep: [head.user.id, head.user.login]}
          - {from: pull_requests, keep: [base.user.id, base.user.login]}
          - {from: repositories, keep: [owner.id, owner.login]}
    from: people
    where: id is not null
    dedupe: true
    columns:
      company: {unavailable: $no_profile}
      name: {unavailable: $no_profile}
