import pytest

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
