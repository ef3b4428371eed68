{% macro get_refund_columns() %}
{{ return([
    {"name": "id", "datatype": dbt.type_int()},
    {"name": "amount", "datatype": dbt.type_float()},
    {"name": "_fivetran_synced", "datatype": dbt.type_timestamp()},
]) }}
{% endmacro %}
