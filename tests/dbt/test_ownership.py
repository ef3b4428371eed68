"""The package replaces only the relations that it built."""

import hashlib
import shlex

import pytest

from compat.dbt.resources import seeds
from tests.dbt.project import RECORDS, Project

REFUSAL = "has tables or views that this run would replace, and that airbyte_compat has not marked as its own: "
LEDGER = f"_order_line_{hashlib.md5(b'order_line').hexdigest()[:4]}_ledger"
SCHEMA_AS_GIVEN = "{% macro generate_schema_name(name, node) %}{{ name or target.schema }}{% endmacro %}"


def generated(folder, database=None):
    """A project with no Fivetran package, whose models go where Fivetran might have loaded."""
    project = Project(folder, database)
    project.generate(config=project.config(connectors={"shop": {"dbt": {"incremental": ["order_line"]}}}))
    project.ours = f"{project.schema}_shop"
    project.write("macros/schema.sql", SCHEMA_AS_GIVEN)
    project.settings = {
        "models": {"airbyte_compat": {"staging": {"airbyte_shop": {"+schema": project.ours}}}},
        "seeds": {"airbyte_compat": {"shop": {"+schema": project.ours}}},
    }
    return project


def refused(run):
    return run.text.partition(REFUSAL)[2].partition(". If Fivetran")[0].split(", ")


def offered_command(run):
    (line,) = {line.strip() for line in run.output.splitlines() if "dbt run-operation" in line}
    return shlex.split(line)[1:]


def relations(project):
    query = f"select table_name, table_type from information_schema.tables where table_schema = '{project.ours}'"
    return {name: "view" if kind == "VIEW" else "table" for name, kind in project.rows(query)}


def remove_marks(project):
    """Leaves the relations as version 0.1 built them."""
    project.execute(
        *(f'comment on {kind} {project.ours}."{name}" is null' for name, kind in relations(project).items())
    )


def test_tables_views_seeds_and_ledgers_of_others_are_kept(tmp_path, postgres, monkeypatch):
    monkeypatch.setattr(seeds, "LONGEST_INLINE", 0)
    project = generated(tmp_path, postgres)
    project.load(RECORDS)
    names = ["customer", "seed_shop__region", LEDGER]
    project.execute(
        f"create schema {project.ours}",
        *(f"create table {project.ours}.{name} as select 112 as id" for name in [*names, "unrelated"]),
        f"create view {project.ours}.refund as select 112 as id",
    )
    run = project.stops("build", "--full-refresh")
    assert refused(run) == sorted([*names, "refund"])
    assert [project.rows(f"select * from {project.ours}.{name}") for name in refused(run)] == [[(112,)]] * 4

    project.execute(f"alter table {project.ours}.customer add column loyalty_points int")
    adoption = project.run(*offered_command(run))
    assert not adoption.ok
    assert "has columns that airbyte_compat does not build: loyalty_points" in adoption.text
    marks = f"select obj_description(oid) from pg_class where relnamespace = '{project.ours}'::regnamespace"
    assert set(project.rows(marks)) == {(None,)}


def test_a_model_guards_itself_when_the_hook_is_disabled(tmp_path):
    project = generated(tmp_path)
    project.load(RECORDS)
    project.execute(f"create schema {project.ours}", f"create table {project.ours}.price as select 112 as id")
    ours = project.settings["models"]["airbyte_compat"]
    ours["+enabled"], ours["staging"]["+enabled"] = False, True
    run = project.run("run", "--select", "stg_shop__price_plan_tmp", "stg_shop__refund_tmp")
    assert (refused(run), run.results["stg_shop__refund_tmp"]["status"]) == (["price"], "success")
    assert project.rows(f"select id from {project.ours}.price") == [(112,)]


@pytest.mark.parametrize("engine", ["duckdb", "dbt 2"])
def test_a_failed_run_recovers_and_vouches_only_for_what_it_built(tmp_path, engine):
    project = generated(tmp_path)
    if engine == "dbt 2":
        project.use_dbt_2()
    project.load(RECORDS)
    project.execute(f"alter table {project.airbyte}.prices rename to away")
    # With these settings dbt writes no comment itself, for tables and a view.
    ours = project.settings["models"]["airbyte_compat"]["staging"]["airbyte_shop"]
    ours |= {"+persist_docs": {"relation": False}, "stg_shop__refund_tmp": {"+materialized": "view"}}
    assert not project.run("build").ok
    built = relations(project)
    assert ({"customer", "order_line", LEDGER} - built.keys(), built["refund"], "price" in built) == (
        set(),
        "view",
        False,
    )

    # One table was never built, and another is replaced by a copy with the very same columns.
    project.execute(
        f"alter table {project.airbyte}.away rename to prices",
        f"create table {project.ours}.price as select 'theirs' as id",
        f"create table {project.ours}.copied as select * from {project.ours}.customer",
        f"drop {built['customer']} {project.ours}.customer",
        f"alter table {project.ours}.copied rename to customer",
    )
    assert refused(project.stops("build" if engine == "dbt 2" else "retry")) == ["customer", "price"]
    assert project.rows(f"select id from {project.ours}.price") == [("theirs",)]


@pytest.mark.parametrize("engine", ["postgres", "dbt 2"])
def test_unmarked_tables_of_the_previous_version_are_adopted_in_one_step(request, tmp_path, engine):
    project = generated(tmp_path, request.getfixturevalue("postgres") if engine == "postgres" else None)
    if engine == "dbt 2":
        project.use_dbt_2()
    project.load(RECORDS)
    project.settings["models"]["+persist_docs"] = {"relation": True, "columns": True}
    project.succeeds("build", "--exclude-resource-type", "test")
    comments = "select comment from duckdb_tables() where schema_name = '{0}'"
    if engine == "postgres":
        comments = (
            "select obj_description(oid) from pg_class where relnamespace = '{0}'::regnamespace and relkind = 'r'"
        )
    assert {"Built by compat." in str(text) for (text,) in project.rows(comments.format(project.ours))} == {True}

    remove_marks(project)
    run = project.stops("run", "--select", "stg_shop__customer_tmp")
    assert refused(run) == ["customer"], "only what the run would build is its concern"
    project.succeeds(*offered_command(run))
    project.environment["DBT_LOG_LEVEL_FILE"] = "debug"
    assert "stg_shop__order_line_tmp" in project.succeeds("run").results
    if engine == "postgres":
        log = (tmp_path / "logs" / "dbt.log").read_text()
        assert log.count("pg_description") == 1, "a run reads the schema's comments once, and not for each model"
