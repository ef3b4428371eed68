"""Every connector's fixtures give their expected rows on every engine."""

import pytest

import compat
from compat.checks.expected import compare
from compat.checks.fixtures import fixtures_of
from compat.findings import Severity
from compat.mapping.folder import read_mapping
from tests.support.load import fixture_connector, load_fixtures

FIXTURES = [
    pytest.param(name, fixture.folder.name if number else None, id=f"{name}-{fixture.folder.name}" if number else name)
    for name in compat.bundled()
    for number, fixture in enumerate(fixtures_of(read_mapping(name)))
]


@pytest.mark.parametrize(("name", "case"), FIXTURES)
def test_fixtures_give_their_expected_rows(engine, name, case):
    connector = load_fixtures(engine, name, "airbyte", case)
    expected = fixture_connector(name, case)[0].expected
    results = engine.run([compat.to_sql(connector, table, engine.dialect.name) for table in expected])
    findings = [
        finding
        for (table, path), result in zip(expected.items(), results, strict=True)
        for finding in compare(connector.table(table), result, path)
    ]
    assert expected
    assert [finding.message for finding in findings if finding.severity is Severity.ERROR] == []
