import json

import pytest

from compat.plan.loading import load_plan
from tests.connectors.failing import LOADED, failing
from tests.support.needs import recorded
from tests.support.rows import record, report, rows, tables, utc

LATER = 1_700_000_000_001
NEXT_DAY = LATER + 86_400_000
PAYMENT = record("balance_transactions", id="txn_1", created=1)


@pytest.fixture(scope="module")
def recording():
    return tables("stripe", recorded("stripe", "records.jsonl"))


def values(found, *columns):
    return [tuple(row[column] for column in columns) for row in found]


def unmet(records):
    return [found.message for found in report("stripe", records).findings if found.code == "unmet-expectation"]


def invoice(emitted_at=1_700_000_000_000, **data):
    return record("invoices", emitted_at, **{"id": "in_1", "object": "invoice", "paid": False, "updated": 5} | data)


def subscription(emitted_at=1_700_000_000_000, **data):
    return record("subscriptions", emitted_at, **{"id": "sub_1", "current_period_start": 1, "updated": 5} | data)


def test_every_table_has_a_source():
    assert [table.available for table in load_plan("stripe").tables] == [True] * 27


@pytest.mark.parametrize(
    ("table", "id", "expected"),
    [
        (
            "balance_transaction",
            "txn_3K9FSOEcXtiJtvvh0KoS5mx7",
            {"amount": 5300, "fee": 184, "net": 5116, "available_on": utc("2021-12-28")},
        ),
        (
            "charge",
            "ch_3K9FSOEcXtiJtvvh0zxb7clc",
            {
                "amount": 5300,
                "created": utc("2021-12-21T21:01:13"),
                "balance_transaction_id": "txn_3K9FSOEcXtiJtvvh0KoS5mx7",
                "outcome_risk_score": 48,
                "source_id": "src_1K9FSOEcXtiJtvvhHGu1qtOx",
                "card_id": None,
            },
        ),
        ("credit_note", "cn_1NGPwmEcXtiJtvvhNXwHpgJF", {"total": 8400, "discount_amount": 0}),
        (
            "customer",
            "cus_LIiHR6omh14Xdg",
            {"default_card_id": "card_1MSHU1EcXtiJtvvhytSN6V54", "address_state": "CA", "is_deleted": False},
        ),
        (
            "dispute",
            "dp_1MSI78EcXtiJtvvhxC77m2kh",
            {"evidence_billing_address": "12345", "evidence_details_due_by": utc("2023-01-29T23:59:59")},
        ),
        (
            "invoice",
            "in_1MX37hEcXtiJtvvhRSl1KbQm",
            {"total": 5500, "charge_id": "ch_3MX38QEcXtiJtvvh1y8YAJpg", "due_date": utc("2023-03-04T13:46:45")},
        ),
        (
            "invoice_line_item",
            "il_1MX384EcXtiJtvvh3j2K123f",
            {"amount": 6000, "quantity": 3, "unit_amount_excluding_tax": "2000"},
        ),
        (
            "payout",
            "po_1KVQhfEcXtiJtvvhZlUkl08U",
            {"amount": 9164, "destination_bank_account_id": "ba_1KUL7UEcXtiJtvvhAEUlStmv", "destination_card_id": None},
        ),
        ("price", "price_1K9GbqEcXtiJtvvhJ3lZe4i5", {"unit_amount": 12600, "product_id": "prod_KouQ5ez86yREmB"}),
        # Only an invoice's line has this one.
        ("price", "price_1K9GKLEcXtiJtvvhXbrg33lq", {"unit_amount": 8400, "active": False}),
        ("refund", "re_3MVuZyEcXtiJtvvh0A6rSbeJ", {"amount": 200000, "charge_id": "ch_3MVuZyEcXtiJtvvh0tiVC7DI"}),
    ],
)
def test_recorded_values(recording, table, id, expected):
    (row,) = (row for row in recording[table] if row["id"] == id)
    assert {column: row[column] for column in expected} == expected


def test_recorded_children(recording):
    assert values(recording["fee"], "index", "amount") == [(0, 152), (0, 184)]
    assert values(recording["discount"], "type_id", "amount") == [
        ("il_1MX2yfEcXtiJtvvhiunY2j1x", 2520),
        ("il_1MX384EcXtiJtvvh3j2K123f", 500),
    ]
    assert values(recording["payout_balance_transaction"], "payout_id") == [("po_1MTErVEcXtiJtvvhPP5x9VRX",)] * 2


def test_the_four_recorded_connected_accounts_do_not_repeat_the_daily_overview(recording):
    assert values(recording["account"], "business_profile_name", "country") == [("Airbyte, Inc.", "US")]


def test_an_account_without_invoices_gets_a_stand_in_id_and_a_warning():
    assert values(rows("stripe", [PAYMENT], "account"), "id") == [("acct_unknown",)]
    (message,) = unmet([PAYMENT])
    assert message.startswith("1 account has the stand-in id")


def test_an_event_about_the_own_account_fills_its_row():
    records = [
        PAYMENT,
        invoice(hosted_invoice_url="https://example.com/i/acct_1A/live_1"),
        record("accounts", id="acct_1A", object="account", default_currency="eur"),
    ]
    assert values(rows("stripe", records, "account"), "id", "default_currency") == [("acct_1A", "eur")]


def test_cards_are_those_that_pay_and_not_those_that_are_issued():
    details = {"type": "card", "card": {"brand": "amex"}}
    records = [
        record("cards", id="ic_1", brand="Visa"),
        record("charges", id="ch_1", object="charge", payment_method="pm_guest", payment_method_details=details),
    ]
    assert values(rows("stripe", records, "card"), "id", "brand") == [("pm_guest", "amex")]


def test_a_method_that_nobody_saved_comes_from_its_first_charge():
    def charge(id, created, method, **details):
        return record("charges", id=id, created=created, payment_method=method, payment_method_details=details)

    records = [
        charge("ch_1", 120, "pm_card", type="card", card={"brand": "amex"}),
        charge("ch_2", 60, "pm_card", type="card", card={"brand": "amex"}),
        charge("ch_3", 180, "pm_ideal", type="ideal"),
    ]
    found = tables("stripe", records, "payment_method", "payment_method_card")
    assert values(found["payment_method"], "id", "type", "created") == [
        ("pm_card", "card", utc("1970-01-01T00:01")),
        ("pm_ideal", "ideal", utc("1970-01-01T00:03")),
    ]
    assert values(found["payment_method_card"], "payment_method_id", "brand") == [("pm_card", "amex")]


def test_a_product_is_not_updated_before_it_is_created():
    found = rows("stripe", [record("products", id="prod_1", created=60, updated=59)], "product")
    assert values(found, "updated") == [(utc("1970-01-01T00:01"),)]


@pytest.mark.parametrize(
    ("stream", "column", "earlier", "later"),
    [
        ("invoices", "status", {"status": "open"}, {"status": "paid"}),
        ("subscriptions", "status", {"status": "incomplete"}, {"status": "active"}),
        ("payment_intents", "status", {"status": "requires_payment_method"}, {"status": "succeeded"}),
        ("charges", "amount", {"amount": 1}, {"amount": 2, "balance_transaction": "txn_1"}),
        ("customers", "currency", {}, {"currency": "eur"}),
        ("customers", "is_deleted", {"currency": "eur"}, {"currency": "eur", "is_deleted": True}),
    ],
)
def test_the_later_of_two_events_in_a_second_wins_though_it_arrives_first(stream, column, earlier, later):
    same = {"id": "x", "object": stream[:-1], "updated": 5}
    records = [record(stream, **same, **later), record(stream, LATER, **same, **earlier)]
    assert values(rows("stripe", records, stream[:-1]), column) == [(later[column],)]


def test_a_canceled_subscription_is_the_one_active_version():
    records = [subscription(status="canceled", is_deleted=True, updated=9), subscription(LATER, status="active")]
    found = rows("stripe", records, "subscription_history")
    assert values(found, "status", "_fivetran_active") == [("active", False), ("canceled", True)]


def test_a_later_full_read_beats_an_event_in_every_stream_that_dates_it_at_creation():
    texts = {
        "account": "email",
        "charge": "status",
        "coupon": "name",
        "credit_note": "memo",
        "customer": "name",
        "dispute": "status",
        "invoice": "status",
        "payment_intent": "status",
        "payment_method": "type",
        "payout": "status",
        "plan": "nickname",
        "price": "nickname",
        "refund": "status",
        "subscription": "status",
        "transfer": "description",
    }
    records = [
        record(f"{table}s", loaded, id="acct_unknown", object=table, created=1, updated=updated, **{column: text})
        for table, column in texts.items()
        for loaded, updated, text in [(LATER, 5, "event"), (NEXT_DAY, 1, "read")]
    ]
    found = tables("stripe", [PAYMENT, *records], *texts, "subscription_history")
    assert {table: values(found[table], texts[table]) for table in texts} == {table: [("read",)] for table in texts}
    assert values(found["subscription_history"], "status", "_fivetran_active") == [("event", False), ("read", True)]


def test_a_later_full_read_beats_an_event_among_the_lines_and_items_that_the_parent_lacks():
    line = {"id": "il_2", "object": "line_item", "invoice_id": "in_1"}
    item = {"id": "si_2", "object": "subscription_item", "subscription": "sub_1", "created": 2}
    records = [
        invoice(lines={"data": [], "has_more": True}),
        subscription(items={"data": [], "has_more": True}),
        record("invoice_line_items", **line, invoice_updated=5, quantity=1),
        record("subscription_items", **item, subscription_updated=5, quantity=1),
        record("invoice_line_items", NEXT_DAY, **line, invoice_created=1, invoice_updated=1, quantity=7),
        record("subscription_items", NEXT_DAY, **item, subscription_updated=1, quantity=7),
    ]
    found = tables("stripe", records, "invoice_line_item", "subscription_item")
    assert [values(table, "quantity") for table in found.values()] == [[(7,)], [(7,)]]


def test_of_two_events_in_a_second_with_one_status_the_first_loaded_wins():
    records = [
        subscription(status="active", items={"data": [{"id": "si_1", "quantity": 5}]}),
        subscription(LATER, status="trialing", items={"data": [{"id": "si_1", "quantity": 2}]}),
    ]
    found = tables("stripe", records, "subscription_item", "subscription_history")
    assert values(found["subscription_item"], "quantity") == [(5,)]
    assert values(found["subscription_history"], "status", "_fivetran_active") == [("active", True)]


def test_a_coupon_outlasts_an_event_that_has_only_the_id_of_its_discount():
    lines = {"data": [{"id": "il_1", "discount_amounts": [{"amount": 5, "discount": "di_1"}]}]}
    records = [
        invoice(created=1, updated=1, lines=lines, discounts=[{"id": "di_1", "coupon": {"id": "TEN"}}]),
        invoice(NEXT_DAY, created=1, lines=lines, discounts=["di_1"]),
    ]
    assert values(rows("stripe", records, "discount"), "type_id", "amount", "coupon_id") == [("il_1", 5, "TEN")]


def test_lines_of_an_old_api_version_keep_their_ids_and_are_told_apart_by_unique_id():
    lines = [{"id": "sli_1", "unique_id": "il_1"}, *({"id": "sub_1", "unique_id": id} for id in ("il_2", "il_3"))]
    records = [
        invoice(lines={"data": lines, "has_more": True}),
        *(record("invoice_line_items", id=id, object="line_item", invoice_id="in_1") for id in ("sli_1", "il_4")),
    ]
    assert values(rows("stripe", records, "invoice_line_item"), "id", "unique_id", "subscription_id") == [
        ("sli_1", "il_1", None),
        ("sub_1", "il_2", "sub_1"),
        ("sub_1", "il_3", "sub_1"),
        ("il_4", "il_4", None),
    ]


def test_a_card_that_nobody_saved_comes_from_its_first_charge_in_any_order_of_loading():
    paid = {"payment_method": "pm_1", "payment_method_details": {"type": "card"}}
    records = [
        record("charges", id="ch_1", created=1, billing_details={"name": "First"}, **paid),
        record("charges", LATER, id="ch_2", created=2, billing_details={"name": "Second"}, **paid),
    ]
    assert values(rows("stripe", records, "card"), "name") == [("First",)]


def test_refunds_and_payouts_are_held_to_the_totals_that_stripe_states():
    def charge(id):
        return record("charges", id=id, object="charge", captured=True, amount_refunded=30)

    def payout(id):
        return record("payouts", id=id, amount=30, automatic=True, status="paid", reconciliation_status="completed")

    def paid_out(id, payout, net, type="charge", source="ch_1"):
        return record("payout_balance_transactions", id=id, payout=payout, net=net, type=type, source=source)

    records = [
        *map(charge, ("ch_whole", "ch_short")),
        record("refunds", id="re_1", charge="ch_whole", amount=10),
        record("refunds", id="re_2", charge="ch_whole", amount=20),
        record("refunds", id="re_3", charge="ch_short", amount=20),
        *map(payout, ("po_whole", "po_short")),
        paid_out("txn_1", "po_whole", 30),
        paid_out("txn_2", "po_whole", -30, "payout", "po_whole"),
        paid_out("txn_3", "po_short", 20),
    ]
    payouts, refunds = sorted(unmet(records))
    assert payouts.startswith("1 automatic payouts are not the sum")
    assert refunds.startswith("1 charges were refunded by more")


def test_a_removed_line_does_not_return_from_the_stream_of_lines():
    records = [
        invoice(lines={"data": [{"id": "il_1"}], "has_more": False}),
        record("invoice_line_items", id="il_2", object="line_item", invoice_id="in_1"),
    ]
    assert values(rows("stripe", records, "invoice_line_item"), "id") == [("il_1",)]


def test_metadata_is_json_text():
    (row,) = rows("stripe", [record("customers", id="cus_1", metadata={"it's": 'a "b"'})], "customer")
    assert json.loads(row["metadata"]) == {"it's": 'a "b"'}


def test_a_discount_has_its_coupon_in_every_api_version():
    records = [
        record("customers", id="cus_1", discount={"id": "di_1", "source": {"type": "coupon", "coupon": "SPRING"}}),
        invoice(lines={"data": [{"id": "il_1", "discount_amounts": [{"amount": 5, "discount": "di_1"}]}]}),
    ]
    found = values(rows("stripe", records, "discount"), "type_id", "coupon_id")
    assert sorted(found) == [("cus_1", "SPRING"), ("il_1", "SPRING")]


UNCOUNTED = {"data": [{"id": "first"}], "has_more": True}
CUT_SHORT = UNCOUNTED | {"total_count": 2}


def test_a_long_list_with_no_total_is_not_reported_once_more_of_it_is_loaded():
    records = [
        invoice(lines=UNCOUNTED),
        record("invoice_line_items", id="second", object="line_item", invoice_id="in_1"),
        subscription(items=UNCOUNTED),
        record("subscription_items", id="second", object="subscription_item", subscription="sub_1"),
    ]
    assert unmet(records) == []


@pytest.mark.parametrize(
    ("loaded", "finding"),
    [
        (invoice(lines=CUT_SHORT), "another number of lines"),
        (subscription(items=CUT_SHORT), "another number of items"),
        (invoice(lines=UNCOUNTED), "another number of lines"),
        (subscription(items=UNCOUNTED), "another number of items"),
        (invoice(paid=None), "invoices came from events in API version"),
        (subscription(current_period_start=None), "subscriptions came from events in API version"),
    ],
    ids=[
        "missing lines",
        "missing items",
        "missing lines and no total",
        "missing items and no total",
        "invoice of a later API",
        "subscription of a later API",
    ],
)
def test_what_would_give_wrong_totals_is_reported(loaded, finding):
    (message,) = unmet([loaded])
    assert finding in message


def test_missing_money_fails_unless_it_may_come_with_the_next_sync():
    records = [
        record("balance_transactions", LOADED, id="txn_1", created=1),
        subscription(LOADED),
        record("payout_balance_transactions", LOADED, id="txn_1", payout="po_whole", net=30, type="charge"),
    ]
    now = LOADED // 1000
    paid = {"amount": 30, "automatic": True, "status": "paid", "reconciliation_status": "completed"}
    for name, number, age in [("whole", 1, 200_000), ("short", 2, 200_000), ("new", 3, 60)]:
        times = {"created": now - age, "updated": now - age}
        records += [
            record("charges", LOADED, id=f"ch_{name}", object="charge", balance_transaction=f"txn_{number}", **times),
            invoice(LOADED, id=f"in_{name}", subscription=f"sub_{number}", **times),
            record("payouts", LOADED, id=f"po_{name}", **paid, **times),
        ]
    assert failing("stripe", records) == {
        "has_no_charges_without_transaction": 1,
        "has_no_invoices_without_subscription": 1,
        "has_no_unreconciled_payouts": 1,
        "has_no_unnamed_account": 1,
    }


def test_connected_accounts_and_several_discounts_fail():
    records = [
        record("accounts", id="acct_2", object="account", created=1, updated=1),
        subscription(status="active", latest_invoice="in_1"),
        invoice(discounts=[{"id": "di_1"}, {"id": "di_2"}]),
    ]
    assert failing("stripe", records) == {
        "has_no_connected_accounts": 1,
        "has_no_subscriptions_with_several_discounts": 1,
    }
