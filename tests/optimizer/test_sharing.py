"""Doing shared work once changes no row and no count."""

from collections import Counter

import pytest

from compat.dbt.connections import Connection
from compat.dbt.graph import ModelGraph
from compat.dbt.resources.data_tests import data_tests
from compat.dbt.staging import Staging
from compat.ir import build
from compat.ir.nodes import walk
from compat.ir.types import Type
from compat.optimizer.sharing import share
from compat.parity.records import loaded_records
from compat.plan.loading import replan
from compat.sql.statement import build_tree
from tests.support.load import fixture_connector


def roots(connector):
    """The queries of a connector's tables, and of its package's tests."""
    staging = Staging("package", connector, (Connection(None, connector.name, connector),), ())
    return [table.query for table in connector.tables if table.query], [test.query for test in data_tests(staging)]


def with_history(connector, runner):
    """The connector, joined to frozen tables that hold every second row of its own."""
    runner.engine.execute("CREATE SCHEMA fivetran")
    for table in connector.tables:
        if table.query:
            rows = f"SELECT * FROM ({runner.sql(table.query)}) QUALIFY row_number() OVER () % 2 = 0"
            runner.engine.execute(f'CREATE TABLE fivetran."{table.name}" AS {rows}')
    known = {table.name: frozenset(table.query.types) for table in connector.tables if table.query}
    settings = connector.settings.model_copy(update={"history_schema": "fivetran"})
    return replan(connector, settings=settings, history=known)


MOST_SHARING = ("jira", "shopify", "stripe", "tiktok_ads", "zendesk")
"""dbt builds every connector's shared models, in tests/dbt and tests/rehearsal."""


@pytest.mark.parametrize(
    ("name", "history"), [*((name, False) for name in MOST_SHARING), ("jira", True), ("zendesk", True)]
)
def test_each_table_and_test_gives_the_rows_that_it_gives_alone(name, history):
    fixture, connector = fixture_connector(name)
    with loaded_records(connector, [fixture.records]) as (connector, runner):
        connector = with_history(connector, runner) if history else connector
        tables, tests = roots(connector)
        plan, built = share(tables, tests, [table.airbyte_query for table in connector.tables], tables), {}

        def sql(query):
            dialect = runner.engine.dialect
            return dialect.write(build_tree(query, dialect, connector.settings, built=built), pretty=False)

        alone = runner.engine.run([sql(query) for query in (*tables, *tests)])
        for number, query in enumerate(plan.order):
            built[query] = runner.engine.hold(f"built_{number}", sql(query))
        shared = runner.engine.run([sql(plan.roots[query]) for query in (*tables, *tests)])
    assert [Counter(result.rows) for result in shared] == [Counter(result.rows) for result in alone]


def package_models(name):
    """The models of a connector's package, by the name of what each holds."""
    connector = fixture_connector(name)[1]
    staging = Staging("package", connector, (Connection(None, connector.name, connector),), ())
    return {model.holds.name: model for model in ModelGraph(staging, data_tests(staging)).models}


def test_a_table_that_copies_a_step_is_read_in_its_place():
    models = package_models("zendesk")
    assert "field_changes" not in models
    assert models["ticket_field_history"].name in models["ticket_sla_policy"].built.values()


def test_a_table_that_may_be_switched_off_is_read_by_no_other():
    tables, tests = roots(fixture_connector("zendesk")[1])
    assert "field_changes" in [one.name for one in share(tables, tests, certain=()).shared]


def test_records_behind_a_filter_are_stored_already_cast():
    types = package_models("tiktok_ads")["latest_ads_reports_hourly"].query.types
    assert types["metrics_spend_as_decimal"] is Type.DECIMAL
    assert "metrics" not in types


def test_a_step_that_deduplicates_shared_records_takes_their_fields_and_not_their_json():
    models = package_models("stripe")
    assert "card_brand" in models["charged_methods"].query.types
    stored = models["latest_charges"].query
    assert Type.JSON not in [type for name, type in stored.types.items() if name not in stored.hidden]


def test_a_filter_of_elements_that_many_selects_apply_is_stored():
    assert "field_lists" in package_models("jira")


def test_a_bulk_unnest_reads_its_stream_and_is_left_out_of_the_shared_elements():
    models = package_models("zendesk")
    assert not models["ticket_field_history"].built
    assert "latest_ticket_audits" not in models
    (events,) = models["event_of_ticket_audits"].query.selects
    assert build.text("Change") not in walk(events.where)
