"""A report as headings, lines and tables, which the terminal and Markdown both render."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import click

from compat.errors import printable
from compat.findings import Finding
from compat.markdown import escape_markdown

_LONGEST_CELL = 60


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


Block = Heading | Grid | Finding | str


def as_text(blocks: Iterable[Block], *, colour: bool = False) -> str:
    def style(text: str, word: str | None = None, bold: bool = False) -> str:
        return click.style(text, fg=_COLOURS.get(word or text.strip()), bold=bold or None) if colour else text

    lines: list[str] = []
    for block in blocks:
        if isinstance(block, Heading):
            lines += ["", style(printable(block.text), bold=True)]
        elif isinstance(block, Grid):
            rows = [list(block.header), *([_clipped(_cell(value)) for value in row] for row in block.rows)]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            numeric = [
                all(isinstance(value, int | None) for value in column) for column in zip(*block.rows, strict=True)
            ]
            for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
                cells = (c.rjust(w) if right else c.ljust(w) for c, w, right in zip(row, widths, numeric, strict=False))
                lines.append("  ".join(style(cell) if cell.strip() in _COLOURS else cell for cell in cells).rstrip())
        elif isinstance(block, Finding):
            lines.append(f"{style(f'{block.severity}[{block.code}]', block.severity)}: {printable(block.message)}")
            lines += [f"  {label}: {printable(text)}" for label, text in _notes(block)]
        else:
            lines.append(printable(block))
    return "\n".join(lines).strip("\n")


def as_markdown(blocks: Iterable[Block]) -> str:
    parts: list[str] = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(f"{'##' if parts else '#'} {escape_markdown(block.text)}")
        elif isinstance(block, Grid):
            rows = [[escape_markdown(_cell(value)) for value in row] for row in (block.header, *block.rows)]
            rows.insert(1, ["---"] * len(block.header))
            parts.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
        elif isinstance(block, Finding):
            notes = "".join(f"\n  - {label}: {escape_markdown(text)}" for label, text in _notes(block))
            parts.append(f"- **{block.severity}** ({block.code}): {escape_markdown(block.message)}{notes}")
        else:
            parts.append(escape_markdown(block))
    return "\n\n".join(parts)


_COLOURS = dict.fromkeys(("error", "failed"), "red") | dict.fromkeys(("match", "ok", "exact"), "green")
_COLOURS |= dict.fromkeys(("warning", "empty", "unavailable", "approximate"), "yellow")


def _notes(finding: Finding) -> list[tuple[str, str]]:
    return [(label, text) for label, text in (("costs", finding.costs), ("fix", finding.fix)) if text]


def _cell(value: object) -> str:
    return "" if value is None else f"{value:,}" if type(value) is int else printable(str(value))


def _clipped(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_CELL else cell[: _LONGEST_CELL - 3] + "..."
