"""Running SQL. Checks reach a warehouse only through `Engine`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from compat.sql.dialect import Dialect
from compat.sql.statement import Reference


@dataclass(frozen=True)
class Result:
    columns: tuple[str, ...]
    rows: list[tuple[Any, ...]]
    types: tuple[str, ...] | None = None
    """The engine's name for each column's type, if it tells."""


class Engine(ABC):
    dialect: Dialect

    @abstractmethod
    def run(self, statements: Sequence[str]) -> list[Result]:
        """Runs SELECTs. They come in batches because reaching a warehouse can take seconds."""

    def hold(self, name: str, statement: str) -> Reference | None:
        """Keeps a SELECT's rows for this connection alone, if that can be done without writing to the warehouse."""
        return None
