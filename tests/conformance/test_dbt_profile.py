"""The suite can be pointed at a warehouse through a dbt profile."""

import pytest
import yaml

import compat
from tests.conformance import harness
from tests.conformance.cases.constructs import CASES, RECORDS
from tests.conformance.test_constructs import shop
from tests.support import needs
from tests.support.airbyte import TableData
from tests.support.engines import dbt_profile, postgres


def test_cases_run_through_a_profile_which_leaves_no_tables(tmp_path, monkeypatch):
    for variable in ("DBT_PROFILES_DIR", "COMPAT_TEST_DBT_TARGET"):
        monkeypatch.delenv(variable, raising=False)
    with needs.postgres_database() as database:
        output = {"type": "postgres", "schema": "unused", **database}
        (tmp_path / "profiles.yml").write_text(yaml.safe_dump({"mine": {"target": "t", "outputs": {"t": output}}}))
        (tmp_path / "dbt_project.yml").write_text("name: mine\nprofile: mine\n")
        with dbt_profile.connect(tmp_path) as engine:
            engine.load(shop("typed"), RECORDS)
            results = engine.run([compat.to_sql(shop("typed"), name, "postgres") for name in CASES])
            with pytest.raises(pytest.skip.Exception, match="only in plainly named schemas"):
                engine.create(TableData("airbyte", "orders", {}, []))
        with postgres.connect(database) as direct:
            (left,) = direct.run(["SELECT tablename FROM pg_tables WHERE schemaname LIKE 'compat%'"])
    for case, result in zip(CASES.values(), results, strict=True):
        harness.assert_rows(result, case["types"], case["rows"])
    assert left.rows == []
