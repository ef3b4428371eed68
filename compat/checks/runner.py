"""Running a plan's queries on an engine, in batches."""

from collections.abc import Callable, Iterable

from compat.engine import Engine, Result
from compat.mapping.settings import Source
from compat.plan.ir import Query
from compat.plan.table import Table
from compat.sql.statement import Reference, build_tree


class Runner:
    def __init__(self, engine: Engine, source: Source) -> None:
        self.engine, self.source = engine, source
        self._built: dict[Query, Reference] = {}
        self._queued: list[tuple[str, Callable[[Result], None]]] = []

    def sql(self, query: Query) -> str:
        dialect = self.engine.dialect
        return dialect.write(build_tree(query, dialect, self.source, built=self._built), pretty=False)

    def hold(self, tables: Iterable[Table]) -> None:
        """Computes each table once for all the queries that read it, where the engine can."""
        for table in tables:
            if table.query and (held := self.engine.hold(table.name, self.sql(table.query))) is not None:
                self._built[table.query] = held

    def ask(self, query: Query, answer: Callable[[Result], None]) -> None:
        self._queued.append((self.sql(query), answer))

    def finish(self) -> None:
        """Runs what was asked, and hands each result to its function."""
        queued, self._queued = self._queued, []
        for (_, answer), result in zip(queued, self.engine.run([sql for sql, _ in queued]), strict=True):
            answer(result)
