import pytest
import sqlglot

import compat
from compat.plan.loading import load_plan
from tests.connectors.failing import JUST_BEFORE, LOADED, LONG_BEFORE, failing
from tests.support.needs import recorded
from tests.support.rows import record, report, rows, tables, utc

CREATED = "2024-03-01T00:00:00Z"


@pytest.fixture(scope="module")
def recording():
    return tables("jira", recorded("jira"))


def issue(*histories, total=None, updated=CREATED, **fields):
    changelog = {"total": total or len(histories), "histories": histories}
    return record("issues", id="1", key="A-1", created=CREATED, updated=updated, changelog=changelog, fields=fields)


def change(id, day, field, old, new, **item):
    item = {"field": field, "fieldId": field, "fieldtype": "jira", "from": old, "to": new} | item
    return {"id": str(id), "created": f"2024-03-{day:02}T00:00:00.000+0000", "items": [item]}


def history(records, field, table="issue_field_history"):
    return [(row["time"].day, row["value"]) for row in rows("jira", records, table) if row["field_id"] == field]


def of_field(found, issue_id, field):
    chosen = (row for row in found if (row["issue_id"], row["field_id"]) == (issue_id, field))
    return [(row["time"], row["value"], row["is_active"]) for row in chosen]


def test_every_table_has_a_source():
    assert [table.available for table in load_plan("jira").tables] == [True] * 18


def test_a_recorded_issue(recording):
    expected = {
        "id": 10626,
        "key": "IT-26",
        "project": 10000,
        "status": 10000,
        "priority": 4,
        "assignee": "5fc9e78d2730d800760becc4",
        "created": utc("2022-05-17T11:28:19.523"),
        "original_estimate": 421200,
        "remaining_estimate": 172800,
        "time_spent": 28800,
        "work_ratio": 6,
        "resolved": None,
    }
    assert expected.items() <= recording["issue"][1].items()


def test_recorded_changes_follow_a_first_value_at_creation(recording):
    created = utc("2021-03-11T14:17:33.169")
    assert of_field(recording["issue_field_history"], 10080, "timespent") == [
        (created, None, False),
        (utc("2021-04-15T18:39:46.691"), "8460", False),
        (utc("2021-04-15T18:39:47.314"), "10680", False),
        (utc("2021-04-15T18:39:47.917"), "20880", True),
    ]
    assert of_field(recording["issue_field_history"], 10080, "status") == [(created, "10000", True)]
    assert of_field(recording["issue_multiselect_history"], 10080, "customfield_10020") == [
        (created, None, False),
        (utc("2023-04-05T11:58:35.333"), "10", True),
    ]


def test_recorded_custom_fields_are_rows_and_options_are_ids(recording):
    values = {row["field_id"]: row["value"] for row in recording["issue_field_history"] if row["issue_id"] == 10626}
    assert (values["customfield_10011"], values["customfield_10012"]) == ("Test 2", "10016")
    assert {"id": 10016, "name": "To Do"}.items() <= recording["field_option"][0].items()
    assert not values.keys() & {"updated", "lastViewed", "workratio", "components"}


def test_a_recorded_comment_has_its_issues_id_and_not_its_key(recording):
    comment = next(row for row in recording["comment"] if row["id"] == 10755)
    assert (comment["issue_id"], comment["body"]) == (10625, "Closed")


def test_recorded_links_read_from_the_issue_that_holds_them(recording):
    assert [(row["issue_id"], row["relationship"], row["related_issue_id"]) for row in recording["issue_link"]] == [
        (10080, "is duplicated by", 10069),
        (10080, "is duplicated by", 10075),
        (10626, "clones", 10625),
    ]


def test_of_changes_at_one_instant_the_last_is_kept():
    changes = change(10, 2, "status", "2", "3"), change(9, 2, "status", "1", "2")
    assert history([issue(*changes, status={"id": "3"})], "status") == [(1, "1"), (2, "3")]


def test_a_change_at_creation_replaces_the_first_value():
    assert history([issue(change(1, 1, "assignee", None, "ana"))], "assignee") == [(1, "ana")]


def test_a_change_with_no_field_id_is_found_by_name():
    points = record("issue_fields", id="customfield_1", name="Points", custom=True, schema={"type": "string"})
    changes = (
        change(1, 2, "status", "1", "2", fieldId=None),
        change(2, 3, "Points", "a", "b", fieldId=None, fieldtype="custom"),
    )
    records = [points, issue(*changes, status={"id": "2"}, customfield_1="b")]
    assert history(records, "status") == [(1, "1"), (2, "2")]
    assert history(records, "customfield_1") == [(1, "a"), (3, "b")]


def test_an_issue_imported_as_resolved_was_not_resolved_at_creation():
    records = [issue(resolution={"id": "1"}, resolutiondate="2024-03-09T00:00:00+00:00")]
    assert history(records, "resolutiondate") == [(9, "2024-03-09T00:00:00Z")]


def test_a_component_that_is_removed_swapped_and_added_again():
    edits = [(2, "7", None), (3, None, "8"), (4, "8", "9"), (5, None, "7")]
    changes = (change(day, day, "components", old, new) for day, old, new in edits)
    found = history([issue(*changes, components=[{"id": "7"}, {"id": "9"}])], "components", "issue_multiselect_history")
    assert found == [(1, "7"), (2, None), (3, "8"), (4, "9"), (5, "7"), (5, "9")]


@pytest.mark.parametrize("holder", ["issue_changelogs", "issues"])
def test_an_edit_of_a_list_that_dropped_off_the_changelog_is_taken_from_another_load(holder):
    added, swapped = change(1, 2, "components", None, "7"), change(2, 3, "components", "7", "8")
    cut = issue(swapped, total=2, updated="2024-03-03T00:00:00Z", components=[{"id": "8"}])
    others = {
        "issue_changelogs": record("issue_changelogs", issueId="1", **added),
        "issues": issue(added, updated="2024-03-02T00:00:00Z", components=[{"id": "7"}]),
    }
    assert history([cut, others[holder]], "components", "issue_multiselect_history") == [(1, None), (2, "7"), (3, "8")]


def test_an_edit_of_a_list_that_was_loaded_after_its_issue_is_not_undone():
    later = record("issue_changelogs", issueId="1", **change(1, 5, "components", "7", "8"))
    assert history([issue(components=[{"id": "7"}]), later], "components", "issue_multiselect_history") == [(1, "7")]


def test_list_changes_within_one_second_have_their_own_ids():
    first, second = change(1, 2, "sprints", "", "1"), change(2, 2, "sprints", "1", "1, 2")
    second["created"] = "2024-03-02T00:00:00.400+0000"
    found = rows("jira", [issue(first, second, sprints=[{"id": 1}, {"id": 2}])], "issue_multiselect_history")
    assert len({row["_fivetran_id"] for row in found}) == len(found) == 4


def node(type, *content):
    return {"type": type, "content": [{"type": "text", "text": c} if isinstance(c, str) else c for c in content]}


def bullet(*content):
    return node("bulletList", node("listItem", *content))


@pytest.mark.parametrize(
    ("blocks", "text"),
    [
        ([node("paragraph", "It is ", "hot"), node("paragraph", "Two")], "It is hot\nTwo"),
        ([node("paragraph", {"type": "mention", "attrs": {"text": "@Bo"}}, {"type": "hardBreak"}, "Hi")], "@Bo\nHi"),
        ([bullet(node("paragraph", "a"), bullet(node("paragraph", "b"))), node("codeBlock", "c")], "a\nb\nc"),
        ([node("table", node("tableRow", *(node("tableCell", node("paragraph", c)) for c in "xy")))], "x\ny"),
        ([node("paragraph", *"abcdefghijkl")], "abcdefghijkl"),
        ([node("mediaSingle", {"type": "media", "attrs": {"id": "7"}})], ""),
    ],
)
def test_a_formatted_comment_is_its_text(blocks, text):
    (comment,) = rows("jira", [record("issue_comments", id="1", issueId="1", body=node("doc", *blocks))], "comment")
    assert comment["body"] == text


PEOPLE = [
    record("users", accountId="ana", displayName="Ana", accountType="atlassian", locale="pt_PT"),
    record("issue_comments", id="1", issueId="1", author={"accountId": "ana", "displayName": "Old name"}),
    record("issue_comments", id="2", author={"accountId": "qm:1", "displayName": "Cy", "accountType": "customer"}),
    issue(assignee={"accountId": "gone", "displayName": "Di"}),
]


def test_people_whom_the_users_stream_lacks_come_from_comments_and_issues():
    found = [(row["id"], row["name"], row["locale"]) for row in rows("jira", PEOPLE, "user")]
    assert found == [("ana", "Ana", "pt_PT"), ("gone", "Di", None), ("qm:1", "Cy", None)]


def test_an_override_of_user_reads_the_streams_fields_in_embedded_people_too():
    columns = {"kind": {"type": "text", "sql": "coalesce(accountType, self)"}}
    found = rows("jira", PEOPLE, "user", tables={"user": {"columns": columns}})
    assert [row["kind"] for row in found] == ["atlassian", None, "customer"]


def test_options_that_the_stream_lacks_come_from_issues_and_their_changes():
    def option(id, value, **more):
        return {"self": f"https://example.com/rest/api/3/customFieldOption/{id}", "id": id, "value": value} | more

    records = [
        record("issue_fields", id="risk", schema={"type": "option"}),
        record("issue_custom_field_options", id="4", value="Lisbon"),
        issue(
            change(1, 2, "risk", "1", "2", fromString="Low"),
            risk=option("2", "High"),
            sites=[option("3", "Porto"), option("4", "Lisboa")],
            part=option("5", "Door", child=option("6", "Hinge")),
        ),
    ]
    assert [(row["id"], row["name"], row["parent_id"]) for row in rows("jira", records, "field_option")] == [
        (1, "Low", None),
        (2, "High", None),
        (3, "Porto", None),
        (4, "Lisbon", None),
        (5, "Door", None),
        (6, "Hinge", 5),
    ]


def test_times_in_history_values_keep_their_milliseconds():
    resolved = change(1, 2, "resolution", None, "1") | {"created": "2024-03-02T00:00:00.040+0000"}
    field = record("issue_fields", id="seen", schema={"type": "datetime"})
    records = [field, issue(resolved, seen="2024-03-01T01:00:00.472-0800")]
    assert history(records, "seen") == [(1, "2024-03-01T09:00:00.472Z")]
    assert history(records, "resolutiondate") == [(1, None), (2, "2024-03-02T00:00:00.040Z")]


def test_a_change_that_was_not_logged_is_dated_to_the_issues_last_update():
    logged = [("status", "1", "6"), ("assignee", None, "ana"), ("points", "3", "5"), ("size", "1", "2")]
    changes = (change(n, 2, *item) for n, item in enumerate(logged))
    numbers = [record("issue_fields", id=id, schema={"type": "number"}) for id in ("points", "size")]
    now = issue(*changes, updated="2024-03-09T00:00:00Z", status={"id": "3"}, assignee=None, points=8, size=2.0)
    found = rows("jira", [*numbers, now], "issue_field_history")
    assert {row["field_id"]: (row["time"].day, row["value"]) for row in found if row["is_active"]} == {
        "status": (9, "3"),
        "assignee": (9, None),
        "points": (9, "8"),
        "size": (2, "2"),
    }
    assert [value for _, value, _ in of_field(found, 1, "status")] == ["1", "6", "3"]


def test_a_change_that_was_loaded_after_its_issue_stays_the_latest():
    later = record("issue_changelogs", issueId="1", **change(1, 5, "status", "1", "6"))
    assert history([issue(status={"id": "1"}), later], "status") == [(1, "1"), (5, "6")]


def test_an_issue_that_was_loaded_without_its_changelog_is_reported():
    def bare(id, **more):
        return record("issues", id=id, created=CREATED, fields={"status": {"id": "6"}}, **more)

    later = "2024-03-09T00:00:00Z"
    records = [bare("2", updated=later), bare("3", updated=CREATED), issue(updated=later)]
    (finding,) = (f for f in report("jira", records).findings if "without their changes" in f.message)
    assert finding.rows == 1


def test_a_cut_changelog_is_reported_until_another_load_holds_the_rest():
    def lost(records):
        return any("more changes than were loaded" in f.message for f in report("jira", records).findings)

    cut = issue(change(2, 3, "status", "2", "3"), total=2, updated="2024-03-03T00:00:00Z", status={"id": "3"})
    earlier = issue(change(1, 2, "status", "1", "2"), status={"id": "2"})
    assert lost([cut])
    assert not lost([cut, earlier])
    assert history([cut, earlier], "status") == [(1, "1"), (2, "2"), (3, "3")]


def test_comments_are_held_against_the_issues_count():
    records = [issue(comment={"total": 3}) | {"emitted_at": LOADED}, record("issue_comments", id="7", issueId="1")]
    assert any("2 comments that Jira counts" in finding.message for finding in report("jira", records).findings)


def test_a_sprint_that_two_boards_show_is_one_row_and_no_finding():
    records = [record("sprints", id=1, name="One", originBoardId=4, boardId=board) for board in (4, 9)]
    assert [row["board_id"] for row in rows("jira", records, "sprint")] == [4]
    assert "merged-rows" not in [finding.code for finding in report("jira", records).findings]


def test_missing_comments_fail_unless_the_issue_has_just_changed():
    records = [
        record("issues", LOADED, id=id, updated=at, fields={"comment": {"total": total}})
        for id, at, total in [("1", LONG_BEFORE, 2), ("2", JUST_BEFORE, 5)]
    ]
    assert failing("jira", records)["has_no_missing_comments"] == 2


def test_postgres_cannot_join_the_fields_once_for_each_change():
    """Without the OFFSET it may, since that lookup matches only the element. The time then grows with both tables."""
    tree = sqlglot.parse_one(compat.to_sql("jira", "issue_field_history", "postgres"), "postgres")
    (items,) = (cte.this for cte in tree.ctes if cte.alias == "each_item")
    assert items.args.get("offset")
