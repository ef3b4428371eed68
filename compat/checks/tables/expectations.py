"""The checks of one of a mapping's expectations."""

from collections.abc import Iterator
from dataclasses import replace

from compat.checks.check import COUNT, Check, counting, when
from compat.checks.health import Health
from compat.checks.tables.scan import empty_table
from compat.findings import Finding, Severity
from compat.ir import build
from compat.ir.casts import cast
from compat.ir.functions import arithmetic, numeric
from compat.ir.nodes import Expr, Join, Query, Select
from compat.ir.types import Type
from compat.ir.usage import usage
from compat.plan.table import Expectation

_FEW_ROWS = 10
"""So many bad rows stay a warning, whatever their share."""


def expectation_checks(expectation: Expectation, name: str, health: Health) -> Iterator[Check]:
    check, percent = _offenders(expectation, name), expectation.rule.error_above_percent
    rows = health.connector.table(expectation.table).airbyte_query
    if percent and rows:
        yield from _by_share(check, rows, expectation.applies_to, percent)
    else:
        yield check
    yield from _referred_table(expectation, check, health)


def _offenders(expectation: Expectation, name: str) -> Check:
    rule, offenders = expectation.rule, expectation.offenders
    assert offenders
    words = Finding(
        "unmet-expectation",
        Severity(rule.severity),
        expectation.table,
        f"{COUNT} {rule.finding}.",
        ", ".join(rule.columns) or None,
        rule.costs,
        rule.fix,
        rule=name,
    )
    summed = cast(numeric(offenders.ref(rule.count)), Type.BIGINT, counted=False) if rule.count else None
    compares_records = any(s.joins or s.grouped for query in usage(offenders).outputs for s in query.selects)
    count = counting("offenders", offenders, summed)
    (select,) = offenders.selects
    if not (summed or select.grouped):
        count = replace(count, selects=(replace(select, columns={"offenders": build.COUNT_ROWS}, grouped=True),))
    return Check(words, count, "offenders", examples=offenders, needs_all_rows=compares_records)


def _by_share(check: Check, rows: Query, applies_to: Expr | None, percent: int) -> Iterator[Check]:
    """A warning while few of the rows are bad, and an error in its place once many are."""
    size = build.count_if(applies_to) if applies_to else build.COUNT_ROWS
    checked = Join("checked", Query("checked_rows", (Select(rows, {"checked": size}, grouped=True),)), ())
    bad, total = check.query.ref(check.count), checked.query.ref("checked", checked.alias)
    counts: dict[str, Expr] = {
        name: build.named(f"count_if_{name}", define, bad, out_of=total, percent=build.number(percent))
        for name, define in (("few", _if_few), ("many", _if_many))
    }
    query = Query("shares", (Select(check.query, counts, joins=(checked,)),))
    message = f"{check.finding.message.removesuffix('.')}, which is more than {percent}% of them."
    error = replace(check.finding, severity=Severity.ERROR, message=message)
    yield replace(check, query=query, count="few")
    yield replace(check, finding=error, query=query, count="many", needs_all_rows=True)


def _if_many(count: Expr, out_of: Expr, percent: Expr) -> Expr:
    is_above = build.predicate(">", arithmetic("*", count, build.number(100)), arithmetic("*", out_of, percent))
    return when(build.all_of([build.predicate(">", count, build.number(_FEW_ROWS)), is_above]), count)


def _if_few(count: Expr, out_of: Expr, percent: Expr) -> Expr:
    return arithmetic("-", count, _if_many(count, out_of, percent))


def _referred_table(expectation: Expectation, orphans: Check, health: Health) -> Iterator[Check]:
    """A table that an account may leave empty cannot be so once other rows refer to its key."""
    rule = expectation.rule
    other = health.connector.table(rule.table) if rule.table else None
    if other is None or other.airbyte_query is None or other.static or health.cannot_be_empty(other):
        return
    if rule.match in ((), other.key) and orphans.finding.severity is not Severity.ERROR:
        size = Join("referred", counting("referred_rows", other.airbyte_query), ())
        empty = build.predicate("=", size.query.ref("referred_rows", size.alias), build.number(0))
        select = Select(orphans.query, {"is_empty": when(empty, orphans.query.ref(orphans.count))}, joins=(size,))
        message = f"`{other.name}` has no rows, although {COUNT} row(s) of `{expectation.table}` refer to it."
        words = replace(empty_table(other), message=message)
        yield Check(
            words, Query(f"need_of_{other.name}", (select,)), "is_empty", counts_rows=False, needs_all_rows=True
        )
