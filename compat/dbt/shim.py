"""What one connector adds to the package: its connections, and the name and condition of each model."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import yaml

from compat.dbt.text import call
from compat.errors import error, similar
from compat.mapping.catalog import read_catalog
from compat.mapping.contract import Contract
from compat.mapping.dbt_settings import ConnectionSettings
from compat.mapping.package import Pin
from compat.mapping.settings import path_of
from compat.mapping.text import span_of
from compat.plan.loading import replan
from compat.plan.table import Connector, Table
from compat.sql.dialect import Dialect
from compat.sql.names import Namer


@dataclass(frozen=True, eq=False)
class Connection:
    name: str | None
    """None for the only connection of a connector that is not unioned."""
    stem: str
    """The connector's name, with the connection's."""
    connector: Connector
    source_relation: str | None = None

    @property
    def source(self) -> str:
        return f"airbyte_{self.stem}"

    @property
    def frozen_source(self) -> str:
        return f"fivetran_{self.stem}"

    @property
    def label(self) -> str:
        """What tells it from the other connections in the Fivetran package."""
        return self.source_relation or self.connector.settings.history_schema or self.name or ""


@dataclass(frozen=True, eq=False)
class Shim:
    package: str
    """The name of the generated dbt package."""
    connector: Connector
    dialects: tuple[Dialect, ...]

    @cached_property
    def name(self) -> str:
        return Namer()(self.connector.name)

    @property
    def contract(self) -> Contract:
        return self.connector.mapping.contract

    @property
    def unioned(self) -> bool:
        return bool(self.connector.settings.dbt.connections)

    @property
    def unions_by_schema(self) -> bool:
        """Whether the package's union variable is a list of schemas, as opposed to one of connections."""
        return (self.contract.package.union or "").endswith("_schemas")

    @property
    def accepted_variable(self) -> str:
        return f"airbyte_{self.name}_empty_tables"

    @cached_property
    def connections(self) -> tuple[Connection, ...]:
        given = self.connector.settings.dbt.connections
        if not given:
            return (Connection(None, self.name, self.connector),)
        if not self.contract.package.union:
            message = f"{self.contract.package.hub} cannot keep several connections apart"
            raise error("no-union", message, span_of(next(iter(given))), "use a dbt project for each")
        found = tuple(self._connection(name, settings) for name, settings in given.items())
        _require_alike(found)
        return found

    @cached_property
    def pins(self) -> dict[str, Pin]:
        """The contract's pinned variables, with the values that the user chose."""
        pins = dict(self.contract.package.pins)
        for name, value in self.connector.settings.dbt.pins.items():
            if name not in pins:
                raise error("unknown-key", f"the contract pins no `{name}`", span_of(name), similar(name, pins))
            pins[name] = pins[name].model_copy(update={"value": value})
        return pins

    @cached_property
    def switches(self) -> dict[str, bool]:
        """The value of each switch in a project that sets only the pinned ones."""
        pinned = {name: bool(pinned_value(pin)) for name, pin in self.pins.items()}
        return {name: pinned.get(name, default) for name, default in self.contract.defaults.items()}

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        """One for each model. Of tables that share a model, the pinned variables choose one."""
        sharing: dict[str, list[Table]] = {}
        for table in self.connections[0].connector.tables:
            sharing.setdefault(self.model(table), []).append(table)
        return tuple(self._chosen(model, tables) for model, tables in sharing.items())

    @cached_property
    def incremental(self) -> frozenset[str]:
        """The tables that the user wants updated in place."""
        names = {table.name for table in self.tables}
        for name in (wanted := self.connector.settings.dbt.incremental):
            if name not in names:
                raise error("unknown-table", f"there is no table `{name}`", span_of(name), similar(name, names))
        return frozenset(wanted)

    def model(self, table: Table) -> str:
        """The model that the Fivetran package reads."""
        name = table.contract.model or f"stg_{self.contract.package.name}__{table.name}_tmp"
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            raise error("invalid-value", f"`{name}` cannot be the name of a dbt model", span_of(name))
        return name

    def holder(self, table: Table, connection: Connection) -> str:
        """The model that holds one connection's rows."""
        return f"base_{connection.stem}__{table.name}" if connection.name else self.model(table)

    def supplied(self) -> Iterator[tuple[Connection, Table]]:
        """Each table that has a source, as planned for each connection."""
        for connection in self.connections:
            yield from ((connection, connection.connector.table(t.name)) for t in self.tables if t.available)

    def condition(self, tables: Iterable[Table]) -> str | None:
        """Jinja for whether all these tables are switched on, or None if they always are."""
        return joined("and", [self._condition(table.contract.enabled) for table in tables if table.contract.enabled])

    def _condition(self, enabled: str) -> str:
        def variable(word: re.Match[str]) -> str:
            return call("var", word[0], self.switches[word[0]]) if word[0] in self.switches else word[0]

        return re.sub(r"\w+", variable, " ".join(enabled.split()))

    def _connection(self, name: str, own: ConnectionSettings) -> Connection:
        shared = self.connector.settings
        changes = {key: getattr(own, key) for key in own.model_fields_set - {"source_relation"}}
        settings = shared.model_copy(update=changes | {"options": shared.options | own.options})
        catalog = read_catalog(path_of(own.catalog)) if own.catalog else None
        connector = replan(self.connector, settings=settings, catalog=catalog)
        return Connection(name, f"{self.name}_{name}", connector, own.source_relation)

    def _chosen(self, model: str, tables: list[Table]) -> Table:
        values = dict.fromkeys(self.switches, True) | {
            name: on for name, on in self.switches.items() if name in self.pins
        }
        chosen = [table for table in tables if table.contract.is_enabled(values)] or tables
        chosen = [table for table in chosen if table.available] or chosen[:1]
        if len(chosen) > 1:
            message = f"`{chosen[0].name}` and `{chosen[1].name}` both replace `{model}`"
            raise error("shared-model", message, span_of(model), "choose in `enabled`, with a pinned switch")
        return chosen[0]


def pinned_value(pin: Pin) -> object:
    """A pin's text as the boolean or number that it spells, if any."""
    return yaml.safe_load(pin.value) if re.fullmatch(r"(?i:true|false)|-?\d+", pin.value) else str(pin.value)


def joined(operator: str, conditions: Iterable[str]) -> str | None:
    parts = list(dict.fromkeys(conditions))
    mixed = " or " if operator == "and" else " and "
    return f" {operator} ".join(f"({part})" if mixed in part and len(parts) > 1 else part for part in parts) or None


def _require_alike(connections: tuple[Connection, ...]) -> None:
    """Connections must be different tables, with the same ones supplied."""
    seen: dict[tuple[str, ...], Connection] = {}
    for connection in connections:
        settings, at = connection.connector.settings, span_of(connection.name)
        place = settings.database or "", settings.namespace or connection.source, settings.prefix
        claims = {"reads the same Airbyte tables": place}
        if settings.history_schema:
            claims["has the same history"] = (settings.history_database or place[0], settings.history_schema)
        if label := connection.source_relation or (not settings.history_schema and connection.name):
            claims["has the same `source_relation`"] = (label,)
        for clash, claim in claims.items():
            if (other := seen.setdefault(claim, connection)) is not connection:
                raise error("invalid-value", f"connection `{connection.name}` {clash} as `{other.name}`", at)
        for table, first in zip(connection.connector.tables, connections[0].connector.tables, strict=True):
            if table.available != first.available:
                lacks, reason = (connections[0], first.reason) if table.available else (connection, table.reason)
                message = f"`{table.name}` has a source in some connections, but not in `{lacks.name}`. {reason}"
                raise error("uneven-connections", message, span_of(lacks.name), "supply it in all of them, or in none")
