{% macro get_order_tag_columns() %}
{{ return([
    {"name": "order_id", "datatype": dbt.type_int()},
    {"name": "tag", "datatype": dbt.type_string()},
    {"name": "_fivetran_synced", "datatype": dbt.type_timestamp()},
]) }}
{% endmacro %}
