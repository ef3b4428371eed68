"""What the parts of one statement share: its CTEs, the names of their columns, and where its tables are."""

from collections.abc import Callable, Mapping, Sequence

from sqlglot import exp

from compat.ir.nodes import Loader, Query, Ref, Relation, SourceColumn, StaticRows
from compat.ir.usage import usage
from compat.settings.config import Source
from compat.sql.dialect import Dialect
from compat.sql.names import Namer
from compat.sql.reads import text_columns
from compat.sql.static_rows import inline_rows

Reference = str | exp.Expr
"""What stands after FROM: a tree, or text that is written as it is, such as `{{ source('shop', 'orders') }}`."""

Resolver = Callable[[Relation | StaticRows], Reference | None]
"""Gives the caller's own reference to a table, or None for the default. For `StaticRows`, it must have text columns."""


class Context:
    def __init__(
        self,
        root: Query,
        dialect: Dialect,
        source: Source,
        resolve: Resolver | None,
        built: Mapping[Query, Reference],
        keeps_order: bool,
    ) -> None:
        self.root, self.dialect, self.source, self.resolve, self.built = root, dialect, source, resolve, built
        self.usage = usage(root, built)
        self.texts = text_columns(self.usage, built) if dialect.stored_text else set()
        """The JSON columns that are held as text."""
        self.keeps_order = keeps_order
        """Whether the result's columns must be in the root's order."""
        self.ctes: dict[str, exp.CTE] = {}
        self.cte_of: dict[Query | StaticRows, str] = {}
        self._columns: dict[Query, dict[str, str]] = {}
        # A CTE must not hide a table, and some engines take a column's name for a CTE's.
        selects = [select for query in self.usage.outputs if query not in built for select in query.selects]
        tables = [select.source.name for select in selects if isinstance(select.source, Relation)]
        tables += [reference.name for reference in built.values() if isinstance(reference, exp.Table)]
        columns = [name for query in self.usage.outputs for name in self.columns(query).values()]
        elements = [unnest.alias for select in selects for unnest in select.unnests]
        self._name = Namer([*tables, *(source.prefix + table for table in tables), *columns, *elements])

    def add(self, wish: str, body: exp.Expr) -> str:
        """Adds a CTE, and gives its name."""
        name = self._name(wish)
        self.ctes[name] = exp.CTE(this=body, alias=exp.TableAlias(this=self.dialect.identifier(name)))
        return name

    def rescan(self, *ctes: str) -> None:
        """Has each reader of these CTEs compute them for itself."""
        for name in ctes:
            self.ctes[name].set("materialized", False)

    def columns(self, query: Query) -> dict[str, str]:
        """The SQL name of each column that a query computes."""
        if query not in self._columns:
            name = Namer()
            self._columns[query] = {column: name(column) for column in self.usage.computed(query)}
        return self._columns[query]

    def relation(self, relation: Relation | StaticRows, leaves: Sequence[SourceColumn | Ref]) -> exp.Expr:
        """What stands after FROM for a table, of which these columns are read."""
        dialect = self.dialect
        if self.resolve and (reference := self.resolve(relation)) is not None:
            return as_table(reference)
        if isinstance(relation, StaticRows):
            if relation not in self.cte_of:
                self.cte_of[relation] = inline_rows(relation, dialect, self.add)
            return dialect.table(self.cte_of[relation])
        if relation.loader is Loader.AIRBYTE:
            return dialect.relation(*dialect.locate(relation.name, self.source))
        database, schema = (dialect.given_name(name) if name else None for name in (relation.database, relation.schema))
        table = dialect.relation(database, schema, dialect.fold(relation.name))
        if relation.columns_known:
            return table
        return dialect.with_missing_columns(table, {leaf.name: leaf.type for leaf in leaves})


def as_table(reference: Reference) -> exp.Expr:
    return exp.Table(this=exp.Var(this=reference)) if isinstance(reference, str) else reference.copy()
