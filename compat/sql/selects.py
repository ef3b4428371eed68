"""Writing one select of a plan: its source, a stage per unnest, then joins, filter and columns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from sqlglot import exp

from compat.errors import error
from compat.ir import build
from compat.ir.nodes import (
    Call,
    Cast,
    Element,
    Expr,
    Literal,
    Loader,
    Query,
    Ref,
    Relation,
    Select,
    SourceColumn,
    Window,
    aggregates,
    is_constant,
    walk,
)
from compat.ir.types import Kind, Type
from compat.ir.usage import expressions
from compat.sql import trees
from compat.sql.context import Context
from compat.sql.dialect import Elements
from compat.sql.expressions import Writer
from compat.sql.names import Namer
from compat.sql.reads import Reads, access, collect_reads


class SelectWriter:
    def __init__(self, context: Context, query: Query, select: Select) -> None:
        columns = context.columns(query)
        self.context, self.dialect, self.select, self.columns = context, context.dialect, select, columns
        is_read_by_name = query is not context.root or not context.keeps_order
        self.in_any_order = is_read_by_name and len(query.selects) == 1 and not select.grouped
        """Whether the columns that are only passed on may come first, where they take few lines."""
        self.nodes = expressions(select, columns)
        self.final = self.nodes[: len(self.nodes) - len(select.unnests)]
        """What is evaluated after the last unnest."""
        self.reads = collect_reads(self.nodes, decimals_as_json=self.dialect.json_fractions_are_doubles)
        used = {node.join for node in walk(*self.nodes) if isinstance(node, Ref)}
        self.joins = {join.alias: join for join in select.joins if join.alias in used}
        self.joined: dict[str, str] = {}
        """The CTE of each join. A query that the select reads twice needs a second name."""
        for alias, join in self.joins.items():
            cte = context.cte_of[join.query]
            if join.query is select.source or cte in self.joined.values():
                cte = context.add(cte, trees.select([exp.Star()], self.dialect.table(cte)))
            self.joined[alias] = cte
        self.names: dict[Expr, str] = {}
        """The column of the current stage that holds each leaf."""
        self.parsed: dict[Expr, Reads] = {}
        self.stage: str | None = None
        """The CTE that is read, or None while that is a table in the warehouse."""
        self.qualify = False
        self.write = Writer(self.dialect, self._leaf, self.parsed)
        for source, name in context.texts:
            if source is query:
                self.write.texts.add(select.columns[name])
            readers = {"": select.source, **{alias: join.query for alias, join in self.joins.items()}}
            self.write.texts |= {source.ref(name, alias) for alias, read in readers.items() if read is source}

    def tree(self) -> exp.Select:
        source = self._source()
        # A full join adds rows that an earlier stage would not have computed for.
        computes_early = self.dialect.inlines_ctes and not any(join.full for join in self.joins.values())
        if computes_early and self.stage and (documents := _parsed_columns(self.select, self.nodes)):
            source = self._extracted(documents, self.nodes, _source_filter(self.select), "parse each text once")
        if self.select.unnests:
            source = self._unnests()
        select, identifier, where = self.select, self.dialect.identifier, self.select.where
        if computes_early and self.stage and (fields := _guarded_fields(self.final)):
            early = where if where and not any(isinstance(node, Ref) and node.join for node in walk(where)) else None
            reason = "read each field once, since its cast tests it several times"
            source, where = self._extracted(fields, self.final, early, reason), None if early else where
        self.qualify = bool(self.joins)
        columns = [
            trees.named(self.write.column(select.columns[name]), identifier(alias))
            for name, alias in self.columns.items()
        ]
        if self.in_any_order:
            columns.sort(key=lambda column: (isinstance(column, exp.Alias), not isinstance(column.this, exp.Column)))
        tree = trees.select(columns, source, self.write(where) if where else None)
        for join in self.joins.values():
            pairs = (
                exp.EQ(this=self._leaf(join.query.ref(name, join.alias)), expression=trees.operand(self.write(value)))
                for name, value in join.match
            )
            on = exp.and_(*pairs, copy=False) if join.match else exp.true()
            joined = self.dialect.table(self.joined[join.alias])
            tree.append("joins", exp.Join(this=joined, side="FULL" if join.full else "LEFT", on=on))
        if select.grouped:
            values = enumerate((select.columns[name] for name in self.columns), 1)
            keys = [exp.Literal.number(n) for n, value in values if not aggregates(value) and not is_constant(value)]
            if keys:
                tree.set("group", exp.Group(expressions=keys))
            elif any(is_constant(select.columns[name]) for name in self.columns):
                tree.set("having", exp.Having(this=self.dialect.sql("COUNT(*) > 0")))
        return tree

    def _source(self) -> exp.Expr:
        """The source, behind a stage that parses its JSON columns if that saves work or later stages need one."""
        source = self.select.source
        leaves = [leaf for leaf in _leaves(self.nodes) if not isinstance(leaf, Element)]
        if isinstance(source, Query):
            self.stage = self.context.cte_of[source]
            self.names = {leaf: self.context.columns(source)[leaf.name] for leaf in leaves}
            table: exp.Expr = self.dialect.table(self.stage)
        else:
            table = self.context.relation(source, leaves)
            self._require_distinct([leaf for leaf in leaves if isinstance(leaf, SourceColumn)])
        forms = {leaf: self.dialect.parse(self._leaf(leaf), self.reads[leaf]) for leaf in leaves if leaf in self.reads}
        if not any(forms.values()) and (self.stage or not (self.joins or self.select.unnests)):
            return table
        name = Namer()
        names: dict[Expr, str] = {leaf: self.names.get(leaf) or name(leaf.name) for leaf in leaves}
        columns = [
            trees.named(forms.get(leaf) or self._leaf(leaf), self.dialect.identifier(names[leaf])) for leaf in leaves
        ]
        columns.sort(key=lambda column: isinstance(column, exp.Alias))
        wish = f"parsed_{source.name.removeprefix('latest_')}" if any(forms.values()) else f"from_{source.name}"
        self.stage = self.context.add(wish, trees.select(columns or [exp.Star()], table))
        self.names = names
        self.parsed |= {leaf: self.reads[leaf] for leaf, form in forms.items() if form}
        return self.dialect.table(self.stage)

    def _unnests(self) -> exp.Expr:
        unnests = self.select.unnests
        name = Namer([*self.names.values(), *self.context.ctes])
        for number, unnest in enumerate(unnests, 1):
            later = self._inputs([*self.final, *(other.value for other in unnests[number:])])
            mine = [leaf for leaf in later if isinstance(leaf, Element) and leaf.alias == unnest.alias]
            own = {leaf.part: leaf for leaf in mine}
            names = {part: name(unnest.alias if part == "value" else f"{unnest.alias}_{part}") for part in own}
            reads = self.reads[own["value"]] if "value" in own else Reads(json=True)
            carried = tuple(dict.fromkeys(self.names[leaf] for leaf in later if leaf in self.names))
            assert self.stage
            value = self.write(unnest.value)
            element = names.get("value") or name(unnest.alias)
            position, is_joined = names.get("index") or names.get("key"), bool(self.joins) and number == len(unnests)
            elements = Elements(self.stage, carried, value, element, position, reads, is_joined)
            rows = self.dialect.entries(elements) if unnest.entries else self.dialect.unnest(elements)
            if is_joined and self.dialect.inlines_ctes:
                trees.fence(rows, "unnest first, or a lookup may be read again for each array")
            self.stage = self.context.add(f"each_{unnest.alias}", rows)
            self.names |= {leaf: names[leaf.part] for leaf in mine}
            if "value" in own and not unnest.entries:
                self.parsed[own["value"]] = reads
        assert self.stage
        return self.dialect.table(self.stage)

    def _extracted(self, fields: Mapping[Expr, str], later: Sequence[Expr], where: Expr | None, why: str) -> exp.Expr:
        """A stage that computes each of these fields once, for the `later` expressions."""
        assert self.stage
        carried = dict.fromkeys(self.names[leaf] for leaf in self._inputs(later) if leaf in self.names)
        name = Namer([*carried, *self.context.ctes])
        names = {field: name(wish) for field, wish in fields.items()}
        columns: list[exp.Expr] = [self.dialect.column(column) for column in carried]
        columns += [trees.named(self.write(field), self.dialect.identifier(names[field])) for field in fields]
        rows = trees.select(columns, self.dialect.table(self.stage), self.write(where) if where else None)
        self.stage = self.context.add(
            f"{self.select.unnests[-1].alias if self.select.unnests else self.select.source.name}_fields",
            trees.fence(rows, why),
        )
        self.names |= names
        self.write.computed |= set(fields)
        return self.dialect.table(self.stage)

    def _inputs(self, nodes: Sequence[Expr]) -> list[Expr]:
        """What these expressions read from the select's own rows, and from the stages that compute a value once."""
        return [*_leaves(nodes), *(node for node in dict.fromkeys(walk(*nodes)) if node in self.write.computed)]

    def _leaf(self, node: Expr) -> exp.Expr:
        if isinstance(node, Ref) and node.join:
            query = self.joins[node.join].query
            return self.dialect.column(self.context.columns(query)[node.name], self.joined[node.join])
        if node in self.names:
            return self.dialect.column(self.names[node], self.stage if self.qualify else None)
        assert isinstance(node, SourceColumn)
        return self._airbyte_column(node, node.kind) if node.kind else self._other_column(node)

    def _airbyte_column(self, node: SourceColumn, kind: Kind) -> exp.Expr:
        dialect, layout = self.dialect, self.context.source.layout
        column = exp.Column(this=dialect.exact(dialect.stored_name(node.name, layout)))
        if dialect.stored_text and node in self.write.texts:
            return dialect.macro("airbyte_json_text", partial(dialect.sql, dialect.stored_text), column)
        name = f"airbyte_{kind}" if layout == "typed" else f"airbyte_{layout}_{kind}"
        return dialect.macro(name, lambda value: dialect.stored(value, kind, layout), column)

    def _other_column(self, node: SourceColumn) -> exp.Expr:
        dialect, source, column = self.dialect, self.select.source, self.dialect.column(node.name)
        if isinstance(source, Relation) and source.loader is Loader.COMPAT:
            return column
        return dialect.macro(f"fivetran_{node.type}", lambda value: dialect.fivetran_column(value, node.type), column)

    def _require_distinct(self, columns: Sequence[SourceColumn]) -> None:
        """Airbyte numbers fields whose names collide, in an order that we cannot know."""
        seen: dict[str, str] = {}
        for column in columns:
            name = self.dialect.stored_name(column.name, self.context.source.layout)
            if seen.setdefault(name, column.name) != column.name:
                message = f"the fields `{seen[name]}` and `{column.name}` are both `{name}` in {self.dialect.name}"
                raise error("name-collision", message, help="read Airbyte's raw tables, which keep both")


def is_parsed(node: Expr) -> bool:
    """Whether a node tests a text against a pattern, and then makes another type of it."""
    if isinstance(node, Cast):
        return node.type is not Type.BOOLEAN and node.value.type is Type.TEXT
    return isinstance(node, Call) and node.name == "parse_json"


def _parsed_columns(select: Select, nodes: Sequence[Expr]) -> dict[Expr, str]:
    """The JSON that is parsed from one of the source's columns and read several times, each with a name."""
    arrays = [unnest.value for unnest in select.unnests]  # An array is read once more, to test its type.
    reads = Counter(node for node in walk(*nodes, *arrays) if node.type is Type.JSON and is_parsed(node))
    documents: dict[Expr, str] = {}
    for node, count in reads.items():
        if count > 1 and _can_compute_early(node):
            match _leaves([node]):
                case [Ref(name)]:
                    documents[node] = f"parsed_{name}"
    return documents


def _source_filter(select: Select) -> Expr | None:
    """The part of a select's filter that needs no element, no join and no parsing."""

    def is_late(node: Expr) -> bool:
        return isinstance(node, Element) or (isinstance(node, Ref) and bool(node.join)) or is_parsed(node)

    parts = [part for part in build.conjuncts(select.where) if not any(map(is_late, walk(part)))]
    return build.all_of(parts) if parts else None


def _guarded_fields(nodes: Sequence[Expr]) -> dict[Expr, str]:
    """The texts that are extracted or computed from the select's own rows and cast by a pattern, each with a name."""
    fields: dict[Expr, str] = {}
    for node in walk(*nodes):
        if isinstance(node, Cast) and is_parsed(node) and _can_compute_early(text := node.value):
            base, keys, _ = next(filter(None, map(access, walk(text))), (None, (), False))
            if keys or isinstance(text, Call):
                leaf = _leaves([base or text, text])[0]
                stem = leaf.alias if isinstance(leaf, Element) else leaf.name
                fields[text] = "_".join(map(str, (stem, *(keys or ["part"]))))
    return fields


def _can_compute_early(value: Expr) -> bool:
    """Whether a value needs no join or other row, and has no arithmetic, whose errors a condition may rule out."""
    parts = [node for node in walk(value) if not isinstance(node, Literal)]
    is_late = any(isinstance(node, Window) or (isinstance(node, Ref) and node.join) for node in parts)
    is_textual = all(node.type in (Type.TEXT, Type.JSON, Type.BOOLEAN) for node in parts)
    return is_textual and not (is_late or aggregates(value) or is_constant(value))


def _leaves(nodes: Sequence[Expr]) -> list[SourceColumn | Ref | Element]:
    """What these expressions read from the select's own rows."""
    found = (
        node
        for node in walk(*nodes)
        if isinstance(node, SourceColumn | Element) or (isinstance(node, Ref) and not node.join)
    )
    return list(dict.fromkeys(found))
