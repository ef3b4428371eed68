from click.testing import CliRunner

from benchmarks.__main__ import main
from benchmarks.data import Case

TINY = ["--engine", "duckdb", "--runs", "1", "--size", "200"]


def test_the_benchmarks_run_and_agree_with_their_baselines():
    result = CliRunner().invoke(main, [*TINY, "--part", "tables", "--part", "updates", "--part", "diff"])
    assert result.exit_code == 0, result.output
    assert result.output.count("| DuckDB") == 7


def test_a_baseline_with_other_rows_stops_the_run(monkeypatch):
    right = Case.baseline
    monkeypatch.setattr(Case, "baseline", lambda *given: right(*given).replace("updated_at desc", "updated_at"))
    result = CliRunner().invoke(main, [*TINY, "--part", "tables", "--table", "charge_line_item"])
    assert result.exit_code == 1
    assert "but the baseline gave" in result.output
