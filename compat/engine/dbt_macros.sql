{#- Prints one line of JSON for the connection, then one for each place or statement in the request. -#}
{% macro compat_answer() %}
    {% set request = fromjson(__request__) %}
    {% do adapter.execute('select 1', auto_begin=false, fetch=true) %}
    {% do print(request.mark ~ tojson({
        'adapter': target.type,
        'dialect': request.dialects.index(target.type) if target.type in request.dialects else none,
        'database': target.database or none
    })) %}
    {% if target.type == 'postgres' %}{#- Compiling a wide comparison takes far longer than running it. -#}
        {% do adapter.execute('set jit = off', auto_begin=false) %}
    {% endif %}
    {% for place in request.places %}
        {% do print(request.mark ~ tojson(compat_columns(place))) %}
    {% endfor %}
    {% for statement in request.statements %}
        {% do print(request.mark ~ tojson(compat_result(statement))) %}
    {% endfor %}
{% endmacro %}


{% macro compat_columns(place) %}
    {% set rows = [] %}
    {% set where = {
        'database': place.database or target.database or none,
        'schema': place.schema,
        'quote_policy': {'database': true, 'schema': true, 'identifier': true}
    } %}
    {% for name in compat_tables(api.Relation.create(**where).without_identifier()) %}
        {% do rows.append([name, none, none, 0]) %}
        {#- Adapters put a name into their SQL unescaped. #}
        {% if modules.re.fullmatch('[\\w $-]+', name) and place.wanted | select('in', name | lower) | list %}
            {% for column in adapter.get_columns_in_relation(api.Relation.create(identifier=name, **where)) %}
                {% do rows.append([name, column.name, column.data_type, loop.index]) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {% do return(rows) %}
{% endmacro %}


{% macro compat_tables(schema) %}
    {% if target.type == 'bigquery' %}
        {% do return(adapter.list_relations_without_caching(schema) | map(attribute='identifier') | list) %}
    {% elif target.type in ('spark', 'databricks') %}
        {% set listing = adapter.execute('show tables in ' ~ schema, auto_begin=false, fetch=true)[1] %}
    {% else %}
        {% set listing = list_relations_without_caching(schema) %}
    {% endif %}
    {% do return(listing.rows | map(attribute=1) | list) %}
{% endmacro %}


{% macro compat_result(statement) %}
    {% set table = adapter.execute(statement, auto_begin=false, fetch=true)[1] %}
    {% set rows = [] %}
    {% for row in table.rows %}
        {% set cells = [] %}
        {% for value in row %}
            {% if value is none or value is string or value is boolean or value is integer %}
                {% do cells.append(value) %}
            {% elif value is number %}
                {% do cells.append({'number': value | string}) %}
            {% else %}
                {% do cells.append({'time': value.isoformat()}) %}
            {% endif %}
        {% endfor %}
        {% do rows.append(cells) %}
    {% endfor %}
    {% do return({'columns': table.column_names, 'rows': rows}) %}
{% endmacro %}
