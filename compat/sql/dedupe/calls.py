"""Deduplication as a call of one of the dbt package's macros."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from sqlglot import exp

from compat.ir.nodes import Expr, Loader, Query, Ref, Relation, Stage, Window, substitute, walk
from compat.ir.types import Type
from compat.sql import trees
from compat.sql.dedupe.form import Form
from compat.sql.dialect import ROW_ADDRESS
from compat.sql.macros import Argument, QueryMacro

_FIRST_ROWS = "The first row of each key, and every row that has no key."
_LATEST_ROWS = "The same for wide records, of which only those whose key repeats are sorted."
_TABLE = "`table` is where `rows` are from."
_NEWEST = f"The record of each key that is highest in some columns. {_TABLE}"
_LOAD_COLUMNS = 2
"""Every order of records ends with their load time and raw id."""
_STAGES = "Before one is kept, the rows that agree in `by` are compared."


def call_for(
    form: Form, query: Query, rows: exp.Expr, source: str, key: list[str], order: list[exp.Expr]
) -> exp.Expr | None:
    """A call that stands for `form.write`, unless its stages use the stream's fields for more than grouping."""
    dialect, values = form.dialect, [value for stage in form.stages for _, value in stage.columns]
    groups = _common_start([node.partition for node in walk(*values) if isinstance(node, Window)])
    shape = _regrouped(form.stages, groups, ())
    staged = {name for stage in shape for name, _ in stage.columns}
    nodes = walk(*(value for stage in shape for _, value in stage.columns))
    read = staged | {node.name for node in nodes if isinstance(node, Ref)}
    is_general = all(form.names[name] == name and (name in staged or name.startswith("_")) for name in read)
    if not dialect.macros or form.replaces_columns or not is_general:
        return None

    def define(
        rows: str, key: str | list[str], order: list[str], by: Sequence[str] = (), *, by_address: bool = False, **_: str
    ) -> exp.Query:
        stages = _regrouped(shape, (), tuple(Ref(name, Type.TEXT) for name in by))
        general = replace(form, stages=stages, held=(), names={name: name for name in (*read, *by)})
        return general.whole(rows, [key] if isinstance(key, str) else key, list(map(dialect.column, order)), by_address)

    name, about = ("latest_rows", f"{_FIRST_ROWS} {_LATEST_ROWS}") if form.rescans else ("first_rows", _FIRST_ROWS)
    columns = list(map(dialect.column, key))
    arguments: dict[str, Argument] = {"rows": dialect.column(source), "key": columns[0] if form.rescans else columns}
    arguments["order"] = order
    if shape:
        name, about = f"{name}_{shape[-1].name}", f"{about} {_STAGES}"
        arguments["by"] = list(map(form.writer, groups))
    variant = shape, tuple(form.defaults.items())
    macro = QueryMacro(name, about, define, variant)
    if dialect.dbt.row_addresses == "ranked" and (table := _add_addresses(form, query, rows)):
        arguments = {"rows": arguments["rows"], "table": table} | arguments
        macro = QueryMacro(f"stored_{name}", f"{about} {_TABLE}", define, variant, partial(define, by_address=True))
    return dialect.macros.query(dialect, macro, arguments)


def call_by_address(
    form: Form, query: Query, rows: exp.Expr, source: str, key: list[str], order: list[tuple[str, bool]]
) -> exp.Expr | None:
    """A call that drops each record for which a newer one exists. Addresses break exact ties.

    That compares a record's versions in pairs, so it is only for a stream with a cursor, whose records have few.
    """
    dialect, highest = form.dialect, [name for name, _ in order]
    has_cursor = len(order) > _LOAD_COLUMNS and all(descending for _, descending in order)
    if not (dialect.macros and dialect.dbt.row_addresses == "compared" and has_cursor) or form.stages:
        return None
    if not (table := _add_addresses(form, query, rows)):
        return None

    def in_a_view(rows: str, table: str, key: str, highest: list[str]) -> exp.Query:
        return form.whole(rows, [key], [trees.ordered(dialect.column(name), True) for name in highest])

    def in_a_table(rows: str, table: str, key: str, highest: list[str]) -> exp.Query:
        return dialect.unsurpassed_rows(rows, key, highest, raw_id)

    raw_id = highest[-1]
    arguments: dict[str, Argument] = {"rows": dialect.column(source), "table": table, "key": dialect.column(key[0])}
    arguments["highest"] = list(map(dialect.column, highest))
    macro = QueryMacro("newest_rows", _NEWEST, in_a_view, variant=raw_id, with_addresses=in_a_table)
    return dialect.macros.query(dialect, macro, arguments)


def _add_addresses(form: Form, query: Query, rows: exp.Expr) -> exp.Expr | None:
    """If `rows` are the wide records of one stream, adds their addresses to them, and gives the stream's table."""
    dialect, (select, *others) = form.dialect, query.selects
    is_stream = isinstance(select.source, Relation) and select.source.loader is Loader.AIRBYTE
    if others or not (dialect.macros and form.rescans and is_stream):
        return None
    if not isinstance(table := rows.args["from_"].this.this, exp.Var):
        return None
    rows.append("expressions", trees.named(dialect.macros.row_address(dialect, table), dialect.identifier(ROW_ADDRESS)))
    return table


def _regrouped(stages: Sequence[Stage], old: tuple[Expr, ...], new: tuple[Expr, ...]) -> tuple[Stage, ...]:
    """The stages, with another start to the partition of each window."""

    def change(node: Expr) -> Expr | None:
        return replace(node, partition=(*new, *node.partition[len(old) :])) if isinstance(node, Window) else None

    return tuple(
        Stage(stage.name, tuple((name, substitute(value, change)) for name, value in stage.columns)) for stage in stages
    )


def _common_start(partitions: Sequence[tuple[Expr, ...]]) -> tuple[Expr, ...]:
    return tuple(parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, zip(*partitions, strict=False)))
