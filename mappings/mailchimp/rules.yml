format: 1

reasons:
  no_automation_emails: Airbyte has a stream of automations, but none of their emails, recipients or activity.
  no_deletion_marker: >-
    Airbyte has no marker, so a deleted record stays until the stream is overwritten. To mark it instead, load the stream in full
    refresh append mode and list it in complete_loads.

tables:
  automation:
    created: create_time
    deletes: $no_deletion_marker
    keep: [recipients.list_id, settings.title]
    columns:
      segment_id: recipients.segment_opts.saved_segment_id
      segment_text: {unavailable: "The API describes the segment of a campaign in words, but not that of an automation."}
      _fivetran_deleted: _absent_from_load

  automation_email: {unavailable: $no_automation_emails}
  automation_recipient: {unavailable: $no_automation_emails}
  automation_recipient_activity: {unavailable: $no_automation_emails}

  campaign:
    created: create_time
    deletes: $no_deletion_marker
    keep: [recipients.list_id, recipients.segment_text, settings.title, settings.subject_line, settings.from_name,
           settings.reply_to, settings.to_name, settings.folder_id, settings.template_id, settings.authenticate,
           settings.auto_footer, settings.auto_tweet, settings.drag_and_drop, settings.fb_comments, settings.inline_css,
           settings.timewarp, settings.use_conversation, tracking.google_analytics, tracking.clicktale,
           variate_settings.test_size, variate_settings.wait_time, variate_settings.winner_criteria,
           variate_settings.winning_campaign_id, variate_settings.winning_combination_id]
    columns:
      segment_id: recipients.segment_opts.saved_segment_id
      track_opens: tracking.opens
      track_html_clicks: tracking.html_clicks
      track_text_clicks: tracking.text_clicks
      track_goals: tracking.goal_tracking
      track_ecomm_360: tracking.ecomm360
      _fivetran_deleted: _absent_from_load
    expect:
      # The package has no var for campaign_recipient, and turns its absence into zeros that look like figures.
      - none:
          campaigns_without_recipients:
            from: campaigns
            # One that was cancelled or archived, or is still sending, has another status. An RSS campaign sends through its children.
            where: status = 'sent' or (emails_sent > 0 and type <> 'rss')
            columns: {campaign_id: id}
        unless_history: {table: campaign_recipient, match: {campaign_id: campaign_id}}
        finding: sent campaigns have no recipients, because Airbyte has no stream for them
        costs: >-
          They add 0 to the sends, opens, clicks and unsubscribes of mailchimp__campaigns, mailchimp__lists, mailchimp__members
          and mailchimp__segments, and no rate can be worked out for them.
        fix: >-
          Count opens and clicks in mailchimp__campaign_activities, and take a campaign's sends from emails_sent in Airbyte's
          campaigns table. Then accept this finding.

  # Do not derive this from email_activity. That has no row for a person who did nothing, so open rates would be near 100%.
  campaign_recipient:
    unavailable: >-
      Airbyte does not list who was sent a campaign, so sends and rates are unavailable. The package counts through this table, so
      its totals of sends, opens, clicks and unsubscribes are 0. Count opens and clicks in mailchimp__campaign_activities.

  campaign_recipient_activity:
    from: email_activity
    created: timestamp
    deletes: The activity of a deleted campaign or member stays.
    # Fivetran's key has no link, and the package tests it, so clicks on two links in one second are one row in both tools.
    dedupe: [url, ip, type]
    columns:
      member_id: email_id
      bounce_type: type
      combination_id: {unavailable: The activity does not say which variant of a test the person was sent.}
    expect:
      - columns: [campaign_id]
        in: campaign
        severity: warning
        error_above_percent: 5
        finding: opens, clicks or bounces name a campaign that is missing
        costs: They have no time since the send.
        fix: Leave the start date blank, and refresh the campaigns stream. A deleted campaign cannot be loaded.
      - none:
          activity_of_drafts:
            from: email_activity
            lookups:
              campaign: {from: campaigns, match: {id: campaign_id}}
            # A campaign can be sent during a sync, after its own stream was read.
            where: campaign.status in ('save', 'schedule') and epoch(timestamp) - epoch(campaign._airbyte_extracted_at) > 86400
            keep: [campaign_id]
        finding: opens, clicks or bounces belong to a campaign that was last loaded before it was sent
        costs: The campaign has its draft's status and settings, and its activity has no time since the send.
        fix: Load the campaigns stream in full refresh overwrite mode.
      # Mailchimp's own count keeps deleted members, whose activity is gone, so only a large gap in a recent campaign shows a fault.
      - none:
          openers:
            from: email_activity
            where: action = 'open'
            group: true
            columns: {campaign_id: campaign_id, people: count_distinct(email_id)}
          campaigns_short_of_opens:
            from: campaigns
            lookups:
              loaded: {from: openers, match: {campaign_id: id}}
            where: >-
              type <> 'rss' and report_summary.unique_opens >= 20
              and epoch(_airbyte_extracted_at) - epoch(send_time) between 2 * 86400 and 90 * 86400
              and coalesce(loaded.people, 0) * 2 < report_summary.unique_opens
            columns: {campaign_id: id}
        finding: campaigns have activity for fewer than half of the people who opened them, by Mailchimp's own count
        costs: Their opens and clicks in mailchimp__campaign_activities are too low.
        fix: Upgrade the source, and refresh the email_activity stream. If you deleted those members, accept this finding.

  list:
    created: date_created
    deletes: $no_deletion_marker
    columns:
      contact_address_1: contact.address1
      contact_address_2: contact.address2
      contact_city: contact.city
      contact_company: contact.company
      contact_country: contact.country
      contact_state: contact.state
      contact_zip: contact.zip
      default_from_email: campaign_defaults.from_email
      default_from_name: campaign_defaults.from_name
      default_language: campaign_defaults.language
      default_subject: campaign_defaults.subject
      _fivetran_deleted: _absent_from_load

  member:
    from: list_members
    updated: last_changed
    deletes: A member who is archived or deleted stays, with the last status that was loaded.
    custom_fields: [{keys_of: merge_fields, prefix: merge_}]
    keep: [location.country_code, location.dstoff, location.gmtoff, location.latitude, location.longitude, location.timezone]
    expect:
      - columns: [list_id]
        in: list
        severity: warning
        error_above_percent: 5
        finding: members belong to a list that is missing
        costs: They are counted in no row of mailchimp__lists.
        fix: Leave the start date blank, and refresh the lists stream. If the list was deleted, refresh list_members too.

  segment:
    created: created_at
    updated: updated_at
    deletes: $no_deletion_marker
    columns:
      _fivetran_deleted: _absent_from_load

  segment_member:
    deletes: $no_deletion_marker
    parent: {table: segment, columns: [segment_id]}
    columns:
      member_id: id
      _fivetran_deleted: _absent_from_load

  unsubscribe:
    created: timestamp
    deletes: An unsubscribe stays when the member subscribes again.
    approximate: >-
      Every unsubscribe is kept, where Fivetran may keep only a member's latest from each list. Unsubscribes from the emails of an
      automation are not loaded.
    dedupe: [campaign_id]
    columns:
      member_id: email_id
