"""The bound branches of a table or step, and their stacking into one query."""

from collections.abc import Sequence
from dataclasses import dataclass

from compat.errors import error
from compat.expressions.binder import Binder, located
from compat.expressions.scope import ABSENT, EXTRACTED_AT, Field, Origins, Presence, RowSet, deciding, lacking
from compat.files.text import span_of
from compat.ir import build
from compat.ir.casts import unify
from compat.ir.nodes import (
    FALSE,
    Call,
    Dedupe,
    Expr,
    Join,
    Literal,
    Query,
    Ref,
    Select,
    Source,
    Unnest,
    Window,
    aggregates,
    children,
    is_constant,
    substitute,
    walk,
)
from compat.ir.types import Type
from compat.mapping import rules

_EXCLUSIVE_AGGREGATES = ("string_agg", "count_distinct")


@dataclass
class Branch:
    """One branch, bound. `origins` are what decides its rows."""

    rule: rules.Branch
    binder: Binder
    unnests: list[Unnest]
    joins: list[Join]
    where: Expr | None
    origins: Origins
    columns: dict[str, Field]
    order: list[tuple[Field, bool]]
    reads_latest: bool = False
    """Whether it reads a stream, and only the latest version of each record."""
    uncovered: Expr | None = None
    """With `per`, the part of `where` that leaves out what a better branch has."""

    @property
    def rows(self) -> RowSet:
        return self.binder.scope.rows

    def column(self, text: str, type: Type | None = None) -> Field:
        field = self.binder.field(text, type, grouped=self.rule.group, windows=True)
        if aggregates(field.value) and not _only_aggregates(field.value):
            hint = "put the whole expression inside the aggregate, or combine them in a later step"
            raise error("misplaced-function", "a field stands outside the aggregate", span_of(text), hint)
        return field

    def require_portable_aggregates(self) -> None:
        """Redshift allows a query only one order for its ordered aggregates, and no distinct one beside them."""
        values = (field.value for field in self.columns.values())
        calls = {node for node in walk(*values) if isinstance(node, Call) and node.name in _EXCLUSIVE_AGGREGATES}
        if len(calls) > 1 and any(call.name == "string_agg" for call in calls):
            name = next(name for name, field in self.columns.items() if not calls.isdisjoint(walk(field.value)))
            message = "a `string_agg` cannot share its rule with another, or with `count_distinct`"
            raise error("misplaced-function", message, span_of(name), "compute one of them in a step, and look it up")

    def extracted_at(self) -> Field:
        field = self.rows.fields[EXTRACTED_AT]
        return Field(build.aggregate("max", field.value)) if self.rule.group else field

    @property
    def absent(self) -> Expr:
        """Whether a row's record is missing from the latest complete load."""
        return FALSE if self.rule.group else self.rows.fields.get(ABSENT, Field(FALSE)).value

    def is_unique(self, key: Sequence[str]) -> bool:
        """Whether these columns hold the key of the source, or a partition of which only the first row is kept."""
        values = [self.columns[name].value for name in key]
        held = {value.name for value in values if isinstance(value, Ref) and not value.join}
        multiplies = self.unnests or any(join.many for join in self.joins)
        keys = [self.rows.key, *(_first_of(test, self.rows.source) for test in build.conjuncts(self.where))]
        return not multiplies and any(key and set(key) <= held for key in keys)

    def lacks(self, presence: Presence) -> bool:
        used = (origin for field in self.columns.values() for origin in field.origins)
        return bool(lacking([*self.origins, *used], presence))

    @property
    def has_rows(self) -> bool:
        return self.rows.source is not None and not lacking(self.origins)


def _first_of(test: Expr, source: Source | None) -> tuple[str, ...]:
    """For a test that the source's `row_number()` is 1, the columns by which that is partitioned."""
    if not isinstance(source, Query) or len(source.selects) > 1:
        return ()
    columns = source.selects[0].columns
    names = {value: name for name, value in columns.items()}
    match substitute(test, lambda node: columns[node.name] if isinstance(node, Ref) and not node.join else None):
        case Call("=", (Window("row_number", _, partition), Literal(1))) if names.keys() >= set(partition):
            return tuple(names[value] for value in partition)
    return ()


def stack(name: str, branches: Sequence[Branch], key: Sequence[str] | None) -> Query:
    """The branches' rows, with one for each `key` if that is given."""
    tables = [{column: field.value for column, field in branch.columns.items()} for branch in branches]
    order: list[tuple[str, bool]] = []
    if key is not None and len(branches) == 1 and branches[0].is_unique(key):
        key = None
    if key is not None:
        sorts = [[(field.value, descending) for field, descending in branch.order] for branch in branches]
        for number, (branch, own) in enumerate(zip(branches, sorts, strict=True)):
            if len(branches) > 1:
                own.append((build.number(number), False))
            own.append((branch.extracted_at().value, True))
        for position, values in enumerate(zip(*sorts, strict=True), 1):
            with located(name):
                unified = unify([value for value, _ in values])
            if len(branches) == 1 and is_constant(unified[0]):
                continue
            same = (c for c in tables[0] if all(t[c] == v for t, v in zip(tables, unified, strict=True)))
            order.append((next(same, f"_order_{position}"), values[0][1]))
            for table, value in zip(tables, unified, strict=True):
                table[order[-1][0]] = value
    selects = tuple(
        Select(source, table, tuple(b.unnests), tuple(b.joins), b.where, b.rule.group)
        for b, table in zip(branches, tables, strict=True)
        if (source := b.rows.source)
    )
    hidden = frozenset(tables[0].keys() - branches[0].columns.keys())
    return Query(name, selects, None if key is None else Dedupe(tuple(key), tuple(order)), hidden)


def conditions(texts: Sequence[str], binder: Binder) -> tuple[Expr | None, Origins]:
    fields = [binder.field(text, Type.BOOLEAN) for text in texts]
    origins = deciding(origin for field in fields for origin in field.origins)
    return build.all_of(field.value for field in fields) if fields else None, origins


def _only_aggregates(value: Expr) -> bool:
    if not aggregates(value):
        return is_constant(value)
    return not any(map(aggregates, children(value))) or all(map(_only_aggregates, children(value)))
