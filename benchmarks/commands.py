"""The command line, in processes of its own, and the library on a growing mapping."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import compat
from benchmarks.data import AUDITS, HERE, Data
from benchmarks.measure import Figure, compare, medians
from tests.support.mappings import write_mapping

_IMPORTS = "import sqlglot, duckdb, yaml; from pydantic import BaseModel"
_BARE_LOAD = "import duckdb, sys; duckdb.execute('CREATE TABLE records AS FROM read_json(?)', sys.argv[1:])"
_PEAK_MEMORY = (
    "import resource, subprocess, sys; "
    "status = subprocess.call([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(status)"
)
"""Runs Python from a small process, since a child's peak starts at its parent's."""
_MEMORY_LIMIT_GB = 2
_TABLES = 30


def start_up(runs: int) -> Iterator[Figure]:
    with TemporaryDirectory() as out:
        commands = {
            "check zendesk": 6,
            "compile zendesk --dialect snowflake --schema airbyte": 3,
            "--help": 1,
            "list": None,
            "lint zendesk": None,
            f"dbt zendesk --dialect snowflake --schema airbyte --out {out}/package": None,
        }
        actions = [partial(_python, "-m", "compat", *command.split()) for command in commands]
        medians(1, *actions)  # Writes the bytecode.
        imports, *times = medians(runs, partial(_python, "-c", _IMPORTS), *actions)
    for (command, target), time in zip(commands.items(), times, strict=True):
        yield Figure(f"`compat {command.split(' --')[0]}`, against the imports", time, imports, within=target)


def records(data: Data, runs: int) -> Iterator[Figure]:
    file, peaks = str(data.records(AUDITS)), []

    def check() -> None:  # Audits without their tickets are a fault, which gives status 1.
        peak = _python("-c", _PEAK_MEMORY, "-m", "compat", "check", AUDITS.mapping, "--records", file, statuses=(0, 1))
        peaks.append(int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e9)

    what = f"`check --records`, {data.size:,} records"
    yield Figure(
        f"{what}, against a bare load", *compare(runs, check, partial(_python, "-c", _BARE_LOAD, file)), within=3
    )
    yield Figure(f"{what}, peak memory", max(peaks), _MEMORY_LIMIT_GB, within=1, unit="GB")


def mapping_size(runs: int) -> Iterator[Figure]:
    with TemporaryDirectory() as large, TemporaryDirectory() as small:
        folders = _mapping(Path(large), _TABLES * 10), _mapping(Path(small), _TABLES)
        compat.compile(folders[1], "snowflake")  # Imports the compiler.
        times = compare(runs, *(partial(compat.compile, folder, "snowflake") for folder in folders))
    yield Figure(f"Loading and compiling {_TABLES * 10} tables, against {_TABLES}", *times, within=12)


def _python(*arguments: str, statuses: tuple[int, ...] = (0,)) -> str:
    """Runs Python, and gives its output."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, *arguments]
    process = subprocess.run(command, cwd=HERE.parent, env=environment, capture_output=True, text=True)
    if process.returncode not in statuses or "Traceback" in process.stderr:
        raise SystemExit(f"{' '.join(command)} failed:\n{process.stderr}")
    return process.stdout


def _mapping(parent: Path, tables: int) -> Path:
    """Streams that each give a table and a child table."""
    numbers = range(tables // 2)
    fields = "id: integer, name: string, updated_at: timestamp, total: string, lines: [{sku: string, price: number}]"
    streams = (f"orders_{n}: {{key: [id], cursor: [updated_at], fields: {{{fields}}}}}" for n in numbers)
    contract = (
        f"order_{n}: {{key: [id], columns: {{id: bigint, name: text, updated_at: timestamp, total: decimal}}}}\n"
        f"line_{n}: {{key: [order_id, index], columns: {{order_id: bigint, index: int, sku: text, price: decimal}}}}"
        for n in numbers
    )
    rules = (
        f"  order_{n}: {{from: orders_{n}}}\n"
        f"  line_{n}: {{from: orders_{n}, unnest: lines as line, columns: {{order_id: id, index: index(line)}}}}\n"
        for n in numbers
    )
    return Path(write_mapping(parent, "\n".join(streams), "\n".join(contract), "tables:\n" + "".join(rules)))
