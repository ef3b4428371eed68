"""A warehouse that cannot be read gives a clear error and exit status 2, and one that can is left as it was."""

import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest

from tests.support import needs
from tests.support.engines import postgres as server
from tests.support.rows import utc
from tests.warehouse.conftest import write_project
from tests.warehouse.support import shop_tables

DIFF = ("diff", "--fivetran-schema", "fivetran")
COMMANDS = pytest.mark.parametrize("command", [("check",), DIFF], ids=["check", "diff"])


def assert_refused(run, *words):
    assert (run.exit_code, run.stdout) == (2, "")
    assert [word for word in words if word not in run.stderr] == [], run.stderr


@COMMANDS
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--schema", "nowhere"), "`shop.nowhere` is absent or empty"),
        (("--schema", "x' OR '1' = '1"), "is absent or empty"),
        (("--schema", "fivetran"), "has 1 table(s), but none of Airbyte's streams"),
        (("--schema", "airbyte", "--database", "other"), "`other.airbyte` is absent"),
        (("--schema", "airbyte", "--history-schema", "nowhere"), "none of Fivetran's tables"),
        (("--schema", "prefixed"), "`--prefix` may be needed"),
        ((), "--schema"),
    ],
)
def test_a_wrong_schema(cli, shop, shop_file, command, flags, words):
    path = shop_file("CREATE SCHEMA prefixed", "CREATE TABLE prefixed.eu_items AS FROM airbyte.items")
    assert_refused(cli(*command, shop, "--duckdb", path, *flags), words)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("nowhere",), "none of Fivetran's tables"),
        (("airbyte",), "none of Fivetran's tables"),
        (("AIRBYTE", "--models"), "compared with itself"),
        (("fivetran", "--models"), "none of the models"),
        (("fivetran", "--table", "itme"), "`item`"),
        (("fivetran", "--cutoff", "yesterday"), "not a cut-off time"),
        (("fivetran", "--samples", "-1"), "samples"),
    ],
)
def test_a_wrong_other_side(cli, shop, shop_file, flags, words):
    assert_refused(
        cli("diff", shop, "--duckdb", shop_file(), "--schema", "airbyte", "--fivetran-schema", *flags), words
    )


@COMMANDS
def test_a_schema_without_a_warehouse_is_not_checked_on_fixtures(cli, command):
    assert_refused(cli(*command, "asana", "--schema", "airbyte"), "--duckdb")


@COMMANDS
def test_a_file_that_is_absent_or_no_database(cli, shop, tmp_path, command):
    path = tmp_path / "typo.duckdb"
    assert_refused(cli(*command, shop, "--duckdb", path, "--schema", "airbyte"), "no such DuckDB file")
    assert not path.exists()
    path.write_text("not a database")
    assert_refused(cli(*command, shop, "--duckdb", path, "--schema", "airbyte"), "cannot open")


@COMMANDS
def test_a_locked_file(cli, shop, shop_file, command):
    path = shop_file()
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", script, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        assert_refused(cli(*command, shop, "--duckdb", path, "--schema", "airbyte"), "it is locked")


@COMMANDS
def test_a_file_is_only_read(cli, shop, shop_file, command):
    before = contents((path := shop_file()).parent)
    assert cli(*command, shop, "--duckdb", path, "--schema", "airbyte").exit_code == 0
    assert contents(path.parent) == before


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_no_project_or_no_dbt(cli, shop, tmp_path):
    flags = ("--dbt-project", tmp_path, "--schema", "airbyte")
    assert_refused(cli("check", shop, *flags), "no dbt_project.yml")
    (tmp_path / "dbt_project.yml").write_text("profile: shop")
    assert_refused(cli("check", shop, *flags, "--dbt", tmp_path / "dbt"), "was not found")


@pytest.mark.parametrize(
    ("changes", "flags", "words"),
    [
        ({"password": 73917391}, (), "invalid"),
        ({"password": "73917391", "dbname": "compat_absent"}, (), "could not connect"),
        ({"password": "73917391"}, ("--target", "prod"), "does not have a target named 'prod'"),
    ],
    ids=["invalid", "database", "target"],
)
def test_a_bad_profile_is_explained_without_its_password(cli, shop, postgres, tmp_path, changes, flags, words):
    needs.program("dbt")
    project = write_project(tmp_path, postgres, **changes)
    run = cli(*DIFF, shop, "--dbt-project", project, "--schema", "airbyte", *flags)
    assert_refused(run, "profile `shop`", words)
    assert "73917391" not in run.output


def test_a_lost_connection(cli, shop, postgres, project):
    with server.connect(postgres) as engine:
        engine.connection.execute(shop_tables(3, "lost_new", "lost_old"))
        engine.connection.execute("ALTER TABLE lost_old.item RENAME TO kept")
        hanging_up = "SELECT * FROM lost_old.kept WHERE pg_terminate_backend(pg_backend_pid())"
        engine.connection.execute(f"CREATE VIEW lost_old.item AS {hanging_up}")
    run = cli("diff", shop, "--dbt-project", project, "--schema", "lost_new", "--fivetran-schema", "lost_old")
    assert_refused(run, "did not finish a query", "connection")


def test_dbt_writes_nothing_and_runs_nothing_of_the_project(cli, shop, postgres, project, monkeypatch):
    with server.connect(postgres) as engine:
        engine.connection.execute(shop_tables(3, "read_new", "read_old"))
    monkeypatch.setenv("PGOPTIONS", "-c default_transaction_read_only=on")
    before = contents(project)
    run = cli("diff", shop, "--dbt-project", project, "--schema", "read_new", "--fivetran-schema", "read_old")
    assert run.exit_code == 0, run.output
    assert contents(project) == before


def test_text_and_values_pass_through_dbt_unchanged(dbt_engine):
    texts = ["{{ 1 / 0 }} {% endmacro %} {# %s", 'a\\b "c"\n\N{GRINNING FACE}é', "", "null", "007", "2024-01-01"]
    others = (
        "9223372036854775807, 0.100000000000000000001, TRUE, NULL, DATE '2024-01-31', TIMESTAMPTZ '2024-01-31 23:30Z'"
    )
    cells = [f"'{text}'" for text in texts] + others.split(", ")
    (result,) = dbt_engine.run(["SELECT " + ", ".join(f"{cell} AS c{n}" for n, cell in enumerate(cells))])
    values = (2**63 - 1, Decimal("0.100000000000000000001"), True, None, date(2024, 1, 31), utc("2024-01-31 23:30"))
    assert result.rows == [(*texts, *values)]
