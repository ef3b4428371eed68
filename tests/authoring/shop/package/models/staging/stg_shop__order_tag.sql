{{ config(enabled=var('using_tags', True)) }}
with fields as (
    select {{ fivetran_utils.fill_staging_columns(staging_columns=get_order_tag_columns()) }}
    from {{ ref('stg_shop__order_tag_tmp') }}
)

select order_id, tag
from fields
