import pytest

from tests.support.needs import recorded
from tests.support.rows import record, report, rows, tables, utc
from tests.warehouse.support import picked

CAMPAIGN = "01HTDA5JFKGMQ7E0R9X2CTCH7N"


@pytest.fixture(scope="module")
def recording():
    return {name: {row["id"]: row for row in found} for name, found in tables("klaviyo", recorded("klaviyo")).items()}


def event(id, properties=None, attributions=()):
    attributes = {"timestamp": 1_700_000_000, "event_properties": properties or {}}
    return record(
        "events_detailed", id=id, attributes=attributes, relationships={"attributions": {"data": list(attributions)}}
    )


def credited_to(id):
    return [{"id": "a", "relationships": {"attributed-event": {"data": {"id": id}}}}]


def test_an_events_type_is_its_metric_and_its_message_is_its_campaign(recording):
    found = picked([recording["event"]["57tBiWaqFjP"]], "type", "campaign_id", "flow_message_id", "timestamp")
    assert found == [("Received Email", CAMPAIGN, None, utc("2024-04-01T17:33:15"))]
    assert CAMPAIGN in recording["campaign"]


def test_only_a_sent_campaign_has_sent_at(recording):
    found = picked([recording["campaign"][id] for id in ("VFaYVy", "T4hgvQ")], "status", "status_label", "sent_at")
    assert found == [("sent", "Sent", utc("2021-05-26T23:30:00")), ("draft", "Draft", None)]


def test_nested_attributes(recording):
    assert picked([recording["metric"]["R2WpFy"]], "name", "integration_name") == [("Refunded Order", "Shopify")]
    assert picked([recording["flow"]["YfYbWb"]], "status", "trigger_type") == [("live", "Metric")]
    assert picked([recording["person"]["01F5VTP8THZD8CGS2AKNE63370"]], "city", "region") == [
        ("Springfield", "Illinois")
    ]


def test_a_value_has_no_exponent_and_text_is_kept():
    events = [event(str(n), {"$value": value}) for n, value in enumerate([1e16, 0.00005, "$15.50"])]
    found = picked(rows("klaviyo", events, "event"), "property_value")
    assert found == [("10000000000000000",), ("0.00005",), ("$15.50",)]


@pytest.mark.parametrize(
    ("attributions", "expected"),
    [
        (credited_to("open"), []),
        (credited_to("earlier"), ["1 events are credited to an open or click that was not loaded"]),
        ([{"type": "attribution", "id": "a"}], ["1 events have an attribution without its contents"]),
    ],
)
def test_revenue_that_would_lose_its_campaign_is_reported(attributions, expected):
    findings = report("klaviyo", [event("open"), event("order", attributions=attributions)]).findings
    assert [f.message.split(":")[0].rstrip(".") for f in findings if f.code == "unmet-expectation"] == expected
