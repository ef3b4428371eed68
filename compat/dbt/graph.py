"""The models that hold one connector's rows, and what each model and test reads."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from compat.dbt.connections import Connection
from compat.dbt.jinja import call
from compat.dbt.queries import own_tables, relations, template
from compat.dbt.staging import Staging, joined
from compat.dbt.stream_guards import column_guards
from compat.incremental.plan import recomputed
from compat.ir.nodes import Expr, Path, Query, Relation, StaticRows, Window, walk
from compat.ir.usage import expressions, usage
from compat.optimizer.sharing import SharedQuery, share
from compat.plan.table import TablePlan
from compat.sql.selects import is_parsed

T = TypeVar("T")


class Test(Protocol):
    @property
    def connection(self) -> Connection: ...

    @property
    def query(self) -> Query: ...

    @property
    def tables(self) -> Sequence[TablePlan]:
        """It runs after these are built, and only if all of them are switched on."""

    @property
    def readers(self) -> Sequence[TablePlan]:
        """If there are any, it runs only if one of them is switched on."""


@dataclass(frozen=True, eq=False)
class Node:
    """The statement of a model or test."""

    connection: Connection
    query: Query
    built: Mapping[Query, str]
    """The queries under it that it reads from models, with the names of those."""
    condition: str | None
    """Jinja for whether it is enabled, or None if it always is."""

    @property
    def relations(self) -> list[Relation | StaticRows]:
        return relations(self.query, self.built)


@dataclass(frozen=True, eq=False)
class Model(Node):
    name: str
    holds: TablePlan | SharedQuery
    incremental: bool

    @property
    def only_copies(self) -> bool:
        """Whether it takes rows and columns from other models, with nothing to sort, unnest or parse."""
        needs = usage(self.query, self.built)
        own = [query for query in needs.outputs if query not in self.built]
        return all(
            isinstance(select.source, Query)
            and not (query.dedupe or select.unnests or select.grouped)
            and not any(map(_is_slow, walk(*expressions(select, needs.computed(query)))))
            for query in own
            for select in query.selects
        )


class ModelGraph:
    def __init__(self, staging: Staging, tests: Iterable[Test] = ()) -> None:
        self.staging = staging
        self.models: list[Model] = []
        self._tests: dict[tuple[Connection, Query], Node] = {}
        listed = list(tests)
        for connection in staging.connections:
            self._add(connection, [test for test in listed if test.connection is connection])

    @property
    def nodes(self) -> list[Node]:
        return [*self.models, *self._tests.values()]

    def refs(self, node: Node) -> dict[Query, str]:
        return {query: self._ref(name) for query, name in node.built.items()}

    def sql(self, node: Node, notes: Mapping[str, str] | None = None) -> str:
        """A node's statement, with `notes` as comments on its columns."""
        settings, tables = node.connection.connector.settings, own_tables(self.staging, node.connection)
        dialects, is_test = self.staging.dialects, not isinstance(node, Model)
        in_order = not isinstance(node, Model) or node.incremental or not isinstance(node.holds, SharedQuery)
        refs = self.refs(node)
        statement = template(node.query, dialects, settings, tables, refs, notes, brief=is_test, keeps_order=in_order)
        return "\n".join([*column_guards(node.query, node.built, self.staging, node.connection), statement])

    def test_condition(self, test: Test) -> str | None:
        return self._tests[test.connection, test.query].condition

    def awaited(self, test: Test) -> list[str]:
        """The models that must exist for a test, if several. dbt runs a test when any one of its models is selected."""
        read = list(self.refs(self._tests[test.connection, test.query]).values())
        return read if len({*read, *self._table_refs(test)}) > 1 else []

    def test_sql(self, test: Test) -> str:
        node = self._tests[test.connection, test.query]
        unread = (ref for ref in self._table_refs(test) if ref not in self.refs(node).values())
        return "\n".join([*(f"-- depends_on: {{{{ {ref} }}}}" for ref in unread), self.sql(node)])

    def _table_refs(self, test: Test) -> list[str]:
        return [self._ref(self.staging.connection_model(table, test.connection)) for table in test.tables]

    def _ref(self, name: str) -> str:
        return call("ref", self.staging.package, name)

    def _add(self, connection: Connection, tests: list[Test]) -> None:
        staging = self.staging
        own = {table.query: table for one, table in staging.supplied() if one is connection and table.query}
        checked = filter(None, (table.airbyte_query for table in own.values()))
        certain = [query for query, table in own.items() if staging.condition([table]) is None]
        plan = share(own, [test.query for test in tests], checked, certain)
        tables = {plan.roots[query]: table for query, table in own.items()}
        shared = {one.query: f"int_{connection.source}__{one.name}" for one in plan.shared}
        names = shared | {query: staging.connection_model(table, connection) for query, table in tables.items()}
        listed = [query for query, table in tables.items() if table.name in staging.incremental]
        wanted = {query for table in listed for query in usage(table).outputs}

        def model(query: Query, holds: TablePlan | SharedQuery, condition: str | None) -> Model:
            # An update follows a record from its stream to its rows, so no other model can stand between the two.
            inline = recomputed(query) if query in wanted else []
            built = _read(query, {other: name for other, name in names.items() if other not in (query, *inline)})
            return Model(connection, query, built, condition, names[query], holds, bool(inline))

        models = [model(query, table, staging.condition([table])) for query, table in tables.items()]
        readers: list[Node] = [*models]
        for test in tests:
            built = _read(query := plan.roots[test.query], names)
            if test.readers:
                condition = self._any_of(test.readers)
            else:
                condition = self._all_of([*test.tables, *_read(query, tables).values()], test.query, own.values())
            readers.append(node := Node(connection, query, built, condition))
            self._tests[connection, test.query] = node
        for one in reversed(plan.shared):
            if conditions := [reader.condition for reader in readers if one.query in reader.built]:
                models.append(model(one.query, one, any_enabled(conditions)))
                readers.append(models[-1])
        self.models += sorted(models, key=lambda one: plan.order.index(one.query))

    def _any_of(self, tables: Iterable[TablePlan]) -> str | None:
        return any_enabled([self.staging.condition([table]) for table in tables])

    def _all_of(self, needed: Sequence[TablePlan], query: Query, tables: Collection[TablePlan]) -> str | None:
        """Whether the needed tables are on, and some reader of each stream in the query, so that it is synced."""
        conditions = [self.staging.condition(needed)]
        implied = {table.contract.enabled for table in needed}
        for stream in (read.name for read in relations(query, {}) if isinstance(read, Relation)):
            readers = [table for table in tables if stream in table.streams]
            if not any(table.contract.enabled in implied for table in readers):
                conditions.append(self._any_of(readers))
        return joined("and", filter(None, conditions))


def _is_slow(node: Expr) -> bool:
    return isinstance(node, Window | Path) or is_parsed(node)


def _read(root: Query, models: Mapping[Query, T]) -> dict[Query, T]:
    return {query: models[query] for query in usage(root, models).outputs if query in models}


def any_enabled(conditions: Sequence[str | None]) -> str | None:
    """Jinja for whether any of these conditions holds, or None if one always does."""
    return None if None in conditions else joined("or", filter(None, conditions))
