"""What each warehouse would lose or refuse, beyond the cases that all engines share."""

from decimal import Decimal

import pytest

import compat
from tests.conformance import harness
from tests.dialects.support import CLOUDS, answers, notes

BODY = {"body": "object"}
LONG = "x" * 65_536
STRINGS = ["", "null", "12", "true", '{"a": 1}', 'a "b" \\ \n é', '"zipCode":"x"']


def test_snowflake_reads_money_from_a_float_as_it_was_written(engine_named):
    amounts = ["123456789.12", "-9200000.2", "45678901.234567", "0.000000001"]
    found = answers(engine_named("snowflake"), notes("n", {"n": "number"}, "decimal"), *({"n": n} for n in amounts))
    assert sorted(found) == sorted(map(Decimal, amounts))


def test_bigquery_unquotes_the_keys_of_an_object(engine_named):
    keys = ["", "a.b", 'a"b', '"q"', "a\\b", "a\nb"]
    rule = {"from": "notes", "unnest": "entries(body) as entry", "columns": {"answer": "key(entry) || entry"}}
    contract = {"result": {"key": [], "columns": {"answer": "text"}}}
    streams = {"notes": {"key": [], "fields": BODY}}
    connector = harness.connector(streams, contract, {"tables": {"result": rule}}, schema=harness.SCHEMA)
    found = answers(engine_named("bigquery"), connector, {"body": dict.fromkeys(keys, "!")})
    assert sorted(found) == sorted(f"{key}!" for key in keys)


@pytest.mark.parametrize("name", CLOUDS)
def test_a_pattern_may_have_brackets_in_a_class_and_several_groups(engine_named, name):
    connector = notes(r"regexp_extract(s, '[(]\(((a)|b)(c)')", {"s": "string"})
    assert answers(engine_named(name), connector, {"s": "((ac"}) == ["a"]


def test_redshift_keeps_each_string_under_a_mixed_case_key(engine_named):
    connector = notes("json_type(body.zipCode) || ':' || body.zipCode", BODY)
    found = answers(engine_named("redshift"), connector, *({"body": {"zipCode": text}} for text in STRINGS))
    assert found == [f"string:{text}" for text in STRINGS]


def test_redshift_keeps_what_is_inside_a_mixed_case_key(engine_named):
    connector = notes("body.Outer[1].inner.Outer", BODY)
    records = [{"body": {"Outer": [0, {"inner": {"Outer": value}}]}} for value in ("a", {"Outer": "a"}, None)]
    assert answers(engine_named("redshift"), connector, *records) == ["a", '{"Outer":"a"}', None]


def test_redshift_reads_text_that_just_fits(engine_named):
    assert answers(engine_named("redshift"), notes("body.a", BODY), {"body": {"a": LONG[1:], "b": LONG}}) == [LONG[1:]]


@pytest.mark.parametrize(
    ("sql", "body"),
    [("body.a", {"a": LONG}), ("body.a", {"a": [LONG[:40_000]] * 2}), ("body.zipCode", {"zipCode": "1", "a": LONG})],
    ids=["string", "array", "beside_a_mixed_case_key"],
)
def test_redshift_fails_on_text_that_does_not_fit(engine_named, sql, body):
    engine = engine_named("redshift")
    with pytest.raises(Exception, match="exceeds export size"):
        answers(engine, notes(sql, BODY), {"body": body})


def test_redshift_fails_to_join_containers(engine_named):
    engine, connector = engine_named("redshift"), notes("array_join(body.a, '\"')", BODY)
    assert answers(engine, connector, {"body": {"a": ["[", "{,", "null", None]}}) == ['["{,"null']
    with pytest.raises(Exception, match="array_join"):
        answers(engine, connector, {"body": {"a": [1, [2]]}})


@pytest.mark.parametrize(
    ("dialect", "sql", "message"),
    [
        ("snowflake", "body['']", "a JSON key that is empty"),
        ("redshift", "find(body.customFields, 'id', 1, 'value')", "`find` in an array that is computed or under"),
    ],
)
def test_what_cannot_be_expressed_is_an_error(dialect, sql, message):
    with pytest.raises(compat.CompatError, match=f"{dialect} cannot express {message}"):
        compat.to_sql(notes(sql, BODY), "result", dialect)
