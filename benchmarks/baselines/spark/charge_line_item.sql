with charges as (
  select *
  from (
    select *, row_number() over (partition by id order by updated_at desc, _airbyte_extracted_at desc) as charges_rank
    from airbyte.charges
  ) as ranked
  where charges_rank = 1
)

select
  id as charge_id,
  position as index,
  cast(get_json_object(line, '$.purchase_item_id') as bigint) as purchase_item_id,
  get_json_object(line, '$.purchase_item_type') as purchase_item_type,
  get_json_object(line, '$.external_product_id.ecommerce') as external_product_id_ecommerce,
  get_json_object(line, '$.external_variant_id.ecommerce') as external_variant_id_ecommerce,
  get_json_object(line, '$.title') as title,
  get_json_object(line, '$.variant_title') as variant_title,
  get_json_object(line, '$.sku') as sku,
  cast(get_json_object(line, '$.grams') as double) as grams,
  cast(get_json_object(line, '$.quantity') as int) as quantity,
  cast(get_json_object(line, '$.unit_price') as decimal(38, 9)) as unit_price,
  cast(get_json_object(line, '$.unit_price_includes_tax') as boolean) as unit_price_includes_tax,
  cast(get_json_object(line, '$.total_price') as decimal(38, 9)) as total_price,
  cast(get_json_object(line, '$.tax_due') as decimal(38, 9)) as tax_due,
  cast(get_json_object(line, '$.taxable') as boolean) as taxable,
  cast(get_json_object(line, '$.taxable_amount') as decimal(38, 9)) as taxable_amount,
  cast(null as string) as vendor,
  _airbyte_extracted_at as _fivetran_synced
from charges
lateral view posexplode(from_json(line_items, 'array<string>')) elements as position, line
