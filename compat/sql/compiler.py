"""Compiling a connector's tables."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from sqlglot import exp

from compat.errors import error
from compat.findings import Finding
from compat.plan.ir import Loader, Relation, Rows
from compat.plan.loading import loaded
from compat.plan.table import Connector
from compat.sql.dialects import get_dialect
from compat.sql.statement import Reference, build_tree

Relations = Callable[[str], Reference]
"""Gives the caller's own reference to the table of a name."""


@dataclass(frozen=True)
class Compiled:
    sql: dict[str, str]
    """One SELECT for each table that has a source."""
    findings: tuple[Finding, ...]
    """What the tables that were asked for lack."""


def to_tree(
    connector: str | Path | Connector,
    table: str,
    dialect: str,
    *,
    relation: Relations | None = None,
    history_relation: Relations | None = None,
) -> exp.Query:
    """The sqlglot tree of one table. It is valid only in `dialect`: do not transpile it.

    `relation` is given each stream's name, and `history_relation` that of each frozen Fivetran table.
    """
    connector = loaded(connector)
    planned = connector.table(table)
    if planned.query is None:
        raise error("unavailable-table", f"`{table}` has no source. {planned.reason}")

    def resolve(source: Relation | Rows) -> Reference | None:
        if isinstance(source, Rows):
            return None
        own = relation if source.loader is Loader.AIRBYTE else history_relation
        return own(source.name) if own else None

    return build_tree(planned.query, get_dialect(dialect), connector.settings, resolve)


def to_sql(
    connector: str | Path | Connector,
    table: str,
    dialect: str,
    *,
    relation: Relations | None = None,
    history_relation: Relations | None = None,
) -> str:
    """The SQL of one table, as one self-contained SELECT."""
    tree = to_tree(connector, table, dialect, relation=relation, history_relation=history_relation)
    return get_dialect(dialect).write(tree)


def compile(connector: str | Path | Connector, dialect: str, *, tables: Iterable[str] | None = None) -> Compiled:
    """The SQL of the named tables, each of which must have a source, or else of all that have one."""
    connector = loaded(connector)
    get_dialect(dialect)
    names = [table.name for table in connector.tables if table.available] if tables is None else list(tables)
    asked = {connector.table(name).name for name in names}
    findings = tuple(finding for finding in connector.findings if tables is None or finding.table in asked)
    return Compiled({name: to_sql(connector, name, dialect) for name in names}, findings)
