"""Unnesting an array once for all the selects that read its elements."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from compat.ir import build
from compat.ir.nodes import (
    TRUE,
    Call,
    Element,
    Expr,
    Literal,
    Query,
    Ref,
    Select,
    Unnest,
    walk,
)
from compat.ir.types import Type
from compat.optimizer.columns import SharedColumns
from compat.optimizer.graph import Graph, Reader, all_expressions, rewritten

Filter = tuple[Expr, ...]
"""Conditions that must all hold."""

_MARK = " "


def separate_bulk(graph: Graph) -> None:
    """Gives the selects that keep most of an array their own reading of its stream, which is then not stored."""
    for query, readers in graph.readers().items():
        bulk = [one for one in readers if not one.join and any(unnest.bulk for unnest in graph.select(one).unnests)]
        if query.holds_records and 0 < len(bulk) < len(readers):
            own = replace(query, selects=tuple(graph.selects(query)))
            for reader in bulk:
                graph.redirect(reader, own)


def unnest_once(graph: Graph, tables: Collection[Query]) -> set[Query]:
    """Adds a query for the elements of each array that a table and anything else unnest. Gives those queries.

    If several tables read the array's source, that will be stored, and checks can unnest it for themselves.
    """
    added: set[Query] = set()
    while groups := _same_arrays(graph, needed := set(graph.order(tables))):
        added |= {_elements(graph, readers, needed) for readers in groups}
    return added


def _same_arrays(graph: Graph, needed: Collection[Query]) -> list[list[Reader]]:
    arrays: dict[tuple[Query, Unnest], list[Reader]] = {}
    for query in graph.order():
        for position, select in enumerate(graph.selects(query)):
            if select.unnests and isinstance(select.source, Query):
                array = replace(select.unnests[0], alias="")
                arrays.setdefault((select.source, array), []).append(Reader(query, position))
    groups, all_readers = [], graph.readers()
    for (source, _), readers in arrays.items():
        selects = [graph.select(reader) for reader in readers if reader.query in needed]
        in_a_table = sum(reader.query in needed for reader in all_readers[source]) > 1
        if len(selects) > (1 if in_a_table else 0):
            # A check that stops at an outer array must not make that one be stored, with all its inner arrays.
            depth = len(_common_unnests(selects))
            groups.append([one for one in readers if len(_common_unnests([*selects, graph.select(one)])) == depth])
    return [group for group in groups if len(group) > 1]


def _elements(graph: Graph, readers: Sequence[Reader], needed: Collection[Query]) -> Query:
    """The elements that any of these selects keeps. Each select then reads those, and unnests only what is deeper."""
    selects = [graph.select(reader) for reader in readers]
    source, unnests = selects[0].source, _common_unnests(selects)
    selects = [_after(select, unnests) for select in selects]

    def is_leaf(node: Expr) -> bool:
        if isinstance(node, Element):
            return any(node.alias == _marked(unnest).alias for unnest in unnests)
        return isinstance(node, Ref) and not node.join

    filters = [tuple(part for part in _required(select) if all(map(is_leaf, _leaves(part)))) for select in selects]

    of_tables = {own for own, reader in zip(filters, readers, strict=True) if reader.query in needed}

    def is_worth_casting(leaf: Expr) -> bool:
        """An element's value may be of use only to a select that keeps few of them."""
        return isinstance(leaf, Ref) or len(of_tables) == 1

    overall = _any_of(filters)
    reads = [(value, is_leaf) for select in selects for value in all_expressions(select)]
    columns = SharedColumns(reads, eager=False, casts=is_worth_casting)
    changed = [rewritten(select, columns.reading(is_leaf)) for select in selects]

    # A parent's JSON would be copied to each of its elements, so only those that will be asked for it get it.
    values = columns.values or {"one": build.number(1)}
    tested = {node for conditions in filters for node in _leaves(*conditions)}
    for name, value in values.items():
        (leaf, *_) = _leaves(value) or [value]
        if value.type is Type.JSON and isinstance(leaf, Ref) and leaf not in tested:
            column = Ref(name, Type.JSON)
            users = [own for own, one in zip(filters, changed, strict=True) if column in walk(*all_expressions(one))]
            if (wanted := _any_of(users)) != overall:
                values[name] = build.case(wanted, value)

    select = Select(source, values, where=None if overall == TRUE else _quickly(filters))
    assert isinstance(source, Query)
    select = replace(rewritten(select, _unmarked), unnests=unnests)
    elements = Query(f"{unnests[-1].alias}_of_{source.name.removeprefix('latest_')}", (select,))
    for reader, one in zip(readers, changed, strict=True):
        graph.put(reader, replace(one, source=elements))
    return elements


def _common_unnests(selects: Sequence[Select]) -> tuple[Unnest, ...]:
    """The unnests with which all the selects start, under the first one's names."""
    first = selects[0].unnests
    for depth in range(1, min(len(select.unnests) for select in selects)):
        following = {replace(_after(select, first[:depth]).unnests[0], alias="") for select in selects}
        if len(following) > 1:
            return first[:depth]
    return first[: min(len(select.unnests) for select in selects)]


def _marked(unnest: Unnest) -> Unnest:
    """An unnest under an alias that no mapping can have, so that it is not taken for a select's deeper one."""
    return replace(unnest, alias=f"{unnest.alias}{_MARK}")


def _unmarked(node: Expr) -> Expr | None:
    return replace(node, alias=node.alias.removesuffix(_MARK)) if isinstance(node, Element) else None


def _after(select: Select, shared: Sequence[Unnest]) -> Select:
    """A select without its first unnests, whose elements it now takes from the shared ones."""
    aliases = {own.alias: _marked(other).alias for own, other in zip(select.unnests, shared, strict=False)}

    def rename(node: Expr) -> Expr | None:
        return replace(node, alias=aliases.get(node.alias, node.alias)) if isinstance(node, Element) else None

    return rewritten(replace(select, unnests=select.unnests[len(shared) :]), rename)


def _required(select: Select) -> list[Expr]:
    """Conditions that a row must meet to make any difference to a select."""
    found = list(build.conjuncts(select.where))
    counted = [build.counted(value) for value in select.columns.values()]
    if select.grouped and all(counted):
        first, *others = (list(build.conjuncts(condition)) for condition in counted)
        found += [part for part in first if all(part in other for other in others)]
    return found


def _any_of(filters: Sequence[Filter]) -> Expr:
    """The condition that one of the filters holds, without those that another implies."""
    distinct = list({frozenset(parts): parts for parts in filters}.values())
    loosest = [parts for parts in distinct if not any(set(other) < set(parts) for other in distinct)]
    return build.any_of(map(build.all_of, loosest))


def _quickly(filters: Sequence[Filter]) -> Expr:
    """The condition that one of the filters holds, after a quicker test that rules out most rows, if there is one."""
    quick, exact = _one_of_values(filters), _any_of(filters)
    if quick is None:
        return exact
    return quick if all(len(parts) == 1 for parts in filters) else build.all_of([quick, exact])


def _one_of_values(filters: Sequence[Filter]) -> Expr | None:
    """If several filters each want certain values of one field, the quicker test that it has any of those."""
    wanted = [
        {
            part.args[0]: part.args[1:]
            for part in parts
            if isinstance(part, Call)
            and part.name in ("=", "in")
            and all(isinstance(arg, Literal) for arg in part.args[1:])
        }
        for parts in dict.fromkeys(filters)
    ]
    for field in wanted[0]:
        if len(wanted) > 1 and all(field in own for own in wanted):
            return build.predicate("in", field, *dict.fromkeys(value for own in wanted for value in own[field]))
    return None


def _leaves(*values: Expr) -> list[Expr]:
    return [node for node in walk(*values) if isinstance(node, Ref | Element)]
