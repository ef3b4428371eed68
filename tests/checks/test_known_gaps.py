"""Gaps that a connector's page describes, and that a check reports when an account runs into them."""

import pytest

import compat
from compat.model import plan_of
from compat.plan.airbyte import allowed_sync_modes
from compat.plan.loading import load_plan
from tests.checks.mishaps import DAY, just_synced, now
from tests.connectors.failing import JUST_BEFORE, LOADED, LONG_BEFORE, failing
from tests.support.engines import duckdb
from tests.support.load import fixture_connector
from tests.support.rows import record, report, utc
from tests.warehouse.support import Filled, configured, found, table_rows, with_settings


def unmet(name, records):
    """The number of rows that break each expectation."""
    return {finding.rule: finding.rows for finding in report(name, records).findings}


def test_a_record_that_history_brings_back_fails_until_it_is_marked():
    fixture, connector = fixture_connector("asana")
    connector = with_settings(connector, namespace="airbyte", history_schema="fivetran")
    tags = [one | {"emitted_at": now() - DAY} for one in just_synced(fixture) if one["stream"] == "tags"]
    frozen = [
        (tags[0]["data"]["gid"], False, "1999-01-01"),
        ("deleted since", False, "1999-01-01"),
        ("deleted before", True, "1999-01-01"),
        ("newer than the load", False, "2000-01-01"),
    ]
    with duckdb.connect() as engine:
        warehouse = Filled(engine)
        warehouse.airbyte(connector, tags)
        engine.execute("update airbyte.tags set _airbyte_generation_id = 2")
        rows = [{"id": id, "_fivetran_deleted": deleted, "_fivetran_synced": utc(day)} for id, deleted, day in frozen]
        warehouse.like(connector, "fivetran", "tag", rows)
        (finding,) = found(compat.check(connector, warehouse=engine), "revived-rows")
        assert (finding.table, finding.severity, finding.rows) == ("tag", "error", 1)
        assert "deleted since" in finding.message

        marked = with_settings(connector, complete_loads=("tags",))
        assert found(compat.check(marked, warehouse=engine), "revived-rows") == []
        joined = table_rows(engine, plan_of(compat.discover(marked, engine)), "tag")["tag"]
        assert [row["id"] for row in joined if row["_fivetran_deleted"]] == ["deleted before", "deleted since"]


def test_klaviyo_events_may_not_be_overwritten():
    plan = load_plan("klaviyo")
    assert "full_refresh_overwrite" not in allowed_sync_modes("events_detailed", plan.mapping, plan.settings)


def test_asana_assignments_that_start_with_a_name():
    stories = [("assigned", "Ben assigned to Ada"), ("assigned", "assigned to Ada"), ("comment_added", "Ben did it")]
    records = [
        record("stories_compact", gid=str(gid), resource_subtype=subtype, text=text)
        for gid, (subtype, text) in enumerate(stories)
    ]
    assert unmet("asana", records)["has_no_assignments_in_other_words"] == 1


def test_google_ads_view_throughs_on_days_without_the_custom_query():
    def day(stream, date, conversions):
        fields = {"customer.id": 1, "campaign.id": 2, "metrics.view_through_conversions": conversions}
        return record(stream, **fields, **{"segments.date": date})

    account = [day("account_performance_report", f"2024-03-0{number}", count) for number, count in [(1, 3), (2, 5)]]
    custom = day("custom_campaign_stats", "2024-03-02", 5)
    assert unmet("google_ads", [*account, custom])["has_no_unreported_view_throughs"] == 3


def test_stripe_connected_accounts_and_subscriptions_with_several_discounts():
    def subscription(id, discounts, **fields):
        times = {"created": 1, "updated": 1}
        yield record("subscriptions", id=id, status="active", latest_invoice=f"in_{id}", **times, **fields)
        yield record("invoices", id=f"in_{id}", discounts=[{"id": name} for name in discounts], **times)

    records = [*subscription("a", "xy"), *subscription("b", "x"), *subscription("c", "xy", discount={"id": "x"})]
    versions = [("connected", 1), ("connected", 5), ("own", 5)]
    records += (record("accounts", id=id, object="account", created=1, updated=updated) for id, updated in versions)
    counts = unmet("stripe", records)
    assert (counts["has_no_connected_accounts"], counts["has_no_subscriptions_with_several_discounts"]) == (1, 1)


def test_zendesk_schedules_without_holidays_and_old_comments_without_a_ticket():
    loaded = int(utc("2024-03-10").timestamp() * 1000)
    comments = [(1, "2024-01-01"), (2, "2024-01-01"), (3, "2024-03-10")]
    records = [
        record("schedules", id=1, name="Office"),
        record("tickets", id=1),
        *(
            record("ticket_comments", loaded, id=id, ticket_id=id, created_at=f"{day}T00:00:00Z")
            for id, day in comments
        ),
    ]
    counts = unmet("zendesk", records)
    assert (counts["has_no_schedules_without_holidays"], counts["ticket_id_is_in_ticket"]) == (1, 1)


def test_github_reviews_by_a_bot_but_not_by_a_deleted_user():
    records = [record("reviews", id=1, user={"type": "Bot"}), record("reviews", id=2, user=None)]
    assert unmet("github", records)["has_no_reviews_by_bots"] == 1


def test_zendesk_tickets_from_a_year_that_the_holidays_file_lacks(tmp_path):
    (path := tmp_path / "holidays.csv").write_text("name,start_date\nSpring,1 May 2024\nWinter,25 Dec 2023\n")
    days = ["2022-01-01", "2024-12-31", "2025-01-02"]
    records = [record("tickets", id=id, created_at=f"{day}T12:00:00Z") for id, day in enumerate(days)]
    findings = report("zendesk", records, options={"holidays": str(path)}).findings
    (finding,) = (one for one in findings if one.rule == "has_no_tickets_after_the_holidays")
    assert (finding.rows, "id=2" in finding.message) == (1, True)
    assert "has_no_tickets_after_the_holidays" not in unmet("zendesk", records)


def test_recharge_orders_with_no_offset_in_the_hour_that_repeats():
    times = ["2024-11-03T00:59:59", "2024-11-03T01:00:00", "2024-11-03T01:59:59", "2024-11-03T02:00:00"]
    records = [record("orders", id=id, customer_id=4, processed_at=time) for id, time in enumerate(times)]
    records.append(record("orders", id=8, customer_id=4, created_at="2024-03-10T03:30:00"))
    records.append(record("orders", id=9, customer={"id": 4}, processed_at="2024-11-03T01:30:00+00:00"))
    assert unmet("recharge", records)["has_no_orders_in_a_repeated_hour"] == 2


@pytest.mark.parametrize("name", compat.bundled())
def test_no_warning_lets_a_large_loss_pass(name):
    """Asana's text is a warning for being odd. It is Asana's own, which both loaders copy."""
    rules = (expectation.rule for expectation in load_plan(name).expectations)
    unlimited = [rule.none for rule in rules if rule.severity == "warning" and not rule.error_above_percent]
    assert unlimited == (["assignments_in_other_words"] if name == "asana" else [])


@pytest.mark.parametrize(
    ("orphans", "matched", "severity"), [(10, 1, "warning"), (11, 209, "warning"), (11, 208, "error")]
)
def test_missing_records_fail_once_they_are_too_many_to_be_deleted_ones(orphans, matched, severity):
    """Tickets with no group are not checked, so they do not thin out the share."""
    groups = [2] * orphans + [1] * matched + [None] * 50
    records = [record("groups", id=1), *(record("tickets", id=id, group_id=group) for id, group in enumerate(groups))]
    connector = configured("zendesk", schema="airbyte")
    with duckdb.connect() as engine:
        Filled(engine).airbyte(connector, records)
        findings = compat.check(connector, warehouse=engine).findings
    (finding,) = (one for one in findings if one.rule == "group_id_is_in_group")
    assert (finding.severity, finding.rows) == (severity, orphans)
    assert ("more than 5%" in finding.message) == (severity == "error")


@pytest.mark.parametrize(
    ("name", "stream", "fields", "time", "limit"),
    [
        ("google_ads", "account_performance_report", {"customer.id": 1}, "segments.date", "2021-02-10"),
        ("google_ads", "account_performance_report", {"customer.id": 1}, "segments.date", "2022-03-10"),
        ("facebook_ads", "ads_insights", {"account_id": "1", "ad_id": "2"}, "date_start", "2021-02-10"),
        ("microsoft_ads", "account_performance_report_daily", {"AccountId": 1}, "TimePeriod", "2021-03-10"),
        ("pinterest", "advertiser_report", {"AD_ACCOUNT_ID": "1"}, "DATE", "2021-09-09"),
        ("marketo", "activities_send_email", {"marketoGUID": "1"}, "activityDate", "2023-12-11T09:00:00Z"),
    ],
)
def test_rows_that_begin_where_the_source_stops_serving_them(name, stream, fields, time, limit):
    assert failing(name, [record(stream, LOADED, **fields, **{time: limit})])["has_no_rows_cut_off"] == 1
    later = limit.replace(limit[:7], "2024-02")
    assert "has_no_rows_cut_off" not in failing(name, [record(stream, LOADED, **fields, **{time: later})])


@pytest.mark.parametrize(("last_frozen", "fails"), [("2023-11-30", True), ("2023-12-02", False), ("2024-03-01", False)])
def test_history_must_reach_the_day_where_the_source_stops_serving(last_frozen, fails):
    connector = configured("marketo", schema="airbyte", history_schema="fivetran")
    sent = record("activities_send_email", LOADED, marketoGUID="2", activityDate="2023-12-11T09:00:00Z")
    frozen = [{"id": "1", "activity_date": utc(last_frozen)}]
    with duckdb.connect() as engine:
        warehouse = Filled(engine)
        warehouse.airbyte(connector, [sent])
        warehouse.like(connector, "fivetran", "activity_send_email", frozen)
        rules = [finding.rule for finding in compat.check(connector, warehouse=engine).findings]
    assert ("has_no_rows_cut_off" in rules) == fails


def test_microsoft_reports_that_begin_where_a_blank_start_date_does():
    days = {1: "2023-01-01", 2: "2023-01-07", 3: "2023-01-08", 4: "2022-01-01", 5: "2024-01-01"}
    stream = "account_performance_report_daily"
    records = [record(stream, LOADED, AccountId=account, TimePeriod=day) for account, day in days.items()]
    assert failing("microsoft_ads", records)["has_no_accounts_cut_at_last_year"] == 2


def test_stripe_transactions_left_pending_and_refunds_that_were_not_loaded():
    loaded, day = LOADED // 1000, 86_400
    transactions = [("pending", 4), ("pending", 3), ("pending", -2), ("available", 4)]
    records = [
        record("balance_transactions", LOADED, id=f"txn_{id}", status=status, available_on=loaded - age * day)
        for id, (status, age) in enumerate(transactions)
    ]
    refunded = {"object": "charge", "captured": True, "amount_refunded": 30}
    records += (record("charges", LOADED, id=f"ch_{age}", updated=loaded - age * day, **refunded) for age in (0, 2))
    counts = failing("stripe", records)
    assert (counts["has_no_transactions_left_pending"], counts["has_no_underrefunded_charges"]) == (1, 1)


def test_one_missing_closing_fails_unless_it_may_come_with_the_next_sync():
    issues = [
        record("issues", LOADED, id=id, number=id, repository="acme/app", state="closed", closed_at=at, updated_at=at)
        for id, at in enumerate((LONG_BEFORE, JUST_BEFORE))
    ]
    assert failing("github", issues)["has_no_closings_without_event"] == 1
    closed = {"state": "closed", "statistics": {"first_close_at": 300}}
    conversations = [
        record("conversations", LOADED, id=at, updated_at=int(utc(at).timestamp()), **closed)
        for at in (LONG_BEFORE, JUST_BEFORE)
    ]
    assert failing("intercom", conversations)["has_no_conversations_missing_parts"] == 1


def test_hubspot_deals_whose_first_stages_are_gone_but_not_imported_ones():
    firsts = {"1": (JUST_BEFORE, "CRM_UI"), "2": (JUST_BEFORE, "IMPORT"), "3": (LONG_BEFORE, "CRM_UI")}
    records = [record("deals", LOADED, id=id, createdAt=LONG_BEFORE, updatedAt=JUST_BEFORE) for id in firsts]
    records += (
        record("deals_property_history", dealId=id, property="dealstage", value="won", timestamp=at, sourceType=source)
        for id, (at, source) in firsts.items()
    )
    assert failing("hubspot", records)["has_no_deals_without_first_stage"] == 1


def test_schedules_without_holidays_and_an_unnamed_stripe_account_fail_the_build():
    assert failing("zendesk", [record("schedules", id=1)])["has_no_schedules_without_holidays"] == 1
    assert failing("stripe", [record("balance_transactions", id="txn_1")])["has_no_unnamed_account"] == 1
