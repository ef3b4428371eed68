"""Writing a query, and all that it reads, as one SELECT with named CTEs."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

from sqlglot import exp

from compat.ir.nodes import Query, Ref, Relation, Window, walk
from compat.ir.types import Type
from compat.ir.usage import expressions
from compat.settings.config import Source
from compat.sql import trees
from compat.sql.context import Context, Reference, Resolver, as_table
from compat.sql.dedupe import deduplicate
from compat.sql.dialect import Dialect
from compat.sql.macros.brevity import read_in_place, shortened
from compat.sql.macros.templates import TemplateCall, template_call
from compat.sql.selects import SelectWriter, is_parsed


def build_tree(
    query: Query,
    dialect: Dialect,
    source: Source,
    resolve: Resolver | None = None,
    built: Mapping[Query, Reference] | None = None,
    notes: Mapping[str, str] | None = None,
    *,
    brief: bool = False,
    keeps_order: bool = True,
) -> exp.Query:
    """The tree of a query. Those in `built` are read from tables that already hold their results.

    `notes` are comments for some of its columns. A `brief` statement has no CTE for a built table, and its result
    may have further columns. Without `keeps_order`, they may come in another order.
    """
    context = Context(query, dialect, source, resolve, built or {}, keeps_order)
    calls = {
        read: call for read in context.usage.outputs if read is not query and (call := template_call(context, read))
    }
    in_macros = _only_in_macros(context, calls)
    for read in context.usage.outputs:
        if read in calls:
            write = partial(build_tree, dialect=dialect, source=source, brief=True)
            context.cte_of[read] = context.add(read.name, calls[read].write(context, write))
        elif read is not query and read not in in_macros:
            context.cte_of[read] = context.add(read.name, _rows(context, read))
    tree = _result(context, query)
    for column in tree.selects:
        if notes and column.alias_or_name.lower() in notes:
            trees.note(column, notes[column.alias_or_name.lower()])
    if dialect.prefers_rescan:
        context.rescan(*(context.cte_of[scan] for scan in _repeated_scans(context) if scan not in in_macros))
    if brief:
        tree = shortened(context, tree, calls) if isinstance(tree, exp.Select) else tree
    if brief or dialect.macros:
        read_in_place(context, tree, calls, built_too=brief)
    if context.ctes:
        tree.set("with_", exp.With(expressions=list(context.ctes.values())))
    return dialect.finish(tree)


def _only_in_macros(context: Context, calls: Mapping[Query, TemplateCall]) -> set[Query]:
    """The queries that need no CTE, since macros compute them for all their readers."""
    inner = {query for call in calls.values() for query in call.inner}
    for query in reversed(context.usage.outputs):
        if query not in inner and query not in calls and query not in context.built:
            for select in query.selects:
                inner -= {select.source, *(join.query for join in select.joins)}
    return inner


def _rows(context: Context, query: Query) -> exp.Expr:
    """A query's rows, perhaps with more columns than its readers use."""
    if query in context.built:
        return trees.select([exp.Star()], as_table(context.built[query]))
    rows = trees.stack([SelectWriter(context, query, select).tree() for select in query.selects])
    if query.dedupe:
        return deduplicate(context, query, query.dedupe, rows)
    if context.dialect.inlines_ctes and _repeats_slow_columns(context, query):
        trees.fence(rows, "compute each column once, since the next step reads it several times")
    return rows


def _repeats_slow_columns(context: Context, query: Query) -> bool:
    """Whether a select that needs all of a query's rows reads one of its parsed columns more than once."""
    slow = {
        query.ref(name)
        for select in query.selects
        for name in context.columns(query)
        if any(map(is_parsed, walk(select.columns[name])))
    }
    return any(
        count > 1 and column in slow
        for reader in context.usage.outputs
        if slow and reader not in context.built
        for select in reader.selects
        if select.source is query and select.where is None
        for column, count in Counter(
            node for node in walk(*expressions(select, context.columns(reader))) if isinstance(node, Ref)
        ).items()
    )


def _result(context: Context, root: Query) -> exp.Select | exp.Union:
    """The statement's last SELECT, which has exactly the root's columns."""
    dialect, computed = context.dialect, context.columns(root)
    names = [name for column, name in computed.items() if column in root.types]
    tree = _rows(context, root)
    columns: list[exp.Expr] = [dialect.column(name) for name in names]
    if isinstance(tree, exp.Select) and tree.is_star:
        tree.set("expressions", columns)
    elif root.dedupe or root.limit is not None or len(names) < len(computed):
        tree = trees.select(columns, dialect.table(context.add(root.name if root.dedupe else f"all_{root.name}", tree)))
    assert isinstance(tree, exp.Select | exp.Union)
    if root.limit is not None:
        tree.set("order", exp.Order(expressions=[trees.ordered(dialect.column(name), False) for name in names]))
        tree.set("limit", exp.Limit(expression=exp.Literal.number(root.limit)))
    return tree


def _repeated_scans(context: Context) -> Iterator[Query]:
    """The scans that are read more than once, if each reader of such a scan computes it for itself."""
    reads = Counter[object]()
    for query in reversed(context.usage.outputs):
        is_repeated = reads[query] > 1 and _is_scan(context, query)
        if is_repeated:
            yield query
        if query not in context.built:
            for select in query.selects:
                for source in (select.source, *(join.query for join in select.joins)):
                    reads[source] += reads[query] if is_repeated else 1


def _only_filters_built_tables(context: Context, source: object) -> bool:
    """Each reader of such a query can then apply its own filter first."""
    if not isinstance(source, Query) or source in context.built:
        return source in context.built
    return source.dedupe is None and all(
        not (select.unnests or select.grouped or any(isinstance(n, Window) for n in walk(*select.columns.values())))
        and all(_only_filters_built_tables(context, read) for read in (select.source, *(j.query for j in select.joins)))
        for select in source.selects
    )


def _is_scan(context: Context, query: Query) -> bool:
    """Whether a query only computes scalars from the rows of tables, so that to keep its result would not pay."""
    if _only_filters_built_tables(context, query):
        return True
    for select in query.selects:
        if not isinstance(select.source, Relation) or select.unnests or select.joins or select.where or select.grouped:
            return False
        nodes = walk(*(select.columns[name] for name in context.columns(query)))
        if any(isinstance(node, Window) or node.type is Type.JSON for node in nodes):
            return False
    return query.dedupe is None
