"""Queries that measure a table or stream, and bring back only counts and a few keys."""

from collections.abc import Collection

from compat.mapping.types import Type
from compat.plan import build
from compat.plan.casts import cast
from compat.plan.functions import numeric
from compat.plan.ir import Element, Expr, Loader, Query, Relation, Select, Unnest, Window
from compat.plan.records import META

ROWS = "_rows"
TOTAL = "_total"


def profile(query: Query) -> Query:
    """One row: the number of rows, then how many have a value in each column."""
    filled = {name: build.aggregate("count", query.ref(name)) for name in query.types}
    return Query("profile", (Select(query, {ROWS: build.COUNT_ROWS, **filled}, grouped=True),))


def repeated_keys(query: Query, key: Collection[str]) -> Query:
    """Each key that more than one row has."""
    columns: dict[str, Expr] = {name: query.ref(name) for name in key}
    counted = Query("keys", (Select(query, columns | {ROWS: build.COUNT_ROWS}, grouped=True),))
    return Query("repeated", (Select(counted, columns, where=build.test(">", counted.ref(ROWS), build.number(1))),))


def sample(query: Query, limit: int, summed: str | None = None) -> Query:
    """The first few rows, each followed by the number of all rows, or by the sum of one column over them."""
    amount = (numeric(query.ref(summed)),) if summed else ()
    total = Window("sum" if summed else "count", amount, (), (), amount[0].type if amount else Type.BIGINT)
    return Query(
        "sample", (Select(query, {**{name: query.ref(name) for name in query.types}, TOTAL: total}),), limit=limit
    )


def changed_by_airbyte(stream: str) -> Query:
    """For each field and kind of change, how many values Airbyte noted as changed while loading."""
    change = Element("change", "value", Type.JSON)
    columns: dict[str, Expr] = {name: cast(build.path(change, name), Type.TEXT) for name in ("field", "change")}
    notes = Unnest(build.path(META, "changes"), "change")
    select = Select(Relation(Loader.AIRBYTE, stream), columns | {ROWS: build.COUNT_ROWS}, (notes,), grouped=True)
    return Query("changes", (select,))
