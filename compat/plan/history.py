"""Joining the frozen Fivetran tables to the rows that come from Airbyte."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from compat.errors import error
from compat.mapping.settings import Settings
from compat.mapping.text import span_of
from compat.mapping.types import Type
from compat.plan import build
from compat.plan.casts import cast
from compat.plan.columns import stored_type
from compat.plan.ir import FALSE, Expr, Join, Keep, Literal, Loader, Query, Relation, Select, Stored
from compat.plan.table import DELETED, Status, Table

Known = Mapping[str, frozenset[str]]
"""The columns of each Fivetran table that exists, in lower case."""

_SIDE = "_from_fivetran"


def fivetran_rows(table: Table, schema: str, database: str | None, known: Known | None) -> Query | None:
    """A table as Fivetran left it, in the contract's types, or None if it is known not to exist."""
    name = next((n for n in (table.name, *table.contract.aliases) if known is None or n in known), None)
    if name is None:
        return None
    columns: dict[str, Expr] = {}
    for column in table.columns:
        type = stored_type(column.type)
        value = Stored(column.name, None, type) if known is None or column.name in known[name] else Literal(None, type)
        columns[column.name] = build.coalesce(value, FALSE) if column.name == DELETED else value
    relation = Relation(Loader.FIVETRAN, name, schema, database, columns_known=known is not None)
    return Query(f"fivetran_{table.name}", (Select(relation, columns),))


class History:
    def __init__(self, tables: Mapping[str, Table], settings: Settings, known: Known | None) -> None:
        self.tables, self.settings, self.known = tables, settings, known
        self._both: dict[str, Query | None] = {}
        self._open: set[str] = set()

    def carried(self, table: Table) -> Table:
        if table.query is None:
            return self._from_fivetran(table)
        both = self._stacked(table)
        if both is None:
            return table
        parent = table.rule.parent
        winners = (
            self._winners(self.tables[parent.table], parent.columns if parent.table == table.name else None)
            if parent
            else None
        )
        if not table.key and not winners:
            message = f"`{table.name}` needs a key or a parent to be joined with Fivetran's rows"
            raise error("missing-key", message, span_of(table.name))
        select = Select(both, {name: both.ref(name) for name in both.types})
        if parent and winners:
            join = _join(winners, both, parent.columns)
            side = both.ref(_SIDE)
            where = build.test("=", side, build.coalesce(winners.ref(_SIDE, join.alias), side))
            select = replace(select, joins=(join,), where=where)
        keep = Keep(table.key, _order(table)) if table.key else None
        return replace(table, query=Query(table.name, (select,), keep, frozenset({_SIDE})))

    def _old(self, table: Table) -> Query | None:
        settings = self.settings
        database = settings.history_database or settings.database
        return fivetran_rows(table, settings.history_schema or "", database, self.known)

    def _from_fivetran(self, table: Table) -> Table:
        """A table that Airbyte cannot supply comes whole from Fivetran, as it was when Fivetran stopped."""
        old = self._old(table)
        if old is None:
            return table
        reason = f"These are Fivetran's frozen rows, and no new ones arrive. {table.reason}"
        read = old.selects[0].columns
        columns = tuple(
            column
            if isinstance(read[column.name], Literal)
            else replace(column, status=Status.APPROXIMATE, source=f"Fivetran's {column.name}", reason=reason)
            for column in table.columns
        )
        return replace(table, query=Query(table.name, old.selects), columns=columns, reason=reason)

    def _stacked(self, table: Table) -> Query | None:
        """The rows of both loaders, or None if only Airbyte's count."""
        if table.name not in self._both:
            old = None if table.static else self._old(table)
            self._both[table.name] = None
            if old and table.query:
                sides = (replace(table.query, name=f"airbyte_{table.name}"), old)
                selects = tuple(
                    Select(side, {name: side.ref(name) for name in old.types} | {_SIDE: build.number(number)})
                    for number, side in enumerate(sides)
                )
                self._both[table.name] = Query(f"both_{table.name}", selects)
        return self._both[table.name]

    def _winners(self, table: Table, owner: Sequence[str] | None = None) -> Query | None:
        """For each key of a table, or each value of its `owner` columns, which loader's rows stand."""
        both = self._stacked(table)
        if both is None:
            return None
        key, parent = tuple(owner or table.key), table.rule.parent
        select = Select(both, {name: both.ref(name) for name in both.types})
        if parent and owner is None:
            if table.name in self._open:
                raise error("invalid-value", f"`{table.name}` is its own ancestor", span_of(parent.table))
            self._open.add(table.name)
            above = self._winners(self.tables[parent.table], parent.columns if parent.table == table.name else None)
            self._open.remove(table.name)
            if above:
                join = _join(above, both, parent.columns)
                side = build.coalesce(above.ref(_SIDE, join.alias), both.ref(_SIDE))
                select = Select(both, {**select.columns, _SIDE: side}, joins=(join,))
        return Query(f"newer_{table.name}", (select,), Keep(key, _order(table)))


def _order(table: Table) -> tuple[tuple[str, bool], ...]:
    """The newer version first. Of equal versions, one that was seen to be deleted; then Airbyte's."""
    updated = table.rule.updated
    if updated is None or table.column(updated).status is Status.UNAVAILABLE:
        return ((_SIDE, False),)
    flagged = table.contract.types.get(DELETED) is Type.BOOLEAN
    return ((updated, True), *([(DELETED, True)] if flagged else []), (_SIDE, False))


def _join(winners: Query, children: Query, columns: Sequence[str]) -> Join:
    assert winners.keep
    pairs = zip(winners.keep.key, columns, strict=True)
    return Join("newer", winners, tuple((key, cast(children.ref(own), winners.ref(key).type)) for key, own in pairs))
