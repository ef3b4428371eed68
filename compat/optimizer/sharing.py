"""Deciding which work is done once, into a table of its own, for all the tables and checks that need it.

Each table is planned to stand alone, so ten tables from one array would deduplicate and unnest it ten times.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from compat.ir.nodes import Cast, Expr, Loader, Path, Query, Ref, Relation, Select, Window, substitute, walk
from compat.ir.types import Type
from compat.optimizer.arrays import separate_bulk, unnest_once
from compat.optimizer.columns import SharedColumns, plain, unique
from compat.optimizer.filters import read_through_filters
from compat.optimizer.graph import Graph, Reader, all_expressions, rewritten
from compat.optimizer.scans import limit_scans
from compat.optimizer.totals import count_once

MOST_READS = 3
"""How often a build may read a stream, on a warehouse that bills for each scan."""
_FEW_FILTERS = 4
"""Up to this many scans for the same rows cost less than a table of them."""
_LONGEST_NAME = 46


@dataclass(frozen=True)
class SharedQuery:
    name: str
    """Plain, and unique in its plan."""
    query: Query
    about: str
    """What its rows are."""


@dataclass(frozen=True)
class SharedPlan:
    roots: Mapping[Query, Query]
    """Each table and check, with the same rows, as it reads the shared queries. A check may read tables too."""
    shared: tuple[SharedQuery, ...]
    """Each after those that it reads. It may read tables: any if only checks need it, and otherwise certain ones."""
    order: tuple[Query, ...]
    """The shared queries and the tables, each after those that it reads."""


def share(
    tables: Iterable[Query], checks: Iterable[Query] = (), checked: Iterable[Query] = (), certain: Iterable[Query] = ()
) -> SharedPlan:
    """`checked` are queries under the tables that many checks are about, such as Airbyte's rows before history.

    `certain` are the tables that are always built, so that others may read them.
    """
    tables = list(dict.fromkeys(tables))
    graph = Graph([*tables, *checks])
    own = _separate(graph, tables)
    tables = [own.get(table, table) for table in tables]
    graph.merge_equal()
    graph.prune()
    read_through_filters(graph)
    separate_bulk(graph)
    _read_json_early(graph)
    graph.prune()
    elements = unnest_once(graph, tables)
    totals = count_once(graph, tables)
    for table in certain:
        _read_table_for_its_step(graph, own.get(table, table))
    readers, needed = graph.readers(), set(graph.order(tables))
    inspected = {query for query in checked if any(one.query not in needed for one in readers.get(query, ()))}
    chosen = _choose(graph, tables, elements | (inspected - set(tables)), totals)
    chosen -= {query for query in totals if _scans_one_of(graph, query, chosen)}
    chosen |= limit_scans(graph, {*tables, *chosen})

    readers, taken = graph.readers(), set[str]()
    stored = {}
    for query in readers:
        if query in chosen:
            name = unique(_name(graph, query, readers[query]), taken, _LONGEST_NAME)
            about = _about(graph, query, elements, totals)
            stored[query if query in elements | totals else _narrowed(graph, query, readers[query])] = name, about
    done = graph.finished()
    roots = {root: done[root] for root in graph.roots} | {table: done[root] for table, root in own.items()}
    shared = tuple(SharedQuery(name, done[query], about) for query, (name, about) in stored.items())
    return SharedPlan(roots, shared, tuple(done[query] for query in done if query in stored or query in tables))


def _separate(graph: Graph, tables: list[Query]) -> dict[Query, Query]:
    """A new root for each table whose query another table reads, or whose hidden columns are read.

    A table can be switched off, and holds only its own columns, so such readers need the query and not the table.
    """
    needed, readers = set(graph.order(tables)), graph.readers()
    own = {}
    for table in tables:
        if any(one.query in needed or _columns_read(graph, one) & table.hidden for one in readers[table]):
            own[table] = Query(table.name, (Select(table, table.refs),))
            graph.roots[graph.roots.index(table)] = own[table]
    return own


def _read_table_for_its_step(graph: Graph, table: Query) -> None:
    """If a table is a copy of a costly step, makes the step's other readers read the table instead."""
    select, *others = graph.selects(table)
    step = select.source
    if others or table.dedupe or not isinstance(step, Query) or step in graph.roots or not _is_costly(graph, step):
        return
    if select.where or select.joins or _is_costly(graph, table):
        return
    copies = {value.name: table.ref(name) for name, value in select.columns.items() if isinstance(value, Ref)}
    copies = {name: column for name, column in copies.items() if column.name not in table.hidden}
    readers = [reader for reader in graph.readers()[step] if reader.query is not table]
    if copies and all(_columns_read(graph, reader) <= copies.keys() for reader in readers):
        renamed = Query(step.name, (Select(table, dict(copies)),))
        for reader in readers:
            graph.redirect(reader, renamed)


def _scans_one_of(graph: Graph, totals: Query, stored: set[Query]) -> bool:
    """Each test can then count its own columns there, which costs less than one more model."""
    (select,) = graph.selects(totals)
    return select.source in stored and not (select.unnests or select.joins)


def _is_column(join: str, node: Expr) -> bool:
    return isinstance(node, Ref) and node.join == join


def _columns_read(graph: Graph, reader: Reader) -> set[str]:
    select = graph.select(reader)
    read = {node.name for node in walk(*all_expressions(select)) if isinstance(node, Ref) and node.join == reader.join}
    return read | {name for join in select.joins if join.alias == reader.join for name, _ in join.match}


def _is_lookup(readers: list[Reader]) -> bool:
    return bool(readers) and all(reader.join for reader in readers)


def _read_json_early(graph: Graph) -> None:
    """Makes a query give the values that are read from its JSON, so that the JSON need not be stored or sorted for it.

    That is done for lookups, and for steps that deduplicate shared records again.
    """

    def is_json(join: str, node: Expr) -> bool:
        return _is_column(join, node) and node.type is Type.JSON

    def unless_whole(change: Callable[[Expr], Expr | None], node: Expr) -> Expr | None:
        return None if isinstance(node, Ref) else change(node)

    def sorts_shared_records(query: Query, select: Select) -> bool:
        source = select.source
        is_shared = isinstance(source, Query) and source.holds_records and len(every[source]) > 1
        return is_shared and bool(query.dedupe) and not (query.holds_records or select.unnests)

    every = graph.readers()
    for query, readers in reversed(every.items()):
        select, *others = graph.selects(query)
        if others or select.grouped or query in graph.roots:
            continue
        if _is_lookup(readers) or sorts_shared_records(query, select):
            columns = SharedColumns((), eager=True, casts=lambda _: False, taken=list(map(plain, select.columns)))
            for reader in readers:
                change = columns.reading(partial(is_json, reader.join), reader.join)
                graph.put(reader, rewritten(graph.select(reader), partial(unless_whole, change)))
            own = {name: _over_source(value, select) for name, value in columns.values.items()}
            graph.put(Reader(query, 0), replace(select, columns={**select.columns, **own}))


def _over_source(value: Expr, select: Select) -> Expr:
    return substitute(value, lambda node: select.columns[node.name] if isinstance(node, Ref) else None)


def _choose(graph: Graph, tables: list[Query], given: set[Query], totals: set[Query]) -> set[Query]:
    """A stream that one table reads is stored only if its checks would read it too often, since that is slower."""
    stored: set[str] = set()
    while True:
        chosen, reads = _repeated(graph, tables, given, totals, stored)
        if not (over := {stream for stream, count in reads.items() if count > MOST_READS} - stored):
            return chosen
        stored |= over


def _repeated(
    graph: Graph, tables: list[Query], given: set[Query], totals: set[Query], stored: set[str]
) -> tuple[set[Query], Counter[str]]:
    """The queries to build, and how often each stream is then read.

    They are the `given` ones and, from the roots down, each that would be computed more than once, if it is a costly
    step of a table, a filter that many apply, one of the `totals`, the records of several tables, or read from one of
    the `stored` streams.
    """
    readers, needed = graph.readers(), set(graph.order(tables))
    for_tables, for_checks, reads = Counter[Query](), Counter[Query](), Counter[str]()
    chosen = set(given)
    for query in reversed(readers):
        if for_tables[query] + for_checks[query] > 1 and query not in graph.roots:
            lookup, costly = _is_lookup(readers[query]), _is_costly(graph, query)
            if (
                query in totals
                or (for_tables[query] > 1 and (costly or query.holds_records))
                or (for_tables[query] > _FEW_FILTERS and _filters_elements(graph, query))
                or (query in needed and costly and not lookup)
                or (_streams(graph, query) & stored and (costly or query.dedupe or not lookup))
            ):
                chosen.add(query)
        if query in chosen or query in graph.roots:
            for_tables[query], for_checks[query] = (1, 0) if query in needed else (0, 1)
        for source, _ in graph.inputs(query):
            for_tables[source] += for_tables[query]
            for_checks[source] += for_checks[query]
        for select in graph.selects(query):
            if isinstance(select.source, Relation) and select.source.loader is Loader.AIRBYTE:
                reads[select.source.name] += for_tables[query] + for_checks[query]
    return chosen, reads


def _is_costly(graph: Graph, query: Query) -> bool:
    """Whether a step sorts, groups or unnests."""
    if query.holds_records:
        return False
    selects = graph.selects(query)
    windows = (node for select in selects for node in walk(*select.columns.values()) if isinstance(node, Window))
    return bool(query.dedupe or any(select.grouped or select.unnests for select in selects) or any(windows))


def _filters_elements(graph: Graph, query: Query) -> bool:
    """Whether a query keeps some of an array's elements, of which there are usually many."""
    return all(
        select.where and isinstance(select.source, Query) and any(one.unnests for one in graph.selects(select.source))
        for select in graph.selects(query)
    )


def _streams(graph: Graph, query: Query) -> set[str]:
    """The streams that a query's rows come from with no table or costly step between."""
    found = set()
    for select in graph.selects(query):
        source = select.source
        if isinstance(source, Relation) and source.loader is Loader.AIRBYTE:
            found.add(source.name)
        elif isinstance(source, Query) and source not in graph.roots and not _is_costly(graph, source):
            found |= _streams(graph, source)
    return found


def _narrowed(graph: Graph, query: Query, readers: list[Reader]) -> Query:
    """A query for just the values that the readers take from this one. They now read that."""
    records = query.holds_records
    reads = [(value, partial(_is_column, one.join)) for one in readers for value in all_expressions(graph.select(one))]
    columns = SharedColumns(reads, eager=records, casts=lambda _: records)
    for reader in readers:
        change = columns.reading(partial(_is_column, reader.join), reader.join)
        select = rewritten(graph.select(reader), change)
        joins = []
        for join in select.joins:
            if join.alias == reader.join:
                own = graph.selects(query)[0].columns
                matched = [(change(Ref(name, own[name].type, join.alias)), value) for name, value in join.match]
                join = replace(join, match=tuple((ref.name, value) for ref, value in matched if isinstance(ref, Ref)))
            joins.append(join)
        graph.put(reader, replace(select, joins=tuple(joins)))
    first, value = next(iter(graph.selects(query)[0].columns.items()))
    values = columns.values or {plain(first): Ref(first, value.type)}
    if all(isinstance(value, Ref) and value.name == name for name, value in values.items()):
        hidden = frozenset(graph.selects(query)[0].columns.keys() - values.keys())
        narrow = replace(query, selects=tuple(graph.selects(query)), hidden=hidden)
    else:
        narrow = Query(query.name, (Select(query, _with_own_copies(graph, query, values)),))
    for reader in readers:
        graph.redirect(reader, narrow)
    return narrow


def _with_own_copies(graph: Graph, query: Query, values: dict[str, Expr]) -> dict[str, Expr]:
    """JSON that is kept whole comes from a second column, so that the first can be parsed once for its fields alone."""
    looked_into = {node.base for node in walk(*values.values()) if isinstance(node, Path)}
    selects, copies = graph.selects(query), {}
    for name, value in values.items():
        whole = value.value if isinstance(value, Cast) else value
        if isinstance(whole, Ref) and whole in looked_into:
            copy = replace(whole, name=f"whole {whole.name}")
            selects[:] = [replace(one, columns={**one.columns, copy.name: one.columns[whole.name]}) for one in selects]
            copies[name] = replace(value, value=copy) if isinstance(value, Cast) else copy
    return values | copies


def _name(graph: Graph, query: Query, readers: list[Reader]) -> str:
    """A lookup is named by its alias, which means little away from the table that has it."""
    source = graph.selects(query)[0].source
    if _is_lookup(readers) and query.dedupe and not query.holds_records:
        return f"{source.name.removeprefix('latest_')}_by_{query.name}"
    return query.name


def _about(graph: Graph, query: Query, elements: set[Query], totals: set[Query]) -> str:
    selects = graph.selects(query)
    sources = " and ".join(dict.fromkeys(f"`{select.source.name}`" for select in selects))
    if query in totals:
        return f"One row, of what the tests count in {sources}."
    if query in elements:
        return f"One row for each `{selects[0].unnests[-1].alias}` in {sources} that a table or test uses."
    if query.dedupe:
        return f"One row for each {', '.join(f'`{name}`' for name in query.dedupe.key)}, from {sources}."
    return f"The rows of `{query.name}`, from {sources}."
