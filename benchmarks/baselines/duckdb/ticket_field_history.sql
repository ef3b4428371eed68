with audits as (
  select *
  from airbyte.ticket_audits
  qualify row_number() over (partition by id order by created_at desc, _airbyte_extracted_at desc) = 1
),

changes as (
  select
    ticket_id,
    event ->> '$.field_name' as field_name,
    created_at as updated,
    author_id as user_id,
    event ->> '$.value' as value,
    _airbyte_extracted_at as _fivetran_synced,
    id as audit_id,
    position
  from audits
  cross join unnest(cast(events as json[])) with ordinality as elements(event, position)
  where (event ->> '$.type') in ('Create', 'Change') and (event ->> '$.field_name') is not null
),

last_changes as (
  select *
  from changes
  qualify row_number() over (partition by ticket_id, field_name, updated order by audit_id desc, position desc) = 1
)

select ticket_id, field_name, updated, user_id, value, _fivetran_synced
from last_changes
