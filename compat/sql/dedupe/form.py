"""The SQL that deduplicates a CTE."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from sqlglot import exp

from compat.ir.nodes import Expr, Literal, Ref, Stage, is_null_literal
from compat.ir.types import Type
from compat.sql import trees
from compat.sql.dialect import ROW_ADDRESS, ROW_NUMBER, Dialect
from compat.sql.expressions import Writer

AddCte = Callable[[str, exp.Expr], str]
"""Adds a CTE for a purpose, and gives its name."""


@dataclass(frozen=True)
class Form:
    """How some rows are deduplicated, apart from their key and order."""

    dialect: Dialect
    stages: tuple[Stage, ...]
    held: tuple[str, ...]
    """The columns that the rows have before the stages, in their order."""
    defaults: Mapping[str, Expr]
    """The values that other columns of the stages have for a record that skips them."""
    names: Mapping[str, str]
    """The SQL name of each column."""
    rescans: bool

    def write(self, add: AddCte, source: str, key: Sequence[str], order: list[exp.Expr]) -> exp.Select | exp.Union:
        dialect = self.dialect
        if not self.rescans:
            return dialect.first_rows(self._staged(add, source), key, order)
        (column,) = key
        repeated = self._repeated(add, source, column)
        single = _joined(dialect, source, repeated, column, "LEFT")
        single.where(exp.Is(this=dialect.column(column, repeated), expression=exp.Null()), copy=False)
        several = _joined(dialect, source, repeated, column)
        if not self.stages:
            return exp.Union(this=single, expression=dialect.first_of_each(several, key, order), distinct=False)
        first = dialect.first_rows(self._staged(add, add("versions", several)), key, order)
        padding = self._padding
        for name, value in padding.items():
            single.append("expressions", self._named(name, value))
        if self.replaces_columns:
            first.set("expressions", [dialect.column(self.names[name]) for name in (*self.held, *padding)])
        elif not dialect.supports_qualify:
            single.append("expressions", self._named(ROW_NUMBER, Literal(1, Type.BIGINT)))
        return exp.Union(this=single, expression=first, distinct=False)

    def write_by_address(self, add: AddCte, source: str, key: Sequence[str], order: list[exp.Expr]) -> exp.Select:
        """The same rows of a CTE that has `ROW_ADDRESS`. Its records are read whole just once, and none is sorted."""
        dialect, (column,) = self.dialect, key
        versions = add("versions", _joined(dialect, source, self._repeated(add, source, column), column))
        number = trees.named(dialect.row_number(key, order), dialect.identifier(ROW_NUMBER))
        passed = [dialect.column(name) for name in (ROW_ADDRESS, *(self.names[name] for name in self._padding))]
        ranks = add("ranks", trees.select([*passed, number], dialect.table(self._staged(add, versions))))
        rows, rank = _joined(dialect, source, ranks, ROW_ADDRESS, "LEFT"), dialect.column(ROW_NUMBER, ranks)
        for name, default in self._padding.items():
            value: exp.Expr = dialect.column(self.names[name], ranks)
            if not is_null_literal(default):
                value = dialect.sql("CASE WHEN a IS NULL THEN b ELSE c END", rank.copy(), self.writer(default), value)
            rows.append("expressions", trees.named(value, dialect.identifier(self.names[name])))
        return rows.where(dialect.sql("COALESCE(a, 1) = 1", rank), copy=False)

    def whole(self, source: str, key: Sequence[str], order: list[exp.Expr], by_address: bool = False) -> exp.Query:
        """What `write` or `write_by_address` gives, with its own CTEs."""
        ctes: list[exp.CTE] = []

        def add(purpose: str, body: exp.Expr) -> str:
            ctes.append(exp.CTE(this=body, alias=exp.TableAlias(this=self.dialect.identifier(f"_{purpose}"))))
            return ctes[-1].alias

        tree = (self.write_by_address if by_address else self.write)(add, source, key, order)
        tree.set("with_", exp.With(expressions=ctes))
        return self.dialect.finish(tree)

    @property
    def replaces_columns(self) -> bool:
        return any(name in self.held for stage in self.stages for name, _ in stage.columns)

    @property
    def writer(self) -> Writer:
        def column(node: Expr) -> exp.Expr:
            assert isinstance(node, Ref)
            return self.dialect.column(self.names[node.name])

        return Writer(self.dialect, column, {})

    @property
    def _padding(self) -> dict[str, Expr]:
        """The columns that the stages add, as a record that skips them has them."""
        added = {name: Literal(None, value.type) for stage in self.stages for name, value in stage.columns}
        return {name: self.defaults.get(name, null) for name, null in added.items() if name not in self.held}

    def _repeated(self, add: AddCte, source: str, key: str) -> str:
        keys = self.dialect.repeated_keys(source, key)
        return add("repeated", trees.note(keys, "records are wide, so only those that repeat are sorted"))

    def _named(self, name: str, value: Expr) -> exp.Expr:
        return trees.named(self.writer.column(value), self.dialect.identifier(self.names.get(name, name)))

    def _staged(self, add: AddCte, cte: str) -> str:
        """The CTE that has the rows of this one, with the columns of each stage added or put in their place."""
        held = list(self.held)
        for stage in self.stages:
            computed = {name: self._named(name, value) for name, value in stage.columns}
            kept: list[exp.Expr] = [self.dialect.column(self.names[name]) for name in held if name not in computed]
            columns = [*(kept if len(kept) < len(held) else [exp.Star()]), *computed.values()]
            cte = add(stage.name, trees.select(columns, self.dialect.table(cte)))
            held += [name for name in computed if name not in held]
        return cte


def _joined(dialect: Dialect, source: str, repeated: str, key: str, side: str | None = None) -> exp.Select:
    """Every column of the CTE `source`, joined to the CTE of its repeated keys."""
    rows = trees.select([exp.Column(this=exp.Star(), table=dialect.identifier(source))], dialect.table(source))
    rows.append("joins", exp.Join(this=dialect.table(repeated), side=side, using=[dialect.identifier(key)]))
    return rows
