"""What would fail a build. A check of records would not show it, since it takes them for a sample and only warns."""

import compat
from tests.support.engines import duckdb
from tests.warehouse.support import Filled, configured, found

LOADED = 1_710_028_800_000
"""Midnight on 10 March 2024, in epoch milliseconds."""
LONG_BEFORE, JUST_BEFORE = "2024-03-01T00:00:00Z", "2024-03-09T23:00:00Z"


def failing(name, records):
    """The number of rows that break each expectation whose severity is error, by the name of its rule."""
    connector = configured(name, schema="airbyte")
    with duckdb.connect(optimizes=False) as engine:
        Filled(engine).airbyte(connector, records)
        findings = found(compat.check(connector, warehouse=engine), "unmet-expectation")
    return {finding.rule: finding.rows for finding in findings if finding.severity == "error"}
