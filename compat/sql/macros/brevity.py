"""Shorter forms for a package's statements, and above all for tests, which are read only by their columns' names."""

from collections import Counter
from collections.abc import Collection, Mapping

from sqlglot import exp

from compat.ir.nodes import Query, StaticRows
from compat.sql import trees
from compat.sql.context import Context
from compat.sql.macros.templates import TemplateCall


def shortened(context: Context, tree: exp.Select, calls: Mapping[Query, TemplateCall]) -> exp.Select:
    """A last SELECT that does not list what it passes on from its source, and so may have further columns."""
    root, (select, *others) = context.root, context.root.selects
    source, names = select.source, context.columns(context.root)
    is_plain = not (others or select.grouped or select.unnests or select.where or root.dedupe or root.limit is not None)
    if not is_plain or not isinstance(source, Query) or source in context.built or source.dedupe:
        return tree

    def held(query: Query) -> Collection[str]:
        if query in calls:
            return calls[query].columns
        return query.types if query in context.built else context.columns(query).values()

    own = context.columns(source)
    passed = {name for name in names if own.get(name) == names[name] and select.columns[name] == source.ref(name)}
    rest = {name: column for name, column in zip(names, tree.selects, strict=True) if name not in passed}
    if any(names[name] in held(source) for name in rest):
        return tree
    cte = context.cte_of[source]
    if not rest and isinstance(whole := context.ctes[cte].this, exp.Select):
        del context.ctes[cte]
        return whole
    holders = Counter(name for query in (source, *(join.query for join in select.joins)) for name in held(query))
    for column in rest.values():
        if isinstance(column, exp.Column) and holders[column.name.lower()] == 1:
            column.set("table", None)
    star = exp.Column(this=exp.Star(), table=context.dialect.identifier(cte)) if select.joins else exp.Star()
    tree.set("expressions", [star, *rest.values()])
    return tree


def ending_in_call(tree: exp.Query) -> list[exp.Expr]:
    """The parts of a statement. If it only selects all of its last CTE, and that is a macro, the call ends it."""
    if not tree.ctes or not isinstance((last := tree.ctes[-1]).this, exp.Var):
        return [tree]
    clauses = {name for name, value in tree.args.items() if value}
    if clauses != {"with_", "expressions", "from_"} or tree.selects != [exp.Star()]:
        return [tree]
    if tree.args["from_"].this.name != last.alias:
        return [tree]
    *others, _ = tree.ctes
    return [exp.With(expressions=others), last.this] if others else [last.this]


def read_in_place(context: Context, tree: exp.Expr, calls: Mapping[Query, TemplateCall], *, built_too: bool) -> None:
    """Drops the CTEs that only pass on some columns of another to one reader, and perhaps those of built tables."""
    reads = [table for part in (tree, *context.ctes.values()) for table in part.find_all(exp.Table)]
    named_in_calls = {call.source for call in calls.values()}
    for query, name in reversed(context.cte_of.items()):
        readers = [table for table in reads if table.this == context.dialect.identifier(name) and not table.db]
        is_idle = len(readers) == 1 and query not in named_in_calls and _only_selects(context, query)
        if (built_too and query in context.built) or (is_idle and name in context.ctes):
            source = context.ctes.pop(name).this.args["from_"].this
            reads = [table for table in reads if table is not source]
            for table in readers:
                alias = table.args["alias"].this if table.alias else table.this
                reads.append(moved := source.copy())
                table.replace(trees.aliased(moved, alias.copy()))


def _only_selects(context: Context, query: Query | StaticRows) -> bool:
    if isinstance(query, StaticRows) or query in context.built or query.dedupe or len(query.selects) > 1:
        return False
    (select,), names = query.selects, context.columns(query)
    if (
        not isinstance(source := select.source, Query)
        or source not in context.cte_of
        or select.where
        or select.grouped
        or select.unnests
    ):
        return False
    held = context.columns(source)
    return all(held.get(name) == names[name] and select.columns[name] == source.ref(name) for name in names)
