"""Reopening proposals whose names agree but whose values may not."""

from dataclasses import replace

from compat.authoring.column_match import Candidate, Match
from compat.authoring.column_types import column_type
from compat.authoring.project import SourceColumn, SourceTable
from compat.authoring.samples import Samples
from compat.authoring.sites import CONTAINERS, Site
from compat.authoring.table_match import TableMatch
from compat.mapping.types import Kind, Type
from compat.plan.casts import NUMBERS, TIMES, can_cast

_UNITS = {"from_epoch": (10**8, 10**10), "from_epoch_ms": (10**11, 10**13)}
"""The numbers that stand for the years 1973 to 2286 in each unit."""


def with_doubts(table: SourceTable, match: TableMatch, samples: Samples) -> TableMatch:
    if not (site := match.site):
        return match
    columns = {name: _judged(name, table.columns[name], found, site, samples) for name, found in match.columns.items()}
    return replace(match, columns=columns)


def _judged(name: str, column: SourceColumn, match: Match, site: Site, samples: Samples) -> Match:
    def unsent(candidate: Candidate) -> bool:
        return bool(candidate.value and samples.lacks(site.stream, site.keys_of(candidate.value)[0]))

    if match.best and match.best.stream:
        return match
    if match.best and unsent(match.best):
        match = Match(tuple(sorted(match.candidates, key=unsent)))
    if not match.best or not (value := match.best.value):
        return match
    kind = value.shape.kind
    type = column_type(name, column, kind)
    if type in TIMES and kind.type in NUMBERS:
        numbers = [n for n in samples.values(site.stream, site.keys_of(value)) if isinstance(n, int | float)]
        units = [unit for unit, (low, high) in _UNITS.items() if numbers and all(low < n < high for n in numbers)]
        candidates = (Candidate(f"{unit}({value.sql})", value) for unit in units or _UNITS)
        return Match((*candidates, *match.candidates[1:]), match.sure and bool(units))
    if kind in CONTAINERS:
        written_out = all(sample.startswith(("{", "[")) for sample in column.samples)
        fits = written_out and (kind is Kind.ARRAY or bool(column.samples) or value.free)
    else:
        fits = can_cast(kind.type, Type.TEXT if type is Type.JSON else type)
    return match if fits else replace(match, sure=False)
