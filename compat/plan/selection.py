"""Planning the rows of a table or step: sources, unnesting, lookups, filters, unions and deduplication."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import inflection

from compat.errors import Problems, error, similar
from compat.mapping import folder, rules
from compat.mapping.settings import path_of
from compat.mapping.text import span_of
from compat.mapping.types import Type
from compat.plan import build
from compat.plan.binder import Binder, Options, located
from compat.plan.casts import comparable, scalar, unify
from compat.plan.ir import (
    FALSE,
    Element,
    Expr,
    Join,
    Keep,
    Literal,
    Query,
    Ref,
    Select,
    Unnest,
    aggregates,
    children,
    is_constant,
)
from compat.plan.records import Records, through
from compat.plan.scope import ABSENT, EXTRACTED_AT, Field, Origins, Presence, RowSet, Scope, deciding, lacking
from compat.plan.static import static_rows

MAX_STEP_DEPTH = 20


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

    @property
    def rows(self) -> RowSet:
        return self.binder.scope.rows

    def column(self, text: str, type: Type | None = None) -> Field:
        field = self.binder.field(text, type, grouped=self.rule.group, windows=True)
        if aggregates(field.value) and not _only_aggregates(field.value):
            hint = "put the whole expression inside the aggregate, or combine them in a later step"
            raise error("misplaced-function", "a field stands outside the aggregate", span_of(text), hint)
        return field

    def extracted_at(self) -> Field:
        field = self.rows.fields[EXTRACTED_AT]
        return Field(build.aggregate("max", field.value)) if self.rule.group else field

    @property
    def absent(self) -> Expr:
        """Whether a row's record is missing from the latest complete load."""
        return FALSE if self.rule.group else self.rows.fields.get(ABSENT, Field(FALSE)).value

    def is_unique(self, key: Sequence[str]) -> bool:
        """Whether these columns hold the key of a source that has one row for each."""
        values = [self.columns[name].value for name in key]
        held = {value.name for value in values if isinstance(value, Ref) and not value.join}
        return bool(self.rows.key) and not self.unnests and set(self.rows.key) <= held

    def lacks(self, presence: Presence) -> bool:
        used = (origin for field in self.columns.values() for origin in field.origins)
        return bool(lacking([*self.origins, *used], presence))

    @property
    def has_rows(self) -> bool:
        return self.rows.source is not None and not lacking(self.origins)


Fill = Callable[[Branch], None]
"""Binds a branch's columns."""


class Selections:
    def __init__(self, mapping: folder.Mapping, records: Records, options: Options, files: Mapping[str, str]) -> None:
        self.mapping, self.records, self.options, self.files = mapping, records, options, files
        self._steps: dict[str, RowSet] = {}
        self._open: list[str] = []

    def branches(self, name: str, rule: rules.Selection, fill: Fill, types: Mapping[str, Type]) -> list[Branch]:
        """The branches that supply rows. If one of them cannot, neither can the whole."""
        problems, branches = Problems(), []
        for written in rule.branches:
            with problems.gather():
                branch = self._branch(name, written, types)
                fill(branch)
                branch.order = [branch.binder.sort(text, grouped=written.group) for text in rule.dedupe or ()]
                branch.origins |= deciding(origin for field, _ in branch.order for origin in field.origins)
                branches.append(branch)
        problems.raise_any()
        if rule.first_of:
            usable = [branch for branch in branches if branch.has_rows] or branches[-1:]
            whole = (b for b in usable if not b.lacks(Presence.NEWER) and not b.lacks(Presence.MISSING))
            return [next(whole, None) or next((b for b in usable if not b.lacks(Presence.NEWER)), usable[-1])]
        return [branch for branch in branches if branch.has_rows or lacking(branch.origins)] or branches

    def query(self, name: str, branches: Sequence[Branch], key: Sequence[str] | None) -> Query:
        """The branches' rows, with one for each `key` if that is given."""
        tables = [{column: field.value for column, field in branch.columns.items()} for branch in branches]
        order: list[tuple[str, bool]] = []
        if key is not None and len(branches) == 1 and branches[0].is_unique(key):
            key = None
        if key is not None:
            sorts = [[(field.value, descending) for field, descending in branch.order] for branch in branches]
            for number, (branch, own) in enumerate(zip(branches, sorts, strict=True)):
                own += [(build.number(number), False)] * (len(branches) > 1) + [(branch.extracted_at().value, True)]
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
        return Query(name, selects, None if key is None else Keep(tuple(key), tuple(order)), hidden)

    def step(self, name: str) -> RowSet:
        if name in self._open or len(self._open) > MAX_STEP_DEPTH:
            message = f"step `{name}` reads itself, or steps are chained more than {MAX_STEP_DEPTH} deep"
            raise error("circular-step", message, span_of(name))
        if name not in self._steps:
            self._open.append(name)
            try:
                self._steps[name] = self._step(name, self.mapping.rules.steps[name])
            finally:
                self._open.pop()
        return self._steps[name]

    def _step(self, name: str, rule: rules.Step) -> RowSet:
        name = next(declared for declared in self.mapping.rules.steps if declared == name)
        names = list(dict.fromkeys(column for branch in rule.branches for column in branch.columns))
        if name in self.mapping.streams.streams:
            raise error("duplicate-name", f"`{name}` is also the name of a stream", span_of(name))
        for column in rule.key:
            if column not in names:
                raise error(
                    "unknown-column", f"the step has no column `{column}`", span_of(column), similar(column, names)
                )
        if rule.dedupe is not None and not rule.key:
            raise error("missing-key", f"`{name}` needs `key`, since it has `dedupe`", span_of(name))

        def fill(branch: Branch) -> None:
            problems = Problems()
            for column in names:
                written = branch.rule.columns.get(column)
                with problems.gather():
                    if written is None or written.sql is None or written.approximate or branch.rule.approximate:
                        message = f"each branch of `{name}` needs a plain expression for `{column}`"
                        raise error("invalid-value", message, span_of(column), "state gaps on the table that has them")
                    branch.columns[column] = branch.column(written.sql, written.type)
            problems.raise_any()
            branch.columns.setdefault(EXTRACTED_AT, branch.extracted_at())

        branches = self.branches(name, rule, fill, {})
        if any(branch.absent != FALSE for branch in branches):
            for branch in branches:
                branch.columns.setdefault(ABSENT, Field(branch.absent))
        fields = {ABSENT: Field(FALSE)}
        for column in branches[0].columns:
            with located(column):
                values = unify([branch.columns[column].value for branch in branches])
            values = (
                [scalar(value) for value in values]
                if column in rule.key or (rule.group and not any(map(aggregates, values)))
                else values
            )
            for branch, value in zip(branches, values, strict=True):
                branch.columns[column] = replace(branch.columns[column], value=value)
            shapes = [b.columns[column].shape for b in branches if not isinstance(b.columns[column].value, Literal)]
            shape = shapes[0] if shapes and all(other == shapes[0] for other in shapes) else None
            origins = frozenset(origin for branch in branches for origin in branch.columns[column].origins)
            fields[column] = Field(Ref(column, values[0].type), shape if values[0].type is Type.JSON else None, origins)
        key = rule.key if rule.dedupe is not None else None
        grouping = [column for column in names if not aggregates(branches[0].columns[column].value)]
        identity = tuple(key or (grouping if len(branches) == 1 and branches[0].rule.group else ()))
        origins = frozenset(origin for branch in branches for origin in branch.origins)
        origins |= deciding(origin for column in identity for origin in fields[column].origins)
        query = self.query(name, branches, key) if all(branch.has_rows for branch in branches) else None
        return RowSet(f"step `{name}`", query, fields, origins, identity)

    def _branch(self, name: str, rule: rules.Branch, types: Mapping[str, Type]) -> Branch:
        rows = self._static(name, rule, types) or self._rows(
            rule.source or (self._default_stream(name),), rule.versions
        )
        scope = Scope(rows)
        branch = Branch(rule, Binder(scope, self.options), [], [], None, rows.origins, {}, [])
        for text in rule.unnest:
            field, alias, entries = branch.binder.unnest(text)
            _require_free(alias, text, scope)
            item = field.shape.item if field.shape and not entries else None
            scope.elements[alias] = Field(Element(alias, "value", Type.JSON), item, field.origins)
            scope.entries |= {alias} if entries else set()
            branch.unnests.append(Unnest(field.value, alias, entries))
            branch.origins |= deciding(field.origins)
        for alias, lookup in rule.lookups.items():
            _require_free(alias, alias, scope)
            scope.lookups[alias] = self._lookup(alias, lookup, branch)
        branch.where, origins = _conditions(rule.where, branch.binder)
        branch.origins |= origins
        return branch

    def _static(self, name: str, rule: rules.Branch, types: Mapping[str, Type]) -> RowSet | None:
        if rule.csv:
            return static_rows(name, path_of(rule.csv), types)
        if not rule.csv_option:
            return None
        declared = {key: option for key, option in self.mapping.rules.options.items() if option.type == "csv"}
        if rule.csv_option not in declared:
            message = f"there is no option `{rule.csv_option}` of type csv"
            raise error("unknown-option", message, span_of(rule.csv_option), similar(rule.csv_option, declared))
        option = declared[rule.csv_option]
        types = dict.fromkeys((*option.required, *option.optional), Type.TEXT) | dict(types)
        if file := self.files.get(rule.csv_option) or option.default:
            return static_rows(name, path_of(file), types, option.required)
        fields = {column: Field(Ref(column, Type.TEXT)) for column in (*types, EXTRACTED_AT)}
        return RowSet(f"the file of option `{rule.csv_option}`", None, fields)

    def _default_stream(self, name: str) -> str:
        known = [*self.mapping.streams.streams, *(step for step in self.mapping.rules.steps if step not in self._open)]
        plural = inflection.pluralize(name)
        if plural not in known and name not in known:
            message = f"there is no stream `{plural}`, so `{name}` needs `from`"
            raise error("unknown-stream", message, span_of(name), similar(plural, known))
        return plural if plural in known else name

    def _rows(self, names: tuple[str, ...], versions: bool = False) -> RowSet:
        streams, steps = self.mapping.streams.streams, self.mapping.rules.steps
        if len(names) == 1 and names[0] in steps and not versions:
            return self.step(names[0])
        for name in names:
            if name not in streams:
                hint = (
                    "a step can be neither listed nor versioned" if name in steps else similar(name, [*streams, *steps])
                )
                raise error("unknown-stream", f"there is no stream `{name}`", span_of(name), hint)
        return self.records.latest(names, versions=versions)

    def _lookup(self, alias: str, rule: rules.Lookup, branch: Branch) -> RowSet:
        rows = self._rows(rule.source)
        theirs = Binder(Scope(rows), self.options)
        where, origins = _conditions(rule.where, theirs)
        origins |= rows.origins
        columns = {name: field.value for name, field in rows.fields.items()}

        def column(value: Expr, stem: str) -> str:
            name = value.name if isinstance(value, Ref) else f"_{stem}_{len(columns)}"
            columns[name] = value
            return name

        match = []
        for their_text, our_text in rule.match.items():
            their, our = theirs.field(their_text), branch.binder.field(our_text)
            with located(our_text):
                their_value, our_value = comparable([their.value, our.value])
            match.append((column(their_value, "match"), our_value))
            origins |= deciding(their.origins | our.origins)
        order = []
        for field, descending in map(theirs.sort, rule.order):
            order.append((column(field.value, "order"), descending))
            origins |= deciding(field.origins)

        if rows.source is None or lacking(origins):
            cause = frozenset(lacking(origins) or lacking(origins, Presence.NEWER))
            gone = {name: Field(Literal(None, f.value.type), f.shape, cause) for name, f in rows.fields.items()}
            return RowSet(rows.label, None, gone)
        key = tuple(dict.fromkeys(name for name, _ in match))
        keep = None
        if not rows.key or not set(rows.key) <= set(key):
            ties = [(EXTRACTED_AT, True), *((name, False) for name in rows.key if name not in key)]
            columns |= {name: rows.source.ref(name) for name in rows.key if isinstance(rows.source, Query)}
            if not key:
                key = (column(build.number(0), "all"),)
            keep = Keep(key, (*order, *ties))
        query = Query(alias, (Select(rows.source, columns, where=where),), keep)
        branch.joins.append(Join(alias, query, tuple(match)))
        fields = {
            name: replace(through(field, name, alias), origins=field.origins | origins)
            for name, field in rows.fields.items()
        }
        return RowSet(rows.label, query, fields)


def _conditions(texts: Sequence[str], binder: Binder) -> tuple[Expr | None, Origins]:
    fields = [binder.field(text, Type.BOOLEAN) for text in texts]
    origins = deciding(origin for field in fields for origin in field.origins)
    return build.all_of(field.value for field in fields) if fields else None, origins


def _require_free(alias: str, written: str, scope: Scope) -> None:
    if alias in scope.rows.fields or alias in scope.elements or alias in scope.lookups:
        message = f"`{alias}` already names a field, element or lookup"
        raise error("duplicate-name", message, span_of(written, alias), "choose another name")


def _only_aggregates(value: Expr) -> bool:
    if not aggregates(value):
        return is_constant(value)
    return not any(map(aggregates, children(value))) or all(map(_only_aggregates, children(value)))
