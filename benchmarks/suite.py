"""Which measurements a run takes, and in what order."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from benchmarks import commands, diffs, tables
from benchmarks.data import EVENTS, Case, Data
from benchmarks.engines import ENGINES, DuckDB, Engine, Postgres
from benchmarks.measure import Figure

SQL_PARTS = ("tables", "dbt", "diff", "updates")
PARTS = ("commands", "mapping", "records", *SQL_PARTS)
_LARGE = 500_000
"""From this many records, one run is steady enough."""


@dataclass(frozen=True)
class Suite:
    parts: Collection[str]
    engines: Sequence[str]
    cases: Sequence[Case]
    sizes: Sequence[Data]
    runs: int
    postgres: str | None

    def figures(self) -> Iterator[Figure]:
        if "commands" in self.parts:
            yield from commands.start_up(self.runs)
        if "mapping" in self.parts:
            yield from commands.mapping_size(self.runs)
        if "records" in self.parts:
            yield from commands.records(self.sizes[-1], self._runs(self.sizes[-1]))
        for name in self.engines if any(part in self.parts for part in SQL_PARTS) else ():
            with ENGINES[name](self.postgres) as engine:
                for case in self.cases:
                    yield from self._on(engine, case)

    def _on(self, engine: Engine, case: Case) -> Iterator[Figure]:
        name, builds = f"{engine.title}, `{case.table}`", {}
        for data in self.sizes[:1] if engine.name == "spark" else self.sizes:  # It would take longer than all else.
            what, runs = f"{name}, {data.size:,}", self._runs(data)
            with engine.holding(case, data):
                if "tables" in self.parts:
                    yield (figure := tables.build(engine, case, what, runs))
                    builds[data.size] = figure.ours
                if "dbt" in self.parts and isinstance(engine, Postgres) and case.unnests:
                    yield tables.build_with_dbt(engine, case, what, runs)
                if not isinstance(engine, DuckDB | Postgres):
                    continue
                if "diff" in self.parts and case is EVENTS and (engine.name == "duckdb" or data is self.sizes[0]):
                    yield diffs.diff(engine, what, runs)
                if "updates" in self.parts and data is self.sizes[-1]:
                    yield tables.update(engine, case, data, what)
        for small, large in pairwise(builds):
            what = f"{name}, {large:,} against {small:,}"
            yield Figure(what, builds[large], builds[small], within=1.2 * large / small)

    def _runs(self, data: Data) -> int:
        return self.runs if data.size < _LARGE else 1
