"""Writing the plan's expressions."""

from collections.abc import Callable, Mapping
from functools import partial

from sqlglot import exp

from compat.ir import build
from compat.ir.nodes import Call, Cast, Element, Expr, Literal, Path, Ref, Window, is_null_literal
from compat.ir.types import Type
from compat.sql import trees
from compat.sql.dialect import Dialect
from compat.sql.reads import Reads, access, json_read_as

_OPERATORS: dict[str, Callable[..., exp.Expr]] = {
    "=": exp.EQ,
    "<>": exp.NEQ,
    "<": exp.LT,
    "<=": exp.LTE,
    ">": exp.GT,
    ">=": exp.GTE,
    "+": exp.Add,
    "-": exp.Sub,
    "*": exp.Mul,
    "%": exp.Mod,
    "||": exp.DPipe,
}
_CONNECTORS = {"and": exp.And, "or": exp.Or}
_STANDARD = {"coalesce", "nullif", "sum", "min", "max", "count", "row_number", "lag", "lead", "first_value"}
_MACROS = {"from_epoch", "from_epoch_ms", "epoch", "parse_json", "python_to_json", "json_type", "array_length"}
"""The functions of one argument that some warehouse needs a long form for."""
_EXTRACTED_TYPE = "extracted_json_type"
_UNFRAMED = {"row_number", "lag", "lead"}


class Writer:
    """Writes expressions, given how to write the columns and elements that they start from."""

    def __init__(self, dialect: Dialect, leaf: Callable[[Expr], exp.Expr], parsed: Mapping[Expr, Reads]) -> None:
        self.dialect, self.leaf, self.parsed = dialect, leaf, parsed
        self.computed: set[Expr] = set()
        """Expressions that an earlier stage has made columns of, and so are written as leaves."""
        self.texts: set[Expr] = set()
        """JSON columns that are held as their text."""

    def column(self, node: Expr) -> exp.Expr:
        """An expression whose SQL type is exactly its plan type. Engines type literals and arithmetic as they like."""
        tree = self(node)
        numeric = node.type in (Type.INT, Type.BIGINT, Type.DECIMAL, Type.FLOAT)
        loose = isinstance(node, Call | Window | Element) and numeric and not _keeps_its_type(node)
        literal = isinstance(node, Literal) and (numeric or node.type is Type.TEXT)
        return self.dialect.typed(tree, node.type) if (loose or literal) and not isinstance(tree, exp.Cast) else tree

    def __call__(self, node: Expr) -> exp.Expr:
        if self.computed and node in self.computed:
            return self.leaf(node)
        if read := access(node):
            base, keys, as_text = read
            if is_null_literal(base):
                return self.dialect.literal(Literal(None, node.type))
            if base in self.texts:
                return self.leaf(base)
            if base in self.parsed:
                return self.dialect.read(self.leaf(base), self.parsed[base], keys, as_text)
            if keys or as_text:
                return self.dialect.path(self(base), keys, as_text)
        match node:
            case Literal():
                return self.dialect.literal(node)
            case Cast(Cast(text, Type.BIGINT), Type.INT) if text.type is Type.TEXT:
                return self._cast(text, Type.INT)
            case Cast(text) if self.dialect.json_fractions_are_doubles and json_read_as(node, Type.BIGINT):
                given = self.dialect.cast_input(self(text), Type.BIGINT)
                return self.dialect.macro("json_to_bigint", self.dialect.bigint_from_double, given)
            case Cast() if self.dialect.json_fractions_are_doubles and (json := json_read_as(node, Type.DECIMAL)):
                return self.dialect.macro("json_to_decimal", self.dialect.decimal_from_double, self(json))
            case Cast():
                return self._cast(node.value, node.type)
            case Call():
                return self._call(node)
            case Window():
                return self._window(node)
        return self.leaf(node)

    def _cast(self, value: Expr, target: Type) -> exp.Expr:
        dialect, source = self.dialect, value.type
        given = dialect.cast_input(self(value), target)
        return dialect.macro(f"{source}_to_{target}", lambda tree: dialect.cast(tree, source, target), given)

    def _call(self, node: Call) -> exp.Expr:
        if condition := build.counted(node):
            return self._count(condition)
        name, args = node.name, [self(arg) for arg in node.args]
        if node.body:
            others = dict(zip(node.parameters, args[1:], strict=True))
            return self.dialect.macro(name, partial(self._body, node), args[0], **others)
        is_extracted = name == "json_type" and isinstance(node.args[0], Path | Element)
        if is_extracted and _EXTRACTED_TYPE in self.dialect.functions:
            name = _EXTRACTED_TYPE
        if name in _MACROS or name == _EXTRACTED_TYPE:
            return self.dialect.macro(name, lambda tree: self.dialect.call(name, [tree], node.type), *args)
        if name in self.dialect.functions:
            return self.dialect.call(name, args, node.type)
        if name in _CONNECTORS:
            left, right = (exp.Paren(this=a) if isinstance(a, exp.Connector) and a.key != name else a for a in args)
            return _CONNECTORS[name](this=left, expression=right)
        if name in _OPERATORS:
            beside = trees.compared if node.type is Type.BOOLEAN else trees.operand
            left = args[0] if name == "||" and isinstance(args[0], exp.DPipe) else beside(args[0])
            return _OPERATORS[name](this=left, expression=beside(args[1]))
        match name:
            case "/":
                return self.dialect.sql("a / b", *args)
            case "verbatim":
                return exp.Var(this=args[0].name)
            case "not":
                return exp.Not(this=trees.operand(args[0]))
            case "is_null":
                return exp.Is(this=trees.compared(args[0]), expression=exp.Null())
            case "is_not_null":
                return exp.Is(this=trees.compared(args[0]), expression=exp.Not(this=exp.Null()))
            case "in":
                return exp.In(this=trees.compared(args[0]), expressions=args[1:])
            case "case":
                whens = [exp.If(this=when, true=then) for when, then in zip(args[:-1:2], args[1::2], strict=True)]
                return exp.Case(ifs=whens, default=None if is_null_literal(node.args[-1]) else args[-1])
            case "count" if not args:
                return trees.function("COUNT", exp.Star())
            case "count_distinct":
                return trees.function("COUNT", exp.Distinct(expressions=args))
        return trees.function(name.upper(), *args) if name in _STANDARD else self.dialect.call(name, args, node.type)

    def _count(self, condition: Expr) -> exp.Expr:
        match list(build.conjuncts(condition)):
            case [*among, Call("<>", (given, Literal(""))), Call("is_null", (converted,))]:
                name, is_given = "count_lost_texts", "a <> ''"
            case [*among, Call("is_not_null", (given,)), Call("is_null", (converted,))]:
                name, is_given = "count_lost_values", "a IS NOT NULL"
            case _:
                return self.dialect.call("count_if", [self(condition)], Type.BIGINT)

        def define(value: exp.Expr, result: exp.Expr, *wanted: exp.Expr) -> exp.Expr:
            is_lost = self.dialect.sql(f"{is_given} AND b IS NULL", trees.compared(value), trees.compared(result))
            return self.dialect.call("count_if", [exp.and_(*wanted, is_lost, copy=False)], Type.BIGINT)

        if not among:
            return self.dialect.macro(name, define, self(given), converted=self(converted))
        rows = self(build.all_of(among))
        return self.dialect.macro(f"{name}_among", define, self(given), converted=self(converted), among=rows)

    def _body(self, node: Call, *args: exp.Expr) -> exp.Expr:
        """What a named function stands for."""
        given = dict(zip(("value", *node.parameters), args, strict=True))

        def argument(leaf: Expr) -> exp.Expr:
            assert isinstance(leaf, Ref)
            return given[leaf.name].copy()

        assert node.body
        return Writer(self.dialect, argument, {})(node.body)

    def _window(self, node: Window) -> exp.Expr:
        window = exp.Window(this=self._call(Call(node.name, node.args, node.type)))
        if node.partition:
            window.set("partition_by", [self(part) for part in node.partition])
        if node.order:
            window.set("order", exp.Order(expressions=[trees.ordered(self(s.value), s.descending) for s in node.order]))
            if node.name not in _UNFRAMED:
                frame = exp.WindowSpec(kind="ROWS", start="UNBOUNDED", start_side="PRECEDING", end="CURRENT ROW")
                window.set("spec", frame)
        return window


def _keeps_its_type(node: Expr) -> bool:
    """Whether a value is a count, or the least or greatest of a column, to which no engine gives another type."""
    if isinstance(node, Call) and node.body:
        return _keeps_its_type(node.body)
    if not isinstance(node, Call | Window):
        return False
    return node.name in ("count", "count_distinct") or (node.name in ("min", "max") and isinstance(node.args[0], Ref))
