"""Times `compat.diff` on a million rows against a hand-written full outer join of the same columns.

python -m benchmarks.diff [--postgres DSN]
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import compat
from tests.support.engines import duckdb, postgres
from tests.support.mappings import write_mapping

STREAMS = """
    orders:
      key: [id]
      cursor: [updated_at]
      fields: {id: integer, customer_id: integer, status: string, email: string, note: string, total: number,
        rate: number, paid: boolean, created_at: timestamp, updated_at: timestamp}
"""
CONTRACT = """
    order:
      key: [id]
      columns: {id: bigint, customer_id: bigint, status: text, email: text, note: text, total: decimal, rate: float,
        paid: boolean, created_at: timestamp, updated_at: timestamp, _fivetran_synced: timestamp}
"""
COLUMNS = ("customer_id", "status", "email", "note", "total", "rate", "paid", "created_at", "updated_at")
TABLES = """
    CREATE SCHEMA bench_new; CREATE SCHEMA bench_old;
    CREATE TABLE bench_new.orders AS SELECT
        i::BIGINT AS id, i::BIGINT * 7919 % 50000 AS customer_id, 'state ' || i % 3 AS status,
        'user' || i || '@example.com' AS email, md5(i::TEXT) AS note, (i % 9973 * 0.01)::DECIMAL(38, 9) AS total,
        (i % 100 * 0.125)::DECIMAL(38, 9) AS rate, i % 2 = 0 AS paid,
        TIMESTAMPTZ '2022-01-01 00:00Z' + i * INTERVAL '1 minute' AS created_at,
        TIMESTAMPTZ '2022-01-02 00:00Z' + i * INTERVAL '1 minute' AS updated_at,
        i::TEXT AS _airbyte_raw_id, TIMESTAMPTZ '2024-06-01 00:00Z' AS _airbyte_extracted_at
    FROM generate_series(1, 1000000) AS numbers(i);
    CREATE TABLE bench_old."order" AS SELECT
        id, customer_id, status, email, note, total, rate::FLOAT8 AS rate, paid, created_at, updated_at,
        _airbyte_extracted_at AS _fivetran_synced
    FROM bench_new.orders ORDER BY note;
    UPDATE bench_old."order" SET note = 'changed' WHERE id = 5;
    UPDATE bench_old."order" SET total = NULL WHERE id = 6;
    DELETE FROM bench_old."order" WHERE id = 7;
    DELETE FROM bench_new.orders WHERE id = 8;
    ANALYZE
"""


def by_hand(new):
    """Counts only, with no samples, months, tolerances or guard against repeated keys."""
    differ = ", ".join(f"count(*) FILTER (WHERE o.id = n.id AND o.{c} IS DISTINCT FROM n.{c})" for c in COLUMNS)
    alone = "count(*) FILTER (WHERE n.id IS NULL), count(*) FILTER (WHERE o.id IS NULL)"
    return f'SELECT {alone}, {differ} FROM bench_old."order" AS o FULL JOIN ({new}) AS n ON o.id = n.id'


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--postgres", help="an empty database")
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        postgres.connect({"conninfo": given.postgres})
        if given.postgres
        else duckdb.connect(Path(folder, "x.db")) as engine,
    ):
        rules = "tables:\n  order: {created: created_at, updated: updated_at}\n"
        connector = compat.load(write_mapping(Path(folder), STREAMS, CONTRACT, rules), schema="bench_new")
        engine.connection.execute(TABLES)
        engine.run(["SELECT 1"])
        join = by_hand(compat.to_sql(connector, "order", engine.dialect.name))
        work = {
            "join": lambda: engine.run([join]),
            "diff": lambda: compat.diff(connector, engine, fivetran_schema="bench_old"),
        }
        # DuckDB works in this process, so its CPU time is known, and is steadier than the clock.
        clock = time.perf_counter if given.postgres else time.process_time
        times = {name: [] for name in work}
        for _ in range(given.runs):
            for name, run in work.items():
                start = clock()
                run()
                times[name].append(clock() - start)
    join, diff = map(statistics.median, times.values())
    print(f"full outer join {join:.2f} s, diff {diff:.2f} s, ratio {diff / join:.2f}")


if __name__ == "__main__":
    main()
