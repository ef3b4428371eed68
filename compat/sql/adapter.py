"""What a warehouse's dbt adapter can and cannot do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class NewerForm:
    """A faster template for a macro, which only newer servers can run."""

    template: str
    condition: str
    """Jinja for whether the server can."""


@dataclass(frozen=True, kw_only=True)
class DbtAdapter:
    accepts_database: bool = True
    """Whether a source may name a database."""
    loads_seeds: bool = True
    """Whether every version of dbt loads a package's seed unchanged. If not, the rows are written into the SQL."""
    quotes_model_names: bool = True
    """Whether a model can be named with a reserved word."""
    prefers_views: bool = False
    """Whether to copy a table costs far more than to read it, and a view outlives the rebuilding of its table."""
    needs_analyze: bool = False
    """Whether a new table has no statistics until ANALYZE is run."""
    sql_header: str | None = None
    """A statement to run before each model's query."""
    row_addresses: Literal["compared", "ranked"] | None = None
    """How deduplication uses the addresses of a plain table's rows: in the dialect's `unsurpassed_rows`, or to rank the
    versions of a record without their other columns."""
    newer_forms: Mapping[str, NewerForm] = field(default_factory=dict)
    """By the name of the macro."""
