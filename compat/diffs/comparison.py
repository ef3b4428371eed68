"""Comparing one pair of tables: the questions of each round, and what the answers add up to."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import partial

from compat.diffs.pairs import Field, Gap, Skipped
from compat.diffs.queries import Queries
from compat.diffs.result import Change, ColumnDiff, Month, OneSided, Parity, TableDiff, Tally
from compat.engine import Result
from compat.engine.runner import Runner
from compat.findings import Severity
from compat.plan import probes
from compat.shown import labelled, shown

OLD, NEW = 0, 1


class Comparison:
    """Call `ask_keys`, `ask_counts` and `ask_samples` in turn, and let the runner finish after each."""

    def __init__(self, queries: Queries, runner: Runner, samples: int) -> None:
        self.queries, self.pair, self.runner, self.samples = queries, queries.pair, runner, samples
        self.sides = (self.pair.old, self.pair.new)
        self.last_change: list[datetime | None] = [None, None]
        self.repeats = [0, 0]
        self._rows = [0, 0]
        self._alone = [OneSided(), OneSided()]
        self._months: list[dict[str | None, Tally]] = [{}, {}]
        self._both = self._changed = 0
        self._columns: dict[str, ColumnDiff] = {}

    def ask_keys(self) -> None:
        for number, side in enumerate(self.sides):
            self.runner.ask(self.queries.keys(side), partial(self._keys, number))

    def cut_off(self, cutoff: datetime | None) -> None:
        if cutoff and any(time and time > cutoff for time in self.last_change):
            self.queries.cutoff = cutoff

    def ask_counts(self) -> None:
        self.runner.ask(self.queries.counts(), self._counts)
        for number, side in enumerate(self.sides):
            self.runner.ask(self.queries.one_sided(side, self.samples or 1), partial(self._one_sided, number))
            self.runner.ask(self.queries.months(side), partial(self._tallies, number))

    def ask_samples(self) -> None:
        if self.samples and (names := [name for name, column in self._columns.items() if column.differing]):
            self.runner.ask(self.queries.changes(names, self.samples), partial(self._changes, names))

    def result(self) -> TableDiff:
        pair, (missing, extra) = self.pair, self._alone
        if self._changed or missing.rows or extra.rows:
            status = Parity.DIFFERS
        elif not self._both:
            status = Parity.EMPTY
        else:
            gaps = (field.gap and field.gap.severity is not Severity.INFO for field in pair.fields)
            status = Parity.PARTIAL if any(gaps) else Parity.MATCH
        nothing = Tally(0, dict.fromkeys(pair.totals))
        old, new = self._months
        months = sorted(old.keys() | new.keys(), key=lambda month: (month is None, month))
        return TableDiff(
            pair.name,
            status,
            tuple(_not_compared(field, field.gap) if field.gap else self._columns[field.name] for field in pair.fields),
            key=pair.key,
            equal=self._both - self._changed,
            changed=self._changed,
            missing=missing,
            extra=extra,
            old_left_out=max(0, self._rows[OLD] - self._both - missing.rows),
            new_left_out=max(0, self._rows[NEW] - self._both - extra.rows),
            created=pair.created,
            months=tuple(Month(month, old.get(month, nothing), new.get(month, nothing)) for month in months),
        )

    def _keys(self, side: int, result: Result) -> None:
        rows, last_change, repeats, *nulls = result.rows[0]
        self._rows[side], self.last_change[side] = int(rows or 0), probes.moment(last_change)
        self.repeats[side] = int(repeats) if self.pair.key else 0
        self.queries.repeats |= bool(repeats)
        self.queries.nullable |= {name for name, count in zip(self.pair.key, nulls, strict=True) if count}

    def _counts(self, result: Result) -> None:
        self._both, self._changed, *counts = map(int, result.rows[0])
        fields = (field for field in self.pair.fields if not field.gap)
        for field, filled, differing in zip(fields, counts[::2], counts[1::2], strict=True):
            status = Parity.DIFFERS if differing else Parity.MATCH if filled else Parity.EMPTY
            self._columns[field.name] = ColumnDiff(field.name, field.type, status, filled, differing, field.note)

    def _one_sided(self, side: int, result: Result) -> None:
        if result.rows:
            keys = (labelled(self.queries.key, row[:-2]) for row in result.rows[: self.samples])
            rows, deleted = result.rows[0][-2:]
            self._alone[side] = OneSided(int(rows), int(deleted), tuple(keys))

    def _tallies(self, side: int, result: Result) -> None:
        for month, rows, *sums in result.rows:
            totals = (None if total is None else Decimal(shown(Decimal(str(total))) or 0) for total in sums)
            if rows:
                self._months[side][month] = Tally(int(rows), dict(zip(self.pair.totals, totals, strict=True)))

    def _changes(self, names: list[str], result: Result) -> None:
        width = len(self.queries.key)
        for number, name in enumerate(names):
            cells = ((row[:width], *row[width + 3 * number :][:3]) for row in result.rows)
            samples = (
                Change(labelled(self.queries.key, key), shown(old), shown(new))
                for key, is_shown, old, new in cells
                if is_shown
            )
            self._columns[name] = replace(self._columns[name], samples=tuple(samples))


def skipped_result(skipped: Skipped) -> TableDiff:
    columns = tuple(_not_compared(field, field.gap or skipped.gap) for field in skipped.fields)
    return TableDiff(skipped.name, Parity.NOT_COMPARED, columns, skipped.gap.reason)


def _not_compared(field: Field, gap: Gap) -> ColumnDiff:
    return ColumnDiff(field.name, field.type, Parity.NOT_COMPARED, reason=gap.reason)
