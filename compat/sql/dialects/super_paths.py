"""Reading Redshift's SUPER so that no value is lost in silence, whatever the session's settings.

Dots are fast, but they start only at a column and fold letter case unless a setting is on. Every other step is taken
through JSON text, which keeps case and raises an error when it does not fit a VARCHAR.
"""

import json
import re
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from sqlglot import exp

from compat.ir.nodes import Key
from compat.sql import trees
from compat.sql.dialect import Dialect

ITEM, POSITION = "_item", "_position"

_NAVIGABLE = re.compile("[a-z0-9_$-]{1,127}")
_SERIALIZED = "VERBATIM_JSON_SERIALIZE(a)"
_TEXT = (
    "CASE WHEN JSON_TYPEOF(a) = 'string' AND a = CAST(a AS VARCHAR(MAX)) THEN CAST(a AS VARCHAR(MAX)) "
    f"ELSE NULLIF({_SERIALIZED}, 'null') END"
)
"""A string that the cast would cut goes on to JSON_SERIALIZE, which refuses it."""

_DEEPEST = 4
"""JSON_EXTRACT_PATH_TEXT takes five keys. One goes to the wrapper that makes any value an object."""
_MARK = "<~string~>"
"""Put before a string, which JSON_EXTRACT_PATH_TEXT would not tell from a number, a container, null or nothing."""
_MEMBER_AS_TEXT = f"REPLACE(a, '{_MARK}', '')"
_MEMBER = (
    f"CASE WHEN LEFT(a, {len(_MARK)}) = '{_MARK}' THEN CAST({_MEMBER_AS_TEXT} AS SUPER) "
    f"ELSE VERBATIM_JSON_PARSE({_MEMBER_AS_TEXT}) END"
)
_ELEMENT = (
    "VERBATIM_JSON_PARSE(NULLIF(VERBATIM_REGEXP_REPLACE("
    "VERBATIM_JSON_SERIALIZE(CASE WHEN VERBATIM_IS_ARRAY(a) THEN SUBARRAY(a, b, 1) END), '^.|.$', ''), ''))"
)
_STRING = r'"(([^"\\]|\\.)*)"'
_JOINED = f"""CASE WHEN VERBATIM_IS_ARRAY(a) THEN CAST(VERBATIM_JSON_PARSE(
    CASE WHEN outside_strings ~ '[{{[]' THEN 'array_join cannot join objects or arrays: ' || items
    ELSE '"' || REPLACE(scalars, '{_MARK}', between_items) || '"' END
) AS VARCHAR(MAX)) END"""


def path(dialect: Dialect, value: exp.Expr, keys: Sequence[Key], as_text: bool) -> exp.Expr:
    rest = list(keys)
    while rest and _is_navigable(value) and (isinstance(rest[0], int) or _NAVIGABLE.fullmatch(rest[0])):
        key = rest.pop(0)
        if isinstance(key, int):
            value = exp.Bracket(this=value, expressions=[exp.Literal.number(key)])
        else:
            value = exp.Dot(this=value, expression=dialect.exact(key))
    while rest:
        names = [str(key) for key in takewhile(lambda key: isinstance(key, str), rest[:_DEEPEST])]
        if not names:
            value = dialect.sql(_ELEMENT, value, exp.Literal.number(rest.pop(0)))
            continue
        member, rest = _marked_member(dialect, value, names), rest[len(names) :]
        if as_text and not rest:
            return dialect.sql(_MEMBER_AS_TEXT, member)
        value = dialect.sql(_MEMBER, member)
    if not as_text:
        return value
    text = dialect.macro("json_to_text", partial(dialect.sql, _TEXT), value)
    text.meta["super"] = True
    return text


def castable(dialect: Dialect, text: exp.Expr) -> exp.Expr:
    """A shorter form of what `path` gave as text. It differs only for values that no cast takes."""
    if not text.meta.get("super"):
        return text
    serialized = dialect.sql(_SERIALIZED, *text.expressions) if dialect.macros else text.args["default"].this
    return dialect.sql("""VERBATIM_BTRIM(a, '"')""", serialized)


def each(value: exp.Expr) -> exp.Expr:
    """What stands in FROM for the elements of a navigated value."""
    return exp.AtIndex(this=exp.Alias(this=value, alias=exp.to_identifier(ITEM)), expression=exp.column(POSITION))


def found(dialect: Dialect, array: exp.Expr, key: str, wanted: exp.Expr, field: str) -> exp.Expr:
    """A subquery that reads the outer row may not have LIMIT, so the position leads the text and MIN picks."""
    if not _is_navigable(array):
        raise dialect.unsupported("`find` in an array that is computed or under a mixed-case key; name it in a step")
    name, value = (path(dialect, exp.column(ITEM), [step], True) for step in (key, field))
    first = dialect.sql(f"MIN(LPAD(CAST({POSITION} AS VARCHAR), 8, '0') || COALESCE('=' || a, ''))", value)
    text = dialect.sql("CASE WHEN LENGTH(a) > 8 THEN VERBATIM_SUBSTRING(a, 10) END", first)
    rows = trees.select([text], each(array.copy()), dialect.sql("a = b", name, wanted))
    return dialect.sql("CASE WHEN VERBATIM_IS_ARRAY(a) THEN b END", array, exp.Subquery(this=rows))


def joined(dialect: Dialect, array: exp.Expr, separator: str) -> exp.Expr:
    """Rewrites an array's JSON text as one JSON string. No pattern can match a container, so one is an error."""

    def replaced(text: exp.Expr, pattern: str, new: str) -> exp.Expr:
        return trees.function("REGEXP_REPLACE", text, trees.string(pattern), trees.string(new))

    items = dialect.sql(f"NULLIF(VERBATIM_SUBSTRING({_SERIALIZED}, 2), ']')", array.copy())
    present = dialect.sql("NULLIF(a, '')", replaced(items.copy(), f"({_STRING})|null[],]", r"\1"))
    marked = replaced(present, f'{_STRING}[],]|([^],"]+)[],]', rf"\1\3{_MARK}")
    return dialect.sql(
        _JOINED,
        array,
        scalars=replaced(marked, f"{_MARK}$", ""),
        between_items=trees.string(json.dumps(separator, ensure_ascii=False)[1:-1]),
        outside_strings=replaced(items.copy(), _STRING, ""),
        items=items,
    )


def qualify(tree: exp.Query) -> None:
    """Starts each navigation at its table, so that `a.b` cannot be taken for a table and its column."""
    for column in tree.find_all(exp.Column):
        stepped = isinstance(column.parent, exp.Dot | exp.Bracket) and column.arg_key == "this"
        unnested = isinstance(column.parent, exp.Alias) and isinstance(column.parent.parent, exp.AtIndex)
        if (stepped or unnested) and not column.table and column.name != ITEM:
            select = column.parent_select
            while select and isinstance(select.args["from_"].this, exp.AtIndex):
                select = select.parent_select
            assert select
            source = select.args["from_"].this
            column.set("table", (source.args.get("alias") or source).this.copy())


def _is_navigable(value: exp.Expr) -> bool:
    return isinstance(value, exp.Column | exp.Dot | exp.Bracket)


def _marked_member(dialect: Dialect, value: exp.Expr, names: Sequence[str]) -> exp.Expr:
    """The text at these keys, with a mark if it is a string. The manual has given both NULL and '' for no value."""
    opening = json.dumps(names[-1], ensure_ascii=False) + ':"'
    template = f"""'{{"_":' || REPLACE({_SERIALIZED}, b, c) || '}}'"""
    wrapped = dialect.sql(template, value, trees.string(opening), trees.string(opening + _MARK))
    text = trees.function("JSON_EXTRACT_PATH_TEXT", wrapped, *map(trees.string, ["_", *names]))
    return dialect.sql("NULLIF(NULLIF(a, ''), 'null')", text)
