with charges as (
  select *
  from airbyte.charges
  qualify row_number() over (partition by id order by updated_at desc, _airbyte_extracted_at desc) = 1
)

select
  id as charge_id,
  cast(position - 1 as int) as index,
  cast(line ->> '$.purchase_item_id' as bigint) as purchase_item_id,
  line ->> '$.purchase_item_type' as purchase_item_type,
  line ->> '$.external_product_id.ecommerce' as external_product_id_ecommerce,
  line ->> '$.external_variant_id.ecommerce' as external_variant_id_ecommerce,
  line ->> '$.title' as title,
  line ->> '$.variant_title' as variant_title,
  line ->> '$.sku' as sku,
  cast(line ->> '$.grams' as double) as grams,
  cast(line ->> '$.quantity' as int) as quantity,
  cast(line ->> '$.unit_price' as decimal(38, 9)) as unit_price,
  cast(line ->> '$.unit_price_includes_tax' as boolean) as unit_price_includes_tax,
  cast(line ->> '$.total_price' as decimal(38, 9)) as total_price,
  cast(line ->> '$.tax_due' as decimal(38, 9)) as tax_due,
  cast(line ->> '$.taxable' as boolean) as taxable,
  cast(line ->> '$.taxable_amount' as decimal(38, 9)) as taxable_amount,
  cast(null as text) as vendor,
  _airbyte_extracted_at as _fivetran_synced
from charges
cross join unnest(cast(line_items as json[])) with ordinality as elements(line, position)
