"""Several connections at once, and the frozen Fivetran tables."""

from decimal import Decimal

import pytest

from tests.dbt.project import RECORDS, Project, order
from tests.support.rows import record

pytestmark = pytest.mark.xdist_group("dbt_connections")

OTHER_STORE = [
    order(1, 1, 10, "100", "5"),  # The same ids as in the first store, and an older version.
    order(2, 1, 20, "200"),
    record("customers", id=10, name="Tomas", region="010"),
    record("customers", id=20, name=None, region="007"),
    record("refunds", id=100, order_id=1),
    record("prices", id="price-1"),
]


def freeze(project, schema):
    """Fivetran's tables: one under its older name and without a column, and some not there at all."""
    project.execute(
        f"create schema {schema}",
        f"create table {schema}.orders (id int, customer_id int, total numeric(9, 2), updated_at timestamptz)",
        f"insert into {schema}.orders values (1, 10, 1, '2023-12-01'), (2, 20, 8, '2024-01-09'), (9, 90, 9, null)",
        f'create table {schema}.order_line (order_id int, "index" int, sku text, quantity int)',
        f"insert into {schema}.order_line values (1, 5, 'removed', 1), (2, 0, 'newer', 4), (9, 0, 'old', 1)",
        f"create table {schema}.customer (id int, name text, region text)",
        f"insert into {schema}.customer values (90, 'Zoë', '007')",
        f"create table {schema}.holiday (id int, name text)",
        f"insert into {schema}.holiday values (1, 'New Year')",
    )


@pytest.fixture(scope="module")
def stores(tmp_path_factory, postgres):
    project = Project(tmp_path_factory.mktemp("stores"), postgres, ["shop"])
    project.load(RECORDS)
    project.load(OTHER_STORE, prefix="us_")
    connections = {
        "eu": {},
        "us": {"prefix": "us_", "options": {"anonymous": "guest"}, "source_relation": "it's {{ us"},
    }
    project.generate(config=project.config(connectors={"shop": {"dbt": {"connections": connections}}}))
    project.succeeds("build")
    return project


def test_keys_versions_and_lookups_are_kept_apart(stores):
    assert stores.rows("select source_relation, id, customer_name, total, refunds from {}.shop__orders") == [
        ("it's {{ us", 1, "Tomas", 100, 1),
        ("it's {{ us", 2, "guest", 200, 0),
        ("eu", 1, "Ines", Decimal("12.5"), 0),
        ("eu", 2, "unknown", Decimal("7.25"), 1),
    ]


def test_each_connection_has_the_static_rows(stores):
    counts = stores.rows("select count(*) from {}_shop_compat.region group by _dbt_source_relation")
    assert counts == [(2,), (2,)]


def test_the_union_variable_is_required(stores):
    del stores.settings["vars"]["shop_sources"]
    assert "shop_sources: - name: airbyte_shop_eu - name: airbyte_shop_us" in stores.stops().text


def test_an_intermediate_package_is_refused_several_connections(tmp_path):
    project = Project(tmp_path, packages=["shop_0", "shop_source"])
    project.generate(
        config=project.config(connectors={"shop": {"dbt": {"connections": {"a": {}, "b": {"prefix": "b"}}}}})
    )
    assert "shop_source would mix up the rows of several connections" in project.stops().text


@pytest.fixture(scope="module")
def switched(tmp_path_factory, postgres):
    project = Project(tmp_path_factory.mktemp("switched"), postgres, ["shop"])
    project.load(RECORDS)
    freeze(project, f"{project.schema}_fivetran")
    accept = [
        {"finding": "missing-history", "table": table, "reason": "New."} for table in ("order", "price", "refund")
    ]
    project.generate(
        history_schema=f"{project.schema}_fivetran", config=project.config(connectors={"shop": {"accept": accept}})
    )
    project.unaccepted = project.run("run", "--select", "stg_shop__coupon_tmp")
    project.settings["vars"]["airbyte_shop_empty_tables"] = ["coupon"]
    project.built = project.succeeds("build")
    return project


def test_the_newer_version_wins_and_old_rows_stay(switched):
    rows = switched.rows("select id, customer_name, total, refunds, source_relation from {}.shop__orders")
    assert rows == [(1, "Ines", Decimal("12.5"), 0, "shop"), (2, None, 8, 1, "shop"), (9, None, 9, 0, "shop")]
    lines = switched.rows("select order_id, sku from {}_shop_compat.order_line")
    assert lines == [(1, "sku-0"), (1, "sku-1"), (2, "newer"), (9, "old")]


def test_what_the_old_tables_lack_is_reported(switched):
    assert '"order" lacks customer_name.' in switched.built.text
    assert '"refund" does not exist.' in switched.built.text


def test_a_table_that_airbyte_cannot_supply_comes_whole_or_must_be_accepted(switched):
    assert switched.rows("select id, name from {}.shop__holidays") == [(1, "New Year")]
    assert not switched.unaccepted.ok
    assert "airbyte_shop_empty_tables: - coupon" in switched.unaccepted.text


def test_source_relation_stays_what_it_was_under_fivetran(tmp_path):
    project = Project(tmp_path, packages=["shop"])
    project.load(RECORDS)
    project.load(OTHER_STORE, schema="us")
    freeze(project, "shop_eu")
    connections = {"eu": {"history_schema": "shop_eu"}, "us": {"schema": "us", "history_schema": "shop_us"}}
    freeze(project, "shop_us")
    project.execute(*(f"create table shop_{name}.refund as select 100 as id, 1 as order_id" for name in connections))
    project.generate(
        config=project.config(connectors={"shop": {"dbt": {"connections": connections}}}), schema=project.airbyte
    )
    project.succeeds("build", "--select", "+shop__orders")
    totals = project.rows("select source_relation, sum(total) from {}.shop__orders group by 1")
    assert totals == [("warehouse.shop_eu", Decimal("12.5") + 8 + 9), ("warehouse.shop_us", 100 + 8 + 9)]
