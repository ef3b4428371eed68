"""Choosing how a query's rows are deduplicated."""

from collections.abc import Mapping
from dataclasses import replace

from sqlglot import exp

from compat.ir import build
from compat.ir.nodes import Dedupe, Literal, Query, Ref, SourceColumn, walk
from compat.ir.types import Type
from compat.sql import trees
from compat.sql.context import Context
from compat.sql.dedupe.calls import call_by_address, call_for
from compat.sql.dedupe.form import Form


def deduplicate(context: Context, query: Query, dedupe: Dedupe, rows: exp.Select | exp.Union) -> exp.Expr:
    """Every column of the rows that a query keeps, given all of its `rows`."""
    dialect = context.dialect
    names = {name: name for name in dedupe.staged} | context.columns(query)
    key = [names[column] for column in dedupe.key]
    ranked = [(names[column], descending) for column, descending in dedupe.order] or [(key[0], False)]
    order: list[exp.Expr] = [trees.ordered(dialect.column(name), descending) for name, descending in ranked]
    rescans = dialect.prefers_rescan and _has_wide_records(context, query, dedupe)
    form = _form(context, query, names, rescans)
    held = {dialect.identifier(names[name]).name: name for name in form.held}
    for select in trees.stacked(rows):
        select.set("expressions", [column for column in select.expressions if column.alias_or_name in held])
    form = replace(form, held=tuple(held[column.alias_or_name] for column in rows.selects))
    if dialect.inlines_ctes and any(select.unnests for select in query.selects):
        trees.fence(rows, "read the fields first, so that whole elements are not sorted")
    elif dialect.inlines_ctes and not dedupe.of_records and _leaves_json_behind(context, query):
        trees.fence(rows, "read the fields first, so that the JSON is not sorted")
    stem = query.name.removeprefix("latest_").removeprefix("versions_of_")
    source = context.add(f"{'loaded' if dedupe.of_records else 'all'}_{stem}", rows)
    if rescans:
        context.rescan(source)
    if dialect.prefers_distinct_on and not form.stages and _always_has_composite_key(query, dedupe):
        return dialect.first_of_each(trees.select([exp.Star()], dialect.table(source)), key, order).unnest()
    if dialect.macros:
        call = call_by_address(form, query, rows, source, key, ranked)
        if call := call or call_for(form, query, rows, source, key, order):
            return call

    def add(purpose: str, body: exp.Expr) -> str:
        name = context.add(f"{purpose}_{stem}", body)
        if purpose == "repeated":
            context.rescan(name)
        return name

    return form.write(add, source, key, order)


def _form(context: Context, query: Query, names: Mapping[str, str], rescans: bool) -> Form:
    """A column of the stages that starts as a constant is left out of the rows, so that no stage has to replace it."""
    stages, columns = tuple(context.usage.stages(query)), context.columns(query)
    staged = (name for stage in stages for name, _ in stage.columns if name in columns)
    values = {name: {select.columns[name] for select in query.selects} for name in staged}
    defaults = {name: value for name, (value, *others) in values.items() if isinstance(value, Literal) and not others}
    held = tuple(name for name in columns if name not in defaults)
    return Form(context.dialect, stages, held, defaults, names, rescans)


def _has_wide_records(context: Context, query: Query, dedupe: Dedupe) -> bool:
    """Whether these are records that hold JSON, and a scan for their keys has nothing to compute."""
    if not dedupe.of_records or len(dedupe.key) > 1 or not _is_stored(query, dedupe.key[0]):
        return False
    return any(query.ref(name).type is Type.JSON for name in context.usage.outputs[query])


def _always_has_composite_key(query: Query, dedupe: Dedupe) -> bool:
    """Whether a filter leaves no row without a key. Of a single column, the planner would expect only 200 values."""
    return len(dedupe.key) > 1 and all(
        any(build.is_not_null(select.columns[name]) in build.conjuncts(select.where) for name in dedupe.key)
        for select in query.selects
    )


def _leaves_json_behind(context: Context, query: Query) -> bool:
    """Whether a query's columns are read from JSON, and none is JSON itself."""
    values = [select.columns[name] for select in query.selects for name in context.columns(query)]
    return all(value.type is not Type.JSON for value in values) and any(n.type is Type.JSON for n in walk(*values))


def _is_stored(query: Query, name: str) -> bool:
    for select in query.selects:
        value, source = select.columns[name], select.source
        passed_on = isinstance(value, Ref) and isinstance(source, Query) and _is_stored(source, value.name)
        if select.joins or not (passed_on or isinstance(value, SourceColumn)):
            return False
    return True
