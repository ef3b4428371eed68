"""python -m benchmarks"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.data import CASES, Data
from benchmarks.engines import ENGINES
from benchmarks.measure import HEADING
from benchmarks.suite import PARTS, Suite


@click.command(context_settings={"show_default": True})
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS)
@click.option("--engine", "engines", type=click.Choice(list(ENGINES)), multiple=True, default=list(ENGINES))
@click.option("--table", "tables", type=click.Choice(list(CASES)), multiple=True, default=list(CASES))
@click.option("--size", "sizes", type=click.IntRange(min=1), multiple=True, default=(100_000, 1_000_000))
@click.option(
    "--runs", type=click.IntRange(min=1), default=3, help="Of which to take the median. Large sizes run once."
)
@click.option("--seed", type=int, default=1)
@click.option("--postgres", envvar="COMPAT_TEST_POSTGRES", help="A server on which a database may be made and dropped.")
@click.option(
    "--data", type=click.Path(file_okay=False, exists=True), help="A folder that keeps the records for later."
)
def main(
    parts: tuple[str, ...],
    engines: tuple[str, ...],
    tables: tuple[str, ...],
    sizes: tuple[int, ...],
    runs: int,
    seed: int,
    postgres: str | None,
    data: str | None,
) -> None:
    """Prints each figure as a row of a Markdown table. Stops if compat's rows are not the baseline's."""
    if "postgres" in engines and not postgres:
        click.echo("Leaving out Postgres: name a server with --postgres.", err=True)
        engines = tuple(name for name in engines if name != "postgres")
    with TemporaryDirectory() as scratch:
        every = [Data(Path(data or scratch).resolve(), size, seed) for size in sorted(set(sizes))]
        click.echo(HEADING)
        for figure in Suite(parts, engines, [CASES[table] for table in tables], every, runs, postgres).figures():
            click.echo(figure.row())


if __name__ == "__main__":
    main()
