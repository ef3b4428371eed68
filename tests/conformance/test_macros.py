"""A package's SQL calls macros for whole queries. Here plain Jinja expands them, and every engine runs the result."""

import pytest
from jinja2 import Environment

from compat.checks import times
from compat.dbt.connections import plan_connections
from compat.dbt.jinja import literal
from compat.dbt.queries import template
from compat.dbt.resources.data_tests import data_tests
from compat.dbt.sql_macros import QUERIES_PATH, SqlMacros
from compat.dbt.staging import Staging
from compat.ir.nodes import Call
from compat.ir.types import Type
from tests.conformance import harness, test_health, test_restated, test_versions
from tests.support.engines import duckdb
from tests.support.macros import load_macros
from tests.support.rows import record


def expanded(engine, connector, query, built=(), brief=False):
    """A query's SQL as dbt would compile it, and the query macros that it calls."""
    functions = SqlMacros("package")
    tables = {one: literal(f"({harness.sql_of(one, connector, engine)})") for one in built}
    text = template(query, [functions.attach(engine.dialect)], connector.settings, lambda *_: None, tables, brief=brief)
    files = functions.files()
    macros = load_macros("".join(files.values()), "package", execute=False)
    called = {name for name in vars(macros) if f"macro {name}(" in files.get(QUERIES_PATH, "")}
    return Environment().from_string(text).render(package=macros), called


def rows_of(engine, streams, contracts, rules, records, table):
    connector = harness.connector(streams, contracts, rules, schema=f"{harness.SCHEMA}_macros")
    engine.load(connector, records)
    sql, called = expanded(engine, connector, connector.table(table).query)
    return engine.run([sql])[0], {name.replace("latest_", "first_") for name in called}


@pytest.mark.parametrize("key", [["id"], ["id", "order"]], ids=["one column", "two, one reserved"])
def test_the_latest_row_of_each_key_is_kept(engine, key):
    fields = {"id": "integer", "order": "integer", "at": "integer", "body": {"text": "string"}}
    versions = [(1, 5, "new"), (1, 4, "old"), (1, None, "undated"), (2, 1, "only"), (None, 1, "a"), (None, 2, "b")]
    records = [record("notes", id=id, order=id, at=at, body={"text": text}) for id, at, text in versions]
    streams, columns = {"notes": {"key": key, "cursor": ["at"], "fields": fields}}, {"id": "bigint", "text": "text"}
    rules = {"tables": {"note": {"columns": {"text": "body.text"}}}}
    result, called = rows_of(engine, streams, {"note": {"key": [], "columns": columns}}, rules, records, "note")
    harness.assert_rows(result, columns, [(1, "new"), (2, "only"), (None, "a"), (None, "b")])
    assert called == {"first_rows"}


def test_a_full_read_outranks_earlier_events(engine):
    streams = {"bills": test_versions.STREAMS["bills"] | {"carry_forward": {}}}
    records = test_versions.loads_of(test_versions.CASES)
    result, called = rows_of(engine, streams, test_versions.CONTRACTS, test_versions.RULES, records, "bill")
    expected = [(name, winner, None) for name, (_, winner) in test_versions.CASES.items()]
    harness.assert_rows(result, test_versions.LATEST, expected)
    assert called == {"first_rows_ranked"}


@pytest.mark.parametrize("has_addresses", [True, False], ids=["table", "view"])
def test_duckdb_ranks_a_streams_versions_with_or_without_addresses(has_addresses):
    streams = {"bills": test_versions.STREAMS["bills"] | {"carry_forward": {}}}
    connector = harness.connector(streams, test_versions.CONTRACTS, test_versions.RULES, schema=harness.SCHEMA)
    functions, table = SqlMacros("package"), literal(f"{harness.SCHEMA}.bills")
    with duckdb.connect() as engine:
        engine.load(connector, test_versions.loads_of(test_versions.CASES))
        dialects = [functions.attach(engine.dialect)]
        text = template(connector.table("bill").query, dialects, connector.settings, lambda *_: table)
        answers = (
            f"{{% macro has_row_addresses(table) %}}{{% do return({has_addresses}) %}}{{% endmacro %}}"
            f"{{% macro row_address(table) %}}{'rowid' if has_addresses else 'NULL'}{{% endmacro %}}"
        )
        macros = load_macros("".join([*functions.files().values(), answers]), "package", execute=False)
        sql = Environment().from_string(text).render(package=macros)
        (result,) = engine.run([sql])
    expected = [(name, winner, None) for name, (_, winner) in test_versions.CASES.items()]
    harness.assert_rows(result, test_versions.LATEST, expected)
    assert ("USING (_row_address)" in sql) == has_addresses


def test_a_restated_day_replaces_the_old_one(engine):
    records = [
        test_restated.loaded(day, sync, (sync + 1) * 1000 + place, *row)
        for day, (syncs, _) in test_restated.CASES.items()
        for sync, rows in enumerate(syncs)
        for place, row in enumerate(rows)
    ]
    streams = {"reports": test_restated.STREAM}
    result, called = rows_of(engine, streams, test_restated.CONTRACTS, test_restated.RULES, records, "report")
    expected = [(day, *row) for day, (_, kept) in test_restated.CASES.items() for row in kept]
    harness.assert_rows(result, test_restated.COLUMNS, expected)
    assert called == {"first_rows_restated"}


def test_the_tests_count_each_fault(engine, monkeypatch):
    monkeypatch.setattr(times, "NOW", Call("now", (), Type.TIMESTAMP))
    contracts = test_health.CONTRACTS | {"tax": {"key": ["value"], "columns": {"id": "bigint", "value": "text"}}}
    rules = test_health.RULES | {"tax": test_health.RULES["tax"] | {"columns": {"value": "levy.rate"}}}
    connector = harness.connector(test_health.STREAMS, contracts, {"tables": rules}, schema=f"{harness.SCHEMA}_macros")
    taxes = [{"taxes": [{"rate": "1"}, {"rate": None}]}]
    engine.load(
        connector, [*test_health.RECORDS, *(test_health.order(7, buyer=buyer, lines=taxes) for buyer in (1, 2))]
    )
    tests = data_tests(Staging("package", connector, plan_connections(connector), (engine.dialect,)))
    built = [table.query for table in connector.tables]
    statements, called = zip(*(expanded(engine, connector, one.query, built, brief=True) for one in tests), strict=True)
    found = []
    for test, result in zip(tests, engine.run(statements), strict=True):
        row = dict(zip(map(str.lower, result.columns), *result.rows, strict=True))
        found += [(one.check.finding.code, int(row[one.count])) for one in test.checks if row[one.count]]
    assert sorted(found) == [
        ("changed-by-airbyte", 1),
        ("merged-rows", 1),
        ("null-key", 1),
        ("repeated-key", 1),
        ("stale-connection", 1),
        ("stale-stream", 1),
        ("stopped-column", 1),
        ("wrong-kind", 1),
        ("wrong-kind", 1),
        ("wrong-sync-mode", 1),
    ]
    profiles = {"profile_stream", "profile_table", "count_values", "count_repeated_keys"}
    assert set().union(*called) >= {*profiles, "first_rows_compared"}
