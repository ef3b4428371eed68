"""Finding what each branch of a table or step reads, and choosing the branches that the catalog can supply."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from compat.errors import Problems, error, similar
from compat.expressions.binder import Binder, Options
from compat.expressions.scope import EXTRACTED_AT, Field, RowSet, Scope, deciding, lacking
from compat.files.text import span_of
from compat.ir import build
from compat.ir.nodes import NULL, Element, Unnest
from compat.ir.types import Type
from compat.mapping import folder, rules
from compat.mapping.defaults import default_stream
from compat.plan.branches import Branch, conditions
from compat.plan.selection.alternatives import best_branch, best_branch_per, require_record_columns
from compat.plan.selection.lookups import join_lookup, sorted_only_if_needed
from compat.plan.selection.static import column_names, static_rows
from compat.plan.steps import StepPlanner
from compat.plan.streams import Records
from compat.plan.validity import with_validity
from compat.settings.config import path_of

MAX_STEP_DEPTH = 20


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
                if written.pad_with_null and not rule.union:
                    hint = "say why a column has no value, as `{unavailable: <reason>}`"
                    raise error("invalid-value", f"`{name}` has `pad_with_null` but no `union`", span_of(name), hint)
                branch = self._branch(name, written, types)
                fill(branch)
                branch.require_portable_aggregates()
                branch.order = [branch.binder.sort(text, grouped=written.group) for text in rule.dedupe or ()]
                branch.origins |= deciding(origin for field, _ in branch.order for origin in field.origins)
                branches.append(branch)
        problems.raise_any()
        require_record_columns(branches, rule.per)
        # Without a catalog, nothing says that the other branches' streams are synced.
        if rule.per and self.records.catalog:
            return best_branch_per(name, branches, rule.per)
        if rule.first_of:
            return [best_branch(branches)]
        return [branch for branch in branches if branch.has_rows or lacking(branch.origins)] or branches

    def step(self, name: str) -> RowSet:
        if name in self._open or len(self._open) > MAX_STEP_DEPTH:
            message = f"step `{name}` reads itself, or steps are chained more than {MAX_STEP_DEPTH} deep"
            raise error("circular-step", message, span_of(name))
        if name not in self._steps:
            self._open.append(name)
            try:
                as_declared = next(declared for declared in self.mapping.rules.steps if declared == name)
                self._steps[name] = self._step(as_declared)
            finally:
                self._open.pop()
        return self._steps[name]

    def _step(self, name: str) -> RowSet:
        if name in self.mapping.streams.streams:
            raise error("duplicate-name", f"`{name}` is also the name of a stream", span_of(name))
        step = StepPlanner(name, self.mapping.rules.steps[name])
        rows = step.rows(self.branches(name, step.rule, step.fill, {}))
        return self._like(step.rule.like, rows) if step.rule.like else rows

    def _like(self, name: str, rows: RowSet) -> RowSet:
        """A step's rows with the fields of a stream, so that one expression can read both."""
        streams = self.mapping.streams.streams
        if name not in streams:
            raise error("unknown-stream", f"there is no stream `{name}`", span_of(name), similar(name, streams))
        naming = self.mapping.streams.naming_of(name)
        spelled = {naming.spell(column): field for column, field in rows.fields.items()}
        fields = {field: spelled.get(field, Field(NULL)) for field in streams[name].fields}
        return replace(rows, fields=fields | dict(rows.fields), naming=naming)

    def _branch(self, name: str, rule: rules.Branch, types: Mapping[str, Type]) -> Branch:
        rows, stream = self._static(name, rule, types), None
        if rows is None:
            sources = rule.source or (self._default_stream(name),)
            rows, stream = self._rows(sources, rule.versions), self.mapping.streams.streams.get(sources[0])
        scope = Scope(with_validity(rows, rule, stream, self.options))
        branch = Branch(rule, Binder(scope, self.options), [], [], None, rows.origins, {}, [])
        branch.reads_latest = bool(stream and stream.key) and not rule.versions
        for text in rule.unnest:
            field, alias, entries = branch.binder.unnest(text)
            _require_free(alias, text, scope)
            item = field.shape.item if field.shape and not entries else None
            scope.elements[alias] = Field(Element(alias, "value", Type.JSON), item, field.origins)
            if entries:
                scope.entries.add(alias)
            branch.unnests.append(Unnest(field.value, alias, entries, rule.bulk))
            branch.origins |= deciding(field.origins)
        for alias, lookup in rule.lookups.items():
            _require_free(alias, alias, scope)
            scope.lookups[alias] = join_lookup(alias, lookup, self._rows(lookup.source), branch)
        where, origins = conditions(rule.where, branch.binder)
        branch.where = build.all_of([branch.where, where]) if branch.where and where else branch.where or where
        branch.origins |= origins
        branch.joins = [sorted_only_if_needed(join, branch.where) for join in branch.joins]
        return branch

    def _static(self, name: str, rule: rules.Branch, types: Mapping[str, Type]) -> RowSet | None:
        if isinstance(rule, rules.Step) and (table := rule.columns_of):
            tables = self.mapping.contract.tables
            if table not in tables:
                message = f"the contract has no table `{table}`"
                raise error("unknown-table", message, span_of(table), similar(table, tables))
            return column_names(name, table, tables[table].types)
        if rule.csv:
            return static_rows(name, path_of(rule.csv), types)
        if not rule.csv_option:
            return None
        declared = {key: option for key, option in self.mapping.rules.options.items() if option.type == "csv"}
        if rule.csv_option not in declared:
            message = f"there is no option `{rule.csv_option}` of type csv"
            raise error("unknown-option", message, span_of(rule.csv_option), similar(rule.csv_option, declared))
        option = declared[rule.csv_option]
        types = dict.fromkeys((*option.required, *option.optional), Type.TEXT) | dict(types or self._file_types(rule))
        for column in option.ordered:
            if column not in types:
                message = f"the file has no column `{column}`"
                raise error("unknown-column", message, span_of(column), similar(column, types))
        if file := self.files.get(rule.csv_option) or option.default:
            return static_rows(name, path_of(file), types, option.required, option.ordered)
        fields = {column: Field(NULL) for column in (*types, EXTRACTED_AT)}
        return RowSet(f"the file of option `{rule.csv_option}`", None, fields)

    def _file_types(self, step: rules.Branch) -> Mapping[str, Type]:
        """A step reads a user's file as the table does that is made of it."""
        readers = (name for name, table in self.mapping.rules.tables.items() if table.csv_option == step.csv_option)
        return next((self.mapping.contract.tables[name].types for name in readers), {})

    def _default_stream(self, name: str) -> str:
        known = [*self.mapping.streams.streams, *(step for step in self.mapping.rules.steps if step not in self._open)]
        stream = default_stream(name, known)
        if stream not in known:
            message = f"there is no stream `{stream}`, so `{name}` needs `from`"
            raise error("unknown-stream", message, span_of(name), similar(stream, known))
        return stream

    def _rows(self, names: tuple[str, ...], versions: rules.WhichVersions = False) -> RowSet:
        streams, steps = self.mapping.streams.streams, self.mapping.rules.steps
        if len(names) == 1 and names[0] in steps and not versions:
            return self.step(names[0])
        for name in names:
            if name not in streams:
                hint = (
                    "a step can be neither listed nor versioned" if name in steps else similar(name, [*streams, *steps])
                )
                raise error("unknown-stream", f"there is no stream `{name}`", span_of(name), hint)
        return replace(self.records.latest(names, versions=versions), naming=self.mapping.streams.naming_of(names[0]))


def _require_free(alias: str, written: str, scope: Scope) -> None:
    if alias in scope.rows.fields or alias in scope.elements or alias in scope.lookups:
        message = f"`{alias}` already names a field, element or lookup"
        raise error("duplicate-name", message, span_of(written, alias), "choose another name")
