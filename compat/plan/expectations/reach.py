"""`reach`: rows that start just where the source stops serving them, so that earlier ones are missing."""

from compat.ir import build
from compat.ir.nodes import TRUE, Expr, Join, Query, Select
from compat.mapping.rules import Expect, Reach
from compat.plan.expectations.offenders import days_after, require_column, require_times
from compat.plan.table import Expectation, TablePlan

_QUIET_DAYS = 7
"""How long after the limit the first row may come, since not every day has one."""
_SPARE_DAYS = 3
"""How much further back a limit may be, since months differ in length."""


def plan_reach(table: TablePlan, rule: Reach) -> Expectation:
    created, synced = require_times("reach", table)
    owner: dict[str, Expr] = {name: require_column(name, table) for name in rule.by}
    offenders = None
    if table.airbyte_query:
        times = {"first_created": build.aggregate("min", created), "first_loaded": build.aggregate("min", synced)}
        starts = Query(f"starts_of_{table.name}", (Select(table.airbyte_query, owner | times, grouped=True),))
        tests = [build.any_of(_starts_at(days, starts) for days in rule.days)]
        joins: tuple[Join, ...] = ()
        if table.fivetran_query:
            ends = Select(table.fivetran_query, owner | {"last_created": build.aggregate("max", created)}, grouped=True)
            kept = Query(f"kept_{table.name}", (ends,))
            joins = (Join("kept", kept, tuple((name, starts.ref(name)) for name in owner)),)
            reached = days_after(kept.ref("last_created", "kept"), _QUIET_DAYS + _SPARE_DAYS)
            tests.append(build.coalesce(build.predicate("<", reached, starts.ref("first_created")), TRUE))
        offenders = Query("offenders", (Select(starts, starts.refs, joins=joins, where=build.all_of(tests)),))
    limits = " or ".join(f"{days:,}" for days in rule.days)
    finding = f"account(s) have rows of `{table.name}` that begin at a limit of {limits} days before the first sync"
    words = Expect.model_construct(finding=finding, costs=rule.costs, fix=rule.fix)
    return Expectation(table.name, words.model_copy(update={"none": "rows_cut_off"}), offenders, (table.name,))


def _starts_at(days: int, starts: Query) -> Expr:
    created, loaded = starts.ref("first_created"), starts.ref("first_loaded")
    earliest, latest = days_after(created, days - _QUIET_DAYS), days_after(created, days + _SPARE_DAYS)
    return build.all_of([build.predicate("<=", earliest, loaded), build.predicate("<", loaded, latest)])
