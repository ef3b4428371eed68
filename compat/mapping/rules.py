"""rules.yml, and each file in `rules/`: how streams become tables."""

import re
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from compat.files.text import Located
from compat.files.validation import FileModel, InvalidError, Model, Name, Scalar, Text, Texts, listed
from compat.ir.types import Type


class ColumnRule(Model):
    sql: Scalar | None = None
    approximate: Text | None = None
    unavailable: Text | None = None
    undecided: Texts | None = None
    type: Type | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.unavailable is not None and (self.sql or self.approximate):
            raise InvalidError("cannot both be unavailable and have a value")
        if any(reason is not None and not reason.strip() for reason in (self.unavailable, self.approximate)):
            raise InvalidError("needs a reason")
        return self


def _column(value: object) -> object:
    if value is None:
        raise InvalidError("has no value", help='give an expression, `{unavailable: <reason>}`, or "null" in quotes')
    return _expression(value)


def _expression(value: object) -> object:
    return {"sql": value} if isinstance(value, str) else value


def _order(value: object) -> object:
    return {"true": [], "false": None}.get(value.lower(), [value]) if isinstance(value, str) else value


def _kept_name(path: str) -> str:
    name = path.rpartition(".")[2]
    return Located.at(name, path.file, path.bounds) if isinstance(path, Located) else name


def _kept_path(path: str) -> str:
    if not re.fullmatch(r"([A-Za-z_]\w*\.)*[a-z_][a-z0-9_]{0,62}", path, re.ASCII):
        hint = "give anything else a name under `columns`"
        raise InvalidError("takes fields and paths that end in a lower-case name", path, hint)
    return path


KeptPaths = Annotated[
    tuple[Annotated[Text, AfterValidator(_kept_path)], ...],
    BeforeValidator(listed, json_schema_input_type=str | list[str]),
]
Column = Annotated[ColumnRule, BeforeValidator(_column, json_schema_input_type=ColumnRule | str | float | bool)]
DedupeOrder = Annotated[tuple[Text, ...] | None, BeforeValidator(_order, json_schema_input_type=bool | str | list[str])]


class ValidFrom(Model):
    sql: Text
    approximate: Text | None = None


class Lookup(Model):
    source: Texts = Field(alias="from", min_length=1)
    match: dict[Text, Scalar]
    where: Texts = ()
    order: Texts = ()
    many: bool = False

    @model_validator(mode="after")
    def _joins_by_match_alone(self) -> Self:
        if self.many and (self.order or not self.match):
            raise ValueError("a lookup with `many` keeps every match, so it needs `match` and takes no `order`")
        return self


WhichVersions = bool | Literal["all"]
"""A record's latest version, each distinct one, or every row that was loaded."""


class Branch(Model):
    source: Texts = Field(default=(), alias="from")
    csv: Text | None = None
    csv_option: Text | None = None
    versions: WhichVersions = False
    valid_from: Annotated[ValidFrom, BeforeValidator(_expression, json_schema_input_type=ValidFrom | str)] | None = None
    unnest: Texts = ()
    bulk: bool = False
    lookups: dict[Name, Lookup] = {}
    where: Texts = ()
    keep: KeptPaths = ()
    columns: dict[Name, Column] = {}
    pad_with_null: bool = False
    group: bool = False
    approximate: Text | None = None
    stand_in: bool = False

    @property
    def listed_columns(self) -> dict[str, ColumnRule]:
        """Those under `keep`, then those under `columns`."""
        return {_kept_name(path): ColumnRule(sql=path) for path in self.keep} | self.columns

    @property
    def expressions(self) -> list[str]:
        """The text of each of its expressions."""
        texts = [*self.unnest, *self.where]
        texts += (column.sql for column in (*self.listed_columns.values(), self.valid_from) if column and column.sql)
        for lookup in self.lookups.values():
            texts += [*lookup.match, *lookup.match.values(), *lookup.where, *lookup.order]
        return texts

    @model_validator(mode="after")
    def _names_each_column_once(self) -> Self:
        names = set(self.columns)
        for path in self.keep:
            if (name := _kept_name(path)) in names:
                raise InvalidError(f"gives the column `{name}` twice", path)
            names.add(name)
        return self


class Selection(Branch):
    union: tuple[Branch, ...] = ()
    first_of: tuple[Branch, ...] = ()
    per: Texts = ()
    dedupe: DedupeOrder = None

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if self.union and self.first_of:
            raise InvalidError("cannot have both `union` and `first_of`", help="move one of them into a step")
        if self.per and not self.first_of:
            raise InvalidError("has `per` but no `first_of`", self.per[0])
        return self

    @property
    def branches(self) -> tuple[Branch, ...]:
        """Each branch, with the keys that the branches share filled in, and with `keep` written out as `columns`."""
        if not self.union and not self.first_of:
            return (self.model_copy(update={"columns": self.listed_columns, "keep": ()}) if self.keep else self,)
        shared = {name: getattr(self, name) for name in Branch.model_fields}
        return tuple(
            branch.model_copy(
                update={name: value for name, value in shared.items() if name not in branch.model_fields_set}
                | {"columns": self.listed_columns | branch.listed_columns, "keep": ()}
                | {"lookups": self.lookups | branch.lookups}
            )
            for branch in self.union or self.first_of
        )


class Step(Selection):
    key: Texts = ()
    like: Text | None = None
    columns_of: Text | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.columns_of and (self.source or self.csv or self.csv_option or self.union or self.first_of):
            raise InvalidError("cannot have another source beside `columns_of`", self.columns_of)
        return self


class Parent(Model):
    table: Text
    columns: Texts


def _last_step(value: object) -> object:
    return list(value)[-1] if isinstance(value, dict) and value else value


def _written_steps(value: object) -> object:
    return value if isinstance(value, dict) else {}


_NameOrSteps = str | dict[str, Step] | None


class Follows(Model):
    """The table whose matching row decides which loader's rows stand."""

    table: Text
    match: dict[Text, Text] = Field(min_length=1)


class UnlessHistory(Model):
    """The rows of a frozen table that make up for what Airbyte lacks."""

    table: Text
    match: dict[Text, Text] = Field(min_length=1)


class Expect(Model):
    columns: Texts = ()
    table: Text | None = Field(default=None, alias="in")
    match: Texts = ()
    where: Text | None = None
    steps: Annotated[dict[Name, Step], BeforeValidator(_written_steps, json_schema_input_type=_NameOrSteps)] = Field(
        default={}, alias="none"
    )
    """`none` is the name of a step, or the steps themselves, of which the last must give no rows."""
    none: Annotated[Text | None, BeforeValidator(_last_step, json_schema_input_type=_NameOrSteps)] = None
    count: Text | None = None
    after_days: int | None = Field(default=None, ge=1, le=3650)
    unless_history: UnlessHistory | None = None
    finding: Text
    costs: Text
    fix: Text
    severity: Literal["error", "warning"] = "error"
    error_above_percent: int | None = Field(default=None, ge=1, le=99)

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if self.error_above_percent and self.severity != "warning":
            raise InvalidError("needs `severity: warning` beside `error_above_percent`", self.finding)
        if bool(self.none) == bool(self.columns or self.table) or bool(self.columns) != bool(self.table):
            raise InvalidError("needs either `columns` and `in`, or `none`", self.finding)
        if self.none and self.after_days:
            raise InvalidError("cannot have `after_days` with `none`", self.finding)
        return self


class Reconcile(Model):
    """A total that another report must agree with, day by day."""

    sum: Text
    by: Texts = Field(min_length=1)
    equals: Text | None = None
    at_most: Text | None = None
    match: dict[Text, Text] = {}
    within: Decimal = Field(default=Decimal(0), ge=0, max_digits=24, decimal_places=9)
    within_percent: Decimal = Field(default=Decimal(0), ge=0, le=100, decimal_places=4)
    finding: Text | None = None
    costs: Text | None = None
    fix: Text | None = None
    severity: Literal["error", "warning"] = "error"

    @property
    def other(self) -> str:
        return self.equals or self.at_most or ""

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if bool(self.equals) == bool(self.at_most):
            raise InvalidError("needs either `equals` or `at_most`", self.sum)
        if self.sum in self.by:
            raise InvalidError(f"cannot both sum `{self.sum}` and group by it", self.sum)
        return self


class Lookback(Model):
    """How long Airbyte must go on reading a report's day, since the source goes on correcting it."""

    days: int = Field(ge=1, le=3650)
    by: Texts = ()
    if_any: Text | None = None
    served_days: int | None = Field(default=None, ge=1, le=3650)
    costs: Text
    fix: Text


_Limit = Annotated[int, Field(ge=30, le=3650)]


class Reach(Model):
    """How far back the source goes, so that a table which starts just there was cut off."""

    days: Annotated[tuple[_Limit, ...], BeforeValidator(listed, json_schema_input_type=_Limit | list[_Limit])] = Field(
        min_length=1
    )
    by: Texts = ()
    costs: Text
    fix: Text


class HistoryRule(Model):
    """How Fivetran's old table is read and joined, where the defaults are not enough."""

    fallback: Name | None = None
    lookups: dict[Name, Lookup] = {}
    follows: Follows | None = None
    columns: dict[Name, Scalar] = {}
    where: Texts = ()
    deleted: Texts | None = None
    fill_by: Texts = ()
    changes_in: Texts = ()
    measures: Texts = ()
    drops_withdrawn: bool = False
    settled_after_days: int = Field(default=14, ge=0, le=3650)


class CustomFields(Model):
    """Where the fields are that each account defines, and that Fivetran gives a column each."""

    matching: Text | None = None
    keys_of: Text | None = None
    listed_by: Step | None = None
    sql: Text | None = None
    prefix: Text = ""

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        forms = [form for form in (self.matching, self.keys_of, self.listed_by) if form]
        if len(forms) != 1 or bool(self.listed_by) != ("{id}" in (self.sql or "")):
            raise InvalidError("needs one of `matching`, `keys_of`, or `listed_by` and a `sql` that has `{id}`")
        if self.listed_by and not {"id", "name", "type"} <= self.listed_by.listed_columns.keys():
            raise InvalidError("needs the columns `id`, `name` and `type` in `listed_by`", self.sql)
        try:
            re.compile(self.matching or "")
        except re.error as problem:
            raise InvalidError(f"has a pattern that cannot be read: {problem}", self.matching) from None
        return self


class TableRule(Selection):
    steps: dict[Name, Step] = {}
    unavailable: Text | None = None
    undecided: Texts | None = None
    deletes: Text | None = None
    created: Text | None = None
    updated: Text | None = None
    parent: Parent | None = None
    grain: Texts = ()
    history: HistoryRule = HistoryRule()
    expect: tuple[Expect, ...] = ()
    reconcile: tuple[Reconcile, ...] = ()
    lookback: Lookback | None = None
    reach: Reach | None = None
    custom_fields: tuple[CustomFields, ...] = ()


class Option(Model):
    type: Literal["text", "bigint", "boolean", "zone", "csv"]
    description: Text
    default: Scalar | None = None
    choices: Annotated[tuple[Scalar, ...], BeforeValidator(listed)] = ()
    required: Texts = ()
    optional: Texts = ()
    ordered: Texts = ()


class Rules(FileModel):
    options: dict[Name, Option] = {}
    reasons: dict[Name, Text] = {}
    steps: dict[Name, Step] = {}
    tables: dict[Name, TableRule] = {}
