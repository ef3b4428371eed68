"""The package's own tests count what is wrong with the data."""

from tests.dbt.project import RECORDS, Project, order


def test_each_fault_is_counted_and_nothing_else_fails(tmp_path):
    project = Project(tmp_path)
    project.load([*RECORDS, order(3, 1, 30, "free", "1", "two", "1.5"), order(None, 1, 10, "1", "1")])
    project.generate()
    project.succeeds("run", "--exclude", "stg_shop__region_tmp")
    lines = f"{project.schema}_shop_compat.order_line"
    customers = f"{project.schema}_shop_compat.customer"
    project.execute(
        f"insert into {lines} select * from {lines} where order_id = 2",
        f"insert into {customers} select * from {customers} where id = 20",
    )
    tested = project.run("test", "--exclude", "stg_shop__region_tmp")
    assert {name: result["failures"] for name, result in tested.results.items() if result["failures"]} == {
        "shop__order_loses_no_values": 1,  # free
        "shop__order_line_loses_no_values": 2,  # two, 1.5
        "shop__order_customer_id_is_in_customer": 1,  # 30
        "shop__order_line_has_a_valid_key": 2,  # One key twice, and one with a NULL.
        "not_null_stg_shop__order_tmp_id": 1,
        "unique_stg_shop__customer_tmp_id": 1,
    }
    assert not tested.ok


def test_a_test_of_two_models_says_when_one_is_not_built(tmp_path):
    project = Project(tmp_path)
    project.load(RECORDS)
    project.generate()
    run = project.succeeds("build", "--select", "stg_shop__order_tmp")
    assert "shop__order_customer_id_is_in_customer checks nothing" in run.text
