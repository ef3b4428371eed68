with fields as (
    select {{ fivetran_utils.fill_staging_columns(staging_columns=get_customer_columns()) }}
    from {{ ref('stg_shop__customer_tmp') }}
)

select id as customer_id, email_address, address_1, birthday
from fields
