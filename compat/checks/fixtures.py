"""Checking a mapping against its fixtures, on DuckDB."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from sqlglot import exp

from compat.checks.expected import compare
from compat.checks.report import Report, make_report
from compat.checks.runner import Runner
from compat.checks.survey import FIXTURES, Survey, fields_read
from compat.engine import Result
from compat.engine.destination import Destination
from compat.engine.local import LocalEngine, scratch_engine
from compat.errors import Span, error, similar
from compat.findings import Finding, Severity
from compat.mapping.folder import Mapping
from compat.mapping.overrides import apply_overrides
from compat.mapping.settings import Settings, read_config
from compat.plan.columns import stored_type
from compat.plan.planner import plan
from compat.plan.table import Connector, Table


@dataclass(frozen=True)
class Fixture:
    """One set of records with the rows that it should give."""

    mapping: Mapping
    folder: Path

    @property
    def records(self) -> Path:
        return self.folder / "records.jsonl"

    @property
    def expected(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted((self.folder / "expected").glob("*.csv"))}

    def connector(self, destination: Destination) -> Connector:
        config = self.folder / "compat.yml"
        settings = read_config(config).settings(self.mapping.name) if config.is_file() else Settings()
        mapping = apply_overrides(self.mapping, settings)
        return plan(mapping, settings, catalog=destination.catalog(mapping.streams.streams))


def fixtures_of(mapping: Mapping) -> list[Fixture]:
    """The main fixtures, then each further case."""
    cases = sorted(path for path in mapping.fixtures.glob("cases/*") if path.is_dir())
    return [Fixture(mapping, folder) for folder in (mapping.fixtures, *cases)]


def check_fixtures(mapping: Mapping, strict: bool) -> Report:
    main, *cases = fixtures_of(mapping)
    with scratch_engine() as engine:
        survey = _run(main, engine, whole=True)
        findings = survey.findings
        for case in cases:
            seen = _run(case, engine, whole=False)
            filled = {(table, name) for table, found in seen.measures.items() for name, n in found.filled.items() if n}
            findings = [f for f in findings if f.code != "null-column" or (f.table, f.column) not in filled]
            faults = (f for f in seen.findings if f.severity is Severity.ERROR and f.code != "null-column")
            findings += (replace(f, message=f"In the case `{case.folder.name}`: {f.message}") for f in faults)
    return make_report(survey.connector, "the fixtures", survey.measures, findings, strict)


def _run(fixture: Fixture, engine: LocalEngine, *, whole: bool) -> Survey:
    destination = Destination(engine, [fixture.records])
    connector, expected = fixture.connector(destination), fixture.expected
    known = [table.name for table in connector.tables]
    for name, path in expected.items():
        if name not in known:
            raise error("unknown-table", f"the contract has no table `{name}`", Span(str(path)), similar(name, known))
    tables = [table for table in connector.tables if whole or table.name in expected]
    destination.load(connector, fields_read(connector, None if whole else tables))
    runner = Runner(engine, Settings())
    runner.hold(tables)
    survey = Survey(connector, runner, FIXTURES)
    if whole:
        survey.ask_all()
    for table in tables:
        if not whole:
            survey.ask_table(table)
        if table.query and table.name in expected:
            runner.ask(table.query, partial(_compare, survey, table, expected[table.name]))
        elif table.query:
            survey.findings.append(
                Finding("not-compared", Severity.WARNING, table.name, f"`{table.name}` has no expected rows.")
            )
        elif table.name in expected:
            message = f"`{table.name}` has expected rows, but no source."
            survey.findings.append(Finding("missing-rows", Severity.ERROR, table.name, message))
    runner.finish()
    return survey


def _compare(survey: Survey, table: Table, expected: Path, result: Result) -> None:
    findings = [*_mistyped(survey, table, result), *compare(table, result, expected)]
    survey.findings += findings
    survey.measures[table.name].compared = not findings


def _mistyped(survey: Survey, table: Table, result: Result) -> Iterator[Finding]:
    dialect = survey.runner.engine.dialect
    for column, actual in zip(table.columns, result.types or (), strict=True):
        if _type_named(actual) != _type_named(dialect.types[stored_type(column.type)]):
            message = f"`{table.name}.{column.name}` is {actual}, not {column.type}."
            yield Finding("mistyped-column", Severity.ERROR, table.name, message, column.name)


@cache
def _type_named(name: str) -> exp.DataType:
    return exp.DataType.build(name, dialect="duckdb")
