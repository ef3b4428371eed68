format: 1

reasons:
  no_deletion_marker: >-
    Airbyte has no marker, so a deleted record stays. To mark it, load the stream in full refresh append mode and list it in
    complete_loads.
  first_message: >-
    From the campaign's first message. Fivetran's present schema has it only in campaign_message, which the package does not read,
    so Fivetran's own campaigns may have NULL.
  no_message: Only campaigns_detailed has the campaign's messages.
  own_touch: >-
    Set on a message's own events, such as opens. A conversion gets its campaign or flow from property_attribution, as in
    Fivetran's samples; that Fivetran never fills this for one is not confirmed.

tables:
  campaign:
    created: created
    updated: updated
    deletes: $no_deletion_marker
    keep: [attributes.name, attributes.archived, attributes.send_time]
    columns:
      created: attributes.created_at
      updated: updated_at
      scheduled: attributes.scheduled_at
      sent_at:
        sql: case when attributes.status = 'Sent' then attributes.send_time end
        approximate: When sending was due to start. In Fivetran's sample it is half a minute later.
      status:
        sql: lower(attributes.status)
        approximate: Lower case, as in Fivetran's samples. The API has more statuses than the four that the package describes.
      status_label:
        sql: attributes.status
        approximate: As in Fivetran's samples. Its present schema has no such column.
      status_id: {unavailable: Klaviyo's current API has no number for `attributes.status`.}
      campaign_type: {unavailable: "Klaviyo's current API has no such label as Regular; its `type` is always campaign."}
      _fivetran_deleted: _absent_from_load
    per: [id]
    first_of:
      - from: campaigns_detailed
        columns:
          # From source 4.0.0 on, a message's content is under `definition`.
          subject:
            sql: >-
              coalesce(campaign_messages[0].attributes.definition.content.subject,
              campaign_messages[0].attributes.content.subject)
            approximate: $first_message
          from_email:
            sql: >-
              coalesce(campaign_messages[0].attributes.definition.content.from_email,
              campaign_messages[0].attributes.content.from_email)
            approximate: $first_message
          from_name:
            sql: >-
              coalesce(campaign_messages[0].attributes.definition.content.from_label,
              campaign_messages[0].attributes.content.from_label)
            approximate: $first_message
          email_template_id: {sql: "campaign_messages[0].relationships.template.data.id", approximate: $first_message}
      - from: campaigns
        columns:
          subject: {unavailable: $no_message}
          from_email: {unavailable: $no_message}
          from_name: {unavailable: $no_message}
          email_template_id: {unavailable: $no_message}

  event:
    from: events_detailed
    custom_fields: [{keys_of: attributes.event_properties, prefix: property_}]
    created: timestamp
    deletes: The events of a deleted profile or metric stay.
    columns:
      # The record's own `type` is always "event".
      type: relationships.metric.data.name
      metric_id: relationships.metric.data.id
      person_id: relationships.profile.data.id
      timestamp: attributes.timestamp
      uuid: attributes.uuid
      # $message is a flow's message if there is a $flow, and otherwise the campaign itself.
      campaign_id:
        sql: case when attributes.event_properties."$flow" is null then attributes.event_properties."$message" end
        approximate: $own_touch
      flow_id: {sql: attributes.event_properties."$flow", approximate: $own_touch}
      flow_message_id:
        sql: case when attributes.event_properties."$flow" is not null then attributes.event_properties."$message" end
        approximate: $own_touch
      _variation: {sql: attributes.event_properties."$variation", approximate: $own_touch}
      # The package strips all but digits and points, so a number must not be written with an exponent.
      property_value: &value >-
        case when json_type(attributes.event_properties."$value") = 'number'
        then cast(cast(attributes.event_properties."$value" as decimal) as text)
        else coalesce(cast(try_cast(attributes.event_properties."$value" as decimal) as text),
        cast(attributes.event_properties."$value" as text)) end
      property_attribution: &attribution
        sql: coalesce(relationships.attributions.data[0], attributes.event_properties."$attribution")
        approximate: The event's first attribution. Which one Fivetran takes of several is not confirmed.
      # The same two, as Fivetran names them when it keeps the source's naming.
      propertyvalue: *value
      propertyattribution: *attribution
    expect:
      - none:
          # Some connector versions load an attribution's id without its contents.
          bare_attributions:
            from: events_detailed
            where: relationships.attributions.data[0].id is not null and relationships.attributions.data[0].relationships is null
            keep: [id]
        finding: events have an attribution without its contents
        costs: Their revenue is credited to no campaign or flow.
        fix: Upgrade the source to 2.14.16 or later and refresh events_detailed.
      - none:
          credits:
            from: events_detailed
            keep: [id]
            columns:
              touch_id: >-
                coalesce(cast(relationships.attributions.data[0].relationships."attributed-event".data.id as text),
                cast(attributes.event_properties."$attribution"."$attributed_event_id" as text))
          lost_credits:
            from: credits
            lookups:
              touch: {from: credits, match: {id: touch_id}}
            where: touch_id is not null and touch.id is null
            keep: [id]
        severity: warning
        error_above_percent: 1
        unless_history: {table: event, match: {id: id}}
        finding: events are credited to an open or click that was not loaded
        costs: Their revenue is credited to no campaign or flow, unless Fivetran's history has that event.
        fix: Set an earlier start date and refresh events_detailed, keeping its records.
      - columns: [campaign_id]
        in: campaign
        severity: warning
        error_above_percent: 5
        finding: events name a campaign that is missing
        costs: They and the revenue credited to them are absent from klaviyo__campaigns.
        fix: >-
          Set a start date before the account was opened, and refresh the campaigns. Airbyte loads neither deleted campaigns nor
          push campaigns.
      - columns: [flow_id]
        in: flow
        severity: warning
        error_above_percent: 5
        finding: events name a flow that is missing
        costs: They and the revenue credited to them are absent from klaviyo__flows.
        fix: Set a start date before the account was opened, and refresh the flows stream. A deleted flow cannot be loaded.
      - columns: [metric_id]
        in: metric
        severity: warning
        error_above_percent: 5
        finding: events name a metric that is missing
        costs: They have no integration in klaviyo__events.
        fix: Set a start date before the account was opened, and refresh the metrics stream.
      - columns: [person_id]
        in: person
        severity: warning
        error_above_percent: 5
        finding: events name a person who is missing
        costs: They are absent from klaviyo__persons.
        fix: Set a start date before the account was opened, and refresh the profiles stream.
    lookback:
      days: 1
      costs: Revenue that Klaviyo attributed to a message afterwards counts as organic.
      fix: Set the lookback window to 5 days, then refresh events_detailed and keep its records.

  flow:
    created: created
    updated: updated
    deletes: >-
      A deleted flow goes when the stream is overwritten. To mark it instead, load the stream in full refresh append mode and list
      it in complete_loads.
    keep: [attributes.name, attributes.status, attributes.archived, attributes.created, attributes.trigger_type]
    columns:
      _fivetran_deleted: _absent_from_load

  metric:
    created: created
    updated: updated
    deletes: $no_deletion_marker
    columns:
      name: attributes.name
      created: attributes.created
      integration_id: attributes.integration.id
      integration_name: attributes.integration.name
      integration_category: attributes.integration.category
      _fivetran_deleted: _absent_from_load

  person:
    from: profiles
    custom_fields: [{keys_of: attributes.properties, prefix: custom_}]
    created: created
    updated: updated
    deletes: $no_deletion_marker
    keep: [attributes.email, attributes.phone_number, attributes.first_name, attributes.last_name, attributes.organization,
           attributes.title, attributes.created, attributes.last_event_date, attributes.location.city,
           attributes.location.country, attributes.location.region, attributes.location.zip, attributes.location.timezone,
           attributes.location.latitude, attributes.location.longitude]
    columns:
      address_1: attributes.location.address1
      address_2: attributes.location.address2
      _fivetran_deleted: _absent_from_load
