{{ config(enabled=var('using_refunds', False)) }}
with fields as (
    select {{ fivetran_utils.fill_staging_columns(staging_columns=get_refund_columns()) }}
    from {{ ref('stg_shop__refund_tmp') }}
)

select id as refund_id, amount
from fields
