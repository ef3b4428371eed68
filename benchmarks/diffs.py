"""`diff`, against a full outer join that counts the rows on one side only and the changes in each column."""

from typing import Any

import compat
from benchmarks.data import EVENTS
from benchmarks.engines import DuckDB, Postgres
from benchmarks.measure import Figure, compare, require_equal
from compat.engine import Engine
from compat.engine.local import LocalEngine

_SCHEMA, _OLD = "fivetran", "fivetran.event"


def diff(engine: DuckDB | Postgres, what: str, runs: int) -> Figure:
    """Both start from Airbyte's table and the same SELECT. One row in 1,000 is missing, one extra and one changed."""
    table, select = EVENTS.connector.table(EVENTS.table), EVENTS.sql(engine.name)
    engine.execute(f"CREATE SCHEMA IF NOT EXISTS {_SCHEMA}")
    engine.save(_OLD, select)
    engine.execute(f"UPDATE {_OLD} SET city = 'Elsewhere' WHERE id % 1000 = 0")
    engine.execute(f"UPDATE {_OLD} SET id = -id WHERE id % 1000 = 1")
    engine.execute(f"ANALYZE {_OLD}")
    compared = [column.name for column in table.columns if column.name not in (*table.key, "_fivetran_synced")]
    conditions = ["new.id IS NULL", "old.id IS NULL"]
    conditions += [f'old.id = new.id AND old."{name}" IS DISTINCT FROM new."{name}"' for name in compared]
    join = (
        f"SELECT {', '.join(f'count(*) FILTER (WHERE {condition})' for condition in conditions)} "
        f"FROM {_OLD} AS old FULL JOIN ({select}) AS new USING ({', '.join(table.key)})"
    )
    counts: dict[str, tuple[Any, ...]] = {}

    def ours() -> None:
        (result,) = compat.diff(
            EVENTS.connector, _warehouse(engine), fivetran_schema=_SCHEMA, tables=[table.name]
        ).tables
        counts["ours"] = (result.missing.rows, result.extra.rows, *(result.column(n).differing for n in compared))

    if engine.name == "postgres":
        engine.execute("SET jit = off")  # As `diff` does in the connection that dbt gives it.
    times = compare(runs, ours, lambda: counts.update(baseline=engine.one(join)))
    require_equal(what, counts["ours"], counts["baseline"])
    engine.drop(_OLD)
    if engine.name == "postgres":
        engine.execute("RESET jit")
    return Figure(f"{what}, `diff` against a full join", *times, within=2)


def _warehouse(engine: DuckDB | Postgres) -> Engine:
    if isinstance(engine, DuckDB):
        return LocalEngine(engine.connection.cursor())  # Its temporary tables go with the cursor.
    from tests.support.engines import postgres

    return postgres.Postgres(engine.connection)
