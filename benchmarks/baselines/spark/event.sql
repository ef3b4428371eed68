with events as (
  select *
  from (
    select *, row_number() over (partition by uuid order by server_upload_time desc, _airbyte_extracted_at desc) as events_rank
    from airbyte.events
  ) as ranked
  where events_rank = 1
),

uploads as (
  select *
  from (
    select *, row_number() over (partition by device_id, event_id, server_upload_time order by processed_time desc, uuid) as uploads_rank
    from events
  ) as ranked
  where uploads_rank = 1
),

listed as (
  select *
  from (
    select *, row_number() over (partition by id order by _airbyte_extracted_at desc) as listed_rank
    from airbyte.events_list
  ) as ranked
  where listed_rank = 1
),

types as (
  select *
  from (
    select *, row_number() over (partition by value order by coalesce(deleted, false), id desc) as types_rank
    from listed
  ) as ranked
  where types_rank = 1
)

select
  device_id, event_id as id, server_upload_time, _insert_id, adid as ad_id, amplitude_id,
  cast(app as string) as app,
  city, client_event_time, client_upload_time, country,
  data,
  device_brand, device_carrier, device_family, device_manufacturer, device_model, device_type, dma,
  event_properties,
  event_time, event_type,
  cast(types.id as bigint) as event_type_id,
  group_properties,
  groups,
  idfa, ip_address, is_attribution_event, language, library,
  format_number(location_lat, '0.#########') as location_lat,
  format_number(location_lng, '0.#########') as location_lng,
  os_name, os_version, paying, platform, processed_time,
  cast(app as string) as project_name,
  region,
  cast(_schema as int) as schema,
  server_received_time,
  cast(session_id as bigint) as session_id,
  start_version, user_creation_time, user_id,
  user_properties,
  uuid, version_name,
  uploads._airbyte_extracted_at as _fivetran_synced
from uploads
left join types on types.value = uploads.event_type
