from pathlib import Path
from typing import Any

import click

import compat
from compat.cli.options import DIALECT, FOLDER, config_of, echo_findings, load_options, source_flags


@click.command("compile")
@click.argument("connector")
@click.option("--dialect", type=DIALECT, help="The warehouse. Default: the first in compat.yml.")
@source_flags
@click.option("--table", "tables", multiple=True, help="Only this table; may be repeated.")
@click.option("--out", type=FOLDER, help="Write <table>.sql files here, not to standard output.")
def command(connector: str, dialect: str | None, tables: tuple[str, ...], out: Path | None, **given: Any) -> None:
    """Write one SELECT for each Fivetran table.

    Example: compat compile CONNECTOR --dialect snowflake --schema airbyte --out sql
    """
    settings = load_options(given)
    config = config_of(settings)
    if not (dialect := dialect or next(iter(config.dialect if config else ()), None)):
        raise click.UsageError("Missing option '--dialect'.")
    compiled = compat.compile(connector, dialect, tables=tables or None, **settings)
    echo_findings(compiled.findings)
    if out:
        compiled.write(out)
        click.echo(f"{len(compiled.sql)} table(s) are in {click.format_filename(out)}", err=True)
    elif len(tables) == 1:
        click.echo(compiled.sql[tables[0]])
    else:
        click.echo("\n\n".join(f"-- {table}\n{sql};" for table, sql in compiled.sql.items()))
