"""`diff`, against a full outer join that counts the rows on one side only and the changes in each column."""

from typing import Any

import compat
from benchmarks.data import Case
from benchmarks.engines import DuckDB
from benchmarks.measure import Figure, medians, require_equal
from compat.engine.local import LocalEngine

_OLD = "fivetran"


def diff(engine: DuckDB, case: Case, what: str, runs: int) -> Figure:
    """Both sides start from Airbyte's table and the same SELECT. About one row in 500 is missing, extra or changed."""
    table, select = case.connector.table(case.table), case.sql(engine.name)
    changed = next(c.name for c in table.columns if c.type is compat.Type.TEXT and c.name not in table.key)
    moved = next(c.name for c in table.columns if c.type is compat.Type.BIGINT and c.name in table.key)
    one_in = f"hash({', '.join(table.key)}) % 1000"
    engine.execute(f"CREATE SCHEMA IF NOT EXISTS {_OLD}")
    engine.save(
        f"{_OLD}.{table.name}",
        f"SELECT * REPLACE (if({one_in} = 0, 'other', {changed}) AS {changed}, if({one_in} = 1, -1 - {moved}, {moved}) "
        f"AS {moved}) FROM ({select})",
    )
    compared = [column.name for column in table.columns if column.name not in (*table.key, "_fivetran_synced")]
    differing = (
        f'count(*) FILTER (old.{moved} = new.{moved} AND old."{c}" IS DISTINCT FROM new."{c}")' for c in compared
    )
    join = (
        f"SELECT count(*) FILTER (new.{moved} IS NULL), count(*) FILTER (old.{moved} IS NULL), {', '.join(differing)} "
        f"FROM {_OLD}.{table.name} AS old FULL JOIN ({select}) AS new USING ({', '.join(table.key)})"
    )
    counts: dict[str, tuple[Any, ...]] = {}

    def ours() -> None:
        warehouse = LocalEngine(engine.connection.cursor())  # What it holds goes with the cursor.
        with warehouse.connection:
            (result,) = compat.diff(case.connector, warehouse, fivetran_schema=_OLD, tables=[table.name]).tables
        by_name = {column.name: column.differing for column in result.columns}
        counts["ours"] = (result.missing.rows, result.extra.rows, *(by_name[name] for name in compared))

    times = medians(runs, ours, lambda: counts.update(baseline=engine.one(join)))
    require_equal(what, counts["ours"], counts["baseline"])
    engine.drop(f"{_OLD}.{table.name}")
    return Figure(f"{what}, `diff` against a full join", *times, within=2)
