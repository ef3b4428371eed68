# The tables about tickets are in rules/.
format: 1

options:
  holidays:
    type: csv
    required: [name, start_date]
    optional: [schedule]
    ordered: [start_date, end_date]
    description: >-
      Your schedules' holidays, with the columns name and start_date (YYYY-MM-DD). Add end_date for a holiday of several
      days, and schedule (its name) or schedule_id if you have more than one schedule. An export of Fivetran's
      schedule_holiday table works as it is.

reasons:
  local_times: Zendesk gives only local times. The package works out UTC itself, for each side of a clock change.

steps:
  # Audits have the same layout in every connector version, which the ticket_events stream does not.
  field_changes:
    from: [ticket_audits, ticket_audits_per_ticket]
    unnest: events as event
    bulk: true
    where: event.type in ('Create', 'Change') and event.field_name is not null
    keep: [ticket_id, event.field_name]
    columns:
      updated: created_at
      user_id: author_id
      value: cast(event.value as text)
    # The package orders changes by time alone, so only the last of each second is kept.
    key: [ticket_id, updated, field_name]
    dedupe: [id desc, index(event) desc]

tables:
  user:
    custom_fields: [{keys_of: user_fields, prefix: custom_}]
    created: created_at
    updated: updated_at
    deletes: A deleted user keeps its row, with `active` false. From connector 6.0.0 a deletion is not seen.
    columns:
      authenticity_token: {unavailable: Zendesk returns it only for the signed-in user.}
      remote_photo_url: {unavailable: Zendesk accepts it when a user is saved but does not return it.}
      _fivetran_deleted:
        sql: permanently_deleted
        approximate: That Fivetran sets this only for permanently deleted users is inferred, not confirmed.

  user_tag:
    from: users
    unnest: tags as tag
    parent: {table: user, columns: [user_id]}
    columns: {user_id: id}

  organization:
    custom_fields: [{keys_of: organization_fields, prefix: custom_}]
    created: created_at
    updated: updated_at
    deletes: A deleted organization keeps its row. The package reads no deletion marker for it.

  organization_tag:
    from: organizations
    unnest: tags as tag
    parent: {table: organization, columns: [organization_id]}
    columns: {organization_id: id}

  domain_name:
    from: organizations
    unnest: domain_names as domain
    parent: {table: organization, columns: [organization_id]}
    columns: {organization_id: id, index: index(domain), domain_name: domain}

  group:
    updated: updated_at
    columns: {_fivetran_deleted: deleted}

  brand:
    steps:
      logos:
        from: brands
        keep: [id]
        columns: {logo: parse_python(logo)}
    lookups:
      image: {from: logos, match: {id: id}}
    columns:
      logo_content_type: image.logo.content_type
      logo_content_url: image.logo.content_url
      logo_deleted: image.logo.deleted
      logo_file_name: image.logo.file_name
      logo_height: image.logo.height
      logo_id: image.logo.id
      logo_inline: image.logo.inline
      logo_mapped_content_url: image.logo.mapped_content_url
      logo_size: image.logo.size
      logo_url: image.logo.url
      logo_width: image.logo.width
      _fivetran_deleted: is_deleted

  audit_log:
    created: created_at

  schedule:
    unnest: intervals as hours
    grain: [id]
    deletes: A removed interval disappears. A deleted schedule does so only if the stream is overwritten at each sync.
    columns:
      start_time_utc: {unavailable: $local_times}
      end_time_utc: {unavailable: $local_times}
    expect:
      - columns: [time_zone]
        in: time_zone
        finding: schedule intervals are in a time zone that the time_zone table lacks
        costs: The package counts no business minutes on these schedules.
        fix: In Zendesk, give the schedule one of the zones in the time_zone table.
      - none:
          schedules_without_holidays:
            from: schedules
            where: option('holidays') is null
            keep: [id]
        finding: schedule(s) have no list of holidays
        costs: Holidays that Fivetran did not load count as working days, so business-hours figures are too high around them.
        fix: List them in a CSV file and name it in the `holidays` option. If your schedules have no holidays, accept this finding.

  schedule_holiday:
    steps:
      schedule_count:
        from: schedules
        group: true
        columns: {total: count(*), id: min(id)}
    csv_option: holidays
    unavailable: Airbyte has no stream for holidays. List them in a CSV file and name it in the `holidays` option.
    lookups:
      named: {from: schedules, match: {name: schedule}, order: [created_at]}
      sole: {from: schedule_count, match: {total: "1"}}
    columns:
      schedule_id: coalesce(cast(schedule_id as bigint), named.id, case when schedule is null then sole.id end)
      end_date: coalesce(end_date, start_date)
    dedupe: true
    expect:
      - columns: [schedule_id]
        in: schedule
        match: [id]
        finding: holidays name a schedule that is missing
        costs: They are ignored, so those days count as working days.
        fix: Correct the schedule in the holidays file, or set an earlier start date and refresh the schedules stream.
      - none:
          last_holiday:
            csv_option: holidays
            group: true
            columns: {one: "1", day: max(start_date)}
          tickets_after_the_holidays:
            from: tickets
            lookups:
              last: {from: last_holiday, match: {one: "1"}}
            where: substring(cast(cast(created_at as date) as text), 1, 4) > substring(cast(last.day as text), 1, 4)
            keep: [id]
        finding: tickets are from a later year than the last holiday in the file
        costs: That year's holidays count as working days, so business-hours figures are too high around them.
        fix: Add that year's holidays to the file that the `holidays` option names, and generate the package again.

  # scripts/zendesk_time_zones.py writes both files.
  time_zone:
    csv: time_zone.csv
    approximate: Generated from IANA data. Fivetran's own list is not published, and may differ.

  daylight_time:
    csv: daylight_time.csv
    approximate: >-
      Generated from IANA data up to 2037; Fivetran's own list is not published, and may differ. A zone's earlier standard
      offsets are rows here too, except those that differ by part of an hour, as in Caracas from 2007 to 2016.
      A second period in one year has a `year` such as 20102, which no model reads but older packages test to be unique.
