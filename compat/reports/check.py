"""Rendering the result of a check."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from compat.checks.report import Report, TableReport, TableStatus
from compat.findings import Severity
from compat.plan.table import Status
from compat.reports.document import Block, Grid, Heading, as_markdown, as_text


def render_check(report: Report, format: str = "text", *, colour: bool = False) -> str:
    if format == "json":
        return json.dumps(
            {"connector": report.connector, "ok": report.ok, "totals": report.totals} | asdict(report), indent=2
        )
    columns = [block for table in report.tables for block in _columns(table)]
    title = Heading(f"{report.connector}, checked on {report.input}")
    if format == "markdown":
        return as_markdown([title, verdict(report), *_summary(report), *columns])
    # In a terminal the end is what stays in sight.
    return as_text([title, *columns, *_summary(report), "", verdict(report)], colour=colour)


def verdict(report: Report) -> str:
    errors, warnings = (sum(f.severity is kind for f in report.findings) for kind in (Severity.ERROR, Severity.WARNING))
    return f"{'PASSED' if report.ok else 'FAILED'}: {errors} error(s), {warnings} warning(s)."


def _columns(table: TableReport) -> Iterator[Block]:
    if table.status is TableStatus.UNAVAILABLE:
        return
    yield Heading(f"{table.name} (from {', '.join(table.streams) or 'a file'})")
    ordered = sorted(table.columns, key=lambda column: not column.selected)
    yield Grid(
        ("Column", "Type", "Status", "Filled", "Source"),
        [(c.name + ("" if c.selected else " (unused)"), c.type, c.status, c.filled, c.source) for c in ordered],
    )
    reasons: dict[str, list[str]] = {}
    for column in ordered:
        if column.reason:
            reasons.setdefault(column.reason, []).append(column.name)
    for reason, names in reasons.items():
        yield f"{'All rows' if reason == table.reason else ', '.join(names)}: {reason}"
    yield f"Deletes: {table.deletes}"


def _summary(report: Report) -> Iterator[Block]:
    if report.tables:
        yield Heading("Tables")
        yield Grid(
            ("Fivetran table", "Airbyte stream", "Status", "Rows", *(status.capitalize() for status in Status)),
            [
                (
                    t.name,
                    ", ".join(t.streams),
                    t.status,
                    t.rows,
                    *(sum(c.status is s for c in t.columns) for s in Status),
                )
                for t in report.tables
            ],
        )
        for what, counts in report.totals.items():
            yield f"{what.capitalize()}: " + ", ".join(f"{count} {status}" for status, count in counts.items() if count)
    if report.findings:
        yield Heading("Findings")
        yield from report.findings
