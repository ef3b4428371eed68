format: 1

options:
  project_name:
    type: text
    description: The project_name in Fivetran's tables, which Airbyte does not supply. Without it, the project's numeric id is used.

reasons:
  number_as_text: >-
    Airbyte stores a number where Fivetran stores text, so it is written to nine places at most, without trailing zeros.
  project_name: Airbyte does not supply it. It is the project_name option, or else the project's id, as in Fivetran's sample data.

tables:
  event:
    created: event_time
    deletes: Events that Amplitude erases, as at a user's request, stay until the stream is refreshed with its old records removed.
    lookups:
      listed:
        from: events_list
        match: {value: event_type}
        order: ["coalesce(deleted, false)", id desc]
    # Airbyte tells events apart by uuid; Fivetran keeps one per device, event id and upload time.
    dedupe: [processed_time desc, uuid]
    columns:
      id: event_id
      _insert_id: '"$insert_id"'
      schema: '"$schema"'
      ad_id: adid
      event_type_id:
        sql: listed.id
        approximate: >-
          Events carry no type id, so it is found by name in the event list; that Fivetran does the same is inferred, not confirmed. Of
          types with one name, the newest that is not deleted is taken.
      location_lat: {sql: cast(location_lat as decimal), approximate: $number_as_text}
      location_lng: {sql: cast(location_lng as decimal), approximate: $number_as_text}
      project_name: {sql: "coalesce(option('project_name'), cast(app as text))", approximate: $project_name}
    expect:
      - columns: [event_type]
        in: event_type
        match: [value]
        severity: warning
        error_above_percent: 5
        finding: events have a type that is not in the event list
        costs: They are still counted, but have no event_type_id, event_type_name or totals in amplitude__event_enhanced.
        fix: Sync the events_list stream together with events, in append mode.
      - none:
          uploads:
            from: events
            group: true
            keep: [device_id, event_id, server_upload_time]
            columns:
              merged: count(*) - 1
          merged_events:
            from: uploads
            where: merged > 0
            keep: [device_id, event_id, merged]
        count: merged
        severity: warning
        error_above_percent: 5
        finding: events share their device, event id and upload time with another
        costs: Only one of each set is kept, as under Fivetran's key, but it may not be the one that Fivetran kept.
        fix: No Airbyte setting changes this. Have the sender give each event of a device its own event_id.

  event_type:
    steps:
      # An Airbyte source reads one Amplitude project, so this has one row.
      projects:
        from: events
        group: true
        keep: [app]
    from: events_list
    deletes: A type that Amplitude lists as deleted has `deleted` true. One that it stops listing stays, unflagged, if the stream appends.
    lookups:
      project:
        from: projects
        match: {app is not null: "true"}
        order: [app]
    columns:
      project_name: {sql: "coalesce(option('project_name'), cast(project.app as text))", approximate: $project_name}
      totals_delta:
        sql: round(totals_delta)
        approximate: Fivetran's column is a whole number, so any fraction is rounded. Fivetran may cut it off instead.
      waitroom_approved: {unavailable: "The API returns it, but Airbyte's catalog does not declare it, so no column is loaded."}
