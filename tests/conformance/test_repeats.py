"""Records that hold JSON are deduplicated by a join on DuckDB and Postgres, which must agree with a window."""

import compat
from tests.conformance import harness
from tests.support.airbyte import airbyte_tables
from tests.support.rows import record

STREAMS = {
    "orders": {
        "key": ["id"],
        "cursor": ["version"],
        "fields": {"id": "integer", "version": "integer", "tags": ["string"]},
    }
}
TYPES = {"id": "bigint", "tag": "text"}
RULES = {"tables": {"tag": {"from": "orders", "columns": {"tag": "array_join(tags, ',')"}}}}


def test_rows_loaded_twice_with_one_raw_id_and_null_keys_and_cursors(engine):
    config = harness.config(schema=f"{harness.SCHEMA}_repeats")
    connector = harness.connector(STREAMS, {"tag": {"key": [], "columns": TYPES}}, RULES, {}, config=config)
    records = [
        record("orders", id=1, version=1, tags=["twice"]),
        record("orders", id=None, version=1, tags=["keyless"]),
        record("orders", id=2, version=1, tags=["numbered"]),
        record("orders", id=2, version=None, tags=["unnumbered"]),
        record("orders", 2000, id=3, version=None, tags=["later"]),
        record("orders", 1000, id=3, version=None, tags=["earlier"]),
        record("orders", id=4, version=None, tags=["once"]),
    ]
    (table,) = airbyte_tables(connector, records, engine.dialect)
    table.rows += table.rows[:2]
    engine.create(table)
    (result,) = engine.run([compat.to_sql(connector, "tag", engine.dialect.name)])
    expected = [(1, "twice"), (None, "keyless"), (None, "keyless"), (2, "numbered"), (3, "later"), (4, "once")]
    harness.assert_rows(result, TYPES, expected)
