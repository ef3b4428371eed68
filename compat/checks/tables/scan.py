"""The checks of one table, which look at Airbyte's rows before any history is joined."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from compat.checks import probes, profile
from compat.checks.check import COUNT, Check, finding
from compat.checks.health import Health, row_streams
from compat.checks.kinds import element_checks
from compat.checks.merges import merge_checks
from compat.checks.tables.losses import WHERE, loss_queries
from compat.findings import Finding
from compat.ir import build
from compat.ir.nodes import Element, Expr, Query, Ref, aggregates, walk
from compat.ir.types import Type
from compat.plan.table import SYNCED, Status, TablePlan

_ZERO = build.number(0)


def table_checks(table: TablePlan, health: Health) -> Iterator[Check]:
    rows = table.airbyte_query
    assert rows
    yield from _profile_checks(table, rows, health)
    if table.key and not _is_unique(rows, table.key):
        count, repeated = probes.count_of_repeated_keys(rows, table.key), probes.repeated_keys(rows, table.key)
        words = _finding(table, "repeated-key", f"{COUNT} key(s) of `{table.name}` repeat.", ", ".join(table.key))
        yield Check(words, count, probes.REPEATED_KEYS, examples=repeated)
    if rows.dedupe:
        ranked = [*rows.dedupe.key, *(name for name, _ in rows.dedupe.order)]
        if not all(_is_unique(Query(rows.name, (select,)), ranked) for select in rows.selects):
            yield from merge_checks(table)
    for counts in loss_queries(rows):
        (select,) = counts.selects
        named = Query(counts.name, (replace(select, columns={f"lost_{n}": c for n, c in select.columns.items()}),))
        for name in counts.types:
            yield Check(_lost(table, counts.name, name), named, f"lost_{name}")
    yield from element_checks(table, health.connector.mapping.streams.streams)


def loaded_at(table: TablePlan) -> Expr | None:
    """The column that says when Airbyte loaded each row."""
    synced = (column for column in table.columns if column.name == SYNCED and column.type is Type.TIMESTAMP)
    return Ref(SYNCED, Type.TIMESTAMP) if any(column.status is not Status.UNAVAILABLE for column in synced) else None


def _profile_checks(table: TablePlan, rows: Query, health: Health) -> Iterator[Check]:
    key = [name for name in table.key if name not in table.contract.nullable_key and not _is_position(rows, name)]
    always, often = health.always_filled(table), health.often_filled(table)
    timed = [name for name in (*always, *often) if name != SYNCED] if loaded_at(table) else []
    query = profile.table_profile(rows, key, always, often) if timed else profile.count_profile(rows, key, always)
    if health.cannot_be_empty(table):
        yield Check(empty_table(table), query, profile.IS_EMPTY, counts_rows=False, needs_all_rows=True)
    for name in key:
        message = f"`{table.name}.{name}` is part of the key, but is NULL in {COUNT} row(s)."
        found = _finding(table, "null-key", message, name)
        if option := table.rule.csv_option:
            found = replace(found, fix=f"Correct those rows in the file of the `{option}` option.")
        yield Check(found, query, profile.NULLS.format(name))
    for name in always:
        values = walk(*(select.columns[name] for select in rows.selects))
        looked_up = any(isinstance(node, Ref) and node.join for node in values)
        count = profile.NEVER_FILLED.format(name)
        yield Check(null_column(table, name), query, count, counts_rows=False, needs_all_rows=looked_up)
    for name in timed:
        message = f"`{table.name}.{name}` had values, but is NULL in all {COUNT} row(s) of the latest syncs."
        words = _finding(table, "stopped-column", message, name)
        yield Check(words, query, profile.STOPPED.format(name), needs_loads=True)


def empty_table(table: TablePlan) -> Finding:
    message = f"`{table.name}` has no rows{' from Airbyte' if table.airbyte_query else ''}."
    return finding("empty-table", message, table.name, row_streams(table))


def null_column(table: TablePlan, name: str) -> Finding:
    message = f"`{table.name}.{name}` is mapped from `{table.column(name).source}`, but is NULL in every row."
    return _finding(table, "null-column", message, name)


def _lost(table: TablePlan, step: str, name: str) -> Finding:
    if name == WHERE:
        what = f"row(s) of `{table.name}` were dropped by a filter whose value"
    elif name in table.contract.types:
        what = f"value(s) of `{table.name}.{name}`"
    else:
        what = f"value(s) of `{name}` of `{step}`, for `{table.name}`,"
    return _finding(table, "lost-values", f"{COUNT} {what} could not be cast.", None if name == WHERE else name)


def _finding(table: TablePlan, code: str, message: str, column: str | None) -> Finding:
    origins = table.column(column).origins if column in table.contract.types and column else ()
    streams = [stream for stream in table.streams if any(origin.stream == stream for origin in origins)]
    return finding(code, message, table.name, streams or table.streams, column=column)


def _is_position(rows: Query, name: str) -> bool:
    """Whether a column is an element's index, which is never NULL."""
    values = (select.columns[name] for select in rows.selects)
    return all(isinstance(value, Element) and value.part == "index" for value in values)


def _is_unique(query: Query, key: Collection[str]) -> bool:
    """Whether the way that a query is built leaves no two rows with the same values in these columns."""
    if query.dedupe and set(query.dedupe.key) <= set(key):
        return True
    select, *others = query.selects
    if others:
        return False
    if select.grouped:
        return all(name in key or aggregates(value) for name, value in select.columns.items())
    if any(join.many for join in select.joins):
        return False
    values = [select.columns[name] for name in key]
    positioned = {value.alias for value in values if isinstance(value, Element) and value.part != "value"}
    kept = [value.name for value in values if isinstance(value, Ref) and not value.join]
    if not isinstance(select.source, Query) or not positioned >= {unnest.alias for unnest in select.unnests}:
        return False
    return _is_unique(select.source, kept)
