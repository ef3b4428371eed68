"""A planned connector: what callers inspect, and what every output is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from compat.errors import error, similar
from compat.expressions.scope import Origins, by_stream
from compat.findings import Finding
from compat.ir.nodes import Expr, Query
from compat.ir.types import Type
from compat.mapping import folder
from compat.mapping.catalog import Catalog
from compat.mapping.contract import TableContract
from compat.mapping.rules import Expect, Parent, TableRule
from compat.plan.branches import Branch
from compat.plan.streams import Records
from compat.settings.config import Config, Settings

SYNCED = "_fivetran_synced"
DELETED = "_fivetran_deleted"


class Status(StrEnum):
    """From the best to the worst."""

    EXACT = "exact"
    DERIVED = "derived"
    APPROXIMATE = "approximate"
    UNAVAILABLE = "unavailable"


@dataclass(frozen=True)
class ColumnPlan:
    name: str
    type: Type
    status: Status
    source: str | None
    """The expression that fills it, as the mapping has it."""
    reason: str | None
    """Why it is approximate or unavailable."""
    selected: bool
    """Whether the package's staging model uses it."""
    origins: Origins = frozenset()


@dataclass(frozen=True, eq=False)
class TablePlan:
    name: str
    columns: tuple[ColumnPlan, ...]
    query: Query | None
    """None if the table has no source."""
    contract: TableContract
    rule: TableRule
    origins: Origins = frozenset()
    reason: str | None = None
    """Why it has no source, or why its rows are approximate."""
    deletes: str = ""
    """How a deletion at the source shows."""
    frozen: bool = False
    """Whether all its rows are Fivetran's old ones."""
    airbyte_query: Query | None = None
    """Its rows from Airbyte alone: the very query that `query` reads if history is joined, and else `query` itself.

    It may have hidden columns that the join needs. None if Airbyte cannot supply the table.
    """
    unconfirmed_deletes: Query | None = None
    """With history and complete loads, Fivetran's live rows that no load has, if they are too many to trust."""
    branches: Sequence[Branch] = ()
    """What `airbyte_query` is made from, one for each of its selects."""
    fivetran_query: Query | None = None
    """Its rows in Fivetran's frozen table, if history is joined and that table may exist."""

    @property
    def key(self) -> tuple[str, ...]:
        return self.contract.key

    @property
    def parent(self) -> Parent | None:
        """The other table to whose rows these belong."""
        parent = self.rule.parent
        return parent if parent and parent.table != self.name else None

    @property
    def grain(self) -> tuple[str, ...]:
        """The columns at which both loaders' rows cover the same thing, although each may split it differently.

        A mapping may also give them by naming the table as its own parent.
        """
        parent = self.rule.parent
        return self.rule.grain or (parent.columns if parent and parent.table == self.name else ())

    @property
    def available(self) -> bool:
        return self.query is not None

    @property
    def static(self) -> bool:
        return all(branch.csv or branch.csv_option for branch in self.rule.branches)

    @cached_property
    def fields(self) -> dict[str, tuple[str, ...]]:
        """The top-level fields that it reads, by stream."""
        return by_stream(self.origins)

    @property
    def streams(self) -> tuple[str, ...]:
        return tuple(self.fields)

    def column(self, name: str) -> ColumnPlan:
        by_name = {column.name: column for column in self.columns}
        if name not in by_name:
            raise error("unknown-column", f"`{self.name}` has no column `{name}`", help=similar(name, by_name))
        return by_name[name]


@dataclass(frozen=True, eq=False)
class Expectation:
    """Something that must hold in a user's data."""

    table: str
    rule: Expect
    offenders: Query | None
    """The rows that break it, or None if something that it reads has no source."""
    reads: tuple[str, ...]
    """The tables in that query."""
    origins: Origins = frozenset()
    applies_to: Expr | None = None
    """Which of the table's rows it is about, if not all."""

    @cached_property
    def fields(self) -> dict[str, tuple[str, ...]]:
        """The top-level fields that it reads itself, by stream."""
        return by_stream(self.origins)


@dataclass(frozen=True, eq=False)
class ConnectorPlan:
    name: str
    tables: tuple[TablePlan, ...]
    expectations: tuple[Expectation, ...]
    findings: tuple[Finding, ...]
    """What the user's catalog and options cost."""
    mapping: folder.Mapping
    """With the user's overrides applied."""
    settings: Settings
    records: Records
    """How its streams are read."""
    config: Config | None = None
    catalog: Catalog | None = None
    history: Mapping[str, frozenset[str]] | None = None
    """The columns of each frozen Fivetran table, where they are known."""

    def table(self, name: str) -> TablePlan:
        by_name = {alias: table for table in self.tables for alias in (*table.contract.aliases, table.name)}
        if name not in by_name:
            raise error("unknown-table", f"`{self.name}` has no table `{name}`", help=similar(name, by_name))
        return by_name[name]
