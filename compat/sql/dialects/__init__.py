"""One module per warehouse, each imported only when it is used."""

from importlib import import_module
from typing import TYPE_CHECKING

from compat.errors import error, similar

if TYPE_CHECKING:
    from compat.sql.dialect import Dialect

DIALECTS = ("duckdb", "postgres", "snowflake", "bigquery", "redshift", "databricks", "spark")


def get_dialect(name: "str | Dialect") -> "Dialect":
    if not isinstance(name, str):
        return name
    if name not in DIALECTS:
        raise error("unknown-dialect", f"there is no dialect `{name}`", help=similar(name, DIALECTS))
    dialect: Dialect = import_module(f"{__name__}.{name}").DIALECT
    return dialect
