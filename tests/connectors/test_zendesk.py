"""Zendesk: Airbyte's recorded records, and the ways in which this connector is known to go wrong."""

import json
from datetime import date

import pytest

import compat
from compat.plan.loading import load_plan
from tests.connectors.failing import failing
from tests.support.needs import ROOT, recorded
from tests.support.rows import record, report, rows, tables, utc

STORY = ROOT / "fixtures" / "zendesk" / "records.jsonl"
NINE, TEN, ELEVEN = (f"2024-01-09T{hour:02}:00:00Z" for hour in (9, 10, 11))
SUNDAY = [{"start_time": 0, "end_time": 60}]


def pick(found, *columns):
    return [tuple(row[column] for column in columns) for row in found]


def ticket(id, loaded=1, **fields):
    usual = {"status": "open", "requester_id": 8, "submitter_id": 8, "created_at": NINE, "updated_at": NINE}
    return record("tickets", loaded, id=id, **usual | fields)


def audit(id, ticket_id, *events, at=NINE, loaded=1, stream="ticket_audits"):
    return record(stream, loaded, id=id, ticket_id=ticket_id, author_id=8, created_at=at, events=list(events))


def change(field, value, type="Change"):
    return {"type": type, "field_name": field, "value": value}


def comment(id, ticket_id, loaded=1, **fields):
    usual = {"type": "Comment", "author_id": 8, "public": True, "created_at": NINE}
    return record("ticket_comments", loaded, id=id, ticket_id=ticket_id, **usual | fields)


def schedule(id, name, time_zone="London"):
    return record("schedules", id=id, name=name, time_zone=time_zone, created_at=NINE, intervals=SUNDAY)


def complete_ticket(id, **fields):
    return [
        record("users", id=8),
        ticket(id, **fields),
        audit(900 + id, id, change("status", "open", "Create")),
        comment(70 + id, id),
    ]


@pytest.fixture(scope="module")
def real():
    return tables("zendesk", recorded("zendesk-support"))


def test_every_table_but_holidays_has_a_source_for_each_selected_column():
    connector = load_plan("zendesk")
    supplied = [table for table in connector.tables if table.available]
    assert (len(supplied), len(connector.tables)) == (22, 23)
    assert [(t.name, c.name) for t in supplied for c in t.columns if c.selected and c.status == "unavailable"] == []
    assert "`holidays` option" in connector.table("schedule_holiday").reason


def test_recorded_records_and_catalog_pass_the_check():
    findings = report("zendesk", recorded("zendesk-support")).findings
    assert [one.rule for one in findings if one.severity == "error"] == ["has_no_schedules_without_holidays"]
    assert compat.check("zendesk", catalog=str(recorded("zendesk-support", "catalog.json"))).ok


def test_recorded_tickets(real):
    assert pick(real["ticket"], "id", "status", "requester_id", "via_channel", "via_source_rel", "created_at") == [
        (1, "closed", 360839922496, "sample_ticket", None, utc("2020-12-11 18:34:09")),
        (145, "new", 5527111815439, "voice", "voicemail", utc("2022-09-19 14:53:49")),
        (146, "open", 361089721035, "web", None, utc("2023-06-19 16:28:23")),
    ]
    assert pick(real["ticket_tag"], "ticket_id", "tag") == [
        (1, "sample"),
        (1, "support"),
        (1, "zendesk"),
        (145, "tag1204"),
        (145, "test"),
    ]


def test_recorded_audits_give_changes_but_not_comments_or_notifications(real):
    assert pick(real["ticket_field_history"], "ticket_id", "user_id", "field_name", "value", "updated") == [
        (160, 360786799676, "priority", "normal", utc("2024-06-19 09:27:57")),
        (160, 360786799676, "priority", "high", utc("2024-06-19 09:28:21")),
    ]


def test_recorded_comments(real):
    assert pick(real["ticket_comment"][1:], "id", "ticket_id", "user_id", "body", "created", "voice_comment") == [
        (407609531716, 1, 360786799676, "thank you !", utc("2021-06-24 08:05:49"), False),
        (409721317155, 1, 360786799676, "test message", utc("2021-07-17 21:22:47"), False),
    ]


def test_recorded_tags_and_domains(real):
    assert pick(real["user_tag"][:2], "user_id", "tag") == [(6128112893967, "tag2"), (6128112893967, "test")]
    assert pick(real["organization_tag"], "organization_id", "tag") == [(360033549136, "test")]
    assert pick(real["domain_name"], "organization_id", "index", "domain_name") == [
        (360033549136, 0, "cloud.airbyte.com")
    ]


def test_recorded_schedule_is_in_a_known_zone(real):
    hours = [(1980, 2460), (3420, 3900), (4860, 5340), (6300, 6780), (7830, 8310)]
    assert pick(real["schedule"], "start_time", "end_time") == hours
    assert set(pick(real["schedule"], "id", "time_zone")) == {(4567312249615, "New Caledonia")}
    assert ("New Caledonia", "+11:00") in pick(real["time_zone"], "time_zone", "standard_offset")


def test_recorded_sla_targets(real):
    assert pick(real["sla_policy_metric_history"], "sla_policy_id", "priority", "target", "business_hours") == [
        (360001110696, "high", 61, False),
        (360001113715, "high", 121, False),
    ]


def test_recorded_audit_log(real):
    assert pick(real["audit_log"][:1], "id", "actor_id", "source_id", "change_description") == [
        (6139157572367, -1, 6126920135183, "")
    ]


def test_a_deleted_ticket_is_one_row_and_leaves_the_backlog():
    records = [ticket(7), record("deleted_tickets", id=7, deleted_at=TEN, actor={"id": 3})]
    found = tables("zendesk", records, "ticket", "ticket_field_history")
    assert pick(found["ticket"], "id", "status", "_fivetran_deleted") == [(7, "deleted", True)]
    assert pick(found["ticket_field_history"], "value", "updated", "user_id") == [("deleted", utc(TEN), 3)]


def test_a_deletion_that_was_audited_a_second_apart_counts_once():
    records = [
        audit(900, 7, change("status", "deleted"), at=TEN),
        record("deleted_tickets", id=7, deleted_at="2024-01-09T10:00:01Z"),
    ]
    assert pick(rows("zendesk", records, "ticket_field_history"), "updated") == [(utc(TEN),)]


def test_a_restored_ticket_is_not_deleted():
    records = [ticket(7, updated_at=ELEVEN), record("deleted_tickets", id=7, deleted_at=TEN)]
    assert pick(rows("zendesk", records, "ticket"), "status", "_fivetran_deleted") == [("open", False)]


def test_a_system_update_wins_though_updated_at_is_the_same():
    records = [ticket(5, 1, status="solved", generated_timestamp=200), ticket(5, 2, generated_timestamp=100)]
    assert pick(rows("zendesk", records, "ticket"), "id", "status") == [(5, "solved")]


def test_history_has_the_tickets_id_and_the_audits_author():
    found = rows("zendesk", [audit(900, 5, change("status", "open"))], "ticket_field_history")
    assert pick(found, "ticket_id", "user_id", "field_name", "value") == [(5, 8, "status", "open")]


def test_history_keeps_nulls_and_gives_objects_and_arrays_as_json():
    target = {"minutes": 60, "in_business_hours": True}
    events = change("first_reply_time", target), change("assignee_id", None), change("360000000052", ["a", "b"])
    values = dict(pick(rows("zendesk", [audit(900, 5, *events)], "ticket_field_history"), "field_name", "value"))
    assert json.loads(values["first_reply_time"]) == target
    assert json.loads(values["360000000052"]) == ["a", "b"]
    assert values["assignee_id"] is None


def test_the_last_change_in_a_second_wins():
    records = [
        audit(901, 5, change("status", "pending"), change("status", "solved"), loaded=1),
        audit(900, 5, change("status", "open"), loaded=2),
    ]
    assert pick(rows("zendesk", records, "ticket_field_history"), "value") == [("solved",)]


def test_custom_fields_are_read_from_python_notation():
    def custom(id):
        return f"find(custom_fields, 'id', {id}, 'value')"

    added = {
        "ticket": {
            "custom_gift": {"type": "boolean", "sql": custom(360000000051)},
            "custom_flowers": {"type": "json", "sql": f"parse_python({custom(360000000052)})"},
            "custom_stems": {"type": "bigint", "sql": custom(360000000053)},
        },
        "user": {"custom_plan": {"type": "text", "sql": "user_fields.plan"}},
        "organization": {"custom_region": {"type": "text", "sql": "organization_fields.region"}},
    }
    found = tables("zendesk", STORY, *added, tables={name: {"columns": columns} for name, columns in added.items()})
    ((gift, flowers, stems),) = pick(found["ticket"][:1], *added["ticket"])
    assert (gift, json.loads(flowers), stems) == (True, ["tulips", "roses"], 87)
    assert ("Cleo Marsh", "gold") in pick(found["user"], "name", "custom_plan")
    assert pick(found["organization"], "custom_region") == [("west",), (None,)]


def test_audits_and_comments_that_are_sent_again_count_once():
    records = [
        *(audit(900, 5, change("status", "open"), loaded=loaded) for loaded in (1, 2)),
        audit(900, 5, change("status", "open"), loaded=3, stream="ticket_audits_per_ticket"),
        *(comment(70, 5, loaded) for loaded in (1, 2)),
    ]
    found = tables("zendesk", records, "ticket_field_history", "ticket_comment")
    assert pick(found["ticket_field_history"], "value") == [("open",)]
    assert pick(found["ticket_comment"], "id") == [(70,)]


def test_comments_that_only_audits_have_are_kept():
    events = (
        {"id": 71, "type": "VoiceComment", "author_id": 3, "public": True, "data": {"call_duration": 95}},
        {"id": 72, "type": "FacebookComment", "author_id": 4, "public": True},
    )
    found = rows("zendesk", [audit(900, 5, *events)], "ticket_comment")
    assert pick(found, "id", "ticket_id", "user_id", "voice_comment", "facebook_comment", "call_duration") == [
        (71, 5, 3, True, False, 95),
        (72, 5, 4, False, True, None),
    ]


def test_audit_log_ids_are_whole_numbers():
    records = [record("audit_logs", id=1.0, source_id=360000310393.0, actor_id=9000000001.0, created_at=NINE)]
    (row,) = rows("zendesk", records, "audit_log")
    assert (str(row["source_id"]), str(row["actor_id"])) == ("360000310393", "9000000001")


def test_either_layout_of_ticket_events_leaves_history_alone():
    events = [
        record(
            "ticket_events", id=900, ticket_id=5, via="Mail", child_events=[{"event_type": "Change", "status": "new"}]
        ),
        record("ticket_events", id=901, ticket_id=5, via="email", child_events=[change("status", "open")]),
    ]
    audits = [audit(900, 5, change("status", "new")), audit(901, 5, change("status", "open"), at=TEN)]
    assert pick(rows("zendesk", events + audits, "ticket_field_history"), "value") == [("new",), ("open",)]


def test_a_renamed_sla_policy_is_found_by_its_old_title():
    records = [
        record("sla_policies", id=41, title="Standard", updated_at=NINE),
        record("sla_policies", id=41, title="Standard care", updated_at=ELEVEN),
        audit(900, 5, change("sla_policy", "Standard"), at=TEN),
        audit(901, 5, change("sla_policy", None), at=ELEVEN),
    ]
    found = rows("zendesk", records, "ticket_sla_policy")
    assert pick(found, "ticket_id", "sla_policy_id", "policy_applied_at") == [(5, 41, utc(TEN))]


@pytest.mark.parametrize(("day", "minute"), [("2024-01-08", 2400), ("2024-07-08", 2340)])
def test_monday_morning_on_the_west_coast_in_utc(day, minute):
    found = tables("zendesk", STORY, "schedule", "time_zone", "daylight_time")
    start, zone = pick(found["schedule"], "start_time", "time_zone")[0]
    standard = dict(pick(found["time_zone"], "time_zone", "standard_offset"))[zone]
    daylight = sum(
        row["daylight_offset"]
        for row in found["daylight_time"]
        if row["time_zone"] == zone and row["daylight_start_utc"] <= utc(day) < row["daylight_end_utc"]
    )
    assert start - (int(standard.removesuffix(":00")) + daylight) * 60 == minute


@pytest.fixture
def holidays(tmp_path):
    def options(text):
        path = tmp_path / "holidays.csv"
        path.write_text(text, encoding="utf-8")
        return {"holidays": str(path)}

    return options


@pytest.mark.parametrize(
    ("schedules", "text", "schedule_id", "last_day"),
    [
        pytest.param(1, "name,start_date\nChristmas,2024-12-25\n", 1, 25, id="shortest"),
        pytest.param(
            1, "\ufeffname,start_date\r\n\r\nChristmas,2024-12-25\r\nNoël,2024-12-25\r\n", 1, 25, id="saved twice"
        ),
        pytest.param(
            2, "schedule,name,start_date,end_date\nLondon desk,Christmas,2024-12-25,2024-12-26\n", 2, 26, id="named"
        ),
        pytest.param(
            2,
            "id,schedule_id,_fivetran_deleted,_fivetran_synced,end_date,name,start_date\n"
            "77,2,FALSE,2024-01-19 21:53:06.281,2024-12-26,Christmas,2024-12-25\n",
            2,
            26,
            id="Fivetran's export",
        ),
    ],
)
def test_holiday_files(holidays, schedules, text, schedule_id, last_day):
    records = [schedule(1, "West coast"), schedule(2, "London desk")][:schedules]
    found = rows("zendesk", records, "schedule_holiday", options=holidays(text))
    assert pick(found, "schedule_id", "start_date", "end_date") == [
        (schedule_id, date(2024, 12, 25), date(2024, 12, last_day))
    ]


@pytest.mark.parametrize(
    ("schedules", "text"),
    [
        pytest.param(2, "name,start_date\nChristmas,2024-12-25\n", id="one of two"),
        pytest.param(1, "schedule,name,start_date\nWest cost,Christmas,2024-12-25\n", id="misspelt"),
    ],
)
def test_a_holiday_whose_schedule_is_unclear_fails_the_check(holidays, schedules, text):
    records = [schedule(1, "West coast"), schedule(2, "London desk")][:schedules]
    assert report("zendesk", records, options=holidays(text)).table("schedule_holiday").status == "failed"


def test_a_holiday_with_no_schedule_is_to_be_corrected_in_its_file(holidays):
    records = [record("schedules", id=id, name=f"Desk {id}") for id in (1, 2)]
    findings = report("zendesk", records, options=holidays("name,start_date\nSpring,2024-05-01\n")).findings
    assert [one.fix for one in findings if one.code == "null-key"] == [
        "Correct those rows in the file of the `holidays` option."
    ]


def test_a_holiday_with_an_ambiguous_date_is_refused(holidays):
    with pytest.raises(compat.CompatError, match="start_date"):
        load_plan("zendesk", options=holidays("name,start_date\nBank holiday,05/06/2024\n"))


def expectations(records):
    unmet = (finding for finding in report("zendesk", records).findings if finding.code == "unmet-expectation")
    return [finding for finding in unmet if finding.rule != "has_no_schedules_without_holidays"]


def test_the_story_meets_every_expectation():
    assert expectations(STORY) == []


def test_a_closed_ticket_without_audits_is_reported_and_given_no_history():
    records = [*complete_ticket(2), ticket(1, status="closed"), comment(71, 1)]
    (finding,) = expectations(records)
    assert "1 tickets have no field history: id=1" in finding.message
    assert pick(rows("zendesk", records, "ticket_field_history"), "ticket_id") == [(2,)]


def test_audits_that_start_late_are_reported():
    records = [*complete_ticket(2), ticket(1), comment(71, 1), audit(901, 1, change("status", "open"), at=TEN)]
    (finding,) = expectations(records)
    assert "1 tickets have audits that start after their creation" in finding.message


def test_a_missing_requester_is_reported_with_the_start_date():
    (finding,) = expectations(complete_ticket(1, requester_id=9))
    assert "1 tickets have a requester who is missing from users: id=1, requester_id=9" in finding.message
    assert "start date" in finding.fix


def test_missing_and_unlinked_comments_are_reported():
    others = [line for id in (2, 3) for line in complete_ticket(id) if line["stream"] != "ticket_comments"]
    found = expectations([*complete_ticket(1), *others, comment(99, None)])
    unlinked, missing = sorted(finding.message for finding in found)
    assert "2 tickets have no comments" in missing
    assert "1 comments have no ticket id" in unlinked


def test_a_schedule_in_an_unknown_zone_is_reported():
    (finding,) = expectations([schedule(1, "Island", "Australia/Lord_Howe")])
    assert "time zone" in finding.message


def test_a_solved_ticket_whose_audits_end_open_is_reported_once_later_audits_are_loaded():
    def solved(id, day):
        created = [{"type": "Create", "field_name": "status", "value": "open"}]
        return [
            record("tickets", id=id, status="solved", updated_at=f"2024-01-{day}T00:00:00Z"),
            record("ticket_audits", id=id, ticket_id=id, created_at=f"2024-01-1{id}T00:00:00Z", events=created),
        ]

    (finding,) = (f for f in expectations([*solved(1, 12), *solved(3, 20)]) if "before they were solved" in f.message)
    assert finding.rows == 1
    assert "id=1" in finding.message


def test_the_effect_of_tag_rows_in_the_field_history_is_stated():
    assert "assignee_ticket_update_count" in load_plan("zendesk").table("ticket_field_history").column("value").reason


def test_a_solved_ticket_whose_audits_leave_it_open_fails():
    later = audit(5, 2, change("priority", "high"), at=ELEVEN)
    records = [*complete_ticket(1, status="solved", updated_at=TEN), *complete_ticket(2), later]
    assert failing("zendesk", records) == {"has_no_tickets_with_unfinished_history": 1}
