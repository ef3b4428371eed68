{% set present = adapter.get_columns_in_relation(source('crm', 'account')) | map(attribute='name') | list %}

select id, {{ 'name' if 'name' in present else 'null' }} as name from {{ source('crm', 'account') }}
