"""`valid_from`: when each version of a record began and ended, and whether it is the current one."""

from dataclasses import replace
from datetime import UTC, datetime

from compat.errors import error
from compat.expressions.binder import Binder, Options
from compat.expressions.scope import ABSENT, Field, RowSet, Scope
from compat.files.text import span_of
from compat.ir import build
from compat.ir.casts import scalar
from compat.ir.nodes import FALSE, Call, Expr, Literal, Sort, Window, is_constant
from compat.ir.types import Type
from compat.mapping.defaults import ACTIVE, END, START
from compat.mapping.rules import Branch
from compat.mapping.streams import Stream

_NEVER = Literal(datetime(9999, 12, 31, 23, 59, 59, 999_000, tzinfo=UTC), Type.TIMESTAMP)
"""The end that Fivetran gives a version that has not ended."""


def with_validity(rows: RowSet, rule: Branch, stream: Stream | None, options: Options) -> RowSet:
    """The rows with the three fields of Fivetran's history mode, if the rule has `valid_from`."""
    if rule.valid_from is None:
        return rows
    text, reason = rule.valid_from.sql, rule.valid_from.approximate
    if stream is None or not stream.key:
        raise error("invalid-value", "`valid_from` needs a stream that has a key", span_of(text))
    if rule.versions == "all":
        raise error("invalid-value", "`valid_from` needs distinct versions", span_of(text), "write `versions: true`")
    if rule.unnest or rule.group:
        hint = "put `valid_from` in a step, and read that step"
        raise error("invalid-value", "`valid_from` cannot stand beside `unnest` or `group`", span_of(text), hint)

    binder = Binder(Scope(rows), options)
    start = binder.field(text, Type.TIMESTAMP)
    key = [binder.field(part) for part in stream.key]
    order = [Field(value) for value in rows.version_order] or [binder.field(part) for part in stream.cursor]
    if stream.cursor[:1] != (text,):
        order.insert(0, start)
    elif rows.read_at:
        start = replace(start, value=build.coalesce(rows.read_at, start.value))
    origins = start.origins.union(*(field.origins for field in key))
    partition, sorts = _varying(key), _varying(order) or (start.value,)

    following = Window("lead", (start.value,), partition, tuple(map(Sort, sorts)), Type.TIMESTAMP)
    end = build.coalesce(Call("add_ms", (following, build.number(-1)), Type.TIMESTAMP), _NEVER)
    place = Window("row_number", (), partition, tuple(Sort(value, descending=True) for value in sorts), Type.BIGINT)
    active: Expr = build.predicate("=", place, build.number(1))
    if (absent := rows.fields[ABSENT].value) != FALSE:
        active = build.all_of([active, build.predicate("not", absent)])
    fields = {
        START: Field(start.value, origins=start.origins, computed=True, approximate=reason),
        END: Field(end, origins=origins, computed=True, approximate=reason),
        ACTIVE: Field(active, origins=origins, computed=True),
    }
    return replace(rows, fields={**rows.fields, **fields})


def _varying(fields: list[Field]) -> tuple[Expr, ...]:
    return tuple(dict.fromkeys(scalar(field.value) for field in fields if not is_constant(field.value)))
