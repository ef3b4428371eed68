"""Queries that count the values which a table's casts turn into NULL."""

from collections.abc import Iterator
from dataclasses import replace

from compat.ir import build
from compat.ir.casts import can_fail, cast
from compat.ir.nodes import AGGREGATES, FALSE, Call, Cast, Expr, Query, Select, Window, children, is_constant, walk
from compat.ir.types import Type
from compat.ir.usage import usage

_FALLIBLE = frozenset({"parse_json", "from_epoch", "from_epoch_ms"})
WHERE = "where"
"""Stands for a column when a row was dropped because a value in its filter did not fit."""


def loss_queries(root: Query) -> Iterator[Query]:
    """For each query under `root` that can lose values, one of the same name with a row of counts per branch."""
    needs = usage(root)
    for query in needs.outputs:
        for select in query.selects:
            columns = needs.computed(query)
            kept = [select.where] if select.where else []
            tests = {
                name: build.all_of([*kept, lost]) for name in columns if (lost := _lost(select.columns[name])) != FALSE
            }
            if select.where and (lost := _lost(select.where)) != FALSE:
                sound = (part for part in build.conjuncts(select.where) if _lost(part) == FALSE)
                is_dropped = build.predicate("not", build.coalesce(select.where, FALSE))
                tests[WHERE] = build.all_of([*sound, is_dropped, lost])
            if tests:
                counts: dict[str, Expr] = {name: build.count_if(test) for name, test in tests.items()}
                yield Query(query.name, (replace(select, columns=counts, where=None, grouped=True),))
            for position, unnest in enumerate(select.unnests):
                if (lost := _lost(unnest.value)) != FALSE:
                    before = Select(select.source, {unnest.alias: build.count_if(lost)}, select.unnests[:position])
                    yield Query(query.name, (replace(before, grouped=True),))


def is_fallible(node: Expr) -> bool:
    """Whether a node gives NULL for a value that does not fit."""
    return can_fail(node) if isinstance(node, Cast) else isinstance(node, Call) and node.name in _FALLIBLE


def _lost(node: Expr) -> Expr:
    """A condition on a row: a value that this expression really evaluates is there, but does not fit."""
    if isinstance(node, Window):
        return build.any_of(map(_lost, children(node)))
    if isinstance(node, Call) and node.name == "case":
        *pairs, default = node.args
        results = [_lost(result) for result in (*pairs[1::2], default)]
        if all(result == FALSE for result in results) or _spans_rows(*pairs[::2]):
            return FALSE
        return build.case(*(part for pair in zip(pairs[::2], results, strict=False) for part in pair), results[-1])
    if isinstance(node, Call) and node.name == "coalesce" and not _spans_rows(node):
        return build.any_of(
            build.all_of([*map(build.is_null, node.args[:position]), lost])
            for position, lost in enumerate(map(_lost, node.args))
            if lost != FALSE
        )
    if isinstance(node, Cast) and not node.counted:
        return FALSE
    if not is_fallible(node) or _spans_rows(node) or is_constant(node):
        return build.any_of(dict.fromkeys(map(_lost, children(node))))
    given = _first_input(node)
    there: Expr = build.predicate("<>", given, build.text("")) if given.type is Type.TEXT else build.is_not_null(given)
    if node.type is Type.JSON:
        there = build.all_of([there, build.predicate("<>", cast(given, Type.TEXT), build.text("null"))])
    return build.any_of([_lost(given), build.all_of([there, build.is_null(node)])])


def _first_input(node: Expr) -> Expr:
    """What a chain of conversions starts from. A value that one of them loses is NULL at the end too."""
    (given,) = children(node)
    is_counted = is_fallible(given) and not (isinstance(given, Cast) and not given.counted)
    return _first_input(given) if is_counted and given.type not in (Type.TEXT, Type.JSON) else given


def _spans_rows(*nodes: Expr) -> bool:
    return any(isinstance(n, Window) or (isinstance(n, Call) and n.name in AGGREGATES) for n in walk(*nodes))
