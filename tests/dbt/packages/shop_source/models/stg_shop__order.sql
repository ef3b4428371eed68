select id, total from {{ ref('stg_shop__order_tmp') }}
