"""Lookups, as joins that neither drop nor multiply rows, unless they have `many`."""

from dataclasses import replace

from compat.expressions.binder import Binder, located
from compat.expressions.scope import EXTRACTED_AT, Field, Presence, RowSet, Scope, deciding, lacking
from compat.ir import build
from compat.ir.casts import comparable
from compat.ir.nodes import FALSE, Dedupe, Expr, Join, Literal, Query, Ref, Select, Source, aggregates
from compat.ir.types import Type
from compat.mapping import rules
from compat.plan.branches import Branch, conditions
from compat.plan.streams import through


def join_lookup(alias: str, rule: rules.Lookup, rows: RowSet, branch: Branch) -> RowSet:
    """Joins the rows to the branch, and gives their fields as its expressions see them."""
    theirs = Binder(Scope(rows), branch.binder.options)
    where, origins = conditions(rule.where, theirs)
    origins |= rows.origins
    columns = {name: field.value for name, field in rows.fields.items()}

    def column(value: Expr, stem: str) -> str:
        name = value.name if isinstance(value, Ref) else f"_{stem}_{len(columns)}"
        columns[name] = value
        return name

    match = []
    for their_text, our_text in rule.match.items():
        their, our = theirs.field(their_text), branch.binder.field(our_text)
        with located(our_text):
            their_value, our_value = comparable([their.value, our.value])
        match.append((column(their_value, "match"), our_value))
        origins |= deciding(their.origins | our.origins)
    order = []
    for field, descending in map(theirs.sort, rule.order):
        order.append((column(field.value, "order"), descending))
        origins |= deciding(field.origins)

    if rule.many:
        branch.origins |= deciding(origins)
    if rows.source is None or lacking(origins):
        if rule.many:
            branch.where = FALSE
        cause = frozenset(lacking(origins) or lacking(origins, Presence.NEWER))
        gone = {name: Field(Literal(None, f.value.type), f.shape, cause) for name, f in rows.fields.items()}
        return RowSet(rows.label, None, gone)
    key = tuple(dict.fromkeys(name for name, _ in match))
    dedupe = None
    is_unique = _is_one_row(rows.source) or (rows.key and set(rows.key) <= set(key))
    if not rule.many and not is_unique:
        identity = rows.key or _sortable(rows)
        ties = [(EXTRACTED_AT, True), *((name, False) for name in identity if name not in (*key, EXTRACTED_AT))]
        columns |= {name: rows.source.ref(name) for name in rows.key if isinstance(rows.source, Query)}
        if not key:
            key = (column(build.number(0), "all"),)
        dedupe = Dedupe(key, (*order, *ties))
    query = Query(alias, (Select(rows.source, columns, where=where),), dedupe)
    branch.joins.append(join := Join(alias, query, tuple(match), many=rule.many))
    if rule.many:
        branch.where = build.all_of([*build.conjuncts(branch.where), build.is_not_null(join.found)])
    fields = {
        name: replace(through(field, name, alias), origins=field.origins | origins)
        for name, field in rows.fields.items()
    }
    return RowSet(rows.label, query, fields)


def sorted_only_if_needed(join: Join, where: Expr | None) -> Join:
    """A lookup that only drops the rows which match it need not choose among several matches."""
    tests = build.conjuncts(where)
    rules_out = any(build.is_null(join.query.ref(name, join.alias)) in tests for name, _ in join.match)
    return replace(join, query=replace(join.query, dedupe=None)) if rules_out else join


def _is_one_row(source: Source) -> bool:
    selects = source.selects if isinstance(source, Query) else ()
    return len(selects) == 1 and selects[0].grouped and all(map(aggregates, selects[0].columns.values()))


def _sortable(rows: RowSet) -> list[str]:
    """The columns that tell apart rows which have no key."""
    values = {name: field.value for name, field in rows.fields.items()}
    return [name for name, value in values.items() if isinstance(value, Ref) and value.type is not Type.JSON]
