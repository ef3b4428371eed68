"""Laying out SQL for a reader.

sqlglot spreads every clause and bracket over several lines, however short, and gives each column a line. This joins
whatever fits on one line, and lets the columns that are only passed on or renamed share lines, so that computed ones
stand out.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

WIDTH = 120

_NEXT_CTE = re.compile(r"^\), (?=\S+ AS (NOT MATERIALIZED )?\($)", re.MULTILINE)
_CLOSES = re.compile(r"[)\]]|END\b")
_NAME = r'["`]?(?P<name>\w+)["`]?'
_SAME_NAME = r'( AS ["`]?(?P=name)["`]?)?'
_PASSED_ON = [
    re.compile(f"{form},?", re.IGNORECASE)
    for form in (
        r"""([\w."`]+\*?|\*|'[\w. -]*'|[\w."`]+ AS [\w"`]+)""",
        rf"CAST\({_NAME} AS \w+(\([\d, ]+\))?\){_SAME_NAME}",
        rf"[\w\0.(]+\(('UTC', )?'?{_NAME}'?[)\0]+{_SAME_NAME}",
        r'CAST\(NULL AS \w+(\([\w, ]+\))?\) AS [\w"`]+',
    )
]
"""A column as it is or renamed, one that is only given its type by a cast or a function, and an empty one."""
_NAMES = re.compile(r'[\w."`*, ]+')
_STRING = re.compile(r"'[^']*'")
_LISTS = re.compile(r"(^SELECT( DISTINCT)?|^GROUP BY|\()$")


@dataclass
class _Line:
    text: str
    inside: list["_Line"] = field(default_factory=list)
    """The lines that are indented under it."""


def compact(sql: str) -> str:
    """The same SQL in fewer lines. sqlglot must have indented it, and no string or name may hold a line break."""
    lines = _written(_joined(_outline(_NEXT_CTE.sub("),\n", sql)), 0), 0)
    return re.sub(r"^\),\n(?=.* AS (NOT MATERIALIZED )?\($)", "), ", "\n".join(lines), flags=re.MULTILINE)


def _outline(sql: str) -> list[_Line]:
    top = _Line("")
    above = [(-1, top)]
    for text in filter(str.strip, sql.split("\n")):
        line = _Line(text.lstrip(" "))
        indent = len(text) - len(line.text)
        while above[-1][0] >= indent:
            above.pop()
        above[-1][1].inside.append(line)
        above.append((indent, line))
    return top.inside


def _joined(lines: list[_Line], depth: int) -> list[_Line]:
    """Lines at one depth. Each takes in what is under it, and the bracket that closes it, if all of that fits."""
    room = WIDTH - 2 * depth
    done: list[_Line] = []
    for line, following in zip_longest(lines, lines[1:]):
        line.inside = _joined(line.inside, depth + 1)
        if done and _continues(done[-1], line.text, room):
            line.text = _flat([done.pop(), _Line(line.text)])
        elif done and line.text.startswith("FROM ") and _is_short_select(done[-1], line, following):
            line.text = _flat([done.pop(), line])
        is_cross_join = [inner.text for inner in line.inside] == ["ON TRUE"]
        if is_cross_join or (not (following and _CLOSES.match(following.text)) and _width(_flat([line])) <= room):
            line = _Line(_flat([line]))
        elif line.text.endswith("(") and _width(body := _flat(line.inside)) <= room - 2:
            line.inside = [_Line(body)]
        elif line.text == "WHERE" and not line.inside[0].inside:
            line = _Line(f"WHERE {line.inside[0].text}", line.inside[1:])
        elif _LISTS.search(line.text):
            line.inside = _filled(line.inside, room - 2)
        if done and line.text.startswith(")") and _holds_only_a_bracket(done[-1]):
            start, end = done[-1].inside
            done[-1] = _Line(done[-1].text + start.text, start.inside)
            line.text = end.text + line.text
        done.append(line)
    return done


def _holds_only_a_bracket(line: _Line) -> bool:
    """Whether all that is under a function's name is one CASE or bracket, which can then open and close beside it."""
    if not line.text.endswith("(") or line.text.endswith(" (") or len(line.inside) != 2:
        return False
    start, end = line.inside
    return bool(start.inside and not end.inside and _CLOSES.match(end.text))


def _continues(before: _Line, text: str, room: int) -> bool:
    is_last_argument = before.text == ")," and text.isdigit()
    follows = bool(_CLOSES.match(text)) or text.startswith("THEN ") or is_last_argument
    return follows and (_is_too_long_anyway(before, room) or _width(_flat([before, _Line(text)])) <= room)


def _is_too_long_anyway(line: _Line, room: int) -> bool:
    """Whether a function has little but one argument, which does not fit on a line of its own either."""
    if not re.search(r"\w\($", line.text) or any(inner.inside for inner in line.inside):
        return False
    *others, longest = sorted(len(inner.text) for inner in line.inside) or [0]
    return longest > room and sum(others) < WIDTH // 4


def _is_short_select(columns: _Line, source: _Line, following: _Line | None) -> bool:
    is_whole = following is None or following.text == "UNION ALL"
    return (
        is_whole
        and columns.text.startswith("SELECT ")
        and not source.inside
        and _width(_flat([columns, source])) <= WIDTH
    )


def _width(text: str) -> int:
    """A long string, such as a pattern, would not fit on a line of its own either."""
    return len(_STRING.sub(lambda string: string[0] if len(string[0]) < WIDTH // 2 else "''", text))


def _filled(columns: list[_Line], room: int) -> list[_Line]:
    lines: list[_Line] = []
    is_open = False
    for column in columns:
        is_passed_on = not column.inside and any(kind.fullmatch(column.text) for kind in _PASSED_ON)
        if is_open and is_passed_on and len(lines[-1].text) + len(column.text) < room:
            lines[-1].text += f" {column.text}"
        else:
            lines.append(column)
        is_open = is_passed_on
    return lines


def _flat(lines: list[_Line]) -> str:
    text = ""
    for line in lines:
        for part in filter(None, (line.text, _flat(line.inside))):
            is_tight = not text or text.endswith(("(", "[")) or part.startswith((")", "]"))
            text += part if is_tight else f" {part}"
    return text


def _written(lines: list[_Line], depth: int) -> Iterator[str]:
    for line in lines:
        text, inside = "  " * depth + line.text, line.inside
        starts_with_names = line.text == "SELECT" and not inside[0].inside and _NAMES.fullmatch(inside[0].text)
        if starts_with_names and len(f"{text} {inside[0].text}") <= WIDTH:
            text, inside = f"{text} {inside[0].text}", inside[1:]
        yield text
        yield from _written(inside, depth + 1)
