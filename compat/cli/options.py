"""Flags that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from compat.sql.dialects import DIALECTS

if TYPE_CHECKING:
    from compat.findings import Finding
    from compat.mapping.settings import Config
    from compat.plan.loading import LoadOptions

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
DIALECT = click.Choice(DIALECTS, case_sensitive=False)
DEFAULT_CONFIG = Path("compat.yml")


def _pairs(_context: click.Context, _parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if wrong := [pair for pair in given if "=" not in pair]:
        raise click.BadParameter(f"{wrong[0]!r} is not NAME=VALUE")
    return {name: value for name, _, value in (pair.partition("=") for pair in given)}


def flags(*options: Callable[[F], F]) -> Callable[[F], F]:
    """Several click options as one decorator."""

    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def source_flags(function: F) -> F:
    """The flags that `load_options` reads."""
    return flags(
        click.option("--schema", help="The schema that Airbyte loads into."),
        click.option("--database", help="The database of that schema."),
        click.option("--prefix", help="The connection's stream prefix."),
        click.option(
            "--layout", type=click.Choice(["typed", "raw", "v1"]), help="Airbyte's table layout. Default: typed."
        ),
        click.option("--catalog", type=FILE, help="An Airbyte catalog; only its streams and fields are read."),
        click.option("--history-schema", help="The schema of the frozen Fivetran tables, to join to Airbyte's rows."),
        click.option(
            "--option", "options", multiple=True, callback=_pairs, metavar="NAME=VALUE", help="A connector option."
        ),
        click.option("--config", type=FILE, help="The settings file. Default: compat.yml, if there is one here."),
    )(function)


def load_options(given: dict[str, Any]) -> "LoadOptions":
    """The values of `source_flags` as arguments for `compat.load`, with the settings file read."""
    from compat.mapping.settings import read_config

    path = given["config"] or (DEFAULT_CONFIG if DEFAULT_CONFIG.is_file() else None)
    return cast("LoadOptions", given | {"config": read_config(path) if path else None})


def config_of(options: "LoadOptions") -> "Config | None":
    return cast("Config | None", options.get("config"))


def echo_findings(findings: Iterable["Finding"]) -> None:
    from compat.reports.document import as_text

    if text := as_text(findings, colour=True):
        click.echo(text, err=True)
