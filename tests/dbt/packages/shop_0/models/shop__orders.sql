-- dbt sees the first source while it parses, and the second only when it runs.
select
    id,
    total,
    (select count(*) from {{ source('shop', 'customer') }}) as customers,
    {{ run_query('select max(id) from ' ~ source('shop', 'order'))[0][0] if execute }} as last_id
from {{ ref('stg_shop__order') }}
