"""DuckDB, in this process."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import duckdb
from sqlglot import exp

from compat.engine import Engine, Result
from compat.errors import error
from compat.sql.dialects import get_dialect


class LocalEngine(Engine):
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.dialect = get_dialect("duckdb")
        self.connection = connection

    def run(self, statements: Sequence[str]) -> list[Result]:
        return [self.execute(statement) for statement in statements]

    def hold(self, name: str, statement: str) -> exp.Table:
        table = self.dialect.table(f"_compat_{name}")
        self.execute(f"CREATE OR REPLACE TEMPORARY TABLE {table.sql('duckdb')} AS {statement}")
        return table

    def execute(self, statement: str) -> Result:
        try:
            cursor = self.connection.execute(statement)
            names, types = zip(*((name, str(type)) for name, type, *_ in cursor.description), strict=True)
            return Result(names, cursor.fetchall(), types)
        except duckdb.Error as problem:
            raise error("query-failed", f"DuckDB could not run a query: {str(problem).splitlines()[0]}") from None


@contextmanager
def scratch_engine() -> Iterator[LocalEngine]:
    """An empty database that spills to a temporary folder."""
    with (
        TemporaryDirectory(prefix="compat-") as folder,
        duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": folder}) as connection,
    ):
        connection.execute("SET enable_progress_bar = false")
        yield LocalEngine(connection)
