"""A report whose days the source corrects: days read too early, days loaded in part, and rows that it withdraws."""

import pytest

import compat
from compat.model import plan_of
from tests.conformance import harness
from tests.support.rows import record, utc
from tests.warehouse.support import Filled, found, picked, table_rows, with_history

FIELDS = {"account": "string", "day": "date", "ad": "integer", "sales": "integer"}
STREAM = {"key": ["account", "day", "ad"], "restated_by": ["account", "day"], "fields": FIELDS}
COLUMNS = {"account": "text", "day": "date", "ad": "bigint", "sales": "bigint", "_fivetran_synced": "timestamp"}
CONTRACTS = {"report": {"key": ["account", "day", "ad"], "columns": COLUMNS}}
LOOKBACK = {"days": 5, "by": ["account"], "if_any": "sales", "served_days": 25, "costs": "Low.", "fix": "Read it."}


def january(day):
    return utc(f"2024-01-{day:02}")


def sync(account, on, days, sales=0, with_id=True):
    """The records of a sync on this day of January. `days` has the ads of each day, in the order of loading."""
    ads = [(day, ad) for day, own in days.items() for ad in own]
    start, meta = int(january(on).timestamp() * 1000), {"meta": {"sync_id": on, "changes": []}} if with_id else {}
    return [
        record("reports", start + place, account=account, day=f"2024-01-{day:02}", ad=ad, sales=sales) | meta
        for place, (day, ad) in enumerate(ads)
    ]


def planned(**rule):
    rules = {"tables": {"report": {"created": "day", **rule}}}
    return harness.connector({"reports": STREAM}, CONTRACTS, rules, schema=f"{harness.SCHEMA}_late")


def test_days_that_were_loaded_in_part_or_read_too_early_are_found(engine):
    """Each faulty account loses another number of records, so that their sum shows which were found."""
    whole = range(100)
    syncs = {
        # A sync that reads in order stops in the first day, and one that does not is cut short in both.
        "stopped": {20: {18: [1, 2], 19: [1]}, 21: {18: [1]}},
        "cut short": {20: {18: range(20), 19: range(20)}, 21: {18: range(10), 19: range(10)}},
        "cut short twice": {20: {19: whole}, 21: {19: range(60)}, 22: {19: range(60)}},
        "run again": {20: {18: whole, 19: [1]}, 21: {18: [1]}, 22: {18: whole, 19: [1]}},
        "a few are withdrawn": {20: {18: whole, 19: [1, 2]}, 21: {18: range(85), 19: [1]}},
        "the newest day is read first": {20: {18: [1, 2], 19: [1]}, 21: {19: [1], 18: [1]}},
        "the keys change": {20: {19: range(20)}, 21: {19: range(20, 40)}, 22: {19: range(40, 60)}},
        "a sync is retried": {20: {19: [*range(20), *range(20)]}, 21: {19: range(19)}},
        "long ago": {10: {9: range(20)}, 11: {9: [1]}, 22: {21: [1]}},
    }
    records = [row for account, own in syncs.items() for on, days in own.items() for row in sync(account, on, days)]
    records += sync("no ids", 20, {18: [1, 2, 3], 19: [1]}, with_id=False) + sync(
        "no ids", 21, {18: [1]}, with_id=False
    )
    # The 1st is no longer served, the 11th was read late enough, and the 24th may be read again.
    for on, day in ((2, 1), (12, 10), (16, 11), (25, 24), (30, 29)):
        records += sync("early", on, {day: [1]}, sales=1)
    connector, warehouse = planned(lookback=LOOKBACK), Filled(engine)
    warehouse.airbyte(connector, records)
    report = compat.check(connector, warehouse=warehouse)

    (partial,) = found(report, "partial-load")
    assert (partial.severity, partial.table, partial.rows) == ("error", "report", 1 + 20 + 40 + 2)
    assert "such as 2024-01-18" in partial.message
    (early,) = found(report, "unmet-expectation")
    assert (early.severity, early.rows) == ("error", 1)
    assert "less than 5 days old: account=early, day=2024-01-10" in early.message


def test_an_account_that_begins_at_the_sources_limit_fails_unless_fivetran_has_it(engine):
    """All are first loaded on 31 March, 90 days after 1 January."""
    first_days = {"at the limit": 1, "a quiet week": 8, "opened later": 9, "has history": 1}
    loaded = int(utc("2024-03-31").timestamp() * 1000)
    records = [
        record("reports", loaded, account=account, day=f"2024-01-{day:02}", ad=1)
        for account, first in first_days.items()
        for day in (first, 20)
    ]
    records.append(record("reports", loaded, account="goes further back", day="2023-12-28", ad=1))
    records.append(record("reports", loaded, account="at the other limit", day="2024-03-01", ad=1))
    connector = planned(reach={"days": [30, 90], "by": ["account"], "costs": "Low.", "fix": "Keep it."})
    warehouse, frozen = Filled(engine), f"{harness.SCHEMA}_late_old"
    warehouse.airbyte(connector, records)
    (cut,) = found(compat.check(connector, warehouse=warehouse), "unmet-expectation")
    assert (cut.severity, cut.rows) == ("error", 4)
    assert "a limit of 30 or 90 days" in cut.message

    warehouse.fivetran(frozen, "report", COLUMNS, [("has history", january(1).date(), 1, 1, january(2))])
    (cut,) = found(compat.check(with_history(connector, frozen), warehouse=warehouse), "unmet-expectation")
    assert cut.rows == 3
    assert all(f"account={name}," in cut.message for name in ("at the limit", "a quiet week", "at the other limit"))


def test_a_row_that_was_withdrawn_after_fivetrans_last_sync_goes(engine):
    """Ad 1 loses the 19th, but the 2nd had settled. Ad 2 is deleted, 3 ends early, and Fivetran read 4 last."""
    connector, warehouse = planned(history={"drops_withdrawn": True}), Filled(engine)
    records = sync("a", 25, {1: [1], 18: [1, 3], 20: [1]}) + sync("b", 20, {18: [4], 20: [4]})
    warehouse.airbyte(connector, records)
    kept = [(1, 2), (2, 19), (3, 19), (4, 19)]
    frozen = [("b" if ad == 4 else "a", january(day).date(), ad, 1, january(21)) for ad, day in [(1, 19), *kept]]
    warehouse.fivetran(f"{harness.SCHEMA}_late_old", "report", COLUMNS, frozen)
    joined = plan_of(compat.discover(with_history(connector, f"{harness.SCHEMA}_late_old"), warehouse))
    rows = picked(table_rows(engine, joined, "report")["report"], "ad", "day", "sales")
    assert len(rows) == len(records) + len(kept)
    assert [(ad, day.day) for ad, day, sales in rows if sales] == kept


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"created": None, "lookback": LOOKBACK}, "needs a table that has `created`"),
        ({"lookback": LOOKBACK | {"by": ["acount"]}}, "has no column `acount`"),
        ({"reach": {"days": 90, "by": ["acount"], "costs": "Low.", "fix": "Keep it."}}, "has no column `acount`"),
        ({"grain": ["day"], "history": {"drops_withdrawn": True}}, "no `grain` or `parent`"),
    ],
)
def test_a_table_that_is_no_such_report_is_refused(rule, message):
    with pytest.raises(compat.CompatError, match=message):
        planned(**rule)
