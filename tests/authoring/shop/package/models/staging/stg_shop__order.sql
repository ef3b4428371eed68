with fields as (
    select {{ fivetran_utils.fill_staging_columns(staging_columns=get_order_columns()) }}
    from {{ ref('stg_shop__order_tmp') }}
)

select id as order_id, customer_id, total, updated_at
from fields
