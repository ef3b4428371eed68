"""Finding arrays and objects that arrived as something else, such as JSON text. They give no rows and only NULLs."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from compat.checks.check import COUNT, Check, finding
from compat.ir import build
from compat.ir.casts import cast
from compat.ir.nodes import Call, Element, Expr, Key, Path, Query, Ref, Relation, Select, SourceColumn, walk
from compat.ir.types import Kind, Shape, Type
from compat.ir.usage import expressions, usage
from compat.mapping.streams import Stream
from compat.plan.streams import DATA
from compat.plan.table import TablePlan

_CONTAINERS = (Kind.OBJECT, Kind.ARRAY)
_EMPTY = tuple(map(build.text, ("", "[]", "{}")))
"""Some APIs send any of these for an empty array or object, and nothing is lost by it."""


def is_not(kind: Kind, value: Expr) -> Expr:
    """Whether a value is there, and is not of this kind. APIs send an id in place of an object, so that is let pass."""
    return build.named(f"is_not_json_{kind}", partial(_is_not, kind), value)


def _is_not(kind: Kind, value: Expr) -> Expr:
    text = cast(value, Type.TEXT)
    tests: list[Expr] = [build.predicate("<>", Call("json_type", (value,), Type.TEXT), build.text(kind.value))]
    if kind is Kind.OBJECT:
        first = Call("substring", (text, build.number(1), build.number(1)), Type.TEXT)
        tests.append(build.predicate("in", first, build.text("{"), build.text("[")))
    return build.all_of([*tests, build.predicate("not", build.predicate("in", text, *_EMPTY))])


def containers(label: str, value: Expr, shape: Shape, keys: Collection[Key]) -> Iterator[tuple[str, Expr, Kind]]:
    """A field and what it holds under these keys, if they are arrays or objects. Of an array, the first element."""
    if shape.kind in _CONTAINERS and value.type is Type.JSON:
        yield label, value, shape.kind
        for name, inner in (shape.fields or {}).items():
            if name in keys:
                yield from containers(f"{label}.{name}", build.path(value, name), inner, keys)
        if shape.item and shape.item.kind in _CONTAINERS:
            yield f"{label}[0]", build.path(value, 0), shape.item.kind


@lru_cache(maxsize=64)
def keys_read(table: TablePlan) -> frozenset[Key]:
    """The keys of all the paths that a table follows."""
    assert table.airbyte_query
    needs = usage(table.airbyte_query)
    read = (expressions(select, needs.computed(query)) for query in needs.outputs for select in query.selects)
    return frozenset(key for nodes in read for node in walk(*nodes) if isinstance(node, Path) for key in node.keys)


def element_checks(table: TablePlan, streams: Mapping[str, Stream]) -> Iterator[Check]:
    """The checks for what lies inside unnested elements, which no scan of a stream's rows can see."""
    assert table.airbyte_query
    needs = usage(table.airbyte_query)
    for query in needs.outputs:
        for select in query.selects:
            for depth, found in _inside_elements(select, needs.computed(query), streams).items():
                counts: dict[str, Expr] = {
                    f"wrong_kind_{number}": build.count_if(build.all_of([*_filters(select, depth), is_not(*test)]))
                    for number, test in enumerate(found, 1)
                }
                rows = Select(select.source, counts, select.unnests[:depth], grouped=True)
                measured = Query(f"kinds_in_{query.name}", (rows,))
                for name, ((kind, _), label) in zip(counts, found.items(), strict=True):
                    message = f"{COUNT} value(s) of `{label}`, which `{table.name}` reads, are not a JSON {kind}."
                    yield Check(finding("wrong-kind", message, table.name, table.streams, column=label), measured, name)


@dataclass(frozen=True)
class _Place:
    """Where in a stream's records a value is."""

    label: str
    shape: Shape | None
    in_array: bool = False

    def at(self, key: Key) -> "_Place":
        if isinstance(key, int):
            return _Place(f"{self.label}[]", self.shape and self.shape.item, in_array=True)
        fields = self.shape.fields if self.shape else None
        return replace(self, label=f"{self.label}.{key}", shape=(fields or {}).get(key))


def _inside_elements(
    select: Select, columns: list[str], streams: Mapping[str, Stream]
) -> dict[int, dict[tuple[Kind, Expr], str]]:
    """The kind that each value must have and its label, by the number of unnests that it needs."""
    aliases = [unnest.alias for unnest in select.unnests]
    found: dict[int, dict[tuple[Kind, Expr], str]] = {}
    for node in walk(*expressions(select, columns)):
        if not isinstance(node, Path) or not isinstance(node.base, Element | Ref):
            continue
        if isinstance(node.base, Ref) and node.base.join:
            continue
        depth = aliases.index(node.base.alias) + 1 if isinstance(node.base, Element) else 0
        for length in range(1, len(node.keys) + 1):
            value = Path(node.base, node.keys[:length])
            place = _place(value, select, streams)
            if place and place.in_array and (kind := _expected(value, place, select)):
                found.setdefault(depth, {})[kind, value] = place.label
    return found


def _expected(value: Expr, place: _Place, select: Select) -> Kind | None:
    if place.shape:
        return place.shape.kind if place.shape.kind in _CONTAINERS else None
    unnests = (unnest for unnest in select.unnests if unnest.value == value)
    return next((Kind.OBJECT if unnest.entries else Kind.ARRAY for unnest in unnests), None)


def _filters(select: Select, depth: int) -> list[Expr]:
    """The parts of a select's filter that need no join, and only its first unnests."""
    later = {unnest.alias for unnest in select.unnests[depth:]}

    def is_late(node: Expr) -> bool:
        return (isinstance(node, Element) and node.alias in later) or (isinstance(node, Ref) and bool(node.join))

    return [part for part in build.conjuncts(select.where) if not any(map(is_late, walk(part)))]


def _place(value: Expr, select: Select, streams: Mapping[str, Stream]) -> _Place | None:
    source = select.source
    match value:
        case Path():
            place = _place(value.base, select, streams)
            for key in value.keys:
                place = place and place.at(key)
            return place
        case Element(part="value"):
            unnest = next(unnest for unnest in select.unnests if unnest.alias == value.alias)
            array = _place(unnest.value, select, streams)
            return array and array.at(0)
        case Ref(join="") if isinstance(source, Query):
            return next(filter(None, (_place(s.columns[value.name], s, streams) for s in source.selects)), None)
        case SourceColumn() if isinstance(source, Relation) and source.name in streams:
            record = _Place(source.name, Shape(Kind.OBJECT, streams[source.name].fields))
            return record if value.name == DATA else record.at(value.name)
    return None
