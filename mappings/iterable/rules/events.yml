format: 1

reasons:
  event_rows: >-
    Email events of one kind, campaign and user in one second are one row, as Fivetran's schema diagram has it. Other events are
    loaded without their campaign, so those of one kind and user in one second are one row, and have a campaign and details only if
    the stream events has them. Every custom event is named customEvent. The ids are not Fivetran's hashes.
  only_in_events: Only the stream events has it, and that covers only the members of lists. The field's name is inferred from the column's.
  events_stay: The events of a deleted user stay.

steps:
  # The package counts events by name, and only the stream says what kind a record is.
  # The transactionalData of a send is not read: it arrives as text where the schema has an object, and destinations discard it.
  email_events:
    pad_with_null: true
    keep: [email]
    columns: {user_id: userId, created_at: createdAt, stored_at: itblInternal.documentCreatedAt}
    union:
      - from: email_bounce
        columns:
          event_name: "'emailBounce'"
          campaign_id: campaignId
          message_id: messageId
          recipient_state: recipientState
      - from: email_click
        columns:
          event_name: "'emailClick'"
          campaign_id: campaignId
          message_id: messageId
          content_id: contentId
          url: url
          city: city
          region: region
          country: country
          user_agent: userAgent
          user_agent_device: userAgentDevice
      - from: email_complaint
        columns:
          event_name: "'emailComplaint'"
          campaign_id: campaignId
          message_id: messageId
          recipient_state: recipientState
      - from: email_open
        columns:
          event_name: "'emailOpen'"
          campaign_id: campaignId
          message_id: messageId
          city: city
          region: region
          country: country
          user_agent: userAgent
          user_agent_device: userAgentDevice
      - from: email_send
        columns:
          event_name: "'emailSend'"
          campaign_id: campaignId
          message_id: messageId
          content_id: contentId
          message_bus_id: messageBusId
          message_type_id: messageTypeId
      - from: email_send_skip
        columns:
          event_name: "'emailSendSkip'"
          campaign_id: campaignId
          message_id: messageId
          content_id: contentId
          message_type_id: messageTypeId
          reason: reason
      - from: email_subscribe
        columns:
          event_name: "'emailSubscribe'"
          workflow_id: workflowId
      - from: email_unsubscribe
        columns:
          event_name: "'emailUnSubscribe'"
          campaign_id: campaignId
          message_id: messageId
          unsub_source: unsubSource
          workflow_id: workflowId

  bare_events:
    keep: [email]
    columns: {user_id: userId, created_at: createdAt, stored_at: itblInternal.documentCreatedAt}
    union:
      - {from: custom_event, columns: {event_name: "'customEvent'"}}
      - {from: hosted_unsubscribe_click, columns: {event_name: "'hostedUnsubscribeClick'"}}
      - {from: in_app_click, columns: {event_name: "'inAppClick'"}}
      - {from: in_app_close, columns: {event_name: "'inAppClose'"}}
      - {from: in_app_delete, columns: {event_name: "'inAppDelete'"}}
      - {from: in_app_delivery, columns: {event_name: "'inAppDelivery'"}}
      - {from: in_app_open, columns: {event_name: "'inAppOpen'"}}
      - {from: in_app_send, columns: {event_name: "'inAppSend'"}}
      - {from: in_app_send_skip, columns: {event_name: "'inAppSendSkip'"}}
      - {from: inbox_message_impression, columns: {event_name: "'inboxMessageImpression'"}}
      - {from: inbox_session, columns: {event_name: "'inboxSession'"}}
      - {from: purchase, columns: {event_name: "'purchase'"}}
      - {from: push_bounce, columns: {event_name: "'pushBounce'"}}
      - {from: push_open, columns: {event_name: "'pushOpen'"}}
      - {from: push_send, columns: {event_name: "'pushSend'"}}
      - {from: push_send_skip, columns: {event_name: "'pushSendSkip'"}}
      - {from: push_uninstall, columns: {event_name: "'pushUninstall'"}}
      - {from: sms_bounce, columns: {event_name: "'smsBounce'"}}
      - {from: sms_click, columns: {event_name: "'smsClick'"}}
      - {from: sms_received, columns: {event_name: "'smsReceived'"}}
      - {from: sms_send, columns: {event_name: "'smsSend'"}}
      - {from: sms_send_skip, columns: {event_name: "'smsSendSkip'"}}
      - {from: sms_usage_info, columns: {event_name: "'smsUsageInfo'"}}
      - {from: web_push_click, columns: {event_name: "'webPushClick'"}}
      - {from: web_push_send, columns: {event_name: "'webPushSend'"}}
      - {from: web_push_send_skip, columns: {event_name: "'webPushSendSkip'"}}

  loaded_events:
    pad_with_null: true
    keep: [email, event_name, created_at]
    columns:
      user_key: >-
        case when option('identify_users_by') = 'userId' then coalesce(user_id, lower(email)) else coalesce(lower(email), user_id) end
      stored_at: coalesce(try_cast(replace(stored_at, ' +', '+') as timestamp), created_at)
    union:
      - from: email_events
        keep: [campaign_id, message_id, content_id, message_bus_id, message_type_id, recipient_state, unsub_source,
               user_agent, user_agent_device, url, city, region, country, reason, workflow_id]
      - from: bare_events

  # The stream events repeats the others for the members of lists, so it adds details and never a row. Its createdAt has a space
  # before the offset, which destinations turn into NULL. The nested time at which Iterable stored the event survives.
  detailed_events:
    keep: [user_key, email, event_name, created_at, campaign_id, message_id, content_id, message_bus_id,
           message_type_id, recipient_state, unsub_source, user_agent, user_agent_device, url, city, region, country, reason, workflow_id]
    first_of:
      - from: loaded_events
        lookups:
          copy:
            from: events
            match:
              lower(_type): lower(event_name)
              lower(email): lower(email)
              try_cast(replace(itblInternal.documentCreatedAt, ' +', '+') as timestamp): stored_at
              case when starts_with(_type, 'email') then coalesce(cast(data.messageId as text), '') else '' end: coalesce(message_id, '')
            order: [cast(data.messageId as text), cast(data.url as text)]
        columns: {data: copy.data}
      - from: loaded_events
        columns: {data: parse_json(cast(null as text))}

  distinct_events:
    from: detailed_events
    keep: [email, event_name, created_at, data]
    columns:
      # The package's incremental model doubles an event whose id changes, so the id uses none of the details, which come and go.
      _fivetran_id: surrogate_key(campaign_id, epoch(created_at), lower(event_name))
      _fivetran_user_id: user_key
      campaign_id: coalesce(campaign_id, cast(data.campaignId as bigint))
      message_id: coalesce(message_id, cast(data.messageId as text))
      content_id: coalesce(content_id, cast(data.contentId as bigint))
      message_bus_id: coalesce(message_bus_id, cast(data.messageBusId as text))
      message_type_id: coalesce(message_type_id, cast(data.messageTypeId as bigint))
      recipient_state: coalesce(recipient_state, cast(data.recipientState as text))
      unsub_source: coalesce(unsub_source, cast(data.unsubSource as text))
      user_agent: coalesce(user_agent, cast(data.userAgent as text))
      user_agent_device: coalesce(user_agent_device, cast(data.userAgentDevice as text))
      url: coalesce(url, cast(data.url as text))
      city: coalesce(city, cast(data.city as text))
      region: coalesce(region, cast(data.region as text))
      country: coalesce(country, cast(data.country as text))
      reason: coalesce(reason, cast(data.reason as text))
      workflow_id: coalesce(workflow_id, cast(data.workflowId as bigint))
    key: [_fivetran_id, _fivetran_user_id]
    dedupe: [message_id, url]

tables:
  event:
    union: [{from: distinct_events, stand_in: true}]
    created: created_at
    approximate: $event_rows
    deletes: $events_stay
    columns:
      status: {sql: data.status, approximate: $only_in_events}
      transactional_data: {sql: parse_json(cast(data.transactionalData as text)), approximate: $only_in_events}
      additional_properties:
        sql: case when event_name = 'customEvent' then data end
        approximate: All that the stream events has of a custom event. Fivetran puts the spare fields of other events here too.
    # The loaders' ids differ, and their names for a custom event may. So a user's events of one second come whole from one loader,
    # and from Fivetran if it has any, since it has the campaign and the details that Airbyte often lacks.
    grain: [_fivetran_user_id, created_at]
    history:
      lookups:
        profile:
          from: user_history
          match: {"coalesce(_fivetran_id, lower(email))": "coalesce(_fivetran_user_id, lower(email))"}
          order: [updated_at desc, email]
      columns:
        _fivetran_user_id: >-
          coalesce(case when option('identify_users_by') = 'userId' then profile.user_id end, lower(profile.email), profile.user_id,
          lower(email), _fivetran_user_id)
        # Fivetran's present table has no address, and the package would list a user once with it and once without.
        email: coalesce(email, profile.email)
    expect:
      - none:
          messages_without_campaign:
            from: distinct_events
            where: event_name in ('pushSend', 'smsSend', 'inAppSend', 'webPushSend') and data is null
            keep: [_fivetran_user_id, event_name, created_at]
        unless_history: {table: event, match: {_fivetran_user_id: _fivetran_user_id, created_at: created_at}}
        finding: push, SMS or in-app messages were loaded without their campaign
        costs: They and their opens and clicks count for the user as organic, and for no campaign.
        fix: Select the stream events, and put these users in a list, since that stream reads only the members of lists.
      - columns: [campaign_id]
        in: campaign_history
        match: [id]
        severity: warning
        error_above_percent: 5
        finding: events name a campaign that is missing
        costs: They are absent from iterable__campaigns.
        fix: Sync the campaigns stream. A campaign that was deleted before the first sync cannot be loaded.
      - columns: [_fivetran_user_id]
        in: user_history
        match: [_fivetran_id]
        severity: warning
        error_above_percent: 5
        finding: events name a user who is missing
        costs: They are absent from iterable__users.
        fix: $earlier_users

  event_extension:
    from: distinct_events
    approximate: A row for each row of event, where Fivetran has one only for an event that a webhook told it of.
    # Fivetran's rows must get the same key for the user as their events do, or the package cannot join the two.
    history:
      lookups:
        event:
          from: event
          match: {_fivetran_id: _fivetran_id, "coalesce(_fivetran_user_id, '')": "coalesce(_fivetran_user_id, '')"}
          where: email is not null
          order: [email]
        profile:
          from: user_history
          match: {"coalesce(_fivetran_id, lower(email))": "coalesce(_fivetran_user_id, lower(event.email))"}
          order: [updated_at desc, email]
      columns:
        _fivetran_user_id: >-
          coalesce(case when option('identify_users_by') = 'userId' then profile.user_id end, lower(profile.email), profile.user_id,
          lower(event.email), _fivetran_user_id)
      follows: {table: event, match: {_fivetran_id: _fivetran_id, _fivetran_user_id: _fivetran_user_id}}
    deletes: $events_stay
    columns:
      app_already_running: {sql: data.appAlreadyRunning, approximate: $only_in_events}
      badge: {sql: data.badge, approximate: $only_in_events}
      catalog_collection_count: {sql: data.catalogCollectionCount, approximate: $only_in_events}
      catalog_lookup_count: {sql: data.catalogLookupCount, approximate: $only_in_events}
      canonical_url_id: {sql: data.canonicalUrlId, approximate: $only_in_events}
      content_available: {sql: data.contentAvailable, approximate: $only_in_events}
      device: {sql: data.device, approximate: $only_in_events}
      email_id: {sql: data.emailId, approximate: $only_in_events}
      email_subject: {sql: data.emailSubject, approximate: $only_in_events}
      experiment_id: {sql: data.experimentId, approximate: $only_in_events}
      from_phone_number_id: {sql: data.fromPhoneNumberId, approximate: $only_in_events}
      from_smssender_id: {sql: data.fromSMSSenderId, approximate: $only_in_events}
      link_id: {sql: data.linkId, approximate: $only_in_events}
      link_url: {sql: data.linkUrl, approximate: $only_in_events}
      locale: {sql: data.locale, approximate: $only_in_events}
      payload: {sql: data.payload, approximate: $only_in_events}
      platform_endpoint: {sql: data.platformEndpoint, approximate: $only_in_events}
      push_message: {sql: data.pushMessage, approximate: $only_in_events}
      sms_message: {sql: data.smsMessage, approximate: $only_in_events}
      to_phone_number: {sql: data.toPhoneNumber, approximate: $only_in_events}
      workflow_name: {sql: data.workflowName, approximate: $only_in_events}
      clicked_url: {sql: data.clickedUrl, approximate: $only_in_events}
      error_code: {sql: data.errorCode, approximate: $only_in_events}
      expires_at: {sql: try_cast(data.expiresAt as timestamp), approximate: $only_in_events}
      from_phone_number: {sql: data.fromPhoneNumber, approximate: $only_in_events}
      in_app_body: {sql: data.inAppBody, approximate: $only_in_events}
      is_sms_estimation: {sql: data.isSmsEstimation, approximate: $only_in_events}
      labels: {sql: data.labels, approximate: $only_in_events}
      message_status: {sql: data.messageStatus, approximate: $only_in_events}
      mms_send_count: {sql: data.mmsSendCount, approximate: $only_in_events}
      sms_send_count: {sql: data.smsSendCount, approximate: $only_in_events}
