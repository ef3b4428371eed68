"""Building a table: with our SQL against the baseline's, under dbt, and by an update against a rebuild."""

from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.data import SCHEMA, Case, Data
from benchmarks.engines import DuckDB, Engine, Postgres
from benchmarks.measure import Figure, require_equal, seconds

_UNNESTING_TARGETS = {"duckdb": 5, "postgres": 1.5}


def build(engine: Engine, case: Case, what: str, runs: int) -> Figure:
    selects = {"ours": case.sql(engine.name), "baseline": case.baseline(engine.name)}
    times: dict[str, list[float]] = {table: [] for table in selects}
    for _ in range(runs):
        engine.drop(*selects)
        for table, select in selects.items():
            times[table].append(seconds(partial(engine.save, table, select)))
    require_equal(what, *map(engine.contents, selects))
    engine.drop(*selects)
    target = _UNNESTING_TARGETS.get(engine.name, 1) if case.unnests else 1
    return Figure(what, median(times["ours"]), median(times["baseline"]), faster=target)


def build_with_dbt(engine: Postgres, case: Case, what: str, runs: int) -> Figure:
    """Both are table models of one project, and the times are dbt's own for each model."""
    from tests.dbt.project import Project

    info = engine.connection.info
    with TemporaryDirectory() as folder:
        project = Project(
            folder, {name: getattr(info, name) for name in ("host", "port", "user", "password", "dbname")}
        )
        project.generate(case.connector)
        project.write("models/baseline.sql", "{{ config(materialized='table') }}\n" + case.baseline(engine.name))
        models = f"stg_{case.mapping}__{case.table}_tmp", "baseline"
        rounds = [project.succeeds("run", "--select", *models).results for _ in range(runs)]
    tables = [rounds[-1][model]["relation_name"] for model in models]
    require_equal(what, *map(engine.contents, tables))
    engine.drop(*tables)
    ours, baseline = (median(results[model]["execution_time"] for results in rounds) for model in models)
    return Figure(f"{what}, under dbt", ours, baseline, faster=2)


def update(engine: DuckDB | Postgres, case: Case, data: Data, what: str) -> Figure:
    """Adds to the stream, so it comes last. The rebuild is a plain one, which keeps no ledger."""
    from tests.support.updates import Built

    def execute(statement: str) -> Any:
        result = engine.execute(statement)
        if engine.name == "postgres" and statement.startswith("CREATE TABLE"):  # As the materialization does.
            engine.execute(f"ANALYZE {statement.split()[2]}")
        return result

    built = Built(case.connector, case.table, engine.dialect, execute)
    built.rebuild()
    built_rows = engine.contents(built.target)
    engine.append(f"{SCHEMA}.{case.streams[0]}", data.later(case))
    in_place: list[bool] = []
    ours = seconds(lambda: in_place.append(built.update()))
    rebuild = seconds(partial(engine.save, "rebuilt", built.select))
    require_equal(what, engine.contents(built.target), rebuilt_rows := engine.contents("rebuilt"))
    if in_place != [True] or rebuilt_rows == built_rows:
        raise SystemExit(f"{what}: no update took place")
    engine.drop("rebuilt", *built.names.values())
    return Figure(f"{what}, updated against rebuilt", ours, rebuild, faster=10)
