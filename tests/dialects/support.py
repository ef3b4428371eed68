import compat
from tests.conformance import harness

CLOUDS = ("bigquery", "snowflake", "redshift")


def notes(sql, fields, type="text", stream="notes", **settings):
    """A connector whose one table, `result`, has this expression as its one column."""
    rules = {"tables": {"result": {"from": stream, "columns": {"answer": sql}}}}
    contract = {"result": {"key": [], "columns": {"answer": type}}}
    settings.setdefault("schema", harness.SCHEMA)
    return harness.connector({stream: {"key": [], "fields": fields}}, contract, rules, **settings)


def answers(engine, connector, *records, stream="notes"):
    engine.load(connector, [{"stream": stream, "data": data} for data in records])
    (result,) = engine.run([compat.to_sql(connector, "result", engine.dialect.name)])
    return [value for (value,) in result.rows]
