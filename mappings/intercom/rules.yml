format: 1

steps:
  # Versions are dated before their arrays are unnested, so that a version with no tags still ends the tags before it.
  company_versions:
    from: companies
    versions: true
    columns:
      <<: &version
        id: id
        started: from_epoch(updated_at)
        ended: &ended >-
          coalesce(add_ms(from_epoch(lead(updated_at) over (partition by id order by updated_at)), -1),
          cast('9999-12-31T23:59:59.999Z' as timestamp))
        active: &active row_number() over (partition by id order by updated_at desc) = 1 and not _absent_from_load
      tags: tags.tags

  contact_versions:
    from: contacts
    versions: true
    columns: {<<: *version, tags: tags.data, companies: companies.data}

  conversation_versions:
    from: conversations
    versions: true
    columns: {<<: *version, tags: tags.tags, contacts: contacts.contacts}

  contacts_with_more_tags:
    from: contacts
    where: tags.has_more
    columns: {id: id}

  contacts_with_more_companies:
    from: contacts
    where: companies.has_more
    columns: {id: id}

  part_totals:
    from: conversation_parts
    group: true
    columns:
      conversation_id: cast(conversation_id as text)
      loaded: count(*)
      first_at: min(created_at)
      closes: count(case when part_type = 'close' then 1 end)

  # Intercom's own statistics tell of parts that should have been loaded.
  conversations_missing_parts:
    from: conversations
    lookups: &parts
      parts: {from: part_totals, match: {conversation_id: id}}
    where: >-
      (statistics.first_admin_reply_at > created_at and coalesce(parts.first_at > statistics.first_admin_reply_at, true))
      or (statistics.first_close_at is not null and coalesce(parts.closes, 0) <= coalesce(statistics.count_reopens, 0)
      - case when state = 'closed' then 0 else 1 end)
    columns: {id: id}

  conversations_cut_short:
    from: conversations
    lookups: *parts
    where: statistics.count_conversation_parts > greatest(parts.loaded, 500)
    columns: {id: id}

tables:
  admin:
    deletes: &unlisted >-
      Intercom stops listing a deleted one. An overwrite sync removes its row. In append mode it stays, and is marked in
      `_fivetran_deleted` only if the stream is in complete_loads.
    columns: &listed {_fivetran_deleted: _absent_from_load}

  tag:
    deletes: *unlisted
    columns: *listed

  team:
    deletes: *unlisted
    columns: *listed

  team_admin:
    from: teams
    unnest: admin_ids as member
    parent: {table: team, columns: [team_id]}
    deletes: A member who leaves has no row once the team is next loaded.
    columns: {<<: *listed, team_id: id, admin_id: member}

  company_history:
    from: companies
    versions: true
    created: created_at
    updated: updated_at
    deletes: &deletes >-
      Fivetran hears of deletions by webhook and Airbyte does not, so a deleted record stays active. To end it, load the stream
      in full refresh append mode and list it in complete_loads.
    columns:
      <<: &history
        created_at: from_epoch(created_at)
        updated_at: from_epoch(updated_at)
        _fivetran_active: *active
        _fivetran_start:
          sql: from_epoch(updated_at)
          approximate: &span >-
            Taken from the updated_at of the versions that Airbyte saw and kept: one per sync at most, and only the latest
            unless the stream appends. The package's figures do not use it.
        _fivetran_end: {sql: *ended, approximate: *span}
      plan_id: plan.id
      plan_name: plan.name

  company_tag_history:
    from: company_versions
    unnest: tags as tag
    parent: {table: company_history, columns: [company_id, company_updated_at]}
    deletes: &removed A removed row stays with the versions that had it, and is no longer active.
    columns:
      <<: &child
        _fivetran_active: active
        _fivetran_start: {sql: started, approximate: *span}
        _fivetran_end: {sql: ended, approximate: *span}
      # Intercom's id, which the package joins on. The record's own company_id is the customer's name for it.
      company_id: id
      company_updated_at: started
      tag_id: tag.id

  contact_history:
    from: contacts
    versions: true
    created: created_at
    updated: updated_at
    deletes: *deletes
    columns:
      <<: *history
      admin_id: owner_id
      last_contacted_at: from_epoch(last_contacted_at)
      last_email_clicked_at: from_epoch(last_email_clicked_at)
      last_email_opened_at: from_epoch(last_email_opened_at)
      last_replied_at: from_epoch(last_replied_at)
      signed_up_at: from_epoch(signed_up_at)

  contact_company_history:
    from: contact_versions
    unnest: companies as company
    parent: &contact {table: contact_history, columns: [contact_id, contact_updated_at]}
    deletes: *removed
    columns: {<<: *child, contact_id: id, contact_updated_at: started, company_id: company.id}
    expect:
      - none: contacts_with_more_companies
        severity: warning
        finding: contacts have more companies than their record lists
        costs: Their conversations do not count for the other companies.
        fix: &cut_short No setting mends it. Intercom cuts the list short, and Airbyte does not fetch the rest.
      - columns: [company_id]
        in: company_history
        match: [id]
        where: _fivetran_active
        severity: warning
        finding: contacts name a company that is missing
        costs: That company is absent from the company models, and its name from contacts and conversations.
        fix: Set an earlier start date and refresh the companies stream.

  contact_tag_history:
    from: contact_versions
    unnest: tags as tag
    parent: *contact
    deletes: *removed
    columns: {<<: *child, contact_id: id, contact_updated_at: started, tag_id: tag.id}
    expect:
      - none: contacts_with_more_tags
        severity: warning
        finding: contacts have more tags than their record lists
        costs: Their lists of tags are incomplete.
        fix: *cut_short

  conversation_history:
    from: conversations
    versions: true
    created: created_at
    updated: updated_at
    deletes: *deletes
    columns:
      <<: *history
      # The API that Airbyte asks for has admin_assignee_id, with 0 or null for nobody. Older records have assignee.
      assignee_id: coalesce(cast(nullif(admin_assignee_id, 0) as text), case when assignee.type = 'admin' then assignee.id end)
      assignee_type:
        sql: assignee.type
        approximate: Only records from older versions of Intercom's API have it. The package has deprecated it for that reason.
      conversation_rating_remark: conversation_rating.remark
      conversation_rating_value: conversation_rating.rating
      first_contact_reply_created_at: from_epoch(first_contact_reply.created_at)
      first_contact_reply_type: first_contact_reply.type
      sla_name: sla_applied.sla_name
      sla_status: sla_applied.sla_status
      snoozed_until: from_epoch(snoozed_until)
      source_author_id: source.author.id
      source_author_type: source.author.type
      source_body: source.body
      source_delivered_as: source.delivered_as
      source_subject: source.subject
      source_type: source.type
      waiting_since: from_epoch(waiting_since)
    expect:
      - none: conversations_missing_parts
        severity: warning
        finding: conversations lack a reply or a closing that Intercom's statistics tell of
        costs: Unless Fivetran's old tables supply those parts, their response times, times to close and counts are wrong.
        fix: Set an earlier start date and a lookback window, and refresh the conversation_parts stream.
      - none: conversations_cut_short
        severity: warning
        finding: conversations have more than 500 parts, and not all were loaded
        costs: Their first reply, assignment and closing may be dated too late, and their counts too low.
        fix: Intercom returns only the latest 500, so no refresh mends it. Keep Fivetran's old tables with --history-schema.

  conversation_contact_history:
    from: conversation_versions
    unnest: contacts as contact
    parent: &conversation {table: conversation_history, columns: [conversation_id, conversation_updated_at]}
    deletes: *removed
    columns: {<<: *child, conversation_id: id, conversation_updated_at: started, contact_id: contact.id}
    expect:
      - columns: [contact_id]
        in: contact_history
        match: [id]
        where: _fivetran_active
        severity: warning
        finding: conversations name a contact who is missing
        costs: They count for no company in company_metrics.
        fix: Set an earlier start date and refresh the contacts stream. Deleted, archived and merged contacts cannot be loaded.

  conversation_tag_history:
    from: conversation_versions
    unnest: tags as tag
    parent: *conversation
    deletes: *removed
    columns: {<<: *child, conversation_id: id, conversation_updated_at: started, tag_id: tag.id}
    # A tag is applied to a message, so a conversation may have it more than once.
    dedupe: true

  conversation_part_history:
    from: conversation_parts
    versions: true
    created: created_at
    updated: updated_at
    lookups:
      conversation: {from: conversations, match: {id: cast(conversation_id as text)}}
    columns:
      <<: *history
      assigned_to_id: assigned_to.id
      assigned_to_type: assigned_to.type
      author_id: author.id
      author_type: author.type
      conversation_updated_at:
        sql: from_epoch(coalesce(conversation_updated_at, conversation.updated_at))
        approximate: >-
          Where the part does not carry it, this is the conversation's latest update, not the one at which the part was
          loaded. The package's figures do not use it.

  article_history:
    unavailable: Airbyte has no stream for articles.

  collection_history:
    unavailable: Airbyte has no stream for collections of articles.

  help_center_history:
    unavailable: Airbyte has no stream for help centers.
