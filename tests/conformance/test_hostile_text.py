"""Text that a user gives stays text, wherever it is written in SQL."""

import csv
import io

import pytest
import sqlglot
from sqlglot import exp

import compat
from compat.sql.dialects import get_dialect
from tests.conformance import harness

TEXTS = {
    "quotes": "a'b\"c`d''e",
    "backslash": "a\\'b\\n\\",
    "statement": "'); select 1; -- /* x",
    "templates": "{{ 1 }}{% if %}{# ${x} $$",
    "placeholders": "%s %(a)s ? :a @b $1",
    "lines": "a\nb\tc  \n  d",
}


def literal(text):
    return "'" + text.replace("'", "''") + "'"


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


def as_values(text):
    """The text as a literal, an option, a JSON key, a separator and a cell."""
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows([["id", "cell"], [1, text]])
    columns = {
        "literal": literal(text),
        "option": "option('text')",
        "at_key": f"body.{quoted(text)}",
        "beside": "body.other",
        "found": f"find(body.list, {literal(text)}, {literal(text)}, {literal(text)})",
        "joined": f"array_join(split('<' || body.other || '>', {literal(text)}), {literal(text)})",
        "cell": "file.cell",
    }
    rules = {
        "options": {"text": {"type": "text", "description": "Any text."}},
        "steps": {"cells": {"csv": "cells.csv", "columns": {"id": "id", "cell": "cell"}}},
        "tables": {
            "result": {
                "from": "notes",
                "lookups": {"file": {"from": "cells", "match": {"id": "id"}}},
                "columns": columns,
            }
        },
    }
    connector = harness.connector(
        {"notes": {"key": ["id"], "fields": {"id": "string", "body": "object"}}},
        {"result": {"key": [], "columns": dict.fromkeys(columns, "text")}},
        rules,
        {"cells.csv": file.getvalue()},
        schema=f"{harness.SCHEMA}_hostile",
        options={"text": text},
    )
    record = {"stream": "notes", "data": {"id": "1", "body": {text: text, "other": text, "list": [{text: text}]}}}
    return connector, record, [text] * 5 + [f"<{text}>", text]


def as_names(text, schema="hostile"):
    """The text in the names of a prefix, a stream and a field."""
    stream, field = f"notes{text[:12]}", f"field{text}"
    connector = harness.connector(
        {stream: {"key": [quoted(field)], "fields": {field: "string"}}},
        {"result": {"key": [], "columns": {"value": "text"}}},
        {"tables": {"result": {"from": stream, "columns": {"value": quoted(field)}}}},
        schema=f"{harness.SCHEMA}_{schema}",
        prefix=text,
    )
    return connector, {"stream": stream, "data": {field: "found"}}, ["found"]


PLACES = {"value": as_values, "name": as_names, "schema": lambda text: as_names("plain", text)}


@pytest.mark.parametrize("case", [f"hostile:{place}:{name}" for place in PLACES for name in TEXTS])
def test_text_stays_text(engine, case):
    _, place, name = case.split(":")
    connector, record, row = PLACES[place](TEXTS[name])
    engine.load(connector, [record])
    (result,) = engine.run([compat.to_sql(connector, "result", engine.dialect.name)])
    assert [list(found) for found in result.rows] == [row]


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("dialect", compat.DIALECTS)
def test_a_schema_is_one_name_or_is_refused(dialect, name):
    """This covers the warehouses that no engine here runs, and the names that an engine cannot create."""
    connector, written = PLACES["schema"](TEXTS[name])[0], get_dialect(dialect)
    if written.sqlglot == "spark" and "${" in TEXTS[name]:
        with pytest.raises(compat.CompatError, match="cannot express the name"):
            compat.to_sql(connector, "result", dialect)
        return
    (statement,) = sqlglot.parse(compat.to_sql(connector, "result", dialect), read=written.sqlglot)
    schemas = {table.db for table in statement.find_all(exp.Table) if table.db}
    assert schemas == {written.given_name(f"{harness.SCHEMA}_{TEXTS[name]}")}
