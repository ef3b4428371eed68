{% macro loaded(table) %}
    {% set relation = source('shop', table) %}
    {% if execute and load_relation(relation) is not none %}
        select * from {{ relation }}
    {% else %}
        select cast(null as {{ dbt.type_string() }}) as _dbt_source_relation limit 0
    {% endif %}
{% endmacro %}

{% macro staged(table, columns) %}
    {% set relation = ref('stg_shop__' ~ table ~ '_tmp') %}
    {% set present = adapter.get_columns_in_relation(relation) | map(attribute='name') | map('lower') | list %}
    select
    {% for column in columns %}
        {{ column if column in present else 'null' }} as {{ column }},
    {% endfor %}
        {{ '_dbt_source_relation' if var('shop_sources', []) else "'shop'" }} as source_relation
    from {{ relation }}
{% endmacro %}
