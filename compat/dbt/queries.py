"""Writing a plan's query as the body of a dbt model, test or macro."""

import re
from collections.abc import Callable, Iterable, Mapping

from compat.dbt.connections import Connection
from compat.dbt.jinja import by_target, call, fenced, unfenced
from compat.dbt.resources.seeds import seed_name
from compat.dbt.staging import Staging
from compat.ir.nodes import Loader, Query, Relation, StaticRows
from compat.ir.usage import usage
from compat.settings.config import Source
from compat.sql.context import Resolver
from compat.sql.dialect import Dialect
from compat.sql.macros.brevity import ending_in_call
from compat.sql.statement import build_tree

Expressions = Callable[[Relation | StaticRows, Dialect], str | None]
"""Gives the Jinja expression for a table, or None to write static rows into the SQL."""


def template(
    query: Query,
    dialects: Iterable[Dialect],
    source: Source,
    expressions: Expressions,
    built: Mapping[Query, str] | None = None,
    notes: Mapping[str, str] | None = None,
    *,
    brief: bool = False,
    keeps_order: bool = True,
) -> str:
    """The query in each dialect, chosen by the target."""
    references = {other: fenced(expression) for other, expression in (built or {}).items()}

    def write(dialect: Dialect) -> str:
        resolve = resolver(expressions, dialect)
        tree = build_tree(query, dialect, source, resolve, references, notes, brief=brief, keeps_order=keeps_order)
        return unfenced("\n".join(map(dialect.write, ending_in_call(tree) if brief else [tree])))

    return by_target({dialect.name: write(dialect) for dialect in dialects}, "\n\n")


def own_tables(staging: Staging, connection: Connection) -> Expressions:
    """Reads the package's own sources and seeds."""

    def expression(relation: Relation | StaticRows, dialect: Dialect) -> str | None:
        if isinstance(relation, StaticRows):
            seed = seed_name(relation, staging, connection, dialect)
            return seed and call("ref", staging.package, seed)
        if relation.loader is Loader.AIRBYTE:
            return staging.stand_in(relation.name) or call("source", connection.source, source_table(relation.name))
        table = connection.connector.table(relation.name).name
        return call(f"{staging.package}.frozen_table", staging.name, connection.frozen_source, table)

    return expression


def resolver(expressions: Expressions, dialect: Dialect) -> Resolver:
    return lambda relation: (expression := expressions(relation, dialect)) and fenced(expression)


def relations(query: Query, built: Iterable[Query] = ()) -> list[Relation | StaticRows]:
    """The tables and static rows that a query reads."""
    opaque = set(built)
    selects = (select for read in usage(query, opaque).outputs if read not in opaque for select in read.selects)
    return list(dict.fromkeys(select.source for select in selects if not isinstance(select.source, Query)))


def source_table(stream: str) -> str:
    """The name by which dbt knows a stream."""
    return re.sub(r"\W", "_", stream, flags=re.ASCII)
