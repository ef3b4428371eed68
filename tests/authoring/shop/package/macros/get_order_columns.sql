{% macro get_order_columns() %}
{{ return([
    {"name": "id", "datatype": dbt.type_int()},
    {"name": "customer_id", "datatype": dbt.type_int()},
    {"name": "total", "datatype": dbt.type_float()},
    {"name": "updated_at", "datatype": dbt.type_timestamp()},
    {"name": "_fivetran_synced", "datatype": dbt.type_timestamp()},
]) }}
{% endmacro %}
