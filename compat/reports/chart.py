"""The geometry of a bar chart by month."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_MOST_MONTHS = 60


@dataclass(frozen=True)
class Slot:
    label: str
    counts: Sequence[int]
    """One for each series."""

    @property
    def uneven(self) -> bool:
        return len(set(self.counts)) > 1


@dataclass(frozen=True)
class Chart:
    title: str
    slots: Sequence[Slot]

    @property
    def top(self) -> int:
        return max(count for slot in self.slots for count in slot.counts)


def month_chart(title: str, counts: Mapping[str, Sequence[int]]) -> Chart | None:
    """A slot for every month in the range, so that a gap shows. The oldest share one if there are many."""
    by_number = {
        int(month[:4]) * 12 + int(month[5:]) - 1: row
        for month, row in counts.items()
        if month[:4].isdigit() and month[4] == "-"
    }
    if not by_number:
        return None
    last = max(by_number)
    first = max(min(by_number), last - _MOST_MONTHS + 1)
    nothing = [0] * len(by_number[last])
    slots = [Slot(f"{n // 12:04}-{n % 12 + 1:02}", by_number.get(n, nothing)) for n in range(first, last + 1)]
    if first > min(by_number):
        early = zip(*(row for number, row in by_number.items() if number <= first), strict=True)
        slots[0] = Slot(f"up to {slots[0].label}", [sum(series) for series in early])
    return Chart(title, slots)
