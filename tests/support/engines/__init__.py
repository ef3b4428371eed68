"""Engines that tests can fill. Each module here has `connect()`, which gives a `Warehouse` or skips the test.

Their connections are in a zone other than UTC, so that SQL which depends on the zone fails.
"""

from abc import abstractmethod

from compat.engine import Engine
from tests.support.airbyte import airbyte_tables

ZONE = "America/Los_Angeles"


class Warehouse(Engine):
    """`run` gives Python values: int, Decimal, float, bool, str, date, and datetime for an instant."""

    @abstractmethod
    def create(self, table):
        """Creates or replaces a `TableData`, and its schema, in the types that Airbyte uses here."""

    def load(self, connector, records):
        for table in airbyte_tables(connector, records, self.dialect):
            self.create(table)

    def quoted(self, *parts):
        return ".".join(self.dialect.exact(part).sql(self.dialect.sqlglot) for part in parts if part)
