{#- Runs last. dbt only counts a test's failures, so this runs each failed test again and prints what it found. -#}
{% macro explain_checks() %}
    {% for result in (results if execute else []) if result.node.package_name == '__package__' %}
        {% if result.node.resource_type == 'test' and result.status in ['fail', 'warn'] %}
            {% set checks = __package__.each_check(result.node.config.meta.get('checks', [])) %}
            {% for row in run_query(result.node.compiled_code).rows %}
                {% set values = {} %}
                {% for name, value in row.items() %}
                    {% do values.update({name | lower: value}) %}
                {% endfor %}
                {% for check in checks if (values[check.column] or 0) > check.limit %}
                    {% do log(result.node.name ~ '\n' ~ __package__.describe_check(check, values), info=true) %}
                {% endfor %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {% do return('') %}
{% endmacro %}


{% macro describe_check(check, values) %}
    {% set count = values[check.column] | int %}
    {% set detail = values.get(check.detail, '') | string %}
    {% set message = check.message | replace('{count}', '{:,}'.format(count)) | replace('{detail}', detail) %}
    {% if check.limit %}
        {% set message = message ~ ' Its `accept` entry allows at most {:,}.'.format(check.limit) %}
    {% endif %}
    {% do return(
        message ~ '\n  effect: ' ~ check.effect ~ '\n  fix: ' ~ check.fix
        ~ '\n  or add to `accept`: - ' ~ check.accept | replace('{count}', count | string)
    ) %}
{% endmacro %}


{#- Configures a test, whose query gives one row with the count of each check. Gives that query, unless there is nothing
    to judge: dbt runs a test when any one of its models is selected, and builds few rows under --empty and --sample. -#}
{% macro checked(enabled, checks, awaits=[]) %}
    {% set query = caller() %}
    {% if not execute %}
        {% do config(enabled=enabled, meta={'checks': checks}, **__package__.verdict(__package__.each_check(checks))) %}
        {% do return(query) %}
    {% endif %}
    {% if __package__.reads_few_rows() %}
        {% do return(__package__.no_failures(checks)) %}
    {% endif %}
    {% for relation in awaits if load_relation(relation) is none %}
        {% do exceptions.warn(model.name ~ ' checks nothing, because ' ~ relation ~ ' is not built.') %}
        {% do return(__package__.no_failures(checks)) %}
    {% endfor %}
    {% do return(query) %}
{% endmacro %}


{% macro reads_few_rows() %}
    {% do return(invocation_args_dict.get('empty') or invocation_args_dict.get('sample')) %}
{% endmacro %}


{% macro no_failures(entries) %}
    {% do return('select 0 as ' ~ __package__.each_check(entries) | map(attribute='column') | join(', 0 as ')) %}
{% endmacro %}


{#- An entry stands for one check, or for one in each of its `columns`. It leaves out the usual effect and fix. -#}
{% macro each_check(entries) %}
    {% set advice, checks = __package__.advice(), [] %}
    {% for entry in entries %}
        {% set usual = advice.get(entry.finding, ['', '']) %}
        {% set severity = 'warning' if entry.get('warns') else 'error' %}
        {% for column in entry.get('columns', ['{column}']) %}
            {% do checks.append({
                'column': entry['count'] | replace('{column}', column),
                'detail': entry.get('detail', '') | replace('{column}', column),
                'limit': entry.get('limit', 0),
                'severity': severity,
                'message': severity ~ '[' ~ entry.finding ~ ']: ' ~ entry.message | replace('{column}', column),
                'effect': entry.get('effect', usual[0]) | replace('{column}', column),
                'fix': entry.get('fix', usual[1] | replace('{streams}', entry.get('streams', ''))) | replace('{column}', column),
                'accept': entry.accept | replace('{column}', column)
            }) %}
        {% endfor %}
    {% endfor %}
    {% do return(checks) %}
{% endmacro %}


{#- The config by which dbt judges a test's row. It writes `error_if` after `fail_calc`, so one test can fail or warn. -#}
{% macro verdict(checks) %}
    {% set errors = checks | selectattr('severity', 'eq', 'error') | list %}
    {% set settings = {'fail_calc': __package__.failures(checks)} %}
    {% if not errors %}
        {% do settings.update({'severity': 'warn'}) %}
    {% elif errors | length < checks | length %}
        {% do settings.update({'error_if': '> 0 and ' ~ __package__.failures(errors) ~ ' > 0'}) %}
    {% endif %}
    {% do return(settings) %}
{% endmacro %}


{#- The sum of the counts that are above their limit. -#}
{% macro failures(checks) %}
    {% set terms = [] %}
    {% for check in checks %}
        {% do terms.append('case when ' ~ check.column ~ ' > ' ~ check.limit ~ ' then ' ~ check.column ~ ' else 0 end') %}
    {% endfor %}
    {% do return('sum(' ~ terms | join(' + ') ~ ')') %}
{% endmacro %}


{#- Stops a model or test whose stream or columns are absent, before the warehouse gives an error of its own. -#}
{% macro require_columns(relation, names) %}
    {% set columns = __package__.stream_columns(relation) %}
    {% if columns is none %}
        {% do return('') %}
    {% endif %}
    {% set otherwise = ' in the Airbyte connection, and sync it. To do without, run `compat dbt` again with the warehouse.' %}
    {% if columns %}
        {% set missing = names | reject('in', columns) | join('`, `') %}
        {% if missing %}
            {% do exceptions.raise_compiler_error(
                'error[missing-field]: ' ~ relation ~ ' lacks `' ~ missing ~ '`, which ' ~ model.name ~ ' reads.'
                ~ '\n  fix: Select `' ~ missing ~ '`' ~ otherwise
            ) %}
        {% endif %}
    {% elif adapter.get_relation(relation.database, relation.schema, relation.identifier) is none %}
        {% do exceptions.raise_compiler_error(
            'error[missing-stream]: ' ~ relation ~ ' does not exist, and ' ~ model.name ~ ' reads it.'
            ~ '\n  fix: Check the schema and prefix. Select the stream' ~ otherwise
        ) %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{#- PyAirbyte and the MotherDuck destination number no generations, and store a time without its offset. -#}
{% macro require_offsets(relation, names, message) %}
    {% set columns = __package__.stream_columns(relation) if target.type == 'duckdb' else none %}
    {% if columns and '_airbyte_generation_id' not in columns %}
        {% for name in names if columns.get(name) == 'timestamp' %}
            {% do exceptions.raise_compiler_error(message) %}
        {% endfor %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{#- The type of each column, in lower case. None unless this command is about to read the table. -#}
{% macro stream_columns(relation) %}
    {% if not execute or flags.WHICH not in ['build', 'retry', 'run', 'test'] or model.resource_type not in ['model', 'test'] %}
        {% do return(none) %}
    {% endif %}
    {#- Adapters look a name up as a string without escaping it. -#}
    {% if modules.re.search('[\'"`\\\\]', [relation.database, relation.schema, relation.identifier] | join) %}
        {% do return(none) %}
    {% endif %}
    {% set columns = __package__.recalled('columns ' ~ relation) or {} %}
    {% for column in ([] if columns else adapter.get_columns_in_relation(relation)) %}
        {% do columns.update({column.name | lower: column.dtype | lower}) %}
    {% endfor %}
    {% do return(__package__.remember('columns ' ~ relation, columns)) %}
{% endmacro %}


{#- A stream's test and models all ask the warehouse the same, so dbt 1 keeps the first answer for the rest of the run. -#}
{% macro remember(question, answer) %}
    {% if __package__.is_dbt_1() %}
        {% do graph.update({'__package__ ' ~ invocation_id ~ ' ' ~ question: answer}) %}
    {% endif %}
    {% do return(answer) %}
{% endmacro %}


{% macro recalled(question) %}
    {% do return(graph.get('__package__ ' ~ invocation_id ~ ' ' ~ question) if __package__.is_dbt_1() else none) %}
{% endmacro %}
