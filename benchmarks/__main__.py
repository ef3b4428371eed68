"""python -m benchmarks"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import compat
from benchmarks import commands, connectors, diffs, packages, updates
from benchmarks.data import EVENTS, PACKAGES, Data
from benchmarks.engines import ENGINES, Engine
from benchmarks.measure import HEADING, Figure

PARTS = ("packages", "connectors", "diff", "updates", "commands")


@click.command(context_settings={"show_default": True})
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS[:1])
@click.option("--engine", "engines", type=click.Choice(list(ENGINES)), multiple=True, default=list(ENGINES))
@click.option("--connector", "names", type=click.Choice(compat.bundled()), multiple=True, default=compat.bundled())
@click.option(
    "--size",
    "sizes",
    type=click.IntRange(min=10),
    multiple=True,
    default=(100_000, 1_000_000),
    help="Records in the main stream.",
)
@click.option("--repeats", type=click.IntRange(min=1), default=1, help="Builds of each package, for a median.")
@click.option("--profile", is_flag=True, help="List the slowest nodes of each build, on standard error.")
@click.option("--postgres", envvar="COMPAT_TEST_POSTGRES", help="A server on which a database may be made and dropped.")
@click.option(
    "--data", type=click.Path(file_okay=False, exists=True), help="A folder that keeps the records for later."
)
def main(
    parts: tuple[str, ...],
    engines: tuple[str, ...],
    names: tuple[str, ...],
    sizes: tuple[int, ...],
    repeats: int,
    profile: bool,
    postgres: str | None,
    data: str | None,
) -> None:
    """Prints each figure as a row of a Markdown table. Stops if compat's rows are not the baseline's."""
    if "postgres" in engines and not postgres:
        click.echo("Leaving out Postgres: name a server with --postgres.", err=True)
        engines = tuple(name for name in engines if name != "postgres")
    with TemporaryDirectory() as scratch:
        every = [Data(Path(data or scratch).resolve(), size, seed=1) for size in sorted(set(sizes))]
        for part in parts:
            click.echo(connectors.HEADING if part == "connectors" else HEADING)
            if part == "commands":
                for figure in (*commands.start_up(3), *commands.mapping_size(3), *commands.records(every[-1], 1)):
                    click.echo(figure.row())
                continue
            for name in engines:
                with ENGINES[name](postgres) as engine:
                    for row in _rows(part, engine, names, every, repeats, profile):
                        click.echo(row if isinstance(row, str) else row.row())


def _rows(
    part: str, engine: Engine, names: Sequence[str], every: list[Data], repeats: int, profile: bool
) -> Iterator[Figure | str]:
    largest = every[-1]
    if part == "connectors":
        yield from (connectors.row(engine, name, largest.size) for name in names)
    elif part == "packages":
        for case in (case for case in PACKAGES.values() if case.mapping in names):
            for data in every:
                build = packages.build(engine, case, data, repeats)
                what = f"{case.mapping.capitalize()}, {engine.title}, {data.size:,}"
                yield from build.figures(what, case, engine.name, judged=data is largest)
                if profile:
                    click.echo("\n".join(build.profile()), err=True)
    else:
        with engine.holding(EVENTS, largest):
            what = f"{engine.title}, `{EVENTS.table}`, {largest.size:,}"
            yield diffs.diff(engine, what, 3) if part == "diff" else updates.update(engine, EVENTS, largest, what)


if __name__ == "__main__":
    main()
