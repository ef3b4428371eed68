"""The models, and the file that describes them."""

from collections.abc import Iterator

from compat.dbt.connections import Connection
from compat.dbt.graph import Model, ModelGraph
from compat.dbt.jinja import by_target, call, comment, escape, literal, sentences, sql_file
from compat.dbt.queries import own_tables, relations, source_table
from compat.dbt.resources.sources import frozen_location
from compat.dbt.staging import Staging
from compat.dbt.wiring.ownership import properties_file
from compat.ir.nodes import Loader, Relation, StaticRows
from compat.ir.types import Type
from compat.optimizer.sharing import SharedQuery
from compat.plan.columns import column_notes, stored_type
from compat.plan.table import ColumnPlan, TablePlan
from compat.sql import trees
from compat.sql.dialect import Dialect
from compat.sql.formatting import compact

SHARED_FOLDER = "intermediate"
_SOURCE_RELATION = "_dbt_source_relation"


def model_files(graph: ModelGraph) -> Iterator[tuple[str, str]]:
    staging = graph.staging
    top = f"models/staging/{staging.source}"
    described: dict[str, list[dict[str, object]]] = {top: []}
    for model in graph.models:
        if isinstance(model.holds, SharedQuery):
            folder = f"{top}/{SHARED_FOLDER}"
            description: dict[str, object] = {"name": model.name, "description": escape(model.holds.about)}
            opening, sql = comment(model.holds.about), graph.sql(model)
        else:
            folder = f"{top}/base" if staging.unioned else top
            description = _described(staging, model.holds, model.name, is_holder=True)
            opening, sql = _opening(staging, model.holds, model), graph.sql(model, column_notes(model.holds))
        header = _header(staging, model.condition, _settings(staging, model))
        yield f"{folder}/{model.name}.sql", sql_file(f"{header}\n{opening}\n{sql}")
        described.setdefault(folder, []).append(description)
    for table in staging.tables:
        if not table.available or staging.unioned:
            yield f"{top}/{staging.model(table)}.sql", (_union if table.available else _gap)(staging, table)
            described[top].append(_described(staging, table, staging.model(table), is_holder=False))
    for folder, models in described.items():
        yield f"{folder}/_{staging.source}__models.yml", properties_file("models", models)


def _opening(staging: Staging, table: TablePlan, model: Model) -> str:
    """What a reviewer needs to know before reading a table's SQL."""
    grain = f"Grain: one row for each {', '.join(table.key)}." if table.key else "Grain: the table has no key."
    sources = (f"-- Source: {_source(staging, read, model.connection)}" for read in relations(model.query))
    rest = comment(table.deletes and f"Deletes: {table.deletes}", table.reason and f"Approximate: {table.reason}")
    return "\n".join(filter(None, [comment(grain), *dict.fromkeys(sources), rest]))


def _source(staging: Staging, read: Relation | StaticRows, connection: Connection) -> str:
    """Where rows come from, through any shared models. In the compiled SQL, a stream shows as its table."""
    if isinstance(read, StaticRows):
        return "a CSV file"
    if read.loader is not Loader.AIRBYTE:
        return f"Fivetran's frozen {read.name}"
    settings = connection.connector.settings
    if not f"{settings.database}{settings.namespace}{settings.raw_schema}{settings.prefix}{read.name}".isprintable():
        return f"Airbyte's {source_table(read.name)}"  # A line break in the table's name would end the comment.
    return f"{{{{ {own_tables(staging, connection)(read, staging.dialects[0])} }}}}"


def _settings(staging: Staging, model: Model) -> dict[str, str]:
    settings = {"materialized": literal(f"{staging.package}_incremental")} if model.incremental else {}
    targets = [dialect.name for dialect in staging.dialects if dialect.dbt.prefers_views]
    if targets and isinstance(model.holds, TablePlan) and model.only_copies:
        settings = {"materialized": f"'view' if target.type in {literal(targets)} else 'table'"}
    name = f"int_{model.holds.name}" if isinstance(model.holds, SharedQuery) else model.holds.name
    if staging.unioned:
        return settings | {"alias": _alias(staging, f"{name}__{model.connection.name}")}
    if isinstance(model.holds, SharedQuery):
        return settings | {"alias": _alias(staging, name)}
    return settings | _naming(staging, model.holds)


def config(**expressions: str | None) -> str:
    """A `config` call, from the Jinja for each setting that has one."""
    given = [f"{key}={value}" for key, value in expressions.items() if value]
    line = ",\n          ".join(map(", ".join, (given[start : start + 2] for start in range(0, len(given), 2))))
    return f"{{{{ config({line}) }}}}" if given else ""


def _source_relation(staging: Staging, connection: Connection, dialect: Dialect) -> str:
    """SQL for what the package calls a connection. With history, that is what it was under Fivetran."""
    if staging.unions_by_schema:  # The package looks for each schema's name between two dots.
        return escape(dialect.write(trees.string(f".{connection.label}.")))
    if connection.source_relation or not connection.connector.settings.history_schema:
        return escape(dialect.write(trees.string(connection.label)))
    return "'{{{{ {} }}}}.{{{{ {} }}}}'".format(*frozen_location(connection, dialect))


def _header(staging: Staging, condition: str | None, settings: dict[str, str]) -> str:
    return config(enabled=staging.enabled(condition), **settings)


def _naming(staging: Staging, table: TablePlan) -> dict[str, str]:
    """Gives the relation Fivetran's name."""
    reserved = [d.name for d in staging.dialects if not d.dbt.quotes_model_names and d.identifier(table.name).quoted]
    if not reserved:
        return {"alias": _alias(staging, table.name)}
    return {
        "alias": f"{_alias(staging, table.name)} ~ ('_' if target.type in {literal(reserved)} else '')",
        "post_hook": literal(f"{{{{ {staging.package}.reserved_name_view() }}}}"),
    }


def _alias(staging: Staging, name: str) -> str:
    return f"{call('var', f'{staging.source}_alias_prefix', '')} ~ {literal(name)}"


def _union(staging: Staging, table: TablePlan) -> str:
    def write(dialect: Dialect) -> str:
        columns = "".join(f"  {dialect.write(dialect.identifier(column.name))},\n" for column in table.columns)
        selects = []
        for connection in staging.connections:
            label = _source_relation(staging, connection, dialect)
            rows = call("ref", staging.package, staging.connection_model(table, connection))
            selects.append(
                f"SELECT\n{columns}  CAST({label} AS {dialect.types[Type.TEXT]}) AS {_SOURCE_RELATION}\n"
                f"FROM {{{{ {rows} }}}}"
            )
        return "\nUNION ALL\n".join(selects)

    header = _header(staging, staging.condition([table]), {"materialized": literal("view"), **_naming(staging, table)})
    return sql_file(header, by_target({dialect.name: write(dialect) for dialect in staging.dialects}, "\n\n"))


def _gap(staging: Staging, table: TablePlan) -> str:
    """An empty table, which is built only once the user has accepted it. Until then the guard lets nothing read it."""
    types = {column.name: stored_type(column.type) for column in table.columns}
    types |= {_SOURCE_RELATION: Type.TEXT} if staging.unioned else {}

    def write(dialect: Dialect) -> str:
        nulls = (
            f"  CAST(NULL AS {dialect.types[t]}) AS {dialect.write(dialect.identifier(n))}" for n, t in types.items()
        )
        return compact("SELECT\n" + ",\n".join(nulls) + "\nFROM (SELECT 1 AS one) AS one_row\nWHERE 1 = 0")

    accepted = f"{literal(table.name)} in {call('var', staging.accepted_variable, [])}"
    return sql_file(
        config(
            enabled=staging.enabled(), materialized=f"'table' if {accepted} else 'ephemeral'", **_naming(staging, table)
        ),
        by_target({dialect.name: write(dialect) for dialect in staging.dialects}, "\n\n"),
    )


def _described(staging: Staging, table: TablePlan, model: str, is_holder: bool) -> dict[str, object]:
    if table.available:
        streams = ", ".join(f"`{stream}`" for stream in table.streams)
        about = sentences(
            f"Fivetran's `{table.name}`{f', from {streams}' if streams else ''}.", table.reason, table.deletes
        )
    else:
        about = sentences(f"Fivetran's `{table.name}`, which has no source and so no rows.", table.reason)
    columns = [_column(staging, column) for column in table.columns]
    if staging.unioned and not is_holder:
        columns.append({"name": _SOURCE_RELATION, "description": "The connection that the row is from."})
    return {"name": model, "description": escape(about), "columns": columns}


def _column(staging: Staging, column: ColumnPlan) -> dict[str, object]:
    origin = f", from `{column.source}`" if column.source else ""
    described: dict[str, object] = {
        "name": column.name,
        "data_type": by_target({d.name: d.types[stored_type(column.type)].lower() for d in staging.dialects}),
        "description": escape(sentences(f"{column.status.capitalize()}{origin}.", column.reason)),
    }
    return described
