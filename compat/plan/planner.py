"""Planning a whole connector."""

from collections.abc import Mapping
from dataclasses import replace

from compat.errors import Problems, error, similar
from compat.expressions.binder import located
from compat.expressions.scope import lacking
from compat.files.text import span_of
from compat.ir.casts import TIMES, comparable
from compat.ir.nodes import FALSE
from compat.mapping import folder
from compat.mapping.catalog import Catalog
from compat.mapping.contract import TableContract
from compat.mapping.options import resolve_options
from compat.mapping.rules import TableRule
from compat.plan.branches import Branch, stack
from compat.plan.columns import Filler, names, undecided, why_absent
from compat.plan.expectations import (
    plan_expectation,
    plan_lookback,
    plan_reach,
    plan_reconciliation,
    require_column,
    require_table,
)
from compat.plan.findings import plan_findings
from compat.plan.history import History, Known, validate_history
from compat.plan.selection import Selections
from compat.plan.streams import Records
from compat.plan.table import DELETED, ColumnPlan, ConnectorPlan, Status, TablePlan
from compat.settings.config import Config, Settings


def plan(
    mapping: folder.Mapping,
    settings: Settings,
    *,
    config: Config | None = None,
    catalog: Catalog | None = None,
    history: Known | None = None,
) -> ConnectorPlan:
    """Plans a mapping whose overrides are already applied. Raises one error with every mistake found."""
    contract = mapping.contract
    streams, contracts, rules = mapping.streams.streams, contract.tables, mapping.rules.tables
    catalog = catalog.with_declared_fields(streams) if catalog else None
    records = Records(streams, catalog, settings.layout, settings.complete_loads, settings.accept)
    selections = Selections(
        mapping, records, resolve_options(mapping.rules.options, settings.options), settings.options
    )
    problems = Problems()
    for name in settings.complete_loads:
        if name not in streams:
            problems.add("unknown-stream", f"there is no stream `{name}`", span_of(name), similar(name, streams))
        elif reason := streams[name].never_complete:
            problems.add("invalid-value", f"no load of `{name}` is complete", span_of(name), reason)
    for name in contracts:
        if name not in rules:
            hint = f"add `{name}: {{}}` to rules.yml, or `{name}: {{unavailable: <reason>}}`"
            problems.add("unmapped-table", f"there is no rule for `{name}`", span_of(name), hint)
    for name in streams:
        with problems.gather():
            records.latest((name,))
    for name in mapping.rules.steps:
        with problems.gather():
            selections.step(name)

    planned: dict[str, TablePlan] = {}
    for name, rule in rules.items():
        with problems.gather(name):
            if name not in contracts:
                raise error(
                    "unknown-table", f"the contract has no table `{name}`", span_of(name), similar(name, contracts)
                )
            planned[name] = _table(name, contracts[name], rule, selections, catalog.origin if catalog else "")
    tables = {name: planned.get(name) or _without_source(name, c, TableRule(), "") for name, c in contracts.items()}
    for table in tables.values():
        with problems.gather():
            _require_facts(table, tables)
            validate_history(table, tables, settings, selections.options)
    if settings.history_schema and not problems.diagnostics:
        join = History(tables, selections, settings, history)
        tables = {name: join.joined(table) for name, table in tables.items()}
    expectations = []
    for table in tables.values():
        for expect in table.rule.expect:
            with problems.gather():
                expectations.append(plan_expectation(table, expect, tables, selections))
        for totals in table.rule.reconcile:
            with problems.gather():
                expectations.append(plan_reconciliation(table, totals, tables, selections, settings))
        if table.rule.lookback:
            with problems.gather():
                expectations.append(plan_lookback(table, table.rule.lookback))
        if table.rule.reach:
            with problems.gather():
                expectations.append(plan_reach(table, table.rule.reach))
    problems.raise_any()
    findings = tuple(plan_findings(tables.values(), mapping, settings, catalog))
    return ConnectorPlan(
        mapping.name,
        tuple(tables.values()),
        tuple(one for one in expectations if not contract.is_corrected_away(contracts[one.table], settings.dbt.pins)),
        findings,
        mapping,
        settings,
        records,
        config,
        catalog,
        history,
    )


def _table(name: str, contract: TableContract, rule: TableRule, selections: Selections, catalog: str) -> TablePlan:
    if rule.undecided is not None:
        raise undecided(name, name, rule.undecided)
    if rule.unavailable and not rule.csv_option:
        return _without_source(name, contract, rule, rule.unavailable)
    if rule.dedupe is not None and not contract.key:
        raise error("missing-key", f"`{name}` needs a key in the contract, since it has `dedupe`", span_of(name))
    filler = Filler(name, contract, catalog)
    branches = selections.branches(name, rule, filler, contract.types)
    columns = filler.columns(branches)
    deciders = frozenset(origin for branch in branches for origin in branch.origins)
    key_origins = [origin for column in columns if column.name in contract.key for origin in column.origins]
    if missing := lacking([*deciders, *key_origins]):
        reason = f"{catalog.capitalize()} lacks {names(missing)}."
        return replace(_without_source(name, contract, rule, reason), origins=frozenset(missing), branches=branches)
    if not all(branch.has_rows for branch in branches):
        newer = why_absent(deciders)
        unset = f"The option `{rule.csv_option}` is not set."
        reason = rule.unavailable or (unset if rule.csv_option else newer)
        return replace(_without_source(name, contract, rule, reason), branches=branches)
    query = stack(name, branches, contract.key if rule.dedupe is not None else None)
    origins = deciders.union(*(column.origins for column in columns))
    approximate = " ".join(dict.fromkeys(branch.rule.approximate for branch in branches if branch.rule.approximate))
    deletes = _deletes(contract, rule, branches)
    return TablePlan(
        name,
        columns,
        query,
        contract,
        rule,
        origins,
        approximate or None,
        deletes,
        airbyte_query=query,
        branches=branches,
    )


def _without_source(name: str, contract: TableContract, rule: TableRule, reason: str) -> TablePlan:
    columns = tuple(
        ColumnPlan(column, type, Status.UNAVAILABLE, None, reason, column in contract.columns)
        for column, type in contract.types.items()
    )
    return TablePlan(name, columns, None, contract, rule, reason=reason)


def _deletes(contract: TableContract, rule: TableRule, branches: list[Branch]) -> str:
    if DELETED in contract.types and any(branch.absent != FALSE for branch in branches):
        return f"A row that is absent from the latest finished load is marked in `{DELETED}`."
    if rule.deletes:
        return rule.deletes
    if DELETED in contract.types and any(branch.columns[DELETED].value != FALSE for branch in branches):
        return f"The source flags a deleted row, which is marked in `{DELETED}`."
    if rule.parent:
        return f"A removed row goes when its `{rule.parent.table}` is next loaded."
    if rule.csv or rule.csv_option:
        return "The rows are those of the file."
    return "A deleted row stays, unmarked, until an overwrite sync or a refresh removes it."


def _require_facts(table: TablePlan, tables: Mapping[str, TablePlan]) -> None:
    rule = table.rule
    if rule.updated:
        require_column(rule.updated, table)
    if rule.created and require_column(rule.created, table).type not in TIMES:
        raise error("invalid-value", "`created` must name a date or timestamp column", span_of(rule.created))
    if rule.parent:
        parent = require_table(rule.parent.table, tables)
        key = rule.parent.columns if parent is table else parent.key
        if len(key) != len(rule.parent.columns) or not key:
            message = f"`columns` must match the key of `{parent.name}`: {', '.join(key)}"
            raise error("invalid-value", message, span_of(rule.parent.table))
        for own, theirs in zip(rule.parent.columns, key, strict=True):
            with located(own):
                comparable([require_column(own, table), require_column(theirs, parent)])
