"""Short ways to write the plan's expressions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import reduce

from compat.ir.nodes import FALSE, TRUE, Call, Expr, Key, Literal, Path, Query, Ref, Template, is_null_literal
from compat.ir.types import Type

COUNT_ROWS = Call("count", (), Type.BIGINT)


def text(value: str) -> Literal:
    return Literal(value, Type.TEXT)


def number(value: int) -> Literal:
    return Literal(value, Type.BIGINT)


def predicate(name: str, *args: Expr) -> Call:
    """An operator or function that gives a boolean, such as `=`, `not` or `contains`."""
    return Call(name, args, Type.BOOLEAN)


def is_null(value: Expr) -> Call:
    return predicate("is_null", _nullable(value))


def is_not_null(value: Expr) -> Call:
    return predicate("is_not_null", _nullable(value))


def _nullable(value: Expr) -> Expr:
    return Call("json_type", (value,), Type.TEXT) if value.type is Type.JSON else value


def all_of(conditions: Iterable[Expr]) -> Expr:
    return _chain("and", [condition for condition in conditions if condition != TRUE]) or TRUE


def any_of(conditions: Iterable[Expr]) -> Expr:
    return _chain("or", [condition for condition in conditions if condition != FALSE]) or FALSE


def conjuncts(condition: Expr | None) -> Iterator[Expr]:
    """The conditions that `all_of` would join into this one."""
    if isinstance(condition, Call) and condition.name == "and":
        for part in condition.args:
            yield from conjuncts(part)
    elif condition:
        yield condition


def _chain(operator: str, conditions: list[Expr]) -> Expr | None:
    return reduce(lambda left, right: predicate(operator, left, right), conditions) if conditions else None


def named(name: str, define: Callable[..., Expr], value: Expr, **others: Expr) -> Call:
    """`define(value, ...)` under a name, so that a dbt package can write it once, as a macro."""
    body = define(Ref("value", value.type), **{key: Ref(key, other.type) for key, other in others.items()})
    return Call(name, (value, *others.values()), body.type, body, tuple(others))


def templated(rows: Query, template: Template) -> Query:
    """What a template makes of these rows, marked so that a dbt package can write it as a call."""
    given = {name: number(value) if isinstance(value, int) else value for name, value in template.arguments.items()}
    return replace(template.define(rows, **given), template=template)


def case(*args: Expr) -> Call:
    """Condition and result in turn, then an optional default."""
    type = args[1].type
    return Call("case", args if len(args) % 2 else (*args, Literal(None, type)), type)


def coalesce(*values: Expr) -> Expr:
    known = [value for value in values if not is_null_literal(value)] or [values[0]]
    if len(known) == 1:
        return known[0]
    if known[0].type is Type.JSON:  # A JSON null is no SQL NULL to the engines.
        return case(*(part for value in known[:-1] for part in (is_not_null(value), value)), known[-1])
    return Call("coalesce", tuple(known), known[0].type)


def aggregate(name: str, value: Expr) -> Call:
    return Call(name, (value,), Type.BIGINT if name.startswith("count") else value.type)


def count_if(condition: Expr) -> Call:
    return aggregate("count", case(condition, number(1)))


def counted(value: Expr) -> Expr | None:
    """The condition of a `count_if`."""
    match value:
        case Call("count", (Call("case", (condition, Literal(1), Literal(None))),)):
            return condition
    return None


def path(base: Expr, *keys: Key) -> Expr:
    if is_null_literal(base):
        return Literal(None, Type.JSON)
    return Path(base.base, base.keys + keys) if isinstance(base, Path) else Path(base, keys)
