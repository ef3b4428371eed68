"""CSV files, as people and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from compat.errors import Span, error
from compat.mapping.text import MEGABYTE, File
from compat.mapping.types import Type
from compat.mapping.values import EXAMPLES, Value, parse_value

MAX_BYTES = 8 * MEGABYTE
_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Csv:
    file: File
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    """The line on which each row starts."""

    def values(self, column: str, type: Type) -> list[Value]:
        """A column's cells as values, with None for an empty one."""
        position = self.header.index(column)
        known: dict[str, Value] = {"": None}
        for row, line in zip(self.rows, self.lines, strict=True):
            if (cell := row[position]) not in known:
                try:
                    known[cell] = parse_value(cell, type)
                except ValueError:
                    start = max(0, self.file.lines[line - 1].find(cell)) + 1
                    message = f"`{column}` must be {EXAMPLES[type]}, not `{cell}`"
                    raise error("invalid-cell", message, self.file.span(line, start, len(cell))) from None
        return [known[row[position]] for row in self.rows]


def read_csv(path: Path, types: Mapping[str, Type] | None = None, *, trim: bool = True) -> Csv:
    """Reads a file whose first row names its columns, and checks the cells of those in `types`."""
    file = File(path, MAX_BYTES)
    first = next((line for line in file.lines if line.strip()), "")
    reader = csv.reader(io.StringIO(file.text, newline=""), delimiter=max(_SEPARATORS, key=first.count), strict=True)
    rows, lines, line = [], [], 1
    try:
        for row in reader:
            if "".join(row).strip():
                rows.append(tuple(map(str.strip, row) if trim else row))
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as problem:
        raise error("invalid-csv", str(problem), file.span(line)) from None
    if not rows:
        raise error("invalid-csv", "the file has no header row", Span(file.name, 1))
    header = tuple(re.sub(r"[\s-]+", "_", name.strip().lower()) for name in rows[0])
    named = [name for name in header if name]
    if len(set(named)) < len(named):
        repeated = next(name for name in named if named.count(name) > 1)
        raise error("invalid-csv", f"the header has `{repeated}` twice", file.span(lines[0]))
    for cells, line in zip(rows, lines, strict=True):
        if len(cells) != len(header):
            message = f"this row has {len(cells)} cells, but the header on line {lines[0]} has {len(header)}"
            raise error("invalid-csv", message, file.span(line))
    table = Csv(file, header, tuple(rows[1:]), tuple(lines[1:]))
    for name, type in (types or {}).items():
        if name in header:
            table.values(name, type)
    return table
