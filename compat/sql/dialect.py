"""What a warehouse must say for itself, with defaults for the forms that most share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import cache
from typing import ClassVar, Protocol

from sqlglot import ErrorLevel, exp
from sqlglot.errors import UnsupportedError

from compat.errors import CompatError, error
from compat.ir import values
from compat.ir.nodes import Key, Literal
from compat.ir.types import Kind, Type
from compat.settings.config import Layout, Source
from compat.sql import trees
from compat.sql.adapter import DbtAdapter
from compat.sql.formatting import WIDTH, compact
from compat.sql.macros import Argument, Definition, QueryMacro
from compat.sql.names import PLAIN, RESERVED, Case, table_name_parts, underscored
from compat.sql.python_notation import python_to_json
from compat.sql.reads import Reads

_SLOTS = ("a", "b", "c", "d")
ROW_NUMBER, ROW_ADDRESS = "_row_number", "_row_address"
_LIMITS = {Type.INT: "-2147483648 AND 2147483647", Type.BIGINT: "-9223372036854775808 AND 9223372036854775807"}
_EPOCH_LIMITS = {
    "from_epoch": "-62135596800 AND 253402300799",
    "from_epoch_ms": "-62135596800000 AND 253402300799999",
}
"""The years 1 to 9999."""
WITH_OFFSET = (
    "CASE WHEN LENGTH(a) = 10 THEN a || ' 00:00:00' WHEN SUBSTR(a, 17, 1) <> ':' THEN LEFT(a, 16) || ':00' || "
    "SUBSTR(a, 17) ELSE a END || CASE WHEN {matches}(a, ':.*[Z+-]') THEN '' ELSE 'Z' END"
)
"""ISO text with seconds, which an offset needs, and with an offset, or it would take the connection's zone."""
_RESCALING = frozenset({"*", "scale", "floor", "round"})
"""Engines give these a scale of their own, which would then spread to the values beside them."""


@dataclass(frozen=True)
class Elements:
    """A request to unnest: one row per element of `value`, each with the `carried` columns of `source`."""

    source: str
    """The CTE to read."""
    carried: tuple[str, ...]
    value: exp.Expr
    """An expression over that CTE's columns. NULL and values of another JSON type give no rows."""
    name: str
    """The column to hold each element."""
    position: str | None
    """The column to hold its index from 0, or its key; None if nothing reads that."""
    reads: Reads
    """What is read from each element."""
    is_joined: bool = False
    """Whether other rows are looked up for each element."""


class Macros(Protocol):
    """Gives names to long forms, so that each is written out once."""

    def call(self, dialect: "Dialect", name: str, define: Definition, arguments: Mapping[str, exp.Expr]) -> exp.Expr:
        """A node that stands for what `define` gives for these arguments."""

    def query(self, dialect: "Dialect", macro: QueryMacro, arguments: Mapping[str, Argument]) -> exp.Expr:
        """A node that stands for a whole query."""

    def row_address(self, dialect: "Dialect", table: exp.Expr) -> exp.Expr:
        """A node that stands for the address of a table's row, or for NULL if it has none."""

    def spell_calls(self, dialect: "Dialect", tree: exp.Expr) -> exp.Expr:
        """A tree with each node that `call` gave as its final text."""


class Dialect(ABC):
    """One warehouse. Templates are SQL in its own dialect, in which `a`, `b`, `c` and `d` are the arguments.

    A JSON value is in whatever form the warehouse handles best, and may be a JSON null. A timestamp is an instant.
    """

    name: ClassVar[str]
    sqlglot: ClassVar[str]
    """sqlglot's name for the dialect."""
    types: ClassVar[Mapping[Type, str]]
    """The types that Fivetran writes; under JSON, the warehouse's own form."""
    supports_qualify: ClassVar[bool] = False
    """Whether QUALIFY may follow FROM directly."""
    supports_incremental: ClassVar[bool] = True
    """Whether rows can be deleted from a table. Such a dialect must have the function `digest`."""
    prefers_rescan: ClassVar[bool] = False
    """Whether scanning a table again costs less than sorting its wide rows. See `sql.dedupe`."""
    prefers_distinct_on: ClassVar[bool] = False
    """Whether `first_of_each` costs less than `first_rows`."""
    inlines_ctes: ClassVar[bool] = False
    """Whether a CTE's expressions are computed wherever they are read, each time, unless it has an OFFSET."""
    uses_listagg: ClassVar[bool] = False
    """Whether the ordered string aggregate is LISTAGG ... WITHIN GROUP, and not STRING_AGG."""
    json_fractions_are_doubles: ClassVar[bool] = False
    """Whether a JSON number with a point, even `.0`, is read as a double and given back as if it were exact."""
    stored_text: ClassVar[str | None] = None
    """Where Airbyte stores an object or array as text, a template that gives it without parsing it."""
    longest_text: ClassVar[int] = 60_000
    """How many bytes of a static table go into one string literal."""
    loader_trims_text: ClassVar[bool] = False
    """Whether Airbyte's destination by default trims text, and may load an empty text as NULL."""

    row_constructor: ClassVar[str] = "ROW"
    """The function that makes one value of several."""
    macros: Macros | None = None

    functions: ClassVar[Mapping[str, str]] = {
        "count_if": "COUNT(CASE WHEN a THEN 1 END)",
        "lower": "LOWER(a)",
        "upper": "UPPER(a)",
        "trim": "TRIM(a)",
        "length": "LENGTH(a)",
        "replace": "REPLACE(a, b, c)",
        "md5": "MD5(a)",
        "abs": "ABS(a)",
        "floor": "FLOOR(a)",
        "round": "ROUND(a, b)",
        "*": "a * b",
        "scale": "a * b",
        "same_json": "a = b",
        "now": "CURRENT_TIMESTAMP",
    }
    """Templates for the primitives of `ir.functions`, and for these, which only the planner calls:

    `scale(decimal, power of ten below 1)`, exact to nine places; `regexp_replace(text, pattern, replacement)` of every
    match, with `\\1` for a group and nothing for one that did not match; `to_json(text)`, a JSON string;
    `trusted_json(text)`, of text known to be JSON; `same_json(json, json)`, whatever the key order;
    `extracted_json_type(json)`, optionally, for a value that was taken out of another;
    `md5(text)`; `now()`; `digest(scalar)`, any 64-bit hash.
    An operator, such as `%`, may have one too.
    """

    casts: ClassVar[Mapping[tuple[Type, Type], str]] = {}
    """Templates where the defaults of `cast` do not serve. Those from text get text that fits the type's pattern."""

    loader_casts: ClassVar[Mapping[Kind, str]] = {}
    """Templates for `loaded`, where Airbyte's destination does not use the type in `types`."""

    loader_stores_json_as_text: ClassVar[bool] = False
    """Whether Airbyte's destination gives an object or array a text column."""
    loader_may_drop_offsets: ClassVar[bool] = False
    """Whether one of Airbyte's loaders for this warehouse stores a time without its offset."""
    dbt: ClassVar[DbtAdapter] = DbtAdapter()

    # Names

    unquoted_case: ClassVar[Case] = "lower"
    stream_case: ClassVar[Case | None] = "lower"
    given_case: ClassVar[Case | None] = None
    raw_case: ClassVar[Case | None] = "lower"
    """The letter case that `fold`, `stream_name`, `given_name` and `raw_name` give, or None where it is kept."""

    def fold(self, name: str) -> str:
        """What an unquoted name means."""
        return name.upper() if self.unquoted_case == "upper" else name.lower()

    @abstractmethod
    def stream_name(self, name: str) -> str:
        """The table that Airbyte makes for a stream, given with its prefix."""

    def field_name(self, name: str) -> str:
        """The column that Airbyte makes for a field."""
        return self.stream_name(name)

    def given_name(self, name: str) -> str:
        """The schema or database that a user means by a name."""
        return name

    def raw_name(self, name: str) -> str:
        """A table or schema of Airbyte's raw layout."""
        return underscored(name).lower()

    def stored_name(self, name: str, layout: Layout) -> str:
        """A column of one of Airbyte's tables."""
        return name if layout == "raw" else self.field_name(name)

    def locate(self, stream: str, source: Source) -> tuple[str | None, str | None, str]:
        """The database, schema and table in which Airbyte keeps a stream."""
        database = self.given_name(source.database) if source.database else None
        parts = table_name_parts(stream, source.prefix, source.namespace or "", source.layout)
        name = "".join(part.text for part in parts)
        if database and not source.namespace:
            raise error("missing-schema", "a database is given without a schema", help="add `--schema`")
        if source.layout == "raw":
            if not source.namespace:
                raise error("missing-schema", "raw tables are named after their schema", help="add `--schema`")
            return database, self.raw_name(source.raw_schema), self.raw_name(name)
        table = self.stream_name(name)
        return database, self.given_name(source.namespace) if source.namespace else None, table

    def exact(self, name: str) -> exp.Identifier:
        """An identifier for a name exactly as the warehouse holds it."""
        lower = name.lower()
        plain = self.fold(lower) == name and PLAIN.fullmatch(lower) and lower not in RESERVED
        return exp.Identifier(this=lower if plain else name, quoted=not plain)

    def identifier(self, name: str) -> exp.Identifier:
        """An identifier for a lower-case name of ours or Fivetran's."""
        return self.exact(self.fold(name))

    def column(self, name: str, table: str | None = None) -> exp.Column:
        return exp.Column(this=self.identifier(name), table=self.identifier(table) if table else None)

    def table(self, name: str) -> exp.Table:
        return exp.Table(this=self.identifier(name))

    def relation(self, database: str | None, schema: str | None, name: str) -> exp.Table:
        parts = {"catalog": database, "db": schema, "this": name}
        return exp.Table(**{part: self.exact(value) for part, value in parts.items() if value})

    # Values

    def sql(self, template: str, *args: exp.Expr, **parts: exp.Expr) -> exp.Expr:
        return trees.fill(template, self.sqlglot, **dict(zip(_SLOTS, args, strict=False)), **parts)

    def macro(self, name: str, define: Definition, value: exp.Expr, **others: exp.Expr) -> exp.Expr:
        """`define(value, ...)`. In a dbt package, a long one is written as a call of a macro with this name."""
        if self.macros:
            return self.macros.call(self, name, define, {"value": value, **others})
        return define(value, *others.values())

    def typed(self, value: exp.Expr, type: Type) -> exp.Expr:
        """A plain cast, for a value that is known to fit."""
        return exp.Cast(this=value, to=_data_type(self.types[type], self.sqlglot).copy())

    def literal(self, node: Literal) -> exp.Expr:
        match node.value:
            case None:
                return self.typed(exp.Null(), node.type)
            case bool():
                return exp.Boolean(this=node.value)
            case str():
                return trees.string(node.value)
            case datetime():
                return self.typed(trees.string(node.value.astimezone(UTC).isoformat(" ")), node.type)
            case date():
                return self.typed(trees.string(node.value.isoformat()), node.type)
            case Decimal():
                return exp.Literal(this=f"{node.value:f}", is_string=False)
        number = exp.Literal(this=repr(node.value), is_string=False)
        return self.typed(number, node.type) if node.type is Type.FLOAT else number

    @abstractmethod
    def stored(self, column: exp.Expr, kind: Kind, layout: Layout) -> exp.Expr:
        """A column that Airbyte wrote, as a value of `kind.type`."""

    def loaded(self, text: exp.Expr, kind: Kind) -> exp.Expr:
        """A field in the type that Airbyte's destination gives it, from text that is known to fit."""
        if kind in self.loader_casts:
            return self.sql(self.loader_casts[kind], text)
        return self.from_valid_text(text, kind.type)

    def from_valid_text(self, text: exp.Expr, type: Type) -> exp.Expr:
        """A value from its JSON or ISO 8601 text, which is known to fit."""
        if type is Type.JSON:
            return self.call("trusted_json", [text], type)
        return self.cast(text, Type.TEXT, type) if type is Type.BOOLEAN else self.typed(text, type)

    def fivetran_column(self, column: exp.Expr, type: Type) -> exp.Expr:
        """A column that Fivetran wrote, whose own type may be a narrower or older one, or JSON for text."""
        return self.typed(column, type)

    def with_missing_columns(self, table: exp.Expr, columns: Mapping[str, Type]) -> exp.Expr:
        """A table that gives NULL for those of these columns that it lacks. By default a missing one is an error."""
        return table

    def call(self, name: str, args: Sequence[exp.Expr], type: Type) -> exp.Expr:
        if name == "substring":
            return trees.function("SUBSTR", *args)
        if name == "python_to_json":
            return python_to_json(args[0], self.call)
        if name == "row_digest":
            return self.row_digest(args)
        if name == "string_agg":
            order = [(key, bool(descending.this)) for key, descending in zip(args[2::2], args[3::2], strict=True)]
            return self.string_agg(args[0], args[1], order)
        if name not in self.functions:
            raise self.unsupported(f"the function `{name}`")
        template = self.functions[name]
        if name in _EPOCH_LIMITS:
            template = f"CASE WHEN a BETWEEN {_EPOCH_LIMITS[name]} THEN {template} END"
        if type is Type.BIGINT and name == "floor":
            return args[0]
        if type is Type.BIGINT and name == "*":  # Literals and lengths may be 32-bit.
            args = [self.typed(args[0], type), args[1]]
        result = self.sql(template, *args)
        return self.typed(result, type) if type is Type.DECIMAL and name in _RESCALING else result

    def string_agg(self, text: exp.Expr, separator: exp.Expr, order: Sequence[tuple[exp.Expr, bool]]) -> exp.Expr:
        """A group's texts, joined, or NULL if it has none. Each key has whether it descends; none needs NULLS LAST."""
        keys = [trees.ordered(key, True) if descending else key for key, descending in order]
        if not self.uses_listagg:
            return trees.function("STRING_AGG", text, exp.Order(this=separator, expressions=keys))
        joined = exp.WithinGroup(
            this=trees.function("LISTAGG", text, separator), expression=exp.Order(expressions=keys)
        )
        return self.sql("CASE WHEN COUNT(a) > 0 THEN b END", text.copy(), joined)

    def row_digest(self, values: Sequence[exp.Expr]) -> exp.Expr:
        """One 64-bit hash of several values, any of which may be NULL."""
        return self.call("digest", [trees.function(self.row_constructor, *values)], Type.BIGINT)

    @abstractmethod
    def matches(self, text: exp.Expr, pattern: str) -> exp.Expr:
        """Whether a text fits a POSIX pattern that is anchored at both ends."""

    def cast_input(self, value: exp.Expr, target: Type) -> exp.Expr:
        """A form of a value that is shorter or more exact, given that it is about to be cast."""
        return value

    def cast(self, value: exp.Expr, source: Type, target: Type) -> exp.Expr:
        """A cast between scalar types that gives NULL for whatever does not fit."""
        template = self.casts.get((source, target))
        if source is Type.TEXT and target is not Type.BOOLEAN:
            return self.from_text(value, target)
        if template:
            return self.sql(template, value)
        if target is Type.BOOLEAN:
            if source is Type.TEXT:
                words = "WHEN 'true' THEN TRUE WHEN 'false' THEN FALSE WHEN '1' THEN TRUE WHEN '0' THEN FALSE"
                return self.sql(f"CASE LOWER(a) {words} END", value)
            return self.sql("CASE a WHEN 1 THEN TRUE WHEN 0 THEN FALSE END", value)
        if source is Type.BOOLEAN:
            yes, no = ("'true'", "'false'") if target is Type.TEXT else ("1", "0")
            return self.typed(self.sql(f"CASE a WHEN TRUE THEN {yes} WHEN FALSE THEN {no} END", value), target)
        if target in _LIMITS and source is not Type.INT:
            whole = "" if source is Type.BIGINT else " AND a = FLOOR(a)"
            limits = (
                "-9.2233720368547e18 AND 9.2233720368547e18"
                if (source, target) == (Type.FLOAT, Type.BIGINT)
                else _LIMITS[target]
            )
            return self.sql(f"CASE WHEN a BETWEEN {limits}{whole} THEN b END", value.copy(), self.typed(value, target))
        if (source, target) == (Type.FLOAT, Type.DECIMAL):
            return self.sql("CASE WHEN ABS(a) < 1e28 THEN b END", value.copy(), self.typed(value, target))
        if Type.TIMESTAMP in (source, target) or (source, target) == (Type.DECIMAL, Type.TEXT):
            raise self.unsupported(f"a cast from {source} to {target}")
        return self.typed(value, target)

    def from_text(self, text: exp.Expr, target: Type) -> exp.Expr:
        """Engines differ in what they accept, so a pattern decides first."""
        if target is Type.INT and (Type.TEXT, target) not in self.casts:
            return self.cast(self.from_text(text, Type.BIGINT), Type.BIGINT, target)
        pattern = dict.fromkeys(_LIMITS, values.INTEGER) | dict.fromkeys((Type.DECIMAL, Type.FLOAT), values.NUMBER)
        fits = self.matches(text.copy(), pattern.get(target, values.TIMESTAMP))
        return self.sql("CASE WHEN a THEN b END", fits, self.sql(self.casts[Type.TEXT, target], text))

    def bigint_from_double(self, text: exp.Expr) -> exp.Expr:
        """The text of a JSON value as a bigint, or NULL where a double may have made it another number."""
        fits = self.matches(text.copy(), values.INTEGER_FROM_DOUBLE)
        return self.sql("CASE WHEN a THEN b END", fits, self.sql(self.casts[Type.TEXT, Type.BIGINT], text))

    def decimal_from_double(self, json: exp.Expr) -> exp.Expr:
        """A JSON value as a decimal, or NULL where a double may have changed its digits. A string has them all."""
        text = self.cast_input(self.path(json.copy(), (), True), Type.DECIMAL)
        return self.sql(
            "CASE WHEN a THEN b WHEN c = 'string' THEN d END",
            self.matches(text.copy(), values.DECIMAL_FROM_DOUBLE),
            self.sql(self.casts[Type.TEXT, Type.DECIMAL], text.copy()),
            self.call("json_type", [json], Type.TEXT),
            self.from_text(text, Type.DECIMAL),
        )

    # JSON

    @abstractmethod
    def path(self, json: exp.Expr, keys: Sequence[Key], as_text: bool) -> exp.Expr:
        """The value at a path, which may be empty if it is read as text."""

    def parse(self, json: exp.Expr, reads: Reads) -> exp.Expr | None:
        """A form from which `read` takes several values cheaply, or None if the value is best left as it is."""
        return None

    def read(self, parsed: exp.Expr, reads: Reads, keys: Sequence[Key], as_text: bool) -> exp.Expr:
        """The value at a path of what `parse` or `unnest` gave for these reads."""
        return self.path(parsed, keys, as_text) if keys or as_text else parsed

    @abstractmethod
    def unnest(self, elements: Elements) -> exp.Select:
        """The elements of an array, in the form that `read` takes."""

    @abstractmethod
    def entries(self, elements: Elements) -> exp.Select:
        """The values of an object, as JSON."""

    def carried_columns(self, elements: Elements) -> exp.Select:
        """The start of an unnest: the carried columns, from the source."""
        columns: list[exp.Expr] = [self.column(name, elements.source) for name in elements.carried]
        return trees.select(columns, self.table(elements.source))

    # Rows

    def first_rows(self, source: str, key: Sequence[str], order: list[exp.Expr]) -> exp.Select:
        """A `SELECT *` of the first row of each key in the CTE `source`, and of its rows that have no key."""
        rows, number = trees.select([exp.Star()], self.table(source)), self.row_number(key, order)
        keyless = exp.and_(*(exp.Is(this=self.column(name), expression=exp.Null()) for name in key), copy=False)
        if self.supports_qualify:
            rows.set("qualify", exp.Qualify(this=self.sql("a OR b", self.is_first(number), keyless)))
            return rows
        rows.append("expressions", trees.named(number, self.identifier(ROW_NUMBER)))
        is_kept = self.sql("a OR b", self.is_first(self.column(ROW_NUMBER)), keyless)
        return trees.select([exp.Star()], trees.aliased(rows, self.identifier("_numbered_rows")), is_kept)

    def repeated_keys(self, source: str, key: str) -> exp.Select:
        """The values, other than NULL, that several rows of a CTE have. Needed only with `prefers_rescan`."""
        keys = trees.select([self.column(key)], self.table(source))
        keys.set("group", exp.Group(expressions=[self.column(key)]))
        keys.set("having", exp.Having(this=self.sql("COUNT(a) > 1", self.column(key))))
        return keys

    def first_of_each(self, rows: exp.Select, key: Sequence[str], order: list[exp.Expr]) -> exp.Query:
        """The first row of each key, of a select that has no NULL key."""
        rows.set("qualify", exp.Qualify(this=self.is_first(self.row_number(key, order))))
        return rows

    def unsurpassed_rows(self, source: str, key: str, highest: Sequence[str], raw_id: str) -> exp.Select:
        """The rows of a CTE that has `ROW_ADDRESS`, for which no row of the same key is higher in these columns."""
        raise self.unsupported("the address of a row")

    def row_number(self, key: Sequence[str], order: list[exp.Expr]) -> exp.Expr:
        partition = [self.column(name) for name in key]
        return exp.Window(this=exp.RowNumber(), partition_by=partition, order=exp.Order(expressions=order))

    def is_first(self, number: exp.Expr) -> exp.Expr:
        return self.sql("a = 1", number)

    # Output

    def finish(self, tree: exp.Query) -> exp.Query:
        """Last changes to a whole statement, made in place."""
        return tree

    def write(self, tree: exp.Expr, *, pretty: bool = True) -> str:
        """The text of a tree, which this may change."""
        if self.macros:
            tree = self.macros.spell_calls(self, tree)
        texts = (node.name for node in tree.find_all(exp.Literal, exp.Identifier))
        may_be_compacted = pretty and not any("\n" in text for text in texts)
        try:
            sql = tree.sql(
                self.sqlglot, copy=False, pretty=pretty, max_text_width=WIDTH, unsupported_level=ErrorLevel.RAISE
            )
        except UnsupportedError as problem:
            raise self.unsupported(f"this query: {problem}") from None
        return compact(sql) if may_be_compacted else sql

    def unsupported(self, what: str) -> CompatError:
        return error("unsupported", f"{self.name} cannot express {what}")


def respelled(pattern: str, spellings: Mapping[str, str]) -> exp.Literal:
    """A regular expression with each `.` or `$` that is an operator in an engine's own spelling."""
    token = r"\\.|\[\^?\]?(\\.|[^]])*\]|[.$]"
    return trees.string(re.sub(token, lambda found: spellings.get(found[0], found[0]), pattern, flags=re.DOTALL))


@cache
def _data_type(name: str, dialect: str) -> exp.DataType:
    return exp.DataType.build(name, dialect=dialect)
