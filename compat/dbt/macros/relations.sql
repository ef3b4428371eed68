{#- For a root project's own source() macro: our model in place of a table that Fivetran loaded. -#}
{% macro source_or_model(source_name, table_name) %}
    {% for connector in __package__.metadata().connectors.values() if __package__.reads_airbyte() %}
        {% set own = var(connector.own_sources, {}).get(source_name ~ '.' ~ table_name) %}
        {% for name, table in connector.tables.items() if name == (own or connector.sources.get(source_name, {}).get(table_name)) %}
            {% set node = __package__.our_model(table) if execute else none %}
            {% if node and node.unique_id not in model.get('depends_on', {}).get('nodes', []) %}
                {#- The call is one that dbt did not see while parsing, for which it refuses a ref(). A test that is
                    declared on the project's own source stays there, since it would not wait for our model. -#}
                {% set is_source_test = own and model.get('resource_type') == 'test' %}
                {% do return(builtins.source(source_name, table_name) if is_source_test else __package__.relation_of(node)) %}
            {% endif %}
            {% do return(ref('__package__', table.model)) %}
        {% endfor %}
    {% endfor %}
    {% do return(builtins.source(source_name, table_name)) %}
{% endmacro %}


{% macro relation_of(node) %}
    {% do return(api.Relation.create(database=node.database, schema=node.schema, identifier=node.alias)) %}
{% endmacro %}


{#- An incremental model's table, and those that it keeps beside it, by role. -#}
{% macro kept_tables(relation) %}
    {% set kept = {'target': relation} %}
    {% for role in ['stamp', 'ledger', 'fresh', 'parts', 'records'] %}
        {% set name = '_' ~ relation.identifier[:40] ~ '_' ~ local_md5(relation.identifier)[:4] ~ '_' ~ role %}
        {% do kept.update({role: relation.incorporate(path={'identifier': name}, type='table')}) %}
    {% endfor %}
    {% do return(kept) %}
{% endmacro %}


{#- Where dbt does not quote names, a model whose name is reserved ends in `_`. This gives the name without it. -#}
{% macro reserved_name(identifier) %}
    {% do return(identifier[:-1] | upper if target.type == 'snowflake' and identifier.endswith('_') else none) %}
{% endmacro %}


{#- The post-hook that makes a view with the reserved name. -#}
{% macro reserved_name_view() %}
    {% set name = __package__.reserved_name(this.identifier) %}
    {% if name %}
        create or replace view {{ this.include(identifier=false) }}.{{ adapter.quote(name) }} comment = '__mark__'
        as select * from {{ this }}
    {% endif %}
{% endmacro %}


{#- Whether a stream is read from a plain table. A view's rows have no addresses, and nor do those that dbt gives under
    --empty and --sample. A table has columns here only if its name has no quote mark. A column can hide DuckDB's. -#}
{% macro has_row_addresses(relation) %}
    {% set columns = none if __package__.reads_few_rows() else __package__.stream_columns(relation) %}
    {% if not columns or 'rowid' in columns %}
        {% do return(false) %}
    {% endif %}
    {% set question = 'tables ' ~ relation.without_identifier() %}
    {% set tables = __package__.recalled(question) or run_query(__package__.plain_tables_sql(relation)).rows | map('first') | list %}
    {% do return(relation.identifier in __package__.remember(question, tables)) %}
{% endmacro %}


{% macro plain_tables_sql(relation) %}
    {% if target.type == 'duckdb' %}
        select table_name from duckdb_tables() join duckdb_databases() using (database_name)
        where type = 'duckdb' and database_name = '{{ relation.database }}' and schema_name = '{{ relation.schema }}'
    {% else %}
        select relname from pg_class where relkind in ('r', 'p') and relnamespace = to_regnamespace('"{{ relation.schema }}"')
    {% endif %}
{% endmacro %}


{% macro row_address(relation) %}
    {% do return({'duckdb': 'rowid', 'postgres': 'ctid'}[target.type] if __package__.has_row_addresses(relation) else 'NULL') %}
{% endmacro %}
