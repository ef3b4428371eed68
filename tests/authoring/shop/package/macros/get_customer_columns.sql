{% macro get_customer_columns() %}
{{ return([
    {"name": "id", "datatype": dbt.type_int()},
    {"name": "email_address", "datatype": dbt.type_int()},
    {"name": "address_1", "datatype": dbt.type_string()},
    {"name": "birthday", "datatype": dbt.type_string()},
    {"name": "_fivetran_synced", "datatype": dbt.type_timestamp()},
]) }}
{% endmacro %}
