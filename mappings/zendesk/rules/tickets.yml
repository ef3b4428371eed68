format: 1

reasons:
  creating_audit: Read from the audit that created the ticket. That Fivetran does the same is inferred, not confirmed.
  deleted_status: That Fivetran sets this for every ticket with the status `deleted` is inferred, not confirmed.
  tickets_vanish: >-
    The package joins tickets to these users, so the tickets vanish from ticket_enriched, ticket_metrics and the summary.
  reload_users: Set the start date to before the account was opened (blank means two years) and refresh the users stream.
  comment_type: That Fivetran takes this from the comment's type is inferred, not confirmed.

tables:
  ticket:
    steps:
      creations:
        from: [ticket_audits, ticket_audits_per_ticket]
        unnest: events as event
        where: event.type = 'Create' and event.field_name = 'status'
        keep: [ticket_id, metadata.system]
    from: [tickets, tickets_search]
    custom_fields:
      - listed_by:
          from: ticket_fields
          where: removable
          columns:
            id: id
            name: title
            type: case type when 'checkbox' then 'boolean' when 'date' then 'date' when 'integer' then 'bigint' when 'decimal' then 'decimal' end
        sql: find(custom_fields, 'id', {id}, 'value')
        prefix: custom_
    created: created_at
    updated: updated_at
    deletes: >-
      A deleted ticket keeps its row, with the status `deleted`. Connector 5.2 to 5.4 and 6.0 need deleted_tickets for this,
      and give no row for a ticket that was deleted before it was ever loaded.
    columns:
      via_channel: via.channel
      via_source_from_address: via.source.from.address
      via_source_from_id: via.source.from.id
      via_source_from_title: via.source.from.title
      via_source_rel: via.source.rel
      via_source_to_address: via.source.to.address
      via_source_to_name: via.source.to.name
      merged_ticket_ids: {unavailable: A ticket's record does not list the tickets merged into it; only each merge's audit does.}
      system_ccs: {sql: creation.system.ccs, approximate: $creating_audit}
      system_client: {sql: creation.system.client, approximate: $creating_audit}
      system_ip_address: {sql: creation.system.ip_address, approximate: $creating_audit}
      system_json_email_identifier: {sql: creation.system.json_email_identifier, approximate: $creating_audit}
      system_latitude: {sql: creation.system.latitude, approximate: $creating_audit}
      system_location: {sql: creation.system.location, approximate: $creating_audit}
      system_longitude: {sql: creation.system.longitude, approximate: $creating_audit}
      system_machine_generated: {sql: creation.system.machine_generated, approximate: $creating_audit}
      system_message_id: {sql: creation.system.message_id, approximate: $creating_audit}
      system_raw_email_identifier: {sql: creation.system.raw_email_identifier, approximate: $creating_audit}
    lookups:
      creation: {from: creations, match: {ticket_id: id}}
    first_of:
      - lookups:
          deletion: {from: deleted_tickets, match: {id: id}}
        columns:
          # A ticket that changed after its deletion has been restored.
          status: case when deletion.deleted_at >= updated_at then 'deleted' else status end
          updated_at: greatest(updated_at, deletion.deleted_at)
          _fivetran_deleted: {sql: deletion.deleted_at >= updated_at or status = 'deleted', approximate: $deleted_status}
      - columns:
          _fivetran_deleted: {sql: status = 'deleted', approximate: $deleted_status}
    expect:
      - columns: [requester_id]
        in: user
        finding: tickets have a requester who is missing from users
        costs: $tickets_vanish
        fix: $reload_users
      - columns: [submitter_id]
        in: user
        finding: tickets have a submitter who is missing from users
        costs: $tickets_vanish
        fix: $reload_users
      - columns: [id]
        in: ticket_field_history
        match: [ticket_id]
        where: status <> 'deleted'
        finding: tickets have no field history
        costs: They have no resolution time, reopens, status durations or SLAs, and are absent from the backlog.
        fix: >-
          ticket_audits omits archived tickets. Keep Fivetran's old tables with --history-schema, or select
          ticket_audits_per_ticket, which reaches them from connector 5.7.0 until 6.0.0.
      - none:
          tickets_with_late_history:
            from: [tickets, tickets_search]
            lookups:
              creation: {from: creations, match: {ticket_id: id}}
              change: {from: field_changes, match: {ticket_id: id}}
            where: creation.ticket_id is null and change.ticket_id is not null
            keep: [id]
        unless_history: {table: ticket_field_history, match: {ticket_id: id}}
        finding: tickets have audits that start after their creation
        costs: Unless Fivetran's old tables supply the earlier changes, their durations, reopens and SLAs are incomplete.
        fix: Set an earlier start date and refresh ticket_audits, or keep Fivetran's old tables with --history-schema.
      - none:
          newest_change:
            from: field_changes
            group: true
            columns: {one: "min(1)", updated: max(updated)}
          # A ticket that changed after the newest audit may only have been loaded later in the sync.
          tickets_with_unfinished_history:
            from: [tickets, tickets_search]
            lookups:
              change: {from: field_changes, match: {ticket_id: id}, where: field_name = 'status', order: [updated desc]}
              newest: {from: newest_change, match: {one: "1"}}
            where:
              - status in ('solved', 'closed') and change.value not in ('solved', 'closed')
              - change.updated < updated_at and updated_at < newest.updated
            keep: [id]
        finding: solved or closed tickets have audits that end before they were solved
        costs: Their last status runs on in the backlog and in wait times, and their resolution time is empty or too short.
        fix: Refresh ticket_audits and keep its records. It cannot fetch the audits of archived tickets.
      - columns: [id]
        in: ticket_comment
        match: [ticket_id]
        where: status <> 'deleted'
        finding: tickets have no comments
        costs: Every ticket starts with a comment, so some were not loaded. These tickets have no reply times or reply counts.
        fix: Set an earlier start date and refresh the ticket_comments stream.
      - columns: [group_id]
        in: group
        severity: warning
        error_above_percent: 5
        finding: tickets name a group that is missing
        costs: Their group name is empty.
        fix: Set an earlier start date and refresh the groups stream.
      - columns: [organization_id]
        in: organization
        severity: warning
        error_above_percent: 5
        finding: tickets name an organization that is missing
        costs: Their organization name, tags and domains are empty.
        fix: Set an earlier start date and refresh the organizations stream.

  ticket_tag:
    from: [tickets, tickets_search]
    unnest: tags as tag
    parent: {table: ticket, columns: [ticket_id]}
    columns: {ticket_id: id}

  ticket_comment:
    steps:
      channel_comments:
        from: [ticket_audits, ticket_audits_per_ticket]
        unnest: events as event
        where: event.type in ('VoiceComment', 'FacebookComment')
        keep: [event.id, event.author_id, event.body, created_at, event.data, event.public, ticket_id, event.transcription_visible,
               event.trusted, event.type]
      # From connector 6.0.0 the stream has only events of the type Comment.
      unlisted_comments:
        key: [id]
        from: channel_comments
        lookups:
          listed: {from: ticket_comments, match: {id: id}}
        where: listed.id is null
        keep: [id, author_id, body, created_at, public, ticket_id, type]
        dedupe: true
    created: created
    union: [{from: ticket_comments}, {from: unlisted_comments}]
    lookups:
      call: {from: channel_comments, match: {id: id}, where: type = 'VoiceComment'}
    keep: [call.data.call_duration, call.data.call_id, call.data.location, call.data.recording_url, call.data.started_at,
           call.data.transcription_status, call.data.transcription_text, call.trusted]
    columns:
      created: created_at
      user_id: author_id
      facebook_comment: {sql: type = 'FacebookComment', approximate: $comment_type}
      tweet: {sql: type = 'Tweet', approximate: $comment_type}
      voice_comment: {sql: type = 'VoiceComment', approximate: $comment_type}
      voice_comment_transcription_visible: call.transcription_visible
    expect:
      - none:
          unlinked_comments:
            from: ticket_comments
            where: ticket_id is null
            keep: [id]
        finding: comments have no ticket id
        costs: They count for no ticket, so reply times are too long and reply counts too low.
        fix: Upgrade the connector and refresh the ticket_comments stream.
      - columns: [ticket_id]
        in: ticket
        # The ticket of a new comment may come only with the next sync.
        after_days: 1
        severity: warning
        error_above_percent: 5
        finding: comments belong to a ticket that is missing
        costs: Those tickets are in no figure. From connector 6.0.0 the tickets stream omits all that are archived.
        fix: >-
          Select tickets_search, and give it the same start date. Accept this finding for tickets that were deleted before
          Airbyte first loaded them.
      - columns: [user_id]
        in: user
        # Zendesk's own comments have the author -1.
        where: user_id > 0
        finding: comments have an author who is missing from users
        costs: The package drops these comments from reply times and reply counts.
        fix: $reload_users

  ticket_field_history:
    approximate: >-
      One row per ticket, field and second, from the audits' Create and Change events, with the audit's author. That Fivetran
      keeps the same rows is inferred, not confirmed. It also has a table for changes of tags. If it keeps them only there, each
      row for `tags` here adds one to assignee_ticket_update_count or requester_ticket_update_count, and may make their last
      update later. No duration, reply or SLA figure reads these rows.
    created: updated
    union:
      - from: field_changes
      # The audits of a deleted ticket cannot be fetched, and without this row it would stay in the backlog.
      - from: deleted_tickets
        lookups:
          audited:
            from: field_changes
            match: {ticket_id: id}
            where: field_name = 'status' and value = 'deleted'
            order: [updated desc]
        where: audited.updated is null or epoch(deleted_at) - epoch(audited.updated) > 5
        columns: {ticket_id: id, field_name: "'status'", updated: deleted_at, user_id: actor.id, value: "'deleted'"}
    dedupe: true

  ticket_custom_field:
    from: ticket_fields
    updated: updated_at
    deletes: Zendesk stops listing a deleted field, so it stays, unmarked. The package reads deleted fields too.

  ticket_form_history:
    from: ticket_forms
    versions: true
    deletes: Zendesk stops listing a deleted form, so its versions stay, unmarked.
