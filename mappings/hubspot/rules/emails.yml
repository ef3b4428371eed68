format: 1

reasons:
  events_stay: Events are never deleted.
  read_once: Airbyte reads an event once, so it is NULL if the event became obsolete after that.

tables:
  email_campaign:
    from: campaigns
    deletes: A deleted e-mail's campaign stays, as do its events.

  email_event:
    created: created
    deletes: $events_stay
    columns:
      sent_by_id: sentBy.id
      sent_by_created: sentBy.created
      caused_by_id: causedBy.id
      caused_by_created: causedBy.created
      obsoleted_by_id: {sql: obsoletedBy.id, approximate: $read_once}
      obsoleted_by_created: {sql: obsoletedBy.created, approximate: $read_once}
    expect:
      - columns: [email_campaign_id]
        in: email_campaign
        where: type = 'SENT' and email_campaign_id > 0
        finding: sent e-mails name a campaign that is missing
        costs: hubspot__email_campaigns starts from campaigns, so it lacks these sends and their opens and clicks.
        fix: Set an earlier start date and refresh the campaigns stream, keeping its records.
      - none:
          sends_by_campaign:
            from: email_events
            group: true
            columns:
              campaign_id: emailCampaignId
              loaded: count(case when type = 'SENT' then id end)
          campaign_counts:
            from: campaigns
            lookups:
              sends: {from: sends_by_campaign, match: {campaign_id: id}}
            keep: [id]
            columns:
              counted: counters.sent
              missing: counters.sent - coalesce(sends.loaded, 0)
              changed_at: cast(lastUpdatedTime as timestamp)
              last_load: greatest(max(_airbyte_extracted_at) over (), max(sends._airbyte_extracted_at) over ())
          # HubSpot does not promise that its counter equals the events, and the streams are read at different moments.
          campaigns_lacking_sends:
            from: campaign_counts
            where: missing >= 10 and missing * 10 > counted and changed_at < add_ms(last_load, -86400000)
            keep: [id, missing]
        count: missing
        unless_history: {table: email_event, match: {email_campaign_id: id}}
        finding: sent e-mails are missing, to judge by each campaign's own count
        costs: The package totals events by send, so their deliveries, opens and clicks count for no campaign, contact or list.
        fix: Set the start date to 1970-01-01 and refresh the email_events stream, keeping its records.
      # Test e-mails can be opened although no send was recorded, so a few are no error.
      - columns: [sent_by_id]
        in: email_event
        where: type in ('OPEN', 'CLICK')
        severity: warning
        error_above_percent: 5
        finding: opens and clicks name a send that is missing
        costs: The package totals events by send, so these count for no campaign, contact or list.
        fix: Set an earlier start date and refresh the email_events stream, keeping its records.

  email_event_bounce:
    from: email_events
    where: type = 'BOUNCE'
    deletes: $events_stay

  email_event_click:
    from: email_events
    where: type = 'CLICK'
    deletes: $events_stay

  email_event_deferred:
    from: email_events
    where: type = 'DEFERRED'
    deletes: $events_stay

  email_event_delivered:
    from: email_events
    where: type = 'DELIVERED'
    deletes: $events_stay

  email_event_dropped:
    from: email_events
    where: type = 'DROPPED'
    deletes: $events_stay

  email_event_forward:
    from: email_events
    where: type = 'FORWARD'
    deletes: $events_stay

  email_event_open:
    from: email_events
    where: type = 'OPEN'
    deletes: $events_stay

  email_event_print:
    from: email_events
    where: type = 'PRINT'
    deletes: $events_stay

  email_event_sent:
    from: email_events
    where: type = 'SENT'
    deletes: $events_stay

  email_event_spam_report:
    from: email_events
    where: type = 'SPAMREPORT'
    deletes: $events_stay

  email_event_status_change:
    from: email_events
    where: type = 'STATUSCHANGE'
    deletes: $events_stay
