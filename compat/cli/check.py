from pathlib import Path
from typing import Any

import click

import compat
from compat.cli.options import FILE, load_options, source_flags


@click.command("check")
@click.argument("connector")
@click.option("--records", type=FILE, multiple=True, help="Airbyte records as JSON Lines; may be repeated.")
@source_flags
@click.option("--strict", is_flag=True, help="Fail on gaps too.")
@click.option("--format", type=click.Choice(["text", "json", "markdown"]), default="text")
def command(connector: str, records: tuple[Path, ...], strict: bool, format: str, **given: Any) -> None:
    """Check that a connector gives Fivetran's tables.

    With no input it runs on the connector's fixtures.

    Example: compat check CONNECTOR --records sample.jsonl
    """
    from compat.reports.check import render_check

    report = compat.check(connector, records=records, strict=strict, **load_options(given))
    click.echo(render_check(report, format, colour=True))
    raise SystemExit(0 if report.ok else 1)
