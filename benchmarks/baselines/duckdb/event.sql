with events as (
  select *
  from airbyte.events
  qualify row_number() over (partition by uuid order by server_upload_time desc, _airbyte_extracted_at desc) = 1
),

uploads as (
  select *
  from events
  qualify row_number() over (partition by device_id, event_id, server_upload_time order by processed_time desc, uuid) = 1
),

listed as (
  select *
  from airbyte.events_list
  qualify row_number() over (partition by id order by _airbyte_extracted_at desc) = 1
),

types as (
  select *
  from listed
  qualify row_number() over (partition by value order by coalesce(deleted, false), id desc) = 1
)

select
  device_id, event_id as id, server_upload_time, _insert_id, adid as ad_id, amplitude_id,
  cast(app as text) as app,
  city, client_event_time, client_upload_time, country,
  cast(data as text) as data,
  device_brand, device_carrier, device_family, device_manufacturer, device_model, device_type, dma,
  cast(event_properties as text) as event_properties,
  event_time, event_type,
  cast(types.id as bigint) as event_type_id,
  cast(group_properties as text) as group_properties,
  cast(groups as text) as groups,
  idfa, ip_address, is_attribution_event, language, library,
  rtrim(rtrim(cast(location_lat as text), '0'), '.') as location_lat,
  rtrim(rtrim(cast(location_lng as text), '0'), '.') as location_lng,
  os_name, os_version, paying, platform, processed_time,
  cast(app as text) as project_name,
  region,
  cast(_schema as int) as schema,
  server_received_time,
  cast(session_id as bigint) as session_id,
  start_version, user_creation_time, user_id,
  cast(user_properties as text) as user_properties,
  uuid, version_name,
  uploads._airbyte_extracted_at as _fivetran_synced
from uploads
left join types on types.value = uploads.event_type
