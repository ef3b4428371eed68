format: 1

reasons:
  versions_seen: >-
    Taken from the updated_at of the versions that Airbyte saw and kept: one per sync at most, and only the latest unless the
    stream appends. The package's figures do not use it.
  unlisted: >-
    Intercom stops listing a deleted one. An overwrite sync removes its row. In append mode it stays, and is marked in
    `_fivetran_deleted` only if the stream is in complete_loads.
  no_webhook: >-
    Fivetran hears of deletions by webhook and Airbyte does not, so a deleted record stays active. To end it, load the stream in
    full refresh append mode and list it in complete_loads.
  removed_child: A removed row stays with the versions that had it, and is no longer active.
  cut_short: No setting mends it. Intercom cuts the list short, and Airbyte does not fetch the rest. If you can do without it, accept this finding.

steps:
  contact_versions:
    from: contacts
    versions: true
    valid_from: {sql: updated_at, approximate: $versions_seen}
    keep: [id, updated_at]
    columns: {tags: tags.data, companies: companies.data}

  conversation_versions:
    from: conversations
    versions: true
    valid_from: {sql: updated_at, approximate: $versions_seen}
    keep: [id, updated_at, tags.tags, contacts.contacts]

  part_totals:
    from: conversation_parts
    group: true
    columns:
      conversation_id: cast(conversation_id as text)
      loaded: count(*)
      first_at: min(created_at)
      closes: count(case when part_type = 'close' then 1 end)

tables:
  admin:
    deletes: $unlisted
    columns: {_fivetran_deleted: _absent_from_load}

  tag:
    deletes: $unlisted
    columns: {_fivetran_deleted: _absent_from_load}

  team:
    deletes: $unlisted
    columns: {_fivetran_deleted: _absent_from_load}

  team_admin:
    from: teams
    unnest: admin_ids as member
    parent: {table: team, columns: [team_id]}
    deletes: A member who leaves has no row once the team is next loaded.
    columns: {_fivetran_deleted: _absent_from_load, team_id: id, admin_id: member}

  company_history:
    from: companies
    custom_fields: [{keys_of: custom_attributes, prefix: custom_}]
    versions: true
    valid_from: {sql: updated_at, approximate: $versions_seen}
    created: created_at
    updated: updated_at
    deletes: $no_webhook
    columns:
      plan_id: plan.id
      plan_name: plan.name

  company_tag_history:
    steps:
      # Versions are dated before their arrays are unnested, so that a version with no tags still ends the tags before it.
      company_versions:
        from: companies
        versions: true
        valid_from: {sql: updated_at, approximate: $versions_seen}
        keep: [id, updated_at, tags.tags]
    from: company_versions
    unnest: tags as tag
    parent: {table: company_history, columns: [company_id, company_updated_at]}
    deletes: $removed_child
    columns:
      # Intercom's id, which the package joins on. The record's own company_id is the customer's name for it.
      company_id: id
      company_updated_at: updated_at
      tag_id: tag.id

  contact_history:
    from: contacts
    custom_fields: [{keys_of: custom_attributes, prefix: custom_}]
    versions: true
    valid_from: {sql: updated_at, approximate: $versions_seen}
    created: created_at
    updated: updated_at
    deletes: $no_webhook
    columns:
      admin_id: owner_id

  contact_company_history:
    from: contact_versions
    unnest: companies as company
    parent: {table: contact_history, columns: [contact_id, contact_updated_at]}
    deletes: $removed_child
    columns: {contact_id: id, contact_updated_at: updated_at, company_id: company.id}
    expect:
      - none:
          contacts_with_more_companies:
            from: contacts
            where: companies.has_more
            keep: [id]
        finding: contacts have more companies than their record lists
        costs: Their conversations do not count for the other companies.
        fix: $cut_short
      - columns: [company_id]
        in: company_history
        match: [id]
        where: _fivetran_active
        severity: warning
        error_above_percent: 5
        finding: contacts name a company that is missing
        costs: That company is absent from the company models, and its name from contacts and conversations.
        fix: Set an earlier start date and refresh the companies stream, keeping its records.

  contact_tag_history:
    from: contact_versions
    unnest: tags as tag
    parent: {table: contact_history, columns: [contact_id, contact_updated_at]}
    deletes: $removed_child
    columns: {contact_id: id, contact_updated_at: updated_at, tag_id: tag.id}
    expect:
      - none:
          contacts_with_more_tags:
            from: contacts
            where: tags.has_more
            keep: [id]
        finding: contacts have more tags than their record lists
        costs: Their lists of tags are incomplete.
        fix: $cut_short

  conversation_history:
    from: conversations
    custom_fields: [{keys_of: custom_attributes, prefix: custom_}]
    versions: true
    valid_from: {sql: updated_at, approximate: $versions_seen}
    created: created_at
    updated: updated_at
    deletes: $no_webhook
    columns:
      # The API that Airbyte asks for has admin_assignee_id, with 0 or null for nobody. Older records have assignee.
      assignee_id: coalesce(cast(nullif(admin_assignee_id, 0) as text), case when assignee.type = 'admin' then assignee.id end)
      assignee_type:
        sql: assignee.type
        approximate: Only records from older versions of Intercom's API have it. The package has deprecated it for that reason.
      conversation_rating_remark: conversation_rating.remark
      conversation_rating_value: conversation_rating.rating
      first_contact_reply_created_at: first_contact_reply.created_at
      first_contact_reply_type: first_contact_reply.type
      sla_name: sla_applied.sla_name
      sla_status: sla_applied.sla_status
      source_author_id: source.author.id
      source_author_type: source.author.type
      source_body: source.body
      source_delivered_as: source.delivered_as
      source_subject: source.subject
      source_type: source.type
      team_assignee_id: coalesce(cast(nullif(team_assignee_id, 0) as text), case when assignee.type = 'team' then assignee.id end)
      statistics_time_to_assignment: statistics.time_to_assignment
      statistics_time_to_admin_reply: statistics.time_to_admin_reply
      statistics_time_to_first_close: statistics.time_to_first_close
      statistics_time_to_last_close: statistics.time_to_last_close
      statistics_median_time_to_reply: statistics.median_time_to_reply
      statistics_first_contact_reply_at: statistics.first_contact_reply_at
      statistics_first_assignment_at: statistics.first_assignment_at
      statistics_first_admin_reply_at: statistics.first_admin_reply_at
      statistics_first_close_at: statistics.first_close_at
      statistics_last_assignment_at: statistics.last_assignment_at
      statistics_last_assignment_admin_reply_at: statistics.last_assignment_admin_reply_at
      statistics_last_contact_reply_at: statistics.last_contact_reply_at
      statistics_last_admin_reply_at: statistics.last_admin_reply_at
      statistics_last_close_at: statistics.last_close_at
      statistics_last_closed_by_id: statistics.last_closed_by_id
      statistics_count_reopens: statistics.count_reopens
      statistics_count_assignments: statistics.count_assignments
      statistics_count_conversation_parts: statistics.count_conversation_parts
    expect:
      - none:
          last_load_of_conversations:
            from: conversations
            group: true
            columns: {one: "min(1)", loaded_at: max(_airbyte_extracted_at)}
          # Intercom's own statistics tell of parts that should have been loaded. The last day's may come with the next sync.
          conversations_missing_parts:
            from: conversations
            lookups:
              parts: {from: part_totals, match: {conversation_id: id}}
              last_load: {from: last_load_of_conversations, match: {one: "1"}}
            where:
              - >-
                (statistics.first_admin_reply_at > created_at and coalesce(parts.first_at > statistics.first_admin_reply_at, true))
                or (statistics.first_close_at is not null and coalesce(parts.closes, 0) <= coalesce(statistics.count_reopens, 0)
                - case when state = 'closed' then 0 else 1 end)
              - epoch(last_load.loaded_at) - updated_at > 86400
            keep: [id]
        unless_history: {table: conversation_part_history, match: {conversation_id: id}}
        finding: conversations lack a reply or a closing that Intercom's statistics tell of
        costs: Their response times, times to close and counts are wrong.
        fix: Set an earlier start date and a lookback window, and refresh the conversation_parts stream, keeping its records.
      # Intercom's count of parts includes the opening message, which is not a part.
      - none:
          conversations_with_fewer_parts:
            from: conversations
            lookups:
              parts: {from: part_totals, match: {conversation_id: id}}
            where: coalesce(parts.loaded, 0) < least(coalesce(statistics.count_conversation_parts, 0) - 1, 500)
            keep: [id]
        severity: warning
        error_above_percent: 5
        unless_history: {table: conversation_part_history, match: {conversation_id: id}}
        finding: conversations have fewer parts than Intercom counts
        costs: Their counts of parts, replies and assignments are too low, and their response times may be wrong.
        fix: Set an earlier start date and a lookback window, and refresh the conversation_parts stream, keeping its records.
      - none:
          conversations_cut_short:
            from: conversations
            lookups:
              parts: {from: part_totals, match: {conversation_id: id}}
            where: statistics.count_conversation_parts - 1 > greatest(parts.loaded, 500)
            keep: [id]
        unless_history: {table: conversation_part_history, match: {conversation_id: id}}
        finding: conversations have more than 500 parts, and not all were loaded
        costs: Their first reply, assignment and closing may be dated too late, and their counts too low.
        fix: Intercom returns only the latest 500, so no refresh mends it. Keep Fivetran's old tables with --history-schema.

  conversation_contact_history:
    from: conversation_versions
    unnest: contacts as contact
    parent: {table: conversation_history, columns: [conversation_id, conversation_updated_at]}
    deletes: $removed_child
    columns: {conversation_id: id, conversation_updated_at: updated_at, contact_id: contact.id}
    expect:
      - columns: [contact_id]
        in: contact_history
        match: [id]
        where: _fivetran_active
        severity: warning
        error_above_percent: 5
        finding: conversations name a contact who is missing
        costs: They count for no company in company_metrics.
        fix: >-
          Set an earlier start date and refresh the contacts stream, keeping its records. Deleted, archived and merged contacts
          cannot be loaded.

  conversation_tag_history:
    from: conversation_versions
    unnest: tags as tag
    parent: {table: conversation_history, columns: [conversation_id, conversation_updated_at]}
    deletes: $removed_child
    columns: {conversation_id: id, conversation_updated_at: updated_at, tag_id: tag.id}
    # A tag is applied to a message, so a conversation may have it more than once.
    dedupe: true

  conversation_part_history:
    from: conversation_parts
    versions: true
    valid_from: {sql: updated_at, approximate: $versions_seen}
    created: created_at
    updated: updated_at
    lookups:
      conversation: {from: conversations, match: {id: cast(conversation_id as text)}}
    columns:
      assigned_to_id: assigned_to.id
      assigned_to_type: assigned_to.type
      author_id: author.id
      author_type: author.type
      conversation_updated_at:
        sql: from_epoch(coalesce(conversation_updated_at, conversation.updated_at))
        approximate: >-
          Where the part does not carry it, this is the conversation's latest update, not the one at which the part was
          loaded. The package's figures do not use it.
    expect:
      - none:
          parts_without_conversation:
            from: part_totals
            where: conversation_id is null
            keep: [loaded]
        count: loaded
        finding: parts do not say which conversation they belong to
        costs: They count for no conversation, so response times, times to close and counts are wrong.
        fix: Some old versions of the source left the id out. Upgrade it, and refresh the conversation_parts stream, keeping its records.
      - columns: [conversation_id]
        in: conversation_history
        match: [id]
        after_days: 1
        finding: parts name a conversation that is missing
        costs: That conversation is absent from every model.
        fix: Set an earlier start date and refresh the conversations stream, keeping its records.

  article_history:
    unavailable: Airbyte has no stream for articles.

  collection_history:
    unavailable: Airbyte has no stream for collections of articles.

  help_center_history:
    unavailable: Airbyte has no stream for help centers.
