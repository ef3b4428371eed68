"""DuckDB, as PyAirbyte's cache and the MotherDuck destination fill it."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from sqlglot import exp

from compat.ir.nodes import Key
from compat.ir.types import Kind, Type
from compat.settings.config import Layout
from compat.sql import trees
from compat.sql.adapter import DbtAdapter
from compat.sql.dialect import WITH_OFFSET, Dialect, Elements
from compat.sql.reads import Reads

_FROM_MICROS = "MAKE_TIMESTAMPTZ({})"
_UTC_CLOCK = "VERBATIM_MAKE_TIMESTAMP(EPOCH_US(a))"
_INSTANT = _FROM_MICROS.format("EPOCH_US(a)")
"""Reads a clock time as UTC and leaves an instant alone, whatever the connection's zone."""
_DIGITS = "PRINTF('%.15g', CAST(a AS DOUBLE))"
_AS_SENT = (
    "CASE WHEN NOT ABS(a) BETWEEN 1000000 AND 1000000000000000 OR a = FLOOR(a) THEN a "
    f"WHEN CAST(a * 1000000000 AS HUGEINT) = CAST(CAST({_DIGITS} AS DOUBLE) * 1e9 AS HUGEINT) "
    f"THEN CAST({_DIGITS} AS DECIMAL(38, 9)) ELSE a END"
)
"""PyAirbyte scales a number as a double, so it stores 6100000000001.0 as 6100000000001.000341504.

A value that is exactly what this makes of a number of 15 digits is read as that number.
"""
_TYPE_BY_START = (
    "VERBATIM_LIST_EXTRACT(['number', 'array', 'object', 'string', 'boolean', 'boolean', NULL], "
    """STRPOS('[{{"tfn', {}) + 1)"""
)
"""A JSON value's type, given its first character. A CASE would compute the value again for each branch."""
_MINIFIED = "CAST(VERBATIM_JSON_EXTRACT({}, '$') AS TEXT)"
# Braces and keys are marked with control characters. Each closing brace then sorts the members since the last open one.
_SORTED_JSON = rf"""LIST_REDUCE(STRING_SPLIT(LIST_AGGREGATE(LIST_TRANSFORM(
    VERBATIM_REGEXP_EXTRACT_ALL({_MINIFIED}, ',?"(?:[^"\\]|\\.)*":?|[-+.0-9a-zA-Z]+|.'),
    LAMBDA _token: CASE WHEN _token = CHR(123) THEN CHR(1) WHEN _token = CHR(125) THEN CHR(3)
        WHEN ENDS_WITH(_token, '":') THEN CHR(2) || LTRIM(_token, ',')
        WHEN ENDS_WITH(_token, '.0') THEN LEFT(_token, -2) ELSE _token END), 'string_agg', ''), CHR(3)),
    LAMBDA _done, _next: VERBATIM_REGEXP_REPLACE(_done, '\x01[^\x01]*$', '') || CHR(123) || LIST_AGGREGATE(
        LIST_SORT(STRING_SPLIT(SPLIT_PART(_done, CHR(1), -1), CHR(2))), 'string_agg', ',') || CHR(125) || _next)"""
_SAME_JSON = (
    f"CASE WHEN {_MINIFIED.format('a')} = {_MINIFIED.format('b')} THEN TRUE "
    f"ELSE {_SORTED_JSON.format('a')} = {_SORTED_JSON.format('b')} END"
)


class DuckDB(Dialect):
    name = sqlglot = "duckdb"
    loader_may_drop_offsets = True
    # dbt 2 looks for a package's seed at the wrong path.
    dbt = DbtAdapter(loads_seeds=False, prefers_views=True, row_addresses="ranked")
    supports_qualify = prefers_rescan = True
    json_fractions_are_doubles = True
    stored_text = (
        "CASE WHEN LEFT(a, 1) IN ('{', '[') THEN CAST(a AS TEXT) ELSE VERBATIM_JSON_EXTRACT_STRING(a, '$') END"
    )
    longest_text = 1 << 30
    types: ClassVar = {
        Type.TEXT: "TEXT",
        Type.INT: "INT",
        Type.BIGINT: "BIGINT",
        Type.DECIMAL: "DECIMAL(38, 9)",
        Type.FLOAT: "DOUBLE",
        Type.BOOLEAN: "BOOLEAN",
        Type.DATE: "DATE",
        Type.TIMESTAMP: "TIMESTAMPTZ",
        Type.JSON: "JSON",
    }
    functions: ClassVar = {
        **Dialect.functions,
        "trim": "VERBATIM_TRIM(a, ' ')",
        "contains": "CONTAINS(a, b)",
        "starts_with": "STARTS_WITH(a, b)",
        "ends_with": "ENDS_WITH(a, b)",
        "split_part": "NULLIF(SPLIT_PART(a, b, c), '')",
        "split": "TO_JSON(STRING_SPLIT(a, b))",
        "regexp_extract": "NULLIF(VERBATIM_REGEXP_EXTRACT(a, b, 1), '')",
        "regexp_replace": "VERBATIM_REGEXP_REPLACE(a, b, c, 'g')",
        "from_epoch": _FROM_MICROS.format("CAST(a AS BIGINT) * 1000000"),
        "from_epoch_ms": _FROM_MICROS.format("CAST(a AS BIGINT) * 1000"),
        "epoch": "EPOCH_US(DATE_TRUNC('second', " + _UTC_CLOCK + ")) // 1000000",
        "epoch_ms": "(EPOCH_US(a) - (EPOCH_US(a) % 1000 + 1000) % 1000) // 1000",
        "add_ms": _FROM_MICROS.format("EPOCH_US(a) + CAST(b AS BIGINT) * 1000"),
        "from_zone": f"VERBATIM_TIMEZONE(b, {_UTC_CLOCK})",
        "to_zone": _FROM_MICROS.format("EPOCH_US(VERBATIM_TIMEZONE(b, a))"),
        "parse_json": "TRY_CAST(NULLIF(a, '') AS JSON)",
        "trusted_json": "CAST(a AS JSON)",
        "same_json": _SAME_JSON,
        "digest": "CAST(HASH(a) >> 1 AS BIGINT)",
        "to_json": "TO_JSON(a)",
        "json_type": _TYPE_BY_START.format(r"VERBATIM_REGEXP_EXTRACT(a, '\S')"),
        "extracted_json_type": _TYPE_BY_START.format("LEFT(a, 1)"),  # Such a value starts with no white space.
        "array_length": "CASE WHEN VERBATIM_JSON_TYPE(a) = 'ARRAY' THEN CAST(JSON_ARRAY_LENGTH(a) AS BIGINT) END",
        "array_join": "LIST_AGGREGATE(FROM_JSON(a, '[\"VARCHAR\"]'), 'string_agg', b)",
    }
    loader_casts: ClassVar = {
        **dict.fromkeys((Kind.TIMESTAMP, Kind.LOCAL_TIMESTAMP), "CAST(a AS TIMESTAMP)"),
        **dict.fromkeys((Kind.UNION, Kind.ANY), "VERBATIM_JSON_EXTRACT_STRING(a, '$')"),
    }
    casts: ClassVar = {
        (Type.TEXT, Type.INT): "TRY_CAST(a AS INT)",
        (Type.TEXT, Type.BIGINT): "TRY_CAST(a AS BIGINT)",
        (Type.TEXT, Type.DECIMAL): "TRY_CAST(a AS DECIMAL(38, 9))",
        (Type.TEXT, Type.FLOAT): "TRY_CAST(a AS DOUBLE)",
        (Type.TEXT, Type.DATE): "TRY_CAST(LEFT(a, 10) AS DATE)",
        (Type.TEXT, Type.TIMESTAMP): f"TRY_CAST({WITH_OFFSET.format(matches='REGEXP_MATCHES')} AS TIMESTAMPTZ)",
        (Type.DECIMAL, Type.TEXT): "RTRIM(RTRIM(CAST(CAST(a AS DECIMAL(38, 9)) AS TEXT), '0'), '.')",
        (Type.DATE, Type.TIMESTAMP): _INSTANT,
        (Type.TIMESTAMP, Type.DATE): f"CAST({_UTC_CLOCK} AS DATE)",
        (Type.TIMESTAMP, Type.TEXT): f"VERBATIM_STRFTIME({_UTC_CLOCK}, '%Y-%m-%dT%H:%M:%SZ')",
    }

    def stream_name(self, name: str) -> str:
        spelled = re.sub("[^a-z0-9_]", "_", name.lower())
        return f"_{spelled}" if spelled[:1].isdigit() else spelled

    def stored(self, column: exp.Expr, kind: Kind, layout: Layout) -> exp.Expr:
        if kind.type is Type.TIMESTAMP:
            return self.sql(_INSTANT, column)
        if kind in (Kind.UNION, Kind.ANY):  # Text, in which only an object or array is JSON.
            container = "CASE WHEN LEFT(a, 1) IN ('{', '[') THEN TRY_CAST(a AS JSON) END"
            return self.sql(f"COALESCE({container}, TO_JSON(a))", column)
        return self.typed(self.sql(_AS_SENT, column), Type.DECIMAL) if kind is Kind.NUMBER else column

    def fivetran_column(self, column: exp.Expr, type: Type) -> exp.Expr:
        return self.sql(_INSTANT, column) if type is Type.TIMESTAMP else self.typed(column, type)

    def with_missing_columns(self, table: exp.Expr, columns: Mapping[str, Type]) -> exp.Expr:
        nulls = [trees.named(exp.Null(), self.identifier(name)) for name in columns]
        sides = trees.select([exp.Star()], table), trees.select(nulls, where=exp.false())
        return trees.aliased(
            exp.Union(this=sides[0], expression=sides[1], distinct=False, by_name=True), self.identifier("frozen")
        )

    def call(self, name: str, args: Sequence[exp.Expr], type: Type) -> exp.Expr:
        if name != "find":
            return super().call(name, args, type)
        array, key, value, field = args
        item = exp.to_identifier("_item")
        test = exp.EQ(this=self.path(exp.column(item), [key.name], True), expression=value)
        matching = exp.Lambda(this=test, expressions=[item], colon=True)
        found = trees.function("LIST_FILTER", self.sql("FROM_JSON(a, '[\"JSON\"]')", array), matching)
        return self.path(trees.function("LIST_EXTRACT", found, exp.Literal.number(1)), [field.name], True)

    def matches(self, text: exp.Expr, pattern: str) -> exp.Expr:
        return trees.function("REGEXP_MATCHES", text, trees.string(pattern))

    def path(self, json: exp.Expr, keys: Sequence[Key], as_text: bool) -> exp.Expr:
        name = "JSON_EXTRACT_STRING" if as_text else "JSON_EXTRACT"
        if "" in keys or "*" in keys:  # No JSONPath can name these.
            pointer = "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in keys)
            return trees.function(name, json, trees.string(pointer))
        return trees.function(name, json, trees.string("$" + "".join(map(_step, keys))))

    def parse(self, json: exp.Expr, reads: Reads) -> exp.Expr | None:
        """Airbyte's notes on a record are too short to be worth a step."""
        is_long = json.name != "_airbyte_meta"
        return _from_json(json, _structure(reads)) if is_long and reads.is_record and reads.count > 1 else None

    def read(self, parsed: exp.Expr, reads: Reads, keys: Sequence[Key], as_text: bool) -> exp.Expr:
        while reads.is_record:
            parsed = trees.function("STRUCT_EXTRACT", parsed, trees.string(str(keys[0])))
            reads, keys = reads.below[keys[0]], keys[1:]
        return parsed if reads.only_text else super().read(parsed, reads, keys, as_text)

    def unnest(self, elements: Elements) -> exp.Select:
        items = _from_json(elements.value, [_structure(elements.reads)])
        rows = self.carried_columns(elements)
        if elements.position:  # The array is parsed in a subquery, so that counting it does not parse it again.
            rows.append("expressions", trees.named(items, self.identifier(elements.name)))
            rows = trees.select(
                [self.column(name) for name in elements.carried], trees.aliased(rows, self.identifier("_parsed"))
            )
            items = self.column(elements.name, "_parsed")
            index = self.sql("VERBATIM_UNNEST(VERBATIM_RANGE(VERBATIM_LEN(a)))", items.copy())
            rows.append("expressions", trees.named(index, self.identifier(elements.position)))
        rows.append("expressions", trees.named(trees.function("UNNEST", items), self.identifier(elements.name)))
        return rows

    def carried_columns(self, elements: Elements) -> exp.Select:
        """DuckDB expects one element to an array, and would then keep all the elements in memory to join them."""
        rows = super().carried_columns(elements)
        if elements.is_joined:
            one_row = self.sql("SELECT 1 FROM VERBATIM_RANGE(500) AS _range(_n) WHERE _n * _n = 0")
            trees.note(one_row, "one row, which the planner takes for 100, so that it hashes the lookup")
            rows.append("joins", exp.Join(this=trees.aliased(one_row, self.identifier("_one")), kind="CROSS"))
        return rows

    def entries(self, elements: Elements) -> exp.Select:
        rows = self.carried_columns(elements)
        if elements.position:
            keys = self.sql("VERBATIM_UNNEST(VERBATIM_JSON_KEYS(a))", elements.value.copy())
            rows.append("expressions", trees.named(keys, self.identifier(elements.position)))
        values = self.sql("VERBATIM_UNNEST(VERBATIM_JSON_EXTRACT(a, '$.*'))", elements.value)
        rows.append("expressions", trees.named(values, self.identifier(elements.name)))
        return rows


def _step(key: Key) -> str:
    if isinstance(key, int):
        return f"[{key}]"
    return f".{key}" if re.fullmatch(r"\w+", key) else '."' + key.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _structure(reads: Reads) -> object:
    if reads.is_record:
        return {key: _structure(below) for key, below in reads.below.items()}
    return "VARCHAR" if reads.only_text else "JSON"


def _from_json(value: exp.Expr, structure: object) -> exp.Expr:
    return trees.function("FROM_JSON", value, trees.string(json.dumps(structure, ensure_ascii=False)))


DIALECT = DuckDB()
