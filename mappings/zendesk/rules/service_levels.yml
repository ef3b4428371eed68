format: 1

tables:
  ticket_schedule:
    approximate: Read from the audits' ScheduleAssignment events, which Zendesk does not document. Inferred, not confirmed.
    from: [ticket_audits, ticket_audits_per_ticket]
    unnest: events as event
    where: event.type = 'ScheduleAssignment' and event.new_schedule_id is not null
    created: created_at
    columns: {schedule_id: event.new_schedule_id}
    dedupe: [id desc, index(event) desc]
    expect:
      - columns: [schedule_id]
        in: schedule
        match: [id]
        severity: warning
        error_above_percent: 5
        finding: schedule assignments name a schedule that is missing
        costs: Those tickets count no business minutes while on it. The package does the same for a deleted schedule.
        fix: Set an earlier start date and refresh the schedules stream.

  ticket_sla_policy:
    steps:
      sla_policy_titles:
        from: sla_policies
        versions: true
        keep: [id, title, updated_at]
    approximate: >-
      One row per ticket and second in which a policy was applied, from apply_sla metric events that have the policy's id,
      or else from audits, by the policy's title. Fivetran's source is inferred, not confirmed.
    created: policy_applied_at
    # A union, since events loaded before a connector upgrade never gain the id.
    union:
      - from: ticket_metric_events
        where: type = 'apply_sla' and sla.policy.id is not null and not coalesce(deleted, false)
        columns: {policy_applied_at: time, sla_policy_id: sla.policy.id}
      - from: field_changes
        lookups:
          policy: {from: sla_policy_titles, match: {title: value}, order: [updated_at desc, id]}
        where: field_name = 'sla_policy' and policy.id is not null
        columns: {policy_applied_at: updated, sla_policy_id: policy.id}
    dedupe: true
    expect:
      - none:
          unknown_sla_policies:
            from: field_changes
            lookups:
              policy: {from: sla_policy_titles, match: {title: value}}
            where: field_name = 'sla_policy' and value is not null and policy.id is null
            keep: [ticket_id]
            columns: {title: value}
        severity: warning
        error_above_percent: 5
        finding: SLA assignments name a policy that is missing from sla_policies
        costs: Unless apply_sla events give the policy's id, their targets come from the ticket's field history alone.
        fix: Set the start date to before the account was opened and refresh the sla_policies stream.

  sla_policy_metric_history:
    from: sla_policies
    versions: true
    unnest: policy_metrics as policy_metric
    columns:
      sla_policy_id: id
      sla_policy_updated_at: updated_at
      index:
        sql: index(policy_metric)
        approximate: The position in the policy's list. Fivetran's samples mostly restart it for each metric. No model uses it.
