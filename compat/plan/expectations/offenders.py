"""Planning what must hold in a user's data, as queries for the rows that break it."""

from collections.abc import Mapping
from dataclasses import replace

from compat.errors import error, similar
from compat.expressions.binder import Binder, located
from compat.expressions.scope import Field, RowSet, Scope, lacking
from compat.files.text import span_of
from compat.ir import build
from compat.ir.casts import cast, comparable
from compat.ir.functions import call
from compat.ir.nodes import Expr, Join, Query, Ref, Select
from compat.ir.types import Type
from compat.mapping.rules import Expect, UnlessHistory
from compat.plan.columns import stored_type
from compat.plan.selection import Selections
from compat.plan.table import SYNCED, Expectation, Status, TablePlan


def plan_expectation(
    table: TablePlan, rule: Expect, tables: Mapping[str, TablePlan], selections: Selections
) -> Expectation:
    planned = _no_rows(table, rule, rule.none, selections) if rule.none else _orphans(table, rule, tables, selections)
    if rule.unless_history and planned.offenders:
        return replace(planned, offenders=_without_history(planned.offenders, rule.unless_history, tables))
    return planned


def _orphans(table: TablePlan, rule: Expect, tables: Mapping[str, TablePlan], selections: Selections) -> Expectation:
    """Airbyte's rows that name a row which neither loader has."""
    rows = table.airbyte_query or table.query
    other = require_table(rule.table or "", tables)
    matched = rule.match or other.key
    if len(matched) != len(rule.columns):
        message = f"`columns` must be as many as those matched in `{other.name}`: {', '.join(matched)}"
        raise error("invalid-value", message, span_of(rule.columns[0]))
    theirs: dict[str, Expr] = {}
    match = []
    for our_name, their_name in zip(rule.columns, matched, strict=True):
        with located(our_name):
            our, theirs[their_name] = comparable([require_column(our_name, table), require_column(their_name, other)])
        match.append((their_name, our))
    conditions: list[Expr] = [build.is_not_null(value) for _, value in match]
    if rule.where:
        fields = {column.name: Field(Ref(column.name, stored_type(column.type))) for column in table.columns}
        binder = Binder(Scope(RowSet(f"table `{table.name}`", rows, fields)), selections.options)
        conditions.append(binder.field(rule.where, Type.BOOLEAN).value)

    reads = tuple(dict.fromkeys((table.name, other.name)))
    compared = [*map(table.column, rule.columns), *map(other.column, matched)]
    if not rows or not other.query or any(column.status is Status.UNAVAILABLE for column in compared):
        return Expectation(table.name, rule, None, reads)
    is_key = set(matched) == set(other.key)  # A key needs no grouping: one that repeats adds no unmatched row.
    known = Query(f"known_{other.name}", (Select(other.query, theirs, grouped=not is_key),))
    applies_to = build.all_of(conditions)
    conditions.append(build.is_null(known.ref(matched[0], "known")))
    shown: dict[str, Expr] = {name: rows.ref(name) for name in (*table.key, *rule.columns)}
    joins = [Join("known", known, tuple(match))]
    if rule.after_days:
        created, synced = require_times("after_days", table)
        last = Select(rows, {"loaded_at": build.aggregate("max", synced)}, grouped=True)
        joins.append(load := Join("last_load", Query(f"last_load_of_{table.name}", (last,)), ()))
        conditions.append(
            build.predicate("<", days_after(created, rule.after_days), load.query.ref("loaded_at", load.alias))
        )
    select = Select(rows, shown, joins=tuple(joins), where=build.all_of(conditions))
    return Expectation(table.name, rule, Query("offenders", (select,)), reads, applies_to=applies_to)


def _no_rows(table: TablePlan, rule: Expect, step: str, selections: Selections) -> Expectation:
    steps = selections.mapping.rules.steps
    if step not in steps:
        raise error("unknown-stream", f"there is no step `{step}`", span_of(step), similar(step, steps))
    rows = selections.step(step)
    if rule.count and rule.count not in rows.fields:
        message = f"{rows.label} has no column `{rule.count}`"
        raise error("unknown-column", message, span_of(rule.count), similar(rule.count, rows.fields))
    listed = {name: rows.fields[name] for branch in steps[step].branches for name in branch.columns}
    origins = rows.origins.union(*(field.origins for field in listed.values()))
    if rows.source is None or lacking(origins):
        return Expectation(table.name, rule, None, (), origins)
    columns = {name: comparable([field.value])[0] for name, field in listed.items()}
    return Expectation(table.name, rule, Query("offenders", (Select(rows.source, columns),)), (), origins)


def _without_history(offenders: Query, rule: UnlessHistory, tables: Mapping[str, TablePlan]) -> Query:
    other = require_table(rule.table, tables)
    theirs: dict[str, Expr] = {}
    match = []
    for their_name, our_name in rule.match.items():
        if our_name not in offenders.types:
            hint = similar(our_name, offenders.types)
            raise error("unknown-column", f"the rows have no column `{our_name}`", span_of(our_name), hint)
        with located(our_name):
            our, theirs[their_name] = comparable([offenders.ref(our_name), require_column(their_name, other)])
        match.append((their_name, our))
    if other.fivetran_query is None:
        return offenders
    join = Join(
        "kept", Query(f"kept_{other.name}", (Select(other.fivetran_query, theirs, grouped=True),)), tuple(match)
    )
    return Query(
        "offenders_without_history", (Select(offenders, offenders.refs, (), (join,), build.is_null(join.found)),)
    )


def require_table(name: str, tables: Mapping[str, TablePlan]) -> TablePlan:
    if name not in tables:
        raise error("unknown-table", f"the contract has no table `{name}`", span_of(name), similar(name, tables))
    return tables[name]


def require_column(name: str, table: TablePlan) -> Ref:
    types = table.contract.types
    if name not in types:
        raise error("unknown-column", f"`{table.name}` has no column `{name}`", span_of(name), similar(name, types))
    return Ref(name, stored_type(types[name]))


def require_times(key: str, table: TablePlan) -> tuple[Expr, Expr]:
    """When a row was created and when it was loaded, for a key of the mapping that needs both."""
    if table.rule.created is None or SYNCED not in table.contract.types:
        raise error("invalid-value", f"`{key}` needs a table that has `created` and `{SYNCED}`", span_of(table.name))
    created, synced = (require_column(name, table) for name in (table.rule.created, SYNCED))
    return cast(created, Type.TIMESTAMP, counted=False), synced


def days_after(time: Expr, days: int) -> Expr:
    return call("add_ms", [time, build.number(days * 24 * 3600 * 1000)])
