"""What must hold in a user's data: a table's `expect`, `reconcile`, `lookback` and `reach`."""

from compat.plan.expectations.lookback import plan_lookback
from compat.plan.expectations.offenders import plan_expectation, require_column, require_table
from compat.plan.expectations.reach import plan_reach
from compat.plan.expectations.reconciliation import plan_reconciliation

__all__ = ["plan_expectation", "plan_lookback", "plan_reach", "plan_reconciliation", "require_column", "require_table"]
