"""Reports of both commands, in every format."""

import json
import re
from html.parser import HTMLParser

import pytest

from compat.reports.chart import month_chart
from compat.reports.document import cell

MARKUP = "</td><script>x</script>[a](//b)|**c**\x1b[2J\n# d"
FORMATS = pytest.mark.parametrize("format", ["text", "json", "markdown", "html"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture(params=["check", "diff"])
def report(request, cli, shop, shop_file, tmp_path):
    """Runs a command on data in which a key that repeats, a changed value and a column's name are all markup."""
    path = shop_file(f"UPDATE airbyte.items SET name = '{MARKUP}'", 'ALTER TABLE fivetran.item ADD "<script>" INT')
    config = tmp_path / "compat.yml"
    config.write_text(json.dumps({"connectors": {"shop": {"tables": {"item": {"key": "name"}}}}}))
    own = ("--config", config) if request.param == "check" else ("--fivetran-schema", "fivetran")

    def run(*flags):
        result = cli(request.param, shop, "--duckdb", path, "--schema", "airbyte", *own, *flags)
        assert result.exit_code == 1
        return result.stdout

    return run


@FORMATS
def test_markup_in_the_data_stays_text(report, format):
    output = report("--format", format)
    assert "\x1b" not in output
    assert "\n# d" not in output
    if format == "json":
        assert any(MARKUP in finding["message"] for finding in json.loads(output)["findings"])
    elif format == "html":
        page = Page(output)
        assert "script" not in dict(page.tags)
        assert "</td><script>x</script>[a](//b)" in page.text
    elif format == "markdown":
        assert "<" not in output
        assert r"&lt;script&gt;x&lt;/script&gt;\[a\](//b)\|\*\*c\*\*" in output
    else:
        assert r"**c**\x1b[2J\n# d" in output


@FORMATS
def test_samples_can_be_left_out(report, format):
    output = report("--format", format, "--no-samples")
    assert not re.search(r"//b|item [0-9]+'|(id|name)=(?!\")", output)
    assert re.search("repeat|differs in 3 of 3", output)


def test_the_page_needs_nothing_else_and_starts_with_the_verdict(report):
    page = Page(report("--format", "html"))
    links = [value for _, attributes in page.tags for name, value in attributes.items() if name in ("src", "href")]
    assert links == ["#findings"]
    order = [page.text.index(words) for words in ("Failed", "Parity by table", "Rows by month", "Findings")]
    assert order == sorted(order)


def test_json_has_the_fixed_shape(report):
    data = json.loads(report("--format", "json"))
    assert (data["connector"], data["ok"], data["tables"][0]["rows"]) == ("shop", False, 3)
    assert data["tables"][0].keys() >= {"name", "status", "columns"}
    assert data["tables"][0]["columns"][0].keys() >= {"name", "type", "status"}
    assert data["findings"][0].keys() >= {"code", "severity", "table", "message"}


def test_only_the_whole_is_a_hundred_percent():
    assert [cell(share) for share in (1.0, 1 - 1e-12, 0.29, 0.0)] == ["100%", "99.99%", "29.00%", "0.00%"]


def test_a_chart_shows_empty_months_and_loses_no_old_rows():
    chart = month_chart("item", {"1970-01": (2, 0), "2024-11": (1, 1), "2025-01": (3, 4)})
    assert [(slot.label, *slot.counts) for slot in (chart.slots[0], *chart.slots[-3:])] == [
        ("up to 2020-02", 2, 0),
        ("2024-11", 1, 1),
        ("2024-12", 0, 0),
        ("2025-01", 3, 4),
    ]
