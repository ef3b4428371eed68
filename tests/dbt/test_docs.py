"""The guide's commands and the generator's code, run as the docs have them."""

import re
import shlex

import pytest
import yaml
from click.testing import CliRunner

import compat
from compat.cli import main
from compat.mapping.folder import read_mapping
from tests.dbt.project import RECORDS, SHOP, Project
from tests.support.load import load_fixtures
from tests.support.needs import ROOT

STAND_IN = {
    "dbt_project.yml": "name: zendesk\nversion: 1.6.1\nconfig-version: 2",
    "models/staging/sources.yml": "sources: [{name: zendesk, tables: [{name: ticket}]}]",
    "models/staging/tmp/stg_zendesk__ticket_tmp.sql": "select * from {{ source('zendesk', 'ticket') }}",
    "models/zendesk__ticket_enriched.sql": "select id as ticket_id from {{ ref('stg_zendesk__ticket_tmp') }}",
}
"""In place of the package from the dbt hub."""


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_guide_leads_to_the_final_models(tmp_path, monkeypatch, postgres):
    project = Project(tmp_path, postgres)
    monkeypatch.chdir(tmp_path)
    with project.warehouse() as warehouse:
        load_fixtures(warehouse, "zendesk", "airbyte")
    for path, text in STAND_IN.items():
        project.write(f"hub/{path}", text)
    config, lines, packages = map(yaml.safe_load, blocks("getting-started.md", "yaml"))
    project.config(**config)
    project.write("holidays.csv", *blocks("getting-started.md", "csv"))
    assert packages["packages"].pop(0)["package"] == read_mapping("zendesk").contract.package.hub
    project.write("packages.yml", yaml.safe_dump({"packages": [{"local": "hub"}, *packages["packages"]]}))
    project.write("dbt_project.yml", "name: analytics\nprofile: test")

    for program, *arguments in map(shlex.split, "".join(blocks("getting-started.md", "sh")).splitlines()):
        if program == "dbt":
            project.succeeds(*arguments)
            continue
        result = CliRunner().invoke(main, arguments)
        assert result.exit_code == 0, result.output
        if arguments[0] == "dbt" and "--check" not in arguments:
            project.settings = yaml.safe_load(result.stdout)
    assert project.settings == lines
    assert project.rows("select * from {}.zendesk__ticket_enriched") == [(id,) for id in range(101, 113)]


def test_the_generator_makes_a_project_that_builds(tmp_path):
    names = {}
    exec("\n".join(blocks("generators.md", "python")), names)
    project = Project(tmp_path)
    project.load(RECORDS)
    for path, text in names["generate"](SHOP, project.airbyte, ["postgres", "duckdb"]).items():
        project.write(path, text)
    project.succeeds("run")
    assert project.rows("select id, customer_name from {}.shop_order") == [(1, "Ines"), (2, "unknown")]
    assert project.rows("select code from {}.shop_region") == [("007",), ("010",)]


def test_a_macro_takes_the_frozen_tables_too():
    macro = compat.dbt_macro(compat.load(SHOP, history_schema="old"), "customer", "duckdb", name="people")
    assert (macro.streams, macro.history) == ({"customers": "customers"}, {"fivetran_customer": "customer"})
    assert macro.text.startswith("{% macro people(customers, fivetran_customer) %}")


@pytest.mark.parametrize(("table", "name"), [("holiday", None), ("order", "two words")])
def test_a_macro_needs_a_source_and_a_plain_name(table, name):
    with pytest.raises(compat.CompatError):
        compat.dbt_macro(SHOP, table, "duckdb", name=name)
