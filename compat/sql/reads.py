"""What a query reads from a JSON value, so that a dialect can parse the value once."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from compat.ir.nodes import Cast, Expr, Key, Path, Query, Ref, Select, SourceColumn, children, walk
from compat.ir.types import Kind, Type
from compat.ir.usage import Usage, expressions


@dataclass
class Reads:
    text: bool = False
    """Whether the value itself is read as text."""
    json: bool = False
    """Whether the value itself is read as JSON."""
    is_tested: bool = False
    """Whether its text is also read to test that it can be cast."""
    below: dict[Key, "Reads"] = field(default_factory=dict)

    @property
    def count(self) -> int:
        return self.text + self.json + self.is_tested + sum(reads.count for reads in self.below.values())

    @property
    def only_text(self) -> bool:
        return self.text and not self.json and not self.below

    @property
    def is_record(self) -> bool:
        """Whether only named fields are read, and a struct that ignores letter case could hold them."""
        names = {key.lower() for key in self.below if isinstance(key, str) and key}
        return not self.text and not self.json and 0 < len(names) == len(self.below)


def access(node: Expr) -> tuple[Expr, tuple[Key, ...], bool] | None:
    """For a node that reads JSON: the value that it starts from, the path, and whether it gives text."""
    as_text = isinstance(node, Cast) and node.value.type is Type.JSON
    value = node.value if isinstance(node, Cast) and as_text else node
    if value.type is not Type.JSON:
        return None
    return (value.base, value.keys, as_text) if isinstance(value, Path) else (value, (), as_text)


def json_read_as(node: Expr, type: Type) -> Expr | None:
    """The JSON value that a node casts to this type, by way of its text."""
    match node:
        case Cast(Cast(json, Type.TEXT), target) if target is type and json.type is Type.JSON:
            return json
    return None


def collect_reads(nodes: Iterable[Expr], *, decimals_as_json: bool = False) -> dict[Expr, Reads]:
    """The reads of each JSON value that these expressions start from.

    With `decimals_as_json`, a value that becomes a decimal is read as JSON, which tells a number from a string.
    """
    found: dict[Expr, Reads] = {}
    stack = list(nodes)[::-1]
    while stack:
        node = stack.pop()
        if decimals_as_json:
            node = json_read_as(node, Type.DECIMAL) or node
        is_tested = isinstance(node, Cast) and json_read_as(node, node.type) is not None
        if is_tested:
            (node,) = children(node)
        if read := access(node):
            node, keys, as_text = read
            reads = found.setdefault(node, Reads())
            for key in keys:
                reads = reads.below.setdefault(key, Reads())
            reads.text |= as_text
            reads.json |= not as_text
            reads.is_tested |= is_tested
        stack += children(node)[::-1]
    return found


def text_columns(usage: Usage, built: Collection[Query]) -> set[tuple[Query, str]]:
    """The stored objects and arrays that later queries read only whole and as text, and so need not parse."""
    written = [query for query in usage.outputs if query not in built]
    found = {
        (query, name)
        for query in written[:-1]
        for name in usage.outputs[query]
        if all(_only_passes_on(select, name, usage.computed(query)) for select in query.selects)
    }
    if not found:
        return found
    for query in written:
        for select in query.selects:
            sources = {"": select.source, **{join.alias: join.query for join in select.joins}}
            if any(source is holder for source in sources.values() for holder, _ in found):
                reads = collect_reads(expressions(select, usage.computed(query))).items()
                found -= {
                    (sources[ref.join], ref.name) for ref, read in reads if isinstance(ref, Ref) and not read.only_text
                }
    return found


def _only_passes_on(select: Select, name: str, computed: Collection[str]) -> bool:
    """Whether a column is a stored object or array, of which the select makes no other use."""
    value = select.columns[name]
    if not isinstance(value, SourceColumn) or value.kind not in (Kind.OBJECT, Kind.ARRAY) or select.grouped:
        return False
    return value not in walk(*expressions(select, [other for other in computed if other != name]))
