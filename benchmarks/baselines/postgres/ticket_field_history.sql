with audits as (
  select *
  from (
    select *, row_number() over (partition by id order by created_at desc nulls last, _airbyte_extracted_at desc nulls last) as audits_rank
    from airbyte.ticket_audits
  ) as ranked
  where audits_rank = 1
),

changes as (
  select
    ticket_id,
    event ->> 'field_name' as field_name,
    created_at as updated,
    author_id as user_id,
    event ->> 'value' as value,
    _airbyte_extracted_at as _fivetran_synced,
    id as audit_id,
    position
  from audits
  cross join lateral jsonb_array_elements(events) with ordinality as elements(event, position)
  where event ->> 'type' in ('Create', 'Change') and event ->> 'field_name' is not null
),

last_changes as (
  select *
  from (
    select *, row_number() over (partition by ticket_id, field_name, updated order by audit_id desc nulls last, position desc nulls last) as last_changes_rank
    from changes
  ) as ranked
  where last_changes_rank = 1
)

select ticket_id, field_name, updated, user_id, value, _fivetran_synced
from last_changes
