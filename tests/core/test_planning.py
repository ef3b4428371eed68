import pytest

import compat
from tests.support.mappings import write_mapping
from tests.support.rows import record, rows

STREAMS = "orders: {key: [id], fields: {id: integer}}"


@pytest.mark.parametrize(("orders", "expected"), [(3, [{"label": "all"}]), (0, [])])
def test_grouping_by_a_constant_gives_one_row_if_there_are_any(tmp_path, orders, expected):
    rules = """
    steps:
      one: {from: orders, group: true, columns: {label: "'all'", total: count(*)}}
    tables:
      summary: {from: one}
    """
    mapping = write_mapping(tmp_path, STREAMS, "summary: {key: [label], columns: {label: text}}", rules)
    assert rows(mapping, [record("orders", id=id) for id in range(orders)], "summary") == expected


def test_a_stream_that_omits_live_records_cannot_be_called_complete(tmp_path):
    (config := tmp_path / "compat.yml").write_text("connectors: {recharge: {complete_loads: [charges]}}")
    with pytest.raises(compat.CompatError, match=r"no load of `charges` is complete(?s:.*)90 days"):
        compat.load("recharge", config=config)
