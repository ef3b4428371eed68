format: 1
options:
  project_name:
    type: text
    description: The project_name in Fivetran's tables, which Airbyte does not supply. Without it, the project's numeric id is used.

steps:
  # An Airbyte source reads one Amplitude project, so this has one row.
  projects:
    from: events
    group: true
    columns: {app: app}

  uploads:
    from: events
    group: true
    columns:
      device_id: device_id
      event_id: event_id
      server_upload_time: server_upload_time
      merged: count(*) - 1

  merged_events:
    from: uploads
    where: merged > 0
    columns: {device_id: device_id, event_id: event_id, merged: merged}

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
      location_lat:
        sql: cast(location_lat as decimal)
        approximate: Airbyte stores a number where Fivetran stores text, so it is written to nine places at most, without trailing zeros.
      location_lng:
        sql: cast(location_lng as decimal)
        approximate: Airbyte stores a number where Fivetran stores text, so it is written to nine places at most, without trailing zeros.
      project_name:
        sql: coalesce(option('project_name'), cast(app as text))
        approximate: Airbyte does not supply it. It is the project_name option, or else the project's id, as in Fivetran's sample data.
    expect:
      - columns: [event_type]
        in: event_type
        match: [value]
        severity: warning
        finding: events have a type that is not in the event list
        costs: They are still counted, but have no event_type_id, event_type_name or totals in amplitude__event_enhanced.
        fix: Sync the events_list stream together with events, in append mode.
      - none: merged_events
        count: merged
        severity: warning
        finding: events share their device, event id and upload time with another
        costs: Only one of each set is kept, as under Fivetran's key, but it may not be the one that Fivetran kept.
        fix: No Airbyte setting changes this. Have the sender give each event of a device its own event_id.

  event_type:
    from: events_list
    deletes: A type that Amplitude lists as deleted has `deleted` true. One that it stops listing stays, unflagged, if the stream appends.
    lookups:
      project:
        from: projects
        match: {app is not null: "true"}
        order: [app]
    columns:
      project_name:
        sql: coalesce(option('project_name'), cast(project.app as text))
        approximate: Airbyte does not supply it. It is the project_name option, or else the project's id, as in Fivetran's sample data.
      totals_delta:
        sql: totals_delta
        approximate: The API's number is kept with any fraction. Whether Fivetran rounds it is not confirmed.
      waitroom_approved: {unavailable: "The API returns it, but Airbyte's catalog does not declare it, so no column is loaded."}
