import duckdb
import pytest
from sqlglot import exp

import compat
from tests.support.engines.duckdb import DuckDB
from tests.support.load import load_fixtures
from tests.support.rows import record, rows


def test_every_exported_name_exists():
    assert all(getattr(compat, name) for name in compat.__all__)


def test_tables_and_columns_can_be_inspected():
    connector = compat.load("zendesk")
    tag, channel = connector.table("ticket_tag"), connector.table("ticket").column("via_channel")
    assert (tag.key, tag.streams) == (("ticket_id", "tag"), ("tickets",))
    assert (channel.type, channel.status, channel.source) == (compat.Type.TEXT, compat.Status.EXACT, "via.channel")
    assert not connector.table("schedule_holiday").available


def test_the_callers_references_are_written_as_they_are():
    sql = compat.to_sql("zendesk", "group", "postgres", relation=lambda stream: f"{{{{ source('zd', '{stream}') }}}}")
    assert "FROM {{ source('zd', 'groups') }}" in sql


def test_a_tree_can_be_built_on():
    tree = compat.to_tree("zendesk", "ticket", "duckdb", relation=lambda stream: exp.table_(stream, "elsewhere"))
    with duckdb.connect() as connection:
        load_fixtures(DuckDB(connection), "zendesk", "elsewhere")
        counted = exp.select("count(*)").from_(tree.subquery("ticket"))
        assert connection.execute(counted.sql("duckdb")).fetchone() == (12,)


def test_an_older_name_of_a_table_gives_the_same_sql():
    assert compat.to_sql("recharge", "order", "duckdb") == compat.to_sql("recharge", "orders", "duckdb")


def test_a_catalogs_own_type_decides_how_a_column_is_read(tmp_path):
    fields = '{"id": {"type": "string"}, "updated_at": {"type": "string"}, "name": {"type": "string"}}'
    catalog = tmp_path / "catalog.json"
    catalog.write_text(f'{{"streams": [{{"name": "groups", "json_schema": {{"properties": {fields}}}}}]}}')
    later = record("groups", id="7", name="later", updated_at="2024-01-01T23:00:00-05:00")
    earlier = record("groups", id="7", name="earlier", updated_at="2024-01-02T01:00:00Z")
    (group,) = rows("zendesk", [later, earlier], "group", catalog=catalog)
    assert (group["id"], group["name"], group["url"]) == (7, "later", None)


OVERRIDES = """
connectors:
  zendesk:
    streams:
      tickets: {fields: {mood: string}}
    tables:
      ticket:
        also_where: subject <> 'spam'
        columns:
          status: upper(status)
          mood: {type: text}
          custom_tier: {type: bigint, sql: "find(custom_fields, 'id', 360, 'value')"}
      subjects: {from: tickets, key: [id], columns: {id: {type: bigint}, line: {type: text, sql: subject}}}
"""


def test_overrides_add_and_replace_columns_filters_and_tables(tmp_path):
    (config := tmp_path / "compat.yml").write_text(OVERRIDES)
    fields = [{"id": 1, "value": "x"}, {"id": 360, "value": "87"}]
    records = [
        record("tickets", id=1, subject="Help", status="open", mood="calm", custom_fields=fields),
        record("tickets", id=2, subject="spam", status="open"),
    ]
    (ticket,) = rows("zendesk", records, "ticket", config=config)
    assert (ticket["status"], ticket["mood"], ticket["custom_tier"]) == ("OPEN", "calm", 87)
    assert rows("zendesk", records, "subjects", config=config) == [{"id": 1, "line": "Help"}, {"id": 2, "line": "spam"}]


def test_a_mistake_in_an_override_points_at_the_settings_file(tmp_path):
    (config := tmp_path / "compat.yml").write_text(OVERRIDES.replace("upper(status)", "upper(staus)"))
    with pytest.raises(compat.CompatError) as raised:
        compat.load("zendesk", config=config)
    (diagnostic,) = raised.value.diagnostics
    assert (diagnostic.span.file, diagnostic.span.line, diagnostic.span.column) == (str(config), 10, 25)
