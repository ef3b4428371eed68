"""Write the Zendesk mapping's time_zone.csv and daylight_time.csv from the installed tzdata package.

Run `python scripts/zendesk_time_zones.py` after raising TZDATA_VERSION.

Fivetran's package gives a zone one standard offset for all time, and adds `daylight_offset` hours between the start and
end of each daylight row. So every period in which the clocks differ from today's standard time becomes a row: summer
time, a southern summer that runs over New Year, and also the years before a zone changed its standard offset.
"""

import csv
import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import tzdata  # type: ignore[import-untyped]

TZDATA_VERSION = "2026f"
MAPPING = Path(__file__).parents[1] / "mappings" / "zendesk"
DISPLAY_NAMES = Path(__file__).with_name("zendesk_zone_names.csv")

FIVETRAN_FIRST_YEAR = 1970
ZENDESK_FIRST_YEAR = 2007
LAST_YEAR = 2037
HOUR = timedelta(hours=1)
# Shorter than any period between two clock changes since 1970.
STEP = timedelta(days=4)


class Period(NamedTuple):
    """A time in which a zone's clocks differ from its standard time by `shift`.

    Despite its column names, Fivetran's samples give `start` and `end` as the local clock just before each change.
    """

    start: datetime
    end: datetime
    shift: timedelta


class Zone(NamedTuple):
    standard: timedelta
    periods: list[Period]


def clock_changes(zone: ZoneInfo, start: datetime, end: datetime) -> Iterator[datetime]:
    """Yield each instant at which the zone's offset changes. `zoneinfo` does not list them, so search."""
    while start < end:
        before, low, high = offset_at(zone, start), start, start + STEP
        if offset_at(zone, high) != before:
            while (seconds := (high - low).total_seconds()) > 1:
                middle = low + timedelta(seconds=seconds // 2)
                low, high = (middle, high) if offset_at(zone, middle) == before else (low, middle)
            yield high
        start = high


def offset_at(zone: ZoneInfo, instant: datetime) -> timedelta:
    return instant.astimezone(zone).utcoffset() or timedelta()


def read_zone(key: str, first_year: int) -> Zone:
    # ZoneInfo(key) would prefer the machine's own zone files.
    with files("tzdata").joinpath("zoneinfo", key).open("rb") as file:
        zone = ZoneInfo.from_file(file)
    start, end = datetime(first_year, 1, 1, tzinfo=UTC), datetime(LAST_YEAR + 2, 1, 1, tzinfo=UTC)
    # The lowest offset, since IANA calls Ireland's summer time standard and Fivetran does not.
    standard = min(offset_at(zone, datetime(LAST_YEAR, month, 1, tzinfo=UTC)) for month in range(1, 13))

    def clock_before(instant: datetime) -> datetime:
        return max(start, instant + offset_at(zone, instant - timedelta(seconds=1))).replace(tzinfo=None)

    periods = [
        Period(clock_before(since), clock_before(until), offset_at(zone, since) - standard)
        for since, until in pairwise([start, *clock_changes(zone, start, end)])
    ]
    return Zone(standard, [period for period in periods if period.shift and period.start.year <= LAST_YEAR])


def read_zones() -> dict[str, Zone]:
    """Return the zones by Zendesk's name for them: a display name where there is one, and else IANA's."""
    with DISPLAY_NAMES.open(encoding="utf-8", newline="") as file:
        keys = {row["name"]: row["iana"] for row in csv.DictReader(file)}
    zones = {name: read_zone(key, FIVETRAN_FIRST_YEAR) for name, key in keys.items()}

    lines = files("tzdata").joinpath("zoneinfo", "zone1970.tab").read_text(encoding="utf-8").splitlines()
    for key in {line.split("\t")[2] for line in lines if not line.startswith("#")} - set(keys.values()):
        zone = read_zone(key, ZENDESK_FIRST_YEAR)
        # The package cannot follow a half-hour shift. A missing zone is reported, where a wrong one would not be.
        if not any(period.shift % HOUR for period in zone.periods):
            zones[key] = zone
    return dict(sorted(zones.items()))


def with_years(periods: Iterable[Period]) -> Iterator[tuple[int, Period]]:
    """zendesk_source tests that a zone has each year once, so the second period of 2010 is labelled 20102."""
    for year, begun in groupby(periods, lambda period: period.start.year):
        yield from ((year if number == 1 else year * 10 + number, period) for number, period in enumerate(begun, 1))


def signed_clock(offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    return f"{'-' if offset < timedelta() else '+'}{hours:02}:{minutes:02}"


def write_csv(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(","), *rows])


def write_tables(folder: Path) -> None:
    zones = read_zones()
    write_csv(
        folder / "time_zone.csv",
        "time_zone,standard_offset",
        ((name, signed_clock(zone.standard)) for name, zone in zones.items()),
    )
    write_csv(
        folder / "daylight_time.csv",
        "time_zone,year,daylight_start_utc,daylight_end_utc,daylight_offset",
        (
            (name, year, period.start.isoformat(), period.end.isoformat(), period.shift // HOUR)
            for name, zone in zones.items()
            # Whole hours only: the package passes the offset to date functions that take no fractions.
            for year, period in with_years(period for period in zone.periods if not period.shift % HOUR)
        ),
    )


if __name__ == "__main__":
    if tzdata.IANA_VERSION != TZDATA_VERSION:
        sys.exit(f"tzdata has IANA version {tzdata.IANA_VERSION}, but TZDATA_VERSION is {TZDATA_VERSION}.")
    write_tables(MAPPING)
