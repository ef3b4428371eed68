"""Engines agree with a plain Python reading of docs/expressions.md, over generated records."""

import re
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import compat
from tests.conformance import harness

KEYS = ["id", "Id", "a.b", "it's", "$x", "é", "0"]
STREAMS = {"notes": {"key": ["id"], "cursor": ["at"], "fields": {"id": "integer", "at": "timestamp", "body": "object"}}}
READINGS = {"word": "text", "whole": "bigint", "amount": "decimal", "flag": "boolean", "moment": "timestamp"}


def readings_of(value):
    """The columns of a rule that reads one value in every type."""
    word = f"case when json_type({value}) in ('string', 'boolean') then cast({value} as text) end"
    return dict.fromkeys(READINGS, value) | {"word": word, "kind": f"json_type({value})"}


TABLES = {
    "latest": (
        {"id": "bigint", "at": "timestamp", "_fivetran_synced": "timestamp", "kind": "text", **READINGS},
        {"columns": readings_of('body."a.b"')},
    ),
    "elements": (
        {"id": "bigint", "index": "bigint", "inner": "bigint", "kind": "text", **READINGS},
        {
            "unnest": "body.list as item",
            "columns": {"index": "index(item)", "inner": "item.Id", **readings_of("item")},
        },
    ),
    "entries": (
        {"id": "bigint", "key": "text", "kind": "text", **READINGS},
        {"unnest": "entries(body.map) as entry", "columns": {"key": "key(entry)", **readings_of("entry")}},
    ),
}


@cache
def connector():
    contracts = {name: {"key": [], "columns": types} for name, (types, _) in TABLES.items()}
    rules = {name: {"from": "notes", **rule} for name, (_, rule) in TABLES.items()}
    return harness.connector(STREAMS, contracts, {"tables": rules}, schema=f"{harness.SCHEMA}_generated")


# Records

ZONES = st.sampled_from([UTC, timezone(timedelta(hours=-8)), timezone(timedelta(hours=5, minutes=45))])
IDS = st.sampled_from([1, 2, 3, -1, 2**53, 2**53 + 1, 2**63 - 1, -(2**63)])
CENTS = st.integers(-(10**9), 10**9).filter(lambda cents: cents % 100).map(lambda cents: cents / 100)
TIMES = st.datetimes(datetime(1900, 1, 1), datetime(2200, 1, 1), timezones=ZONES | st.none()).map(datetime.isoformat)
WORDS = st.sampled_from(["", "null", "TRUE", "0", "1.0", "[1]", "2023-02-29"]) | st.text(
    "01.-+e '\"\\\né😀", max_size=5
)
SCALARS = st.one_of(st.none(), st.booleans(), IDS, IDS.map(str), CENTS, CENTS.map(str), TIMES, WORDS)


def containers(values):
    return st.lists(values, max_size=4), st.dictionaries(st.sampled_from(KEYS), values, max_size=4)


VALUES = st.one_of(SCALARS, *containers(SCALARS))
LISTS, MAPS = containers(VALUES)
BODIES = st.fixed_dictionaries({}, optional={"a.b": VALUES, "list": LISTS | VALUES, "map": MAPS | VALUES})
CURSORS = st.builds(
    lambda hour, zone: datetime(2024, 11, 3, hour, tzinfo=UTC).astimezone(zone), st.integers(7, 9), ZONES
)
DATA = st.fixed_dictionaries(
    {"id": IDS | st.integers(0, 40) | st.none(), "body": BODIES}, optional={"at": CURSORS.map(datetime.isoformat)}
)


@st.composite
def loads(draw):
    """Records in any order of loading, some of them sent twice."""
    sent = draw(st.lists(DATA, min_size=25, max_size=40))
    sent += draw(st.lists(st.sampled_from(sent), max_size=5))
    moments = draw(st.permutations(range(len(sent))))
    return [{"stream": "notes", "data": data, "emitted_at": at} for data, at in zip(sent, moments, strict=True)]


# The evaluation


def text_of(value):
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, str | int | float) else ""


def whole_of(value):
    if re.fullmatch(r"[+-]?\d+(\.0*)?", text := text_of(value)) and -(2**63) <= Decimal(text) < 2**63:
        return int(Decimal(text))
    return None


def amount_of(value):
    if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?", text := text_of(value)) and abs(Decimal(text)) < 10**29:
        return f"{Decimal(text):.9f}"
    return None


def moment_of(value):
    try:
        moment = datetime.fromisoformat(value if re.match(r"\d{4}-\d\d-\d\d", text_of(value)) else "")
    except ValueError:
        return None
    return moment.replace(tzinfo=None) - (moment.utcoffset() or timedelta())


def readings(value):
    kinds = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
    word = text_of(value) if isinstance(value, str | bool) else None
    flag = {"true": True, "1": True, "false": False, "0": False}.get(text_of(value).lower())
    return kinds.get(type(value)), word, whole_of(value), amount_of(value), flag, moment_of(value)


def latest(records):
    def rank(record):
        return moment_of(record["data"].get("at")) or datetime.min, record["emitted_at"]

    kept = {}
    for number, record in enumerate(sorted(records, key=rank)):
        kept[("keyless", number) if record["data"]["id"] is None else record["data"]["id"]] = record
    return kept.values()


def evaluate(table, records):
    for record in latest(records):
        id, body = record["data"]["id"], record["data"]["body"]
        if table == "latest":
            synced = datetime(1970, 1, 1) + timedelta(milliseconds=record["emitted_at"])
            yield id, moment_of(record["data"].get("at")), synced, *readings(body.get("a.b"))
        if table == "elements" and isinstance(body.get("list"), list):
            for index, item in enumerate(body["list"]):
                yield id, index, whole_of(item.get("Id")) if isinstance(item, dict) else None, *readings(item)
        if table == "entries" and isinstance(body.get("map"), dict):
            yield from ((id, key, *readings(value)) for key, value in body["map"].items())


@pytest.mark.parametrize("case", [f"generated:{table}" for table in TABLES])
def test_engine_agrees_with_python(engine, case):
    table, quick = case.removeprefix("generated:"), engine.name in ("duckdb", "postgres")
    statement = compat.to_sql(connector(), table, engine.dialect.name)

    @settings(max_examples=25 if quick else 6, phases=[Phase.generate])
    @given(loads())
    def agrees(records):
        engine.load(connector(), records)
        harness.assert_rows(engine.run([statement])[0], TABLES[table][0], list(evaluate(table, records)))

    agrees()
