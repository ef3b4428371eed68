"""The bundled time zone tables, read the way Fivetran's package reads them."""

import csv
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import tzdata

from scripts import zendesk_time_zones as script


def read(path: Path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


STANDARD = {row["time_zone"]: row["standard_offset"] for row in read(script.MAPPING / "time_zone.csv")}
DAYLIGHT = read(script.MAPPING / "daylight_time.csv")


def offset_minutes(zone, day):
    """The standard offset plus each daylight row that covers the day."""
    hours, minutes = STANDARD[zone][1:].split(":")
    standard = (int(hours) * 60 + int(minutes)) * (-1 if STANDARD[zone][0] == "-" else 1)
    return standard + sum(
        int(row["daylight_offset"]) * 60
        for row in DAYLIGHT
        if row["time_zone"] == zone and row["daylight_start_utc"][:10] <= day < row["daylight_end_utc"][:10]
    )


@pytest.mark.skipif(tzdata.IANA_VERSION != script.TZDATA_VERSION, reason=f"needs tzdata {script.TZDATA_VERSION}")
def test_the_script_writes_the_bundled_files(tmp_path):
    script.write_tables(tmp_path)
    for name in ("time_zone.csv", "daylight_time.csv"):
        assert read(tmp_path / name) == read(script.MAPPING / name)


@pytest.mark.parametrize(
    ("zone", "start", "end"),
    [
        ("Cairo", "1970-05-01T01:00:00", "1970-10-01T03:00:00"),
        ("Montevideo", "1970-04-25T00:00:00", "1970-06-14T00:00:00"),
    ],
)
def test_times_are_the_local_clock_as_in_fivetrans_samples(zone, start, end):
    found = [tuple(row.values()) for row in DAYLIGHT if (row["time_zone"], row["year"]) == (zone, "1970")]
    assert found == [(zone, "1970", start, end, "1")]


@pytest.mark.parametrize(
    ("zone", "day", "minutes"),
    [
        pytest.param("Sydney", "2024-01-17", 660, id="southern summer, begun the year before"),
        pytest.param("Sydney", "2024-07-17", 600, id="southern winter"),
        pytest.param("Sydney", "2037-12-16", 660, id="southern summer of the last year"),
        pytest.param("Newfoundland", "2024-07-17", -150, id="negative half-hour offset"),
        pytest.param("Chatham Is.", "2024-01-17", 825, id="quarter-hour offset"),
        pytest.param("Dublin", "2024-01-17", 0, id="Irish winter"),
        pytest.param("Dublin", "2024-07-17", 60, id="Irish summer"),
        pytest.param("Istanbul", "2015-01-14", 120, id="winter before the standard offset rose"),
        pytest.param("Istanbul", "2015-07-15", 180, id="summer before the standard offset rose"),
        pytest.param("Moscow", "2013-01-16", 240, id="standard offset since lowered"),
        pytest.param("Mexico City", "2024-07-17", -360, id="summer time abolished"),
        pytest.param("Cairo", "2014-07-16", 120, id="summer time suspended for a month"),
        pytest.param("America/Havana", "2024-07-17", -240, id="no display name"),
    ],
)
def test_known_offsets(zone, day, minutes):
    assert offset_minutes(zone, day) == minutes


@pytest.mark.parametrize("day", [date(2011, 1, 12), date(2018, 7, 18), date(2024, 1, 17)], ids=str)
def test_every_zone_agrees_with_zoneinfo_but_for_half_hour_shifts(day):
    keys = {row["name"]: row["iana"] for row in read(script.DISPLAY_NAMES)}
    noon = datetime(day.year, day.month, day.day, 12, tzinfo=UTC)
    wrong = {
        zone
        for zone in STANDARD
        if timedelta(minutes=offset_minutes(zone, str(day)))
        != noon.astimezone(ZoneInfo(keys.get(zone, zone))).utcoffset()
    }
    assert wrong == ({"Caracas"} if day.year == 2011 else set())


def test_a_zone_that_still_shifts_by_half_an_hour_is_left_out():
    assert "Australia/Lord_Howe" not in STANDARD
    assert "Australia/Broken_Hill" in STANDARD
