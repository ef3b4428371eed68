"""Every check of a connector. `check` runs them, and the dbt package has a test for each group."""

from collections import Counter
from collections.abc import Iterator

from compat.checks.check import COUNT, DETAIL, Check, CheckGroup, counting, finding, quoted, when
from compat.checks.health import Health, row_streams
from compat.checks.history import history_checks, revived_rows
from compat.checks.streams import stream_checks
from compat.checks.tables.expectations import expectation_checks
from compat.checks.tables.scan import loaded_at, table_checks
from compat.checks.times import DAY, day_of, is_older
from compat.ir import build
from compat.ir.nodes import Expr, Query, Select
from compat.plan import complete_loads
from compat.plan.streams import Records
from compat.plan.table import ConnectorPlan, TablePlan

_MOST_WITNESSES = 8
"""How many tables the check of the whole connection reads."""


def check_groups(connector: ConnectorPlan) -> list[CheckGroup]:
    health = Health(connector)
    groups = [*_stream_groups(health), *_connection_group(health), *_table_groups(health), *_expectations(health)]
    return [group for group in groups if group.checks]


def checks_of(connector: ConnectorPlan) -> list[Check]:
    return [check for group in check_groups(connector) for check in group.checks]


def _table_groups(health: Health) -> Iterator[CheckGroup]:
    for table in health.tables:
        checks = (
            *table_checks(table, health),
            *history_checks(table, health),
            *revived_rows(table, health),
            *_unconfirmed_deletes(table),
        )
        yield CheckGroup(
            "tables", f"{table.name}_is_sound", f"Checks the rows of `{table.name}`.", checks, (table.name,)
        )


def _stream_groups(health: Health) -> Iterator[CheckGroup]:
    records = health.connector.records
    for stream in dict.fromkeys(stream for table in health.tables for stream in table.streams):
        checks = stream_checks(stream, health, records)
        if stream in records.complete:
            checks += _load_checks(stream, health, records)
        readers = tuple(table.name for table in health.readers(stream))
        about = f"Checks the stream `{stream}`, which is read by {quoted(readers)}."
        yield CheckGroup("streams", f"stream_{stream}_is_sound", about, tuple(checks), readers, stream)


def _expectations(health: Health) -> Iterator[CheckGroup]:
    seen: Counter[tuple[str, str]] = Counter()
    for expectation in health.connector.expectations:
        table, rule = expectation.table, expectation.rule
        name = f"has_no_{rule.none}" if rule.none else f"{'_'.join(rule.columns)}_is_in_{rule.table}"
        seen[table, name] += 1
        if seen[table, name] > 1:
            name += f"_{seen[table, name]}"
        if expectation.offenders:
            checks = tuple(expectation_checks(expectation, name, health))
            tables = expectation.reads or (table,)
            yield CheckGroup("expectations", f"{table}_{name}", f"Fails when {rule.finding}.", checks, tables)


def _connection_group(health: Health) -> Iterator[CheckGroup]:
    """The connection has stopped if even the tables that every sync loads are old."""
    defaults = health.connector.mapping.contract.defaults
    loaded = [t for t in health.tables if loaded_at(t) and not t.parent and t.contract.is_enabled(defaults)]
    streams = health.connector.mapping.streams.streams

    def is_reloaded(stream: str) -> bool:
        return not streams[stream].cursor or (streams[stream].sync_mode or "").startswith("full_refresh")

    def rank(table: TablePlan) -> tuple[bool, bool]:
        often = any(health.is_busy(stream) or is_reloaded(stream) for stream in row_streams(table))
        return not often, not health.cannot_be_empty(table)

    # A test is off if any table that it reads is, so tables that no var can switch off are preferred.
    tables = sorted([table for table in loaded if not table.contract.enabled] or loaded, key=rank)[:_MOST_WITNESSES]
    if not tables:
        return
    selects = []
    for table in tables:
        time, rows = loaded_at(table), table.airbyte_query
        assert time
        assert rows
        selects.append(Select(rows, {"loaded_at": build.aggregate("max", time)}, grouped=True))
    times = Query("last_loads", tuple(selects))
    last = build.aggregate("max", times.ref("loaded_at"))
    days = health.connector.settings.freshness.connection_days
    columns: dict[str, Expr] = {"is_stale": when(is_older(last, days * DAY)), "last_loaded": day_of(last)}
    query = Query("last_load", (Select(times, columns, grouped=True),))
    names = tuple(table.name for table in tables)
    words = finding("stale-connection", f"Airbyte has loaded nothing into {quoted(names)} since {DETAIL}.", None, ())
    check = Check(words, query, "is_stale", "last_loaded", counts_rows=False, needs_loads=True)
    yield CheckGroup(
        "connection", "connection_is_syncing", "Checks that the Airbyte connection still syncs.", (check,), names
    )


def _load_checks(stream: str, health: Health, records: Records) -> Iterator[Check]:
    """For a stream in `complete_loads`."""
    falls = complete_loads.falls(records.loads(stream))
    message = f"{COUNT} records of `{stream}` are missing from later loads, too many to count as deleted."
    words = finding(complete_loads.SHORT_LOAD, message, None, [stream], stream=stream)
    missing = counting("missing_records", falls, falls.ref(complete_loads.MISSING))
    yield Check(words, missing, "missing_records", needs_loads=True)

    rows, _ = records.with_load_ids(stream)
    numbered = build.any_of(build.is_not_null(rows.ref(name)) for name in records.load_ids(stream))
    unknown = when(build.predicate("=", build.count_if(numbered), build.number(0)), build.COUNT_ROWS)
    query = Query(f"load_ids_of_{stream}", (Select(rows, {"without_a_load": unknown}, grouped=True),))
    message = f"`{stream}` is in `complete_loads`, but its rows do not say which load they came in."
    words = finding("unknown-loads", message, health.readers(stream)[0].name, [stream], stream=stream)
    yield Check(words, query, "without_a_load", counts_rows=False, needs_loads=True)


def _unconfirmed_deletes(table: TablePlan) -> Iterator[Check]:
    if rows := table.unconfirmed_deletes:
        message = f"{COUNT} of Fivetran's rows of `{table.name}` are in no load, too many to count as deleted."
        words = finding(complete_loads.SHORT_LOAD, message, table.name, row_streams(table))
        yield Check(words, counting("unconfirmed_deletes", rows), "unconfirmed_deletes", needs_loads=True)
