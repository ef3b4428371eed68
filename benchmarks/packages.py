"""A whole `dbt build` of our package, against a plain package that gives the same rows and has no tests."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import compat
from benchmarks.data import HERE, SCHEMA, Case, Data
from benchmarks.engines import Engine
from benchmarks.measure import Figure, require_equal
from compat.mapping.catalog import Catalog, CatalogStream
from compat.plan.loading import replan
from compat.plan.table import ConnectorPlan
from compat.settings.accept import Acceptance
from compat.settings.freshness import Freshness
from tests.dbt.project import Project, Run
from tests.support.airbyte import airbyte_tables, read_records
from tests.support.load import fixture_connector

_FOREVER = Freshness(connection_days=36500, stream_days=36500)
_NO_CUSTOMERS = Acceptance(
    finding="unmet-expectation", rule="customer_id_is_in_customer", max_rows=10**9, reason="None are generated."
)
"""With `max_rows`, the check still runs."""
_SPEED_UPS = {"postgres": 2, "duckdb": 4}
_SHARES_LITTLE = ("stripe",)


@dataclass(frozen=True)
class Build:
    """dbt's own time for each node, in seconds."""

    baseline: Mapping[str, float]
    models: Mapping[str, float]
    checks: Mapping[str, float]
    """Tests, the models that only tests read, seeds and hooks."""

    def figures(self, what: str, case: Case, engine: str, judged: bool) -> Iterator[Figure]:
        baseline, models, checks = (sum(nodes.values()) for nodes in (self.baseline, self.models, self.checks))
        faster, within = (1, 1.5) if case.mapping in _SHARES_LITTLE else (_SPEED_UPS[engine], 1)
        yield Figure(f"{what}, models", models, baseline, faster=faster, judged=judged)
        yield Figure(f"{what}, whole build", models + checks, baseline, within=within, judged=judged)

    def profile(self) -> Iterator[str]:
        """The nodes that take a hundredth of the baseline's time or more, slowest first."""
        for group, nodes in vars(self).items():
            slow = sorted(((time, name) for name, time in nodes.items() if time > sum(self.baseline.values()) / 100))
            rest = sum(nodes.values()) - sum(time for time, _ in slow)
            yield from (f"{time:8.2f} s  {group}: {name}" for time, name in reversed(slow))
            yield f"{rest:8.2f} s  {group}: {len(nodes) - len(slow)} others"


def build(engine: Engine, case: Case, data: Data, repeats: int = 1) -> Build:
    """Both packages are in one project and each run, on one thread. Stops if their rows differ.

    Each node has the median of its times in the runs.
    """
    connector = with_default_streams(case.connector)
    project = Project(engine.folder / f"{case.mapping}_{data.size}")
    project.dialect = engine.name
    project.target(**engine.profile())
    project.generate(connector)
    project.settings = {
        "vars": dict.fromkeys(map(str, connector.mapping.contract.switches), True) | project.settings["vars"],
        "models": {"analytics": {"+materialized": "table", "+schema": "baseline"}},
    }
    tables = _write_baseline(project, connector, case)
    with engine.holding(case, data):
        _load_other_streams(engine, connector, case)
        with engine.released():
            runs = [project.run("build") for _ in range(repeats)]
        if failed := [run for run in runs if not run.ok]:
            raise SystemExit(failed[0].output)
        schemas = f"{project.schema}_{case.mapping}_compat", f"{project.schema}_baseline"
        for table in sorted(tables):
            require_equal(f"`{table}`", *engine.compared(*(f'{schema}."{table}"' for schema in schemas)))
        for schema in schemas:
            engine.execute(f"DROP SCHEMA {schema} CASCADE")
    return _sorted(runs, project.folder)


def with_default_streams(connector: ConnectorPlan) -> ConnectorPlan:
    """A connector for a warehouse that has the streams which it reads by default, loaded long ago."""
    readers = (*connector.tables, *connector.expectations)
    read = {stream for reader in readers for stream in reader.fields}
    streams = connector.mapping.streams.streams
    catalog = Catalog({name: CatalogStream(dict.fromkeys(streams[name].fields)) for name in read})
    healthy = fixture_connector(connector.name)[1].settings
    settings = {"freshness": _FOREVER, "accept": (*healthy.accept, _NO_CUSTOMERS), "options": healthy.options}
    return replan(connector, settings=connector.settings.model_copy(update=settings), catalog=catalog)


def _load_other_streams(engine: Engine, connector: ConnectorPlan, case: Case) -> None:
    """A stream that is not generated has the fixtures' records."""
    records = read_records(fixture_connector(case.mapping)[0].records)
    generated = {engine.dialect.stream_name(stream) for stream in case.streams}
    for table in airbyte_tables(connector, records, engine.dialect):
        if table.name not in generated:
            engine.warehouse().create(table)


def _write_baseline(project: Project, connector: ConnectorPlan, case: Case) -> list[str]:
    """Tables with many rows are written by hand. The rest are compiled, and need at most a large stream's last row."""

    def relation(stream: str) -> str:
        table = f"{SCHEMA}.{stream}"
        return (
            f"(SELECT * FROM {table} ORDER BY _airbyte_extracted_at DESC LIMIT 1) AS {stream}"
            if stream in case.growing
            else table
        )

    folder = HERE / "baselines"
    project.write("macros/plain.sql", (folder / "macros.sql").read_text("utf-8"))
    project.write("macros/shared.sql", (folder / case.mapping / "macros.sql").read_text("utf-8"))
    tables = [
        table.name
        for table in connector.tables
        if table.available and table.contract.is_enabled(project.settings["vars"])
    ]
    for table in tables:
        if (path := folder / case.mapping / f"{table}.sql").exists():
            sql = path.read_text("utf-8")
        else:
            sql = compat.to_sql(connector, table, project.dialect, relation=relation)
            sql = f"{{% raw %}}{sql}{{% endraw %}}"
        project.write(f"models/{table}.sql", sql)
    return tables


def _sorted(runs: Sequence[Run], folder: Path) -> Build:
    """Puts each node in its group. A model counts as a check if it feeds only tests."""
    parents = json.loads((folder / "target" / "manifest.json").read_text("utf-8"))["parent_map"]
    times = {
        result["unique_id"]: median(run.results[name]["execution_time"] for run in runs)
        for name, result in runs[0].results.items()
    }
    models = [node for node in times if node.startswith("model.airbyte_compat.stg_")]
    for node in models:
        models += [parent for parent in parents[node] if parent.startswith("model.") and parent not in models]
    groups: tuple[dict[str, float], ...] = ({}, {}, {})
    for node, time in times.items():
        groups[0 if node.startswith("model.analytics.") else 1 if node in models else 2][node.split(".")[2]] = time
    return Build(*groups)
