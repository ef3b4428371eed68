"""The form of a case about one expression."""

from dataclasses import dataclass

FIELDS = {
    "s": "string",
    "t": "string",
    "n": "integer",
    "m": "integer",
    "d": "number",
    "e": "number",
    "p": "boolean",
    "q": "boolean",
    "day": "date",
    "at": "timestamp",
    "clock": "local_timestamp",
    "o": "object",
    "l": "array",
    "u": "union",
    "x": "any",
    "typed": {"n": "integer", "d": "number", "p": "boolean", "at": "timestamp", "day": "date", "s": "string"},
}
"""What an expression may read."""

N = None


@dataclass(frozen=True)
class Case:
    name: str
    fields: tuple[str, ...]
    sql: str
    type: str
    examples: tuple[tuple, ...]
    """A value for each field, then the result. An expected timestamp is in UTC."""

    def __str__(self):
        return f"value:{self.name}"


def case(name, fields, sql, type, *examples):
    return Case(name, tuple(fields.split()), sql, type, examples)


def nulls(*values):
    """Examples in which each of these values gives NULL."""
    return [(value, None) for value in values]
