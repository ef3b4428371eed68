"""One build with default settings on Postgres, and one with everything changed on DuckDB."""

import json
from decimal import Decimal

import pytest
import yaml

from tests.dbt.project import ACCOUNTS, CRM, RECORDS, SHOP, Project, order

pytestmark = pytest.mark.xdist_group("dbt_build")

ORDERS = "select id, customer_name, total, region, refunds from {}.shop__orders"


@pytest.fixture(scope="module")
def default(tmp_path_factory, postgres):
    project = Project(tmp_path_factory.mktemp("default"), postgres, ["shop", "crm"])
    project.load(RECORDS)
    project.load(ACCOUNTS, CRM)
    project.generate([SHOP, CRM], ["duckdb", "postgres"])
    project.selected = project.succeeds("build", "--select", "+shop__orders", "+crm__accounts")
    project.first_rows = project.rows(ORDERS), project.rows("select * from {}.crm__accounts")
    project.built = project.succeeds("build", "--no-partial-parse", "--show-all-deprecations")
    return project


def test_selecting_a_final_model_in_an_empty_schema_builds_what_it_reads(default):
    assert default.first_rows == (
        [(1, "Ines", Decimal("12.5"), "007", 0), (2, "unknown", Decimal("7.25"), "010", 1)],
        [("a1", "Larkspur")],
    )
    assert "stg_shop__order_line_tmp" not in default.selected.results


def test_a_build_has_no_warnings(default):
    assert "warning" not in default.built.output.lower()
    assert {result["status"] for result in default.built.results.values()} == {"success", "pass"}


def test_relations_have_fivetrans_names(default):
    lines = default.rows("select * from {}_shop_compat.order_line")
    assert lines == [(1, 0, "sku-0", 1), (1, 1, "sku-1", 2), (2, 0, "sku-0", 3)]
    assert default.rows('select id from {}_shop_compat."order"') == [(1,), (2,)]


def test_a_static_table_needs_no_seed(default):
    assert not any(name.startswith("seed_") for name in default.built.results)
    assert default.rows("select * from {}_shop_compat.region") == [("007", "Nuku'alofa"), ("010", "North, far")]


def test_the_pinned_variable_chooses_between_tables_that_share_a_model(default):
    assert default.rows("select id from {}.shop__prices") == [("price-1",)]


def test_only_an_accepted_gap_becomes_an_empty_table(default):
    assert default.rows("select * from {}.shop__coupons") == []
    built = default.rows("select table_name from information_schema.tables where table_schema = '{}_shop_compat'")
    assert ("coupon",) in built
    assert ("holiday",) not in built


def test_docs_have_our_types_and_lineage_back_to_airbyte(default):
    default.succeeds("docs", "generate")
    manifest, catalog = (
        json.loads((default.folder / "target" / f"{n}.json").read_text()) for n in ("manifest", "catalog")
    )
    ours = "model.airbyte_compat.stg_shop__order_tmp"
    assert ours in manifest["parent_map"]["model.shop.shop__orders"]
    shared = "model.airbyte_compat.int_airbyte_shop__latest_orders"
    assert shared in manifest["parent_map"][ours]
    assert manifest["parent_map"][shared] == ["source.airbyte_compat.airbyte_shop.orders"]
    assert manifest["nodes"][ours]["columns"]["id"]["data_type"] == catalog["nodes"][ours]["columns"]["id"]["type"]
    source = "source.airbyte_compat.airbyte_crm.Account"
    assert set(manifest["sources"][source]["columns"]) == {"Id", "Name", "_airbyte_extracted_at"}
    assert set(manifest["sources"][source]["columns"]) < set(catalog["sources"][source]["columns"])


def test_freshness_is_that_of_airbytes_tables(default):
    default.execute(f"update {default.airbyte}.refunds set _airbyte_extracted_at = now()")
    default.succeeds("source", "freshness")
    results = json.loads((default.folder / "target" / "sources.json").read_text())["results"]
    statuses = {result["unique_id"].split(".")[-1]: result["status"] for result in results}
    assert statuses == {"orders": "warn", "customers": "warn", "refunds": "pass", "prices": "warn", "Account": "warn"}


def test_an_overwrite_sync_can_replace_a_table(default):
    schema = default.airbyte
    default.execute(
        f"begin; create table {schema}.fresh as select * from {schema}.orders; drop table {schema}.orders; "
        f"alter table {schema}.fresh rename to orders; commit"
    )
    assert default.rows('select count(*) from {}_shop_compat."order"') == [(2,)]


OVERRIDES = """
dbt: {pins: {shop__using_price: false}}
streams:
  notes: {key: [id], fields: {id: integer, body: string}}
tables:
  order:
    also_where: channel <> 'test'
    columns:
      total: cast(total as decimal) * 2
      channel: {type: text, sql: channel}
      wrapping: {type: text, sql: "find(custom_fields, 'id', '42', 'value')"}
  customer:
    columns:
      tier: {type: text, sql: user_fields.tier}
  note:
    key: [id]
    columns: {id: {type: bigint, sql: id}, body: {type: text, sql: body}}
"""
SCHEMA_PER_DEVELOPER = """
{% macro generate_schema_name(custom_schema_name, node) -%}
    dev_ines{{ '_raw' if custom_schema_name == 'raw' }}
{%- endmacro %}
"""


@pytest.fixture(scope="module")
def custom(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("custom"), packages=["shop"])
    config = project.config(dbt={"name": "shim"}, connectors={"shop": yaml.safe_load(OVERRIDES)})
    more = [order(3, 1, 10, "1.00", channel="test"), {"stream": "notes", "data": {"id": 5, "body": "Ring twice"}}]
    project.load(RECORDS + more, schema="moved", prefix="eu_", config=config)
    project.execute("alter table moved.eu_customers rename to people", "drop table moved.eu_refunds")
    project.execute(
        "attach '" + str(project.folder / "lake.duckdb") + "'",
        "copy from database warehouse to lake",
        "drop schema moved cascade",
    )
    project.target(
        type="duckdb",
        path=str(project.folder / "warehouse.duckdb"),
        attach=[{"path": str(project.folder / "lake.duckdb")}],
    )
    project.generate(SHOP, ["duckdb", "postgres"], config=config)
    project.settings["vars"] |= {
        "airbyte_shop_database": "lake",
        "airbyte_shop_schema": "moved",
        "airbyte_shop_prefix": "eu_",
        "airbyte_shop_customers_identifier": "people",
        "airbyte_shop_alias_prefix": "shop_",
        "using_refunds": False,
        "shop__order_passthrough_columns": [{"name": "wrapping"}, {"name": "channel"}],
    }
    project.settings["models"]["shim"] = {
        "staging": {
            "airbyte_shop": {
                "+schema": "raw",
                "stg_shop__region_tmp": {"+materialized": "view"},
                "stg_shop__customer_tmp": {"+materialized": "table"},
            }
        }
    }
    project.write("macros/generate_schema_name.sql", SCHEMA_PER_DEVELOPER)
    project.built = project.succeeds("build")
    return project


def test_variables_find_the_tables_and_overrides_reach_the_final_model(custom):
    rows = custom.rows("select id, customer_name, total, wrapping, channel from dev_ines.shop__orders")
    assert rows == [(1, "Ines", 25, "gift", "web"), (2, "unknown", Decimal("14.5"), None, "web")]


def test_an_added_column_and_table_are_built_in_the_developers_schema(custom):
    assert custom.rows("select id, tier from dev_ines_raw.shop_customer") == [(10, "gold"), (20, None)]
    assert custom.rows("select id, body from dev_ines_raw.shop_note") == [(5, "Ring twice")]


def test_a_switch_turns_our_model_off_so_its_stream_need_not_exist(custom):
    assert not [name for name in custom.built.results if "refund" in name]


def test_the_materialization_can_be_overridden(custom):
    kinds = dict(custom.rows("select table_name, table_type from information_schema.tables"))
    assert (kinds["shop_region"], kinds["shop_customer"]) == ("VIEW", "BASE TABLE")


def test_only_on_duckdb_is_a_model_that_copies_from_others_a_view(default, custom):
    kinds = "select table_name, table_type from information_schema.tables where table_schema = '{}'".format
    on_duckdb, on_postgres = dict(custom.rows(kinds("dev_ines_raw"))), dict(default.rows(kinds("{}_shop_compat")))
    assert (on_duckdb["shop_order"], on_duckdb["shop_order_line"]) == ("VIEW", "BASE TABLE")
    assert set(on_postgres.values()) == {"BASE TABLE"}


def test_a_pin_can_be_changed(custom):
    assert custom.rows("select id from dev_ines.shop__prices") == [("plan-1",)]


def test_an_intermediate_package_reads_our_models_through_both_wirings(tmp_path):
    project = Project(tmp_path, packages=["shop_0", "shop_source"])
    project.load(RECORDS)
    project.generate()
    project.succeeds("build", "--select", "+shop__orders")
    assert project.rows("select * from {}.shop__orders") == [(1, Decimal("12.5"), 2, 2), (2, Decimal("7.25"), 2, 2)]
