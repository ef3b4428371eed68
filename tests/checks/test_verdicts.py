"""What must fail, and what must stay quiet, in the bundled connectors."""

import json
import re

import pytest

import compat
from compat.checks.advice import ADVICE
from compat.dbt.connections import plan_connections
from compat.dbt.resources.data_tests import data_tests
from compat.dbt.staging import Staging
from compat.engine.runner import Runner
from compat.plan.loading import load_plan
from compat.reports.check import render_check
from compat.settings.config import Config
from tests.checks.mishaps import DAY, just_synced, now, without_gaps_that_history_fills
from tests.support import needs
from tests.support.engines import duckdb
from tests.support.load import fixture_connector
from tests.support.mappings import write_mapping
from tests.support.rows import record, report
from tests.warehouse.support import Filled, expected_tables, found, with_settings


@pytest.fixture
def warehouse():
    with duckdb.connect() as engine:
        yield Filled(engine)


def load(warehouse, name, change=lambda records: records):
    fixture, connector = fixture_connector(name)
    connector = with_settings(connector, namespace="airbyte")
    warehouse.airbyte(connector, change(just_synced(fixture)))
    return connector


def without(*streams):
    return lambda records: [one for one in records if one["stream"] not in streams]


def faults(checked):
    return sorted((f.code, f.table or "", f.severity.value) for f in checked.findings if f.severity != "info")


def test_the_printed_entries_make_a_strict_check_pass_until_they_are_not_needed(warehouse, tmp_path):
    connector = load(warehouse, "klaviyo", without("events_detailed"))
    failed = compat.check(connector, warehouse=warehouse.engine)
    assert faults(failed) == [("empty-table", "event", "error")]

    entries = re.findall(r"`accept`: (- .*)", render_check(failed))
    (tmp_path / "compat.yml").write_text("connectors:\n  klaviyo:\n    accept:\n      " + "\n      ".join(entries))
    given = {"warehouse": warehouse.engine, "schema": "airbyte", "config": tmp_path / "compat.yml", "strict": True}
    assert compat.check("klaviyo", **given).ok
    load(warehouse, "klaviyo")
    assert faults(compat.check("klaviyo", **given)) == [("unused-accept", "event", "warning")]


@pytest.mark.parametrize(
    ("name", "stream", "table"),
    [("salesforce", "Product2", "product_2"), ("google_ads", "ad_group_ad_legacy", "ad_group_stats")],
)
def test_an_optional_stream_cannot_be_empty_once_other_rows_need_it(warehouse, name, stream, table):
    def later(records):
        return [one | {"emitted_at": one["emitted_at"] + 9000 * DAY} for one in without(stream)(records)]

    checked = compat.check(load(warehouse, name, later), warehouse=warehouse.engine)
    assert [named for _, named, severity in faults(checked) if severity == "error"] == [table]


def test_unused_features_a_long_weekend_and_old_quiet_streams_raise_nothing(warehouse):
    def small(records):
        used = without("Event", "Lead", "Order", "OpportunityLineItem", "Product2", "Task")(records)
        old = {"User": 400 * DAY, "UserRole": 400 * DAY}
        return [one | {"emitted_at": one["emitted_at"] - old.get(one["stream"], 4 * DAY)} for one in used]

    checked = compat.check(load(warehouse, "salesforce", small), warehouse=warehouse.engine)
    assert [code for code, _, severity in faults(checked) if severity == "error"] == []


def test_a_mistyped_custom_field_fails():
    column = {"type": "text", "sql": "find(custom_fields, 'id', '999', 'value')"}
    config = Config.model_validate({"connectors": {"zendesk": {"tables": {"ticket": {"columns": {"plan": column}}}}}})
    checked = report("zendesk", [record("tickets", id=1, custom_fields=[{"id": 42, "value": "gold"}])], config=config)
    assert [f.severity for f in found(checked, "null-column", "ticket") if f.column == "plan"] == ["error"]


def test_a_flag_that_nothing_sets_is_not_called_exact(warehouse):
    checked = compat.check(load(warehouse, "klaviyo"), warehouse=warehouse.engine)
    assert checked.ok
    assert load_plan("klaviyo").table("flow").column("_fivetran_deleted").status == "approximate"
    warehouse.engine.execute("alter table airbyte.flows drop _airbyte_generation_id")
    checked = compat.check("klaviyo", warehouse=warehouse.engine, schema="airbyte")
    assert [finding.table for finding in found(checked, "unseen-deletes")] == ["flow"]


def test_absent_frozen_tables_and_columns_are_reported(warehouse):
    connector = load(warehouse, "asana")
    for table, types, rows in expected_tables("asana"):
        if table not in ("story", "tag"):
            warehouse.fivetran("fivetran", table, types, rows)
    for column in ("completed", "notes"):
        warehouse.engine.execute(f"alter table fivetran.task drop {column}")
    checked = compat.check(with_settings(connector, history_schema="fivetran"), warehouse=warehouse.engine)
    assert sorted(
        (f.table, f.column or "", f.severity)
        for f in found(checked, "missing-history")
        if f.table in ("story", "tag", "task")
    ) == [
        ("story", "", "error"),
        ("tag", "", "warning"),
        ("task", "completed", "error"),
        ("task", "notes", "info"),
    ]


@pytest.mark.parametrize(
    ("stream", "modes", "complete", "wrong"),
    [
        ("subscriptions", ("incremental", "append_dedup"), [], True),
        ("subscriptions", ("incremental", "append"), [], False),
        ("subscriptions", ("incremental", "append"), ["subscriptions"], True),
        ("subscriptions", ("full_refresh", "append"), ["subscriptions"], False),
        ("charges", ("full_refresh", "overwrite"), [], True),
        ("customers", ("full_refresh", "overwrite"), [], False),
    ],
)
def test_a_catalogs_sync_modes_are_read(tmp_path, stream, modes, complete, wrong):
    entry = {"stream": {"name": stream, "json_schema": {}}, "sync_mode": modes[0], "destination_sync_mode": modes[1]}
    (tmp_path / "catalog.json").write_text(json.dumps({"streams": [entry]}))
    config = Config.model_validate({"connectors": {"recharge": {"complete_loads": complete}}})
    findings = found(compat.check("recharge", catalog=tmp_path / "catalog.json", config=config), "wrong-sync-mode")
    assert [(finding.stream, finding.severity) for finding in findings] == ([(stream, "error")] if wrong else [])


def test_in_a_sample_only_what_more_records_could_clear_is_a_warning():
    records = [record("ticket_comments", id=1, author_id=5, created_at="2024-01-01T00:00:00Z")]
    severities = {finding.rule: finding.severity for finding in found(report("zendesk", records), "unmet-expectation")}
    assert severities == {"has_no_unlinked_comments": "error", "user_id_is_in_user": "warning"}


def test_an_api_version_that_moves_fields_is_an_error_even_in_a_sample():
    invoice = record("invoices", id="in_1", created=1, updated=1, parent={"type": "subscription_details"})
    assert ("has_no_reshaped_invoices", "error") in [(f.rule, f.severity) for f in report("stripe", [invoice]).findings]


@pytest.mark.parametrize(("name", "stream"), [("facebook_ads", "ads"), ("jira", "issues")])
def test_a_pyairbyte_cache_of_times_with_offsets_fails(warehouse, name, stream):
    connector = load(warehouse, name)
    assert found(compat.discover(connector, warehouse.engine), "lost-offsets") == []
    warehouse.engine.execute(f"alter table airbyte.{stream} drop _airbyte_generation_id")
    lost = found(compat.discover(connector, warehouse.engine), "lost-offsets")
    assert [(finding.stream, finding.severity) for finding in lost] == [(stream, "error")]


def test_history_clears_an_expectation_whose_gap_it_fills(warehouse):
    connector = without_gaps_that_history_fills(load(warehouse, "github"), fixture_connector("github")[0].expected)
    assert faults(compat.check(connector, warehouse=warehouse.engine)) == [
        ("unmet-expectation", "issue_closed_history", "error")
    ]
    for table, types, rows in expected_tables("github"):
        warehouse.fivetran("fivetran", table, types, rows)
    assert faults(compat.check(with_settings(connector, history_schema="fivetran"), warehouse=warehouse.engine)) == []


@pytest.mark.parametrize(
    ("earlier_nulls", "latest_rows", "fails"),
    [(0, 1, True), (1, 1, False), (20, 8, False), (20, 14, True), (100, 90, False), (100, 110, True)],
)
def test_the_more_often_a_column_was_null_the_more_rows_it_takes(
    warehouse, tmp_path, earlier_nulls, latest_rows, fails
):
    streams = "items: {key: [id], fields: {id: integer, price: number}}"
    contract = "item: {key: [id], columns: {id: bigint, price: decimal, _fivetran_synced: timestamp}}"
    connector = load_plan(write_mapping(tmp_path, streams, contract, "tables: {item: {}}"), schema="airbyte")
    earlier = [record("items", id=id, price=None if id < earlier_nulls else 1) for id in range(200)]
    latest = [record("items", 1_700_000_000_000 + DAY, id=200 + id) for id in range(latest_rows)]
    warehouse.airbyte(connector, earlier + latest)
    stopped = found(compat.check(connector, warehouse=warehouse.engine), "stopped-column")
    assert [finding.rows for finding in stopped] == ([latest_rows] if fails else [])


@pytest.mark.parametrize(
    ("days_ago", "stale"), [([6], False), ([8], True), ([15, 25], False), ([21, 31], True), ([29, 300], True)]
)
def test_a_stream_that_has_paused_before_may_pause_longer(warehouse, tmp_path, days_ago, stale):
    streams = "items: {key: [id], cursor: [id], fields: {id: integer}}"
    connector = load_plan(
        write_mapping(tmp_path, streams, "item: {key: [id], columns: {id: bigint}}", "tables: {item: {}}"),
        schema="airbyte",
    )
    warehouse.airbyte(connector, [record("items", now() - days * DAY, id=days) for days in days_ago])
    assert bool(found(compat.check(connector, warehouse=warehouse.engine), "stale-stream")) == stale


def test_a_name_in_checks_yml_must_exist(tmp_path):
    folder = write_mapping(
        tmp_path,
        "items: {key: [id], fields: {id: integer}}",
        "item: {key: [id], columns: {id: bigint}}",
        "tables: {item: {}}",
    )
    (folder / "checks.yml").write_text("format: 1\nbusy: [itmes]\n")
    with pytest.raises(compat.CompatError, match=r"(?s)no stream `itmes`.*checks.yml:2"):
        compat.dbt_package(folder, "duckdb")


def test_every_code_is_on_the_findings_page():
    pattern = r'(?:Finding|finding|fault|change)\(\s*(?:table, )?"([a-z]+-[a-z-]+)"'
    codes = {
        code for path in needs.ROOT.glob("compat/**/*.py") for code in re.findall(pattern, path.read_text("utf-8"))
    }
    page = (needs.ROOT / "docs" / "findings.md").read_text("utf-8")
    assert len(codes) > 30
    assert [code for code in sorted(codes | set(ADVICE)) if f"`{code}`" not in page] == []


def test_counts_that_turn_out_equal_can_be_read_by_one_test(warehouse):
    connector = load(warehouse, "jira")
    staging = Staging("package", connector, plan_connections(connector), (warehouse.dialect,))
    (test,) = [test for test in data_tests(staging) if test.name == "jira__issue_multiselect_history_is_sound"]
    runner = Runner(warehouse.engine, connector.settings)
    runner.share(connector, [test.query])
    counts = []
    runner.ask(test.query, lambda result: counts.extend(result.rows[0]))
    runner.finish()
    assert set(counts) == {0}
