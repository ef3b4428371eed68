from pathlib import Path
from typing import Any

import click

import compat
from compat.cli.options import DIALECT, FOLDER, echo_findings, load_options, source_flags


@click.command("dbt")
@click.argument("connectors", metavar="CONNECTOR...", nargs=-1, required=True)
@click.option(
    "--dialect", "dialects", type=DIALECT, multiple=True, help="A warehouse; may be repeated. Default: compat.yml's."
)
@source_flags
@click.option("--name", help="The package's name. Default: airbyte_compat.")
@click.option("--dbt-project", type=FOLDER, help="The project that installs it. Default: the one here, if any.")
@click.option("--out", type=FOLDER, required=True, help="The package's folder.")
@click.option("--check", is_flag=True, help="Write nothing, and exit with 1 if the files are stale.")
def command(
    connectors: tuple[str, ...],
    dialects: tuple[str, ...],
    name: str | None,
    dbt_project: Path | None,
    out: Path,
    check: bool,
    **given: Any,
) -> None:
    """Write a dbt package that feeds Fivetran's, and print the lines that your project needs.

    Example: compat dbt CONNECTOR --dialect postgres --schema airbyte --out airbyte_compat
    """
    project = dbt_project or (Path() if Path("dbt_project.yml").is_file() else None)
    package = compat.dbt_package(connectors, dialects, name=name, project=project, **load_options(given))
    echo_findings(package.findings)
    changes = package.write(out, check=check)
    if check:
        for path in (*changes.written, *changes.removed):
            click.echo(f"stale: {click.format_filename(out / path)}")
        click.get_current_context().exit(int(changes.stale))
    click.echo(f"{len(package.files)} files are in {click.format_filename(out)}", err=True)
    click.echo(f"# Merge into your dbt_project.yml:\n{package.root_lines}", nl=False)
    for path, content in package.root_files.items():
        click.echo(f"\nPut this in your project as {path}:\n\n{content}", err=True)
