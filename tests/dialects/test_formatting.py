import pytest

import compat
from compat.sql import dialect
from compat.sql.formatting import compact


def test_columns_that_are_passed_on_share_lines_and_computed_ones_do_not():
    names = [f"column_{number:02}" for number in range(9)]
    columns = [*names, "a AS b", "CAST(NULL AS TEXT) AS c", "UTC(d) AS d", "e + 1 AS e", "LOWER(f) AS g", "h"]
    assert compact("SELECT\n  " + ",\n  ".join(columns) + "\nFROM t").split("\n") == [
        f"SELECT {', '.join(names)}, a AS b,",
        "  CAST(NULL AS TEXT) AS c, UTC(d) AS d,",
        "  e + 1 AS e,",
        "  LOWER(f) AS g,",
        "  h",
        "FROM t",
    ]


@pytest.mark.parametrize(("name", "warehouse"), [("tiktok_ads", "postgres"), ("jira", "redshift"), ("jira", "duckdb")])
def test_only_white_space_changes(monkeypatch, name, warehouse):
    given = []
    monkeypatch.setattr(dialect, "compact", lambda sql: given.append(sql) or sql)
    compat.compile(name, warehouse, schema="airbyte")
    assert given
    assert ["".join(compact(sql).split()) for sql in given] == ["".join(sql.split()) for sql in given]
