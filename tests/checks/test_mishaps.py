"""Each kind of mishap, on every bundled connector: the rows stay as they were, or `check` and the package both fail.

Set COMPAT_TEST_ALL_MISHAPS to try every table, column and field, and not only the first of each kind.
"""

import os
from collections import Counter
from functools import cache

import pytest

import compat
from compat.checks.suite import check_groups
from compat.dbt.connections import plan_connections
from compat.dbt.resources.check_entries import advice_file, check_entries
from compat.dbt.resources.data_tests import data_tests
from compat.dbt.staging import Staging
from compat.engine.runner import Runner
from compat.model import plan_of
from compat.parity.survey import Data, Survey
from tests.checks.mishaps import just_synced, mishaps, without_gaps_that_history_fills
from tests.support.engines import duckdb
from tests.support.load import fixture_connector
from tests.support.macros import load_macros
from tests.support.needs import ROOT
from tests.warehouse.support import Filled, expected_tables, with_history, with_settings

OF_EACH_KIND = None if os.environ.get("COMPAT_TEST_ALL_MISHAPS") else 1

MACROS = load_macros((ROOT / "compat/dbt/macros/checks.sql").read_text("utf-8") + advice_file(), "__package__")


class Account:
    """A connector's fixtures in a warehouse, with its checks and its package's tests written once."""

    def __init__(self, engine, name, history):
        fixture, connector = fixture_connector(name)
        connector = with_settings(connector, namespace="airbyte")
        self.engine, self.records = engine, just_synced(fixture)
        Filled(engine).airbyte(connector, self.records)
        if history:
            for table, types, rows in expected_tables(name):
                Filled(engine).fivetran("fivetran", table, types, rows)
            connector = without_gaps_that_history_fills(with_history(connector, "fivetran"), fixture.expected)
        self.loaded, self.connector = connector, plan_of(compat.discover(connector, engine))
        self.runner = Runner(engine, self.connector.settings)
        self.runner.sql = cache(self.runner.sql)
        self.survey = Survey(self.connector, self.runner, Data.WAREHOUSE, samples=0)
        self.groups = check_groups(self.connector)
        staging = Staging("package", self.connector, plan_connections(self.connector), (engine.dialect,))
        self.tests, self.built = data_tests(staging), {table.name for table in staging.tables}

    def apply(self, mishap):
        if mishap.frozen:
            self.engine.execute(mishap.frozen.format(f'fivetran."{mishap.table}"'))
        else:
            records = [record for own in mishap.records.values() for record in own]
            Filled(self.engine).airbyte(self.loaded, records, only=mishap.records)

    def rows(self, table):
        """Without `_fivetran_synced`, which follows the time of loading."""
        result = self.engine.execute(self.runner.sql(self.connector.table(table).query))
        kept = [number for number, name in enumerate(result.columns) if name != "_fivetran_synced"]
        return sorted(repr([row[number] for number in kept]) for row in result.rows)

    def check_fails(self, mishap):
        for group in self.groups:
            if could_name(group, mishap):
                self.survey.findings.clear()
                self.survey.run_checks(group.checks)
                if any(is_error_about(finding, mishap.table) for finding in self.survey.findings):
                    return True
        return False

    def package_fails(self, mishap):
        """Judges each test's row by its config, as dbt does."""
        for test in self.tests:
            config = could_name(test.group, mishap) and MACROS.verdict(MACROS.each_check(check_entries(test.checks)))
            if config and config.get("severity") != "warn":
                counts = f"({self.runner.sql(test.query)})"
                named = [one.count for one in test.checks if is_error_about(one.check.finding, mishap.table)]
                fails = f"{config['fail_calc']} {config.get('error_if', '!= 0')}"
                if (
                    named
                    and self.engine.execute(f"select {fails} and sum({' + '.join(named)}) > 0 from {counts}").rows[0][0]
                ):
                    return True
        return False


def could_name(group, mishap):
    return mishap.table in group.tables and (not group.stream or group.stream in mishap.records)


def is_error_about(finding, table):
    return finding.severity == "error" and (finding.table == table or f"`{table}`" in finding.message)


@pytest.fixture(
    scope="module",
    params=[
        pytest.param((name, history), marks=pytest.mark.xdist_group(f"mishaps_{name}"))
        for name in compat.bundled()
        for history in (False, True)
    ],
    ids=lambda p: f"{p[0]}{'-history' if p[1] else ''}",
)
def account(request):
    with duckdb.connect(optimizes=False) as engine:
        yield Account(engine, *request.param)


def test_a_healthy_account_is_quiet(account):
    report = compat.check(account.connector, warehouse=account.engine, strict=True)
    assert [finding.message for finding in report.findings if finding.severity != "info"] == []
    if not account.connector.settings.history_schema:
        counts = {table: len(rows) for table, _, rows in expected_tables(account.connector.name)}
        assert {table: report.table(table).rows for table in counts} == counts


def test_no_mishap_goes_unnoticed(account):
    tried, unnoticed, before = Counter(), [], cache(account.rows)
    for mishap in mishaps(account.connector, account.records):
        if tried[mishap.kind] == OF_EACH_KIND or mishap.table not in account.built:
            continue
        tried[mishap.kind] += 1
        account.engine.execute("begin")
        account.apply(mishap)
        noticed = account.check_fails(mishap) and account.package_fails(mishap)
        after = None if noticed else account.rows(mishap.table)
        account.engine.execute("rollback")
        if not noticed and ("stopped" in mishap.kind or after != before(mishap.table)):
            unnoticed.append(f"{mishap.subject}: {mishap.kind}")
    assert unnoticed == []
    assert tried.keys() >= {
        "emptied",
        "null throughout",
        "null in the latest sync",
        "stream stopped",
        "nulled by Airbyte",
    }
