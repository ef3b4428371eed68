"""Reading a CSV file as the source of a table."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path

from compat.errors import error, similar
from compat.mapping.csv_file import read_csv
from compat.mapping.types import Type
from compat.plan.ir import NULL, Rows, Stored
from compat.plan.scope import EXTRACTED_AT, Field, RowSet

_TYPO_LIKENESS = 0.85


def static_rows(name: str, path: Path, types: Mapping[str, Type], required: Collection[str] | None = None) -> RowSet:
    """The rows of a file. A user's file, which has `required`, may leave out any other column of the table."""
    table = read_csv(path, types)
    at_header = table.file.span(table.header_line)
    fields = {column: Field(Stored(column, None, Type.TEXT)) for column in table.header if column}
    for column in required or ():
        if column not in fields:
            raise error("missing-header", f"the header needs `{column}`", at_header, similar(column, fields))
        if None in (cells := table.values(column, Type.TEXT)):
            raise error("invalid-cell", f"`{column}` is empty", table.file.span(table.lines[cells.index(None)]))
    if required is not None:
        left_out = [column for column in types if column not in fields]
        for column in fields.keys() - types.keys():
            if get_close_matches(column, left_out, cutoff=_TYPO_LIKENESS):
                raise error(
                    "unknown-header", f"the table has no column `{column}`", at_header, similar(column, left_out)
                )
        fields |= {column: Field(NULL) for column in left_out}
    used = [position for position, column in enumerate(table.header) if column]
    cells_used = tuple(tuple(row[position] for position in used) for row in table.rows)
    rows = Rows(name, tuple(table.header[position] for position in used), cells_used)
    return RowSet(f"`{path.name}`", rows, {EXTRACTED_AT: Field(NULL)} | fields)
