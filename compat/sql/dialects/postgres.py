"""Postgres. Version 15 has no cast that gives NULL for bad input, so patterns rule out whatever would raise."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from sqlglot import exp

from compat.ir import values
from compat.ir.nodes import Key
from compat.ir.types import Kind, Type
from compat.settings.config import Layout
from compat.sql import trees
from compat.sql.adapter import DbtAdapter, NewerForm
from compat.sql.dialect import ROW_ADDRESS, Dialect, Elements, respelled
from compat.sql.names import underscored, within

_REAL_DAY = (
    r"(?!0000)(\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
    r"|(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)-02-29)"
).replace(r"\d", "[0-9]")
_REAL_TIME = f"^{_REAL_DAY}({values.TIME})?$"
# The exact patterns are slow to match, so simpler ones take the usual values first.
_PLAIN_TIME = (
    r"^[12]\d\d\d-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])[T ]([01]\d|2[0-3]):[0-5]\d:[0-5]\d"
    r"(([.]\d{1,6})?(Z|[+-](0\d|1[0-3]):?[03]0))?$"
).replace(r"\d", "[0-9]")
_PLAIN_NUMBER = "LENGTH(a) < 29 AND a ~ '^-?[0-9]+[.]?[0-9]*$'"
_WHOLE = (
    "CASE WHEN LENGTH(a) BETWEEN 1 AND {digits} AND a !~ '[^0-9]' THEN CAST(a AS {type}) "
    "WHEN a !~ '{pattern}' THEN NULL "
    "WHEN ABS(CAST(a AS DECIMAL) + 0.5) < {limit} THEN CAST(CAST(a AS DECIMAL) AS {type}) END"
)
_ARRAY = "CASE WHEN JSONB_TYPEOF(a) = 'array' THEN a END"
_UTC_CLOCK = "(a AT TIME ZONE 'UTC')"
_ABBREVIATED_ZONES = ("CET", "EET", "MET", "WET")
"""Postgres takes these for fixed offsets, unless a colon leads."""

# JSON is valid if its strings become `\x01`, its other scalars `\x02`, and its containers then collapse to one of them.
_STRING = (
    r'"([^"\\\x01-\x1f]|\\["\\/bfnrt]|\\u(?!0000|[dD][89a-fA-F])[0-9a-fA-F]{4}'
    r'|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})*"'
)
_SCALAR = r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]{1,3})?|true|false|null"
_CONTAINER = r"\[([\x01\x02](,[\x01\x02])*)?\]|\{(\x01:[\x01\x02](,\x01:[\x01\x02])*)?\}"
_PARSE_JSON = rf"""(
    WITH RECURSIVE _text AS (SELECT a AS _json OFFSET 0), _shapes(_shape) AS (
        SELECT VERBATIM_REGEXP_REPLACE(VERBATIM_REGEXP_REPLACE(VERBATIM_REGEXP_REPLACE(
            _json, '{_STRING}', CHR(1), 'g'), '{_SCALAR}', CHR(2), 'g'), '[ \t\n\r]', '', 'g')
        FROM _text WHERE _json !~ '[\x01\x02]'
        UNION SELECT VERBATIM_REGEXP_REPLACE(_shape, '{_CONTAINER}', CHR(2), 'g') FROM _shapes
    )
    SELECT CAST((SELECT _json FROM _text) AS JSONB) FROM _shapes WHERE _shape IN (CHR(1), CHR(2)) LIMIT 1
)"""
_PARSE_JSON_16 = NewerForm(
    "(SELECT CAST(_json AS JSONB) FROM (SELECT a AS _json OFFSET 0) AS _text WHERE PG_INPUT_IS_VALID(_json, 'jsonb'))",
    "execute and run_query('show server_version_num').rows[0][0] | int >= 160000",
)
_ELEMENTS = f"JSONB_ARRAY_ELEMENTS({_ARRAY}) WITH ORDINALITY AS _items(_item, _position)"


class Postgres(Dialect):
    name = sqlglot = "postgres"
    stream_case = None
    # Postgres guesses 100 elements to an array, and would spend seconds compiling each query that unnests one.
    # It also takes reading JSON to be cheaper than passing a row on, and so would leave its workers idle.
    dbt = DbtAdapter(
        sql_header="set local jit = off; set local parallel_tuple_cost = 0.001;",
        needs_analyze=True,
        row_addresses="compared",
        newer_forms={"parse_json": _PARSE_JSON_16},
    )
    prefers_rescan = prefers_distinct_on = inlines_ctes = True
    longest_text = 1 << 27
    types: ClassVar = {
        Type.TEXT: "TEXT",
        Type.INT: "INT",
        Type.BIGINT: "BIGINT",
        Type.DECIMAL: "DECIMAL(38, 9)",
        Type.FLOAT: "DOUBLE PRECISION",
        Type.BOOLEAN: "BOOLEAN",
        Type.DATE: "DATE",
        Type.TIMESTAMP: "TIMESTAMPTZ",
        Type.JSON: "JSONB",
    }
    functions: ClassVar = {
        **Dialect.functions,
        "count_if": "COUNT(*) FILTER (WHERE a)",
        "contains": "VERBATIM_STRPOS(a, b) > 0",
        "starts_with": "STARTS_WITH(a, b)",
        "ends_with": "RIGHT(a, LENGTH(b)) = b",
        "split_part": "NULLIF(SPLIT_PART(a, b, c), '')",
        "split": "TO_JSONB(CASE WHEN a = '' THEN ARRAY[''] ELSE STRING_TO_ARRAY(a, b) END)",
        "regexp_extract": "NULLIF(VERBATIM_SUBSTRING(a, b), '')",
        "regexp_replace": "VERBATIM_REGEXP_REPLACE(a, b, c, 'g')",
        "from_epoch": "VERBATIM_TO_TIMESTAMP(a)",
        "from_epoch_ms": "VERBATIM_TO_TIMESTAMP(a / 1000) + (a % 1000) * INTERVAL '1 millisecond'",
        # EXTRACT gives a decimal, which is slower. A whole second is exact as a double.
        "epoch": "CAST(VERBATIM_DATE_PART('epoch', VERBATIM_DATE_BIN('1 second', a, '0001-01-01Z')) AS BIGINT)",
        "epoch_ms": "CAST(FLOOR(EXTRACT(EPOCH FROM a) * 1000) AS BIGINT)",
        "add_ms": "a + b * INTERVAL '1 millisecond'",
        "from_zone": f"{_UTC_CLOCK} AT TIME ZONE b",
        "to_zone": "(a AT TIME ZONE b) AT TIME ZONE 'UTC'",
        "parse_json": _PARSE_JSON,
        "trusted_json": "CAST(a AS JSONB)",
        "digest": "HASH_RECORD_EXTENDED(ROW(a), 0)",
        "to_json": "TO_JSONB(a)",
        "json_type": "NULLIF(JSONB_TYPEOF(a), 'null')",
        "array_length": f"JSONB_ARRAY_LENGTH({_ARRAY})",
        "array_join": f"(SELECT STRING_AGG(_item #>> '{{}}', b ORDER BY _position) FROM {_ELEMENTS})",
        "find": f"(SELECT VERBATIM_JSONB_OBJECT_FIELD_TEXT(_item, d) FROM {_ELEMENTS} "
        "WHERE VERBATIM_JSONB_OBJECT_FIELD_TEXT(_item, b) = c ORDER BY _position LIMIT 1)",
    }
    loader_casts: ClassVar = {
        Kind.STRING: "CAST(a AS VARCHAR)",
        Kind.NUMBER: "CAST(a AS DECIMAL)",
        Kind.LOCAL_TIMESTAMP: "CAST(a AS TIMESTAMP)",
    }
    casts: ClassVar = {
        (Type.DECIMAL, Type.TEXT): "CAST(TRIM_SCALE(CAST(a AS DECIMAL(38, 9))) AS TEXT)",
        (Type.DATE, Type.TEXT): "VERBATIM_TO_CHAR(CAST(a AS TIMESTAMP), 'YYYY-MM-DD')",
        (Type.DATE, Type.TIMESTAMP): "CAST(a AS TIMESTAMP) AT TIME ZONE 'UTC'",
        (Type.TIMESTAMP, Type.DATE): f"CAST({_UTC_CLOCK} AS DATE)",
        (Type.TIMESTAMP, Type.TEXT): f"""VERBATIM_TO_CHAR({_UTC_CLOCK}, 'YYYY-MM-DD"T"HH24:MI:SS"Z"')""",
    }
    _from_text: ClassVar = {
        Type.INT: _WHOLE.format(digits=9, limit=1 << 31, type="INT", pattern=values.INTEGER),
        Type.BIGINT: _WHOLE.format(digits=18, limit=1 << 63, type="BIGINT", pattern=values.INTEGER),
        Type.DECIMAL: f"CAST(CASE WHEN {_PLAIN_NUMBER} THEN a WHEN a !~ '{values.NUMBER}' THEN NULL "
        "WHEN ABS(ROUND(CAST(a AS DECIMAL), 9)) < 1e29 THEN a END AS DECIMAL(38, 9))",
        Type.FLOAT: f"CAST(CASE WHEN ({_PLAIN_NUMBER}) OR a ~ '{values.NUMBER}' THEN a END AS DOUBLE PRECISION)",
        Type.DATE: f"CAST(CASE WHEN a ~ '{_REAL_TIME}' THEN LEFT(a, 10) END AS DATE)",
        # Postgres would round a seventh digit, and read text without an offset in the connection's zone.
        Type.TIMESTAMP: f"CAST(CASE WHEN a ~ '{_PLAIN_TIME}' THEN CASE WHEN LENGTH(a) = 19 THEN a || 'Z' ELSE a END "
        f"WHEN a ~ '{_REAL_TIME}' THEN CASE WHEN a ~ '[.][0-9]{{7}}' "
        r"THEN VERBATIM_REGEXP_REPLACE(a, '([.][0-9]{6})[0-9]+', '\1') ELSE a END "
        "|| CASE WHEN a ~ ':.*[Z+-]' THEN '' ELSE ' UTC' END END AS TIMESTAMPTZ)",
    }

    def stream_name(self, name: str) -> str:
        return within(underscored(name), 63, self.name)

    def raw_name(self, name: str) -> str:
        return self.stream_name(name).lower()

    def stored(self, column: exp.Expr, kind: Kind, layout: Layout) -> exp.Expr:
        if kind is Kind.LOCAL_TIMESTAMP:
            return self.sql(_UTC_CLOCK, column)
        if kind is Kind.UNION:  # JSONB in newer versions of the destination, and one of its types in older ones.
            return trees.function("TO_JSONB", column)
        return self.typed(column, kind.type) if kind in (Kind.NUMBER, Kind.STRING) else column

    def fivetran_column(self, column: exp.Expr, type: Type) -> exp.Expr:
        if type is Type.TIMESTAMP:  # A cast would read a column that has no zone in the connection's, but is quicker.
            return self.sql(
                "CASE WHEN PG_TYPEOF(a) = CAST('timestamptz' AS REGTYPE) THEN CAST(a AS TIMESTAMPTZ) "
                "ELSE VERBATIM_TO_TIMESTAMP(EXTRACT(EPOCH FROM a)) END",
                column,
            )
        return self.typed(column, type)

    def with_missing_columns(self, table: exp.Expr, columns: Mapping[str, Type]) -> exp.Expr:
        """A name that the inner table lacks is found in the outer one, which has only NULLs."""
        nulls = [trees.named(self.typed(exp.Null(), type), self.identifier(name)) for name, type in columns.items()]
        found = trees.select([self.column(name) for name in columns], table)
        both = self.sql("SELECT _found.* FROM _t")
        both.set("from_", exp.From(this=trees.aliased(trees.select(nulls), self.identifier("_nulls"))))
        lateral = exp.Lateral(this=exp.Subquery(this=found), alias=exp.TableAlias(this=self.identifier("_found")))
        both.append("joins", exp.Join(this=lateral, kind="CROSS"))
        return trees.aliased(both, self.identifier("frozen"))

    def call(self, name: str, args: Sequence[exp.Expr], type: Type) -> exp.Expr:
        if name == "regexp_extract":
            args = [args[0], respelled(args[1].name, {".": r"[^\n]"})]
        if name in ("from_zone", "to_zone") and args[1].name in _ABBREVIATED_ZONES:
            args = [args[0], trees.string(f":{args[1].name}")]
        return super().call(name, args, type)

    def row_digest(self, values: Sequence[exp.Expr]) -> exp.Expr:
        return self.sql("HASH_RECORD_EXTENDED(a, 0)", trees.function("ROW", *values))

    def matches(self, text: exp.Expr, pattern: str) -> exp.Expr:
        return self.sql("a ~ b", text, trees.string(pattern))

    def cast(self, value: exp.Expr, source: Type, target: Type) -> exp.Expr:
        if (source, target) == (Type.TEXT, Type.BOOLEAN):  # Letter case is folded much faster without a locale.
            value = exp.Collate(this=trees.operand(value), expression=exp.to_identifier("C", quoted=True))
        return super().cast(value, source, target)

    def from_text(self, text: exp.Expr, target: Type) -> exp.Expr:
        return self.sql(self._from_text[target], text) if target in self._from_text else super().from_text(text, target)

    def path(self, json: exp.Expr, keys: Sequence[Key], as_text: bool) -> exp.Expr:
        if not keys:
            return self.sql("a #>> '{}'", json)
        json = trees.operand(json)
        for position, key in enumerate(keys, 1):
            if key == 0:  # A scalar would be its own first element.
                json = self.sql(_ARRAY, json)
            arrow = exp.JSONExtractScalar if as_text and position == len(keys) else exp.JSONExtract
            step = exp.Literal.number(key) if isinstance(key, int) else trees.string(key)
            json = arrow(this=json, expression=step, only_json_types=True)
        return json

    def unnest(self, elements: Elements) -> exp.Select:
        items = trees.function("JSONB_ARRAY_ELEMENTS", self.sql(_ARRAY, elements.value))
        return self._lateral(elements, items, ["_item", "_position"], "_position - 1", bool(elements.position))

    def entries(self, elements: Elements) -> exp.Select:
        items = self.sql("JSONB_EACH(CASE WHEN JSONB_TYPEOF(a) = 'object' THEN a END)", elements.value)
        return self._lateral(elements, items, ["_key", "_item"], "_key", False)

    def first_of_each(self, rows: exp.Select, key: Sequence[str], order: list[exp.Expr]) -> exp.Query:
        """What reads these rows can run in parallel only if they come of no window function."""
        rows.set("distinct", exp.Distinct(on=exp.Tuple(expressions=[self.column(name) for name in key])))
        rows.set("order", exp.Order(expressions=[*(trees.ordered(self.column(name), False) for name in key), *order]))
        return exp.Subquery(this=rows)

    def unsurpassed_rows(self, source: str, key: str, highest: Sequence[str], raw_id: str) -> exp.Select:
        """Workers share the hash table of an anti-join, where each would find the repeated keys for itself."""

        def rank(side: str) -> exp.Expr:
            values = (self.sql("VERBATIM_ROW(a IS NOT NULL, a)", self.column(name, side)) for name in highest)
            return trees.function("ROW", *values, self.column(ROW_ADDRESS, side))

        def both(operator: str, name: str) -> exp.Expr:
            return self.sql(f"a {operator} b", self.column(name, "_other"), self.column(name, "_row"))

        is_another = trees.note(self.sql("a OR b", both("<>", ROW_ADDRESS), both("<>", raw_id)), "not the row itself")
        is_higher = trees.note(exp.GT(this=rank("_other"), expression=rank("_row")), "NULL is the lowest value")
        other, own = (trees.aliased(self.table(source), self.identifier(side)) for side in ("_other", "_row"))
        higher = trees.select([exp.Literal.number(1)], other, exp.and_(both("=", key), is_another, is_higher))
        return trees.select([exp.Star()], own, exp.Not(this=exp.Exists(this=higher)))

    def is_first(self, number: exp.Expr) -> exp.Expr:
        """Postgres would expect `= 1` to keep one row in 200, and join the result by nested loops. `<>` keeps most."""
        first = self.sql("LEAST(a, 2) <> 2", number)
        trees.note(first.expression, "the first row; `= 1` would mislead the planner")
        return first

    def _lateral(
        self, elements: Elements, items: exp.Expr, names: list[str], position: str, counted: bool
    ) -> exp.Select:
        rows = self.carried_columns(elements)
        rows.append("expressions", trees.named(self.column("_item"), self.identifier(elements.name)))
        if elements.position:
            rows.append("expressions", trees.named(self.sql(position), self.identifier(elements.position)))
        columns = [self.identifier(name) for name in names if name != "_position" or counted]
        alias = exp.TableAlias(this=self.identifier("_items"), columns=columns)
        rows.append("joins", exp.Join(this=exp.Lateral(this=items, alias=alias, ordinality=counted), kind="CROSS"))
        return rows


DIALECT = Postgres()
