{#- Updates a table in place where that gives the rows of a rebuild, and otherwise rebuilds it as dbt's `table` does.
    Two tables stay beside the model: a ledger of the loaded rows, and a stamp of the SQL that both were built with. -#}
{% materialization __package___incremental, default %}
    {% set kept = __package__.kept_tables(this) %}
    {% set make_script = __package__[model.name ~ '_script'] %}
    {% set script = make_script(kept, 0) %}
    {% set stamp = local_md5(sql) %}

    {% if not (script and __package__.is_in_step(script, kept, stamp)) %}
        {% do __package__.drop_kept(kept, ['stamp', 'ledger', 'fresh']) %}
        {% if script %}
            {% do __package__.save_table(kept.ledger, script.ledger) %}
        {% endif %}
        {% do adapter.commit() %}
        {% set result = context.get('materialization_table_' ~ target.type, materialization_table_default)() %}
        {% if script %}
            {% do __package__.save_table(kept.stamp, "select '" ~ stamp ~ "' as stamp") %}
            {% do adapter.commit() %}
        {% endif %}
        {% do return(result) %}
    {% endif %}

    {% do adapter.commit() %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% do __package__.save_table(kept.parts, script.parts) %}
    {% do __package__.save_table(kept.records, script.records) %}
    {% set since = __package__.fetch_value(script.since) %}
    {% for change in make_script(kept, since | int).changes if since is not none %}
        {% call statement('change') %}{{ change }}{% endcall %}
    {% endfor %}
    {% do __package__.drop_kept(kept, ['fresh', 'parts', 'records']) %}
    {% call noop_statement('main', 'UNCHANGED' if since is none else 'UPDATED') %}{{ sql }}{% endcall %}

    {% set relation = this.incorporate(type='table') %}
    {% do apply_grants(relation, config.get('grants'), should_revoke=true) %}
    {% do persist_docs(relation, model) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {% do return({'relations': [relation]}) %}
{% endmaterialization %}


{% macro kept_tables(relation) %}
    {% set kept = {'target': relation} %}
    {% for role in ['stamp', 'ledger', 'fresh', 'parts', 'records'] %}
        {% set name = '_' ~ relation.identifier[:40] ~ '_' ~ local_md5(relation.identifier)[:4] ~ '_' ~ role %}
        {% do kept.update({role: relation.incorporate(path={'identifier': name}, type='table')}) %}
    {% endfor %}
    {% do return(kept) %}
{% endmacro %}


{#- Whether the table was built by this SQL, and nothing has changed since but the fresh records, which this saves. -#}
{% macro is_in_step(script, kept, stamp) %}
    {% if should_full_refresh() %}
        {% do return(false) %}
    {% endif %}
    {% for role in ['target', 'ledger', 'stamp'] %}
        {% set existing = load_relation(kept[role]) %}
        {% if existing is none or not existing.is_table %}
            {% do return(false) %}
        {% endif %}
    {% endfor %}
    {% if __package__.fetch_value('select max(stamp) from ' ~ kept.stamp) != stamp %}
        {% do return(false) %}
    {% endif %}
    {% do __package__.save_table(kept.fresh, script.fresh) %}
    {% do return(__package__.fetch_value(script.in_step) == 1) %}
{% endmacro %}


{#- A model that is built in any other way leaves its ledger behind, which must not be trusted later. -#}
{% macro drop_unkept_ledgers() %}
    {% if execute and flags.WHICH in ['run', 'build', 'retry'] %}
        {% for node in graph.nodes.values() if node.package_name == '__package__' and node.resource_type == 'model' %}
            {% if node.unique_id in selected_resources and node.config.materialized not in ['ephemeral', '__package___incremental'] %}
                {% set kept = __package__.kept_tables(__package__.relation_of(node)) %}
                {% if load_relation(kept.ledger) is not none %}
                    {% do __package__.drop_kept(kept, ['stamp', 'ledger']) %}
                    {% do adapter.commit() %}
                {% endif %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{% macro drop_kept(kept, roles) %}
    {% for role in roles %}
        {% call statement('drop') %}drop table if exists {{ kept[role] }}{% endcall %}
    {% endfor %}
{% endmacro %}


{% macro save_table(relation, query) %}
    {% call statement('drop') %}drop table if exists {{ relation }}{% endcall %}
    {% call statement('save') %}create table {{ relation }} as {{ query }}{% endcall %}
    {% if target.type == 'postgres' %}
        {% call statement('analyze') %}analyze {{ relation }}{% endcall %}
    {% endif %}
{% endmacro %}


{% macro fetch_value(query) %}
    {% call statement('value', fetch_result=true) %}{{ query }}{% endcall %}
    {% do return(load_result('value').data[0][0]) %}
{% endmacro %}
