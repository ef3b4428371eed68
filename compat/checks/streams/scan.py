"""The checks of one stream. They share one scan of its table, and look at the copy of each record loaded last."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from compat.checks import profile
from compat.checks.check import COUNT, DETAIL, Check, finding, quoted
from compat.checks.health import Health, row_streams
from compat.checks.kinds import containers, is_not, keys_read
from compat.checks.merges import MERGED_ROWS, has_rival
from compat.checks.streams import partial_loads
from compat.checks.tables.scan import loaded_at
from compat.expressions.scope import EXTRACTED_AT
from compat.findings import Finding
from compat.ir import build
from compat.ir.casts import cast, scalar
from compat.ir.digests import row_digest
from compat.ir.functions import call
from compat.ir.nodes import Call, Dedupe, Expr, Literal, Query, Ref, Select, Stage
from compat.ir.types import Kind, Type
from compat.plan.streams import META, RAW_ID, Records, inlined
from compat.plan.table import TablePlan
from compat.sql.names import Namer, underscored


def stream_checks(name: str, health: Health, records: Records) -> list[Check]:
    return _StreamChecks(name, health, records).checks()


class _StreamChecks:
    def __init__(self, name: str, health: Health, records: Records) -> None:
        self.name, self.health, self.records = name, health, records
        self.connector, self.stream = health.connector, records.streams[name]
        self.readers = health.readers(name)
        self.fields = list(dict.fromkeys(field for table in self.readers for field in table.fields[name]))
        self.per_record: dict[str, Expr] = {EXTRACTED_AT: Ref(EXTRACTED_AT, Type.TIMESTAMP)}
        self.stages: list[Stage] = []
        self.always: list[str] = []
        self.often: list[str] = []
        self.counted: dict[str, Expr] = {}
        """The columns of the profile, of which only these may be computed from the last copies."""
        self.found: list[Callable[..., Check]] = []
        """Each check, given the profile."""

    def checks(self) -> list[Check]:
        self._freshness()
        self._sync_mode()
        self._stopped_fields()
        self._merged_copies()
        restated = self._partial_loads()
        by_readers: dict[tuple[TablePlan, ...], list[str]] = {}
        for field in self.fields:
            by_readers.setdefault(tuple(self.health.readers(self.name, field)), []).append(field)
        for readers, fields in by_readers.items():
            self._changed_by_airbyte(fields, readers, shares_notes=len(by_readers) > 1)
            self._wrong_kinds(fields, readers)
        rows = restated.marked(self._last_copies()) if restated else self._last_copies()
        if any(name not in rows.types for name in self.counted):
            measured = (EXTRACTED_AT, *self.always, *self.often, *self.counted)
            kept: dict[str, Expr] = {name: rows.ref(name) for name in measured if name in rows.types}
            rows = Query(f"values_of_{self.name}", (Select(rows, kept | self.counted),))
        days = self.connector.settings.freshness.stream_days
        query = profile.stream_profile(rows, days, self.always, self.often, list(self.counted))
        return [check(query=query) for check in self.found]

    def _last_copies(self) -> Query:
        scan = self.records.scan(self.name)
        rules = self.connector.mapping.rules
        branches = (branch for rule in (*rules.tables.values(), *rules.steps.values()) for branch in rule.branches)
        versions = any(branch.versions and self.name in (branch.source or (self.name,)) for branch in branches)
        identity = (*self.stream.key, *self.stream.cursor) if versions and self.stream.key else self.stream.key
        key = tuple(part.name for part in self._noted("_record_key", identity))
        dedupe = Dedupe(key, ((EXTRACTED_AT, True),), stages=tuple(self.stages)) if key else None
        stored = {**scan.columns, META.name: META}
        fields_first = sorted(self.per_record.items(), key=lambda column: not isinstance(column[1], Ref))
        columns = {name: inlined(value, stored) for name, value in fields_first}
        return Query(f"records_of_{self.name}", (replace(scan, columns=columns),), dedupe)

    def _freshness(self) -> None:
        if not self.health.is_busy(self.name):
            return
        words = self._finding("stale-stream", f"has had no new rows since {DETAIL}", self.readers)
        stale = partial(Check, words, count=profile.IS_STALE, detail=profile.LAST_LOADED)
        self.found.append(partial(stale, counts_rows=False, needs_loads=True))
        fed = [row_streams(table) for table in self.readers if self.health.cannot_be_empty(table)]
        # If a table has no other stream, its own check says so.
        if any(self.name in streams for streams in fed) and [self.name] not in fed:
            words = self._finding("empty-stream", "has no rows", self.readers)
            self.found.append(partial(Check, words, count=profile.IS_EMPTY, counts_rows=False, needs_all_rows=True))

    def _sync_mode(self) -> None:
        if self.stream.sync_mode == "full_refresh_overwrite" and self.name not in self.records.complete:
            what = f"must be overwritten by each sync, but keeps {COUNT} record(s) from earlier ones"
            words = self._finding("wrong-sync-mode", what, self.readers)
            self.found.append(
                partial(Check, words, count=profile.FROM_EARLIER_SYNCS, counts_rows=False, needs_loads=True)
            )

    def _stopped_fields(self) -> None:
        """Fields whose loss no table can show: those that decide the rows, and those of a table with no load time."""
        for field in self.fields:
            kind, place = self.stream.fields[field].kind, (self.name, field)
            is_cursor = field in self.stream.cursor[:1]
            tables = [table for table in self.readers if self._fills_untimed_column(field, table)]
            always = is_cursor or bool(tables)
            if is_cursor or kind in (Kind.ARRAY, Kind.OBJECT):
                tables += (
                    t for t in self.readers if any(o.decides and (o.stream, o.field) == place for o in t.origins)
                )
            if not (tables := list(dict.fromkeys(tables))):
                continue
            value: Expr = Ref(field, kind.type)
            if value.type is Type.JSON:
                value = Call("json_type", (value,), Type.TEXT)
            name = self._note(f"has_{field}", value).name
            (self.always if always or any(map(self.health.cannot_be_empty, tables)) else self.often).append(name)
            what = f"used to have `{field}`, but lacks it in all {COUNT} record(s) of the latest syncs"
            words = self._finding("stopped-column", what, tables, field)
            self.found.append(partial(Check, words, count=profile.STOPPED.format(name), needs_loads=True))

    def _fills_untimed_column(self, field: str, table: TablePlan) -> bool:
        columns = () if loaded_at(table) else map(table.column, self.health.always_filled(table))
        return any({(o.stream, o.field) for o in c.origins if not o.decides} == {(self.name, field)} for c in columns)

    def _merged_copies(self) -> None:
        """Objects and arrays are not compared, since hashing them would cost more than all the other checks."""
        key, cursor = self._values(self.stream.key), self._values(self.stream.cursor)
        read = (Ref(field, self.stream.fields[field].kind.type) for field in self.fields)
        values = [value for value in read if value.type is not Type.JSON and value not in (*key, *cursor)]
        # With `newest_first`, the order of loading tells such versions apart.
        if not key or not values or self.stream.newest_first:
            return
        sync = self._sync_id()
        rival = has_rival(
            self._noted("_record_key", self.stream.key),
            self._noted("_record_cursor", self.stream.cursor),
            sync and self._note("_sync_id", sync),
            Ref(EXTRACTED_AT, Type.TIMESTAMP),
            self._note("_digest", build.case(build.any_of(map(build.is_not_null, key)), row_digest(values))),
        )
        merged = self._note("merged_rows", Literal(None, Type.BIGINT))
        self.stages.append(Stage("compared", ((merged.name, build.case(rival, build.number(1))),)))
        what = f"has {COUNT} key(s) ({', '.join(self.stream.key)}) for which one sync loaded records that differ"
        words = self._finding(MERGED_ROWS, what, self.readers)
        self.counted[merged.name] = merged
        self.found.append(partial(Check, words, count=merged.name))

    def _partial_loads(self) -> partial_loads.PartialLoads | None:
        stream = self.stream
        parts = [*stream.restated_by, stream.restated_over] if stream.restated_over else stream.restated_by
        if not parts or set(parts) == set(stream.key):
            return None
        key = self._noted("_record_key", stream.key)
        *owner, day = (key[stream.key.index(part)] for part in parts)
        sync = self._note("_sync_id", self._sync_id() or Literal(None, Type.TEXT))
        check = partial_loads.PartialLoads(key, tuple(owner), day, self._note(RAW_ID, Ref(RAW_ID, Type.TEXT)), sync)
        self.per_record |= partial_loads.STAGED
        self.stages += check.stages()
        what = f"lost {COUNT} record(s) to a sync that seems to have loaded only a part of their day, such as {DETAIL}"
        unloaded = cast(Ref(partial_loads.UNLOADED_DAY, day.type), Type.TEXT)
        self._count_named("partial_load", unloaded, self._finding("partial-load", what, self.readers), needs_loads=True)
        return check

    def _changed_by_airbyte(self, fields: Sequence[str], readers: Sequence[TablePlan], *, shares_notes: bool) -> None:
        """If several checks search Airbyte's notes on a record, those are first read into a column."""
        if META.name not in self.records.load_ids(self.name):
            return
        notes: Expr = build.named("text_unless_empty", _unless_empty, build.path(Ref(META.name, Type.JSON), "changes"))
        if shares_notes:
            notes = self._note("_changes", notes)
        if amounts := [field for field in fields if self._may_be_rounded(field)]:
            named, rounded = f'"field": ?"({_any_of(amounts)})"', '"change": ?"TRUNCATED"'
            pattern = build.text(f"{named}, ?{rounded}|{rounded}, ?{named}")
            notes = Call("regexp_replace", (notes, pattern, build.text("")), Type.TEXT)
        field = Call("regexp_extract", (notes, build.text(f'"field": ?"({_any_of(fields)})[^A-Za-z0-9_]')), Type.TEXT)
        what = f"has {COUNT} record(s) in which Airbyte nulled or cut a value, such as `{self.name}.{DETAIL}`"
        name, words = f"changed_{fields[0]}", self._finding("changed-by-airbyte", what, readers)
        self._count_named(name, field if shares_notes else self._note(name, field), words)

    def _may_be_rounded(self, field: str) -> bool:
        """BigQuery and Snowflake note that they rounded a number to fit. That matters only in an id."""
        place = (self.name, field)
        fed = (c for t in self.readers for c in t.columns for o in c.origins if (o.stream, o.field) == place)
        is_id = field in self.stream.key or any(column.type in (Type.BIGINT, Type.TEXT) for column in fed)
        return self.stream.fields[field].kind is Kind.NUMBER and not is_id

    def _wrong_kinds(self, fields: Sequence[str], readers: Sequence[TablePlan]) -> None:
        tests: list[Expr] = []
        keys = {key for table in readers for key in keys_read(table)}
        for field in fields:
            shape = self.stream.fields[field]
            for label, value, kind in containers(field, Ref(field, shape.kind.type), shape, keys):
                tests += [is_not(kind, value), build.text(label)]
        if tests:
            what = (
                f"has {COUNT} record(s) in which an array or object is something else, such as `{self.name}.{DETAIL}`"
            )
            name = f"wrong_kind_{fields[0]}"
            self._count_named(name, self._note(name, build.case(*tests)), self._finding("wrong-kind", what, readers))

    def _count_named(self, name: str, field: Expr, words: Finding, *, needs_loads: bool = False) -> None:
        """A check that counts the records for which `field` names something."""
        name = field.name if isinstance(field, Ref) else Namer(self.per_record | self.counted)(name)
        self.counted[name] = field
        example = profile.EXAMPLE.format(name)
        self.found.append(partial(Check, words, count=name, detail=example, needs_loads=needs_loads))

    def _values(self, texts: Sequence[str]) -> list[Expr]:
        _, binder = self.records.with_load_ids(self.name)
        return [scalar(binder.field(text).value) for text in texts]

    def _noted(self, stem: str, texts: Sequence[str]) -> tuple[Ref, ...]:
        return tuple(self._note(f"{stem}_{number}", part) for number, part in enumerate(self._values(texts), 1))

    def _sync_id(self) -> Expr | None:
        has_sync = META.name in self.records.load_ids(self.name)
        return cast(build.path(Ref(META.name, Type.JSON), "sync_id"), Type.TEXT) if has_sync else None

    def _note(self, wish: str, value: Expr) -> Ref:
        """A column of each record. A field keeps its own name."""
        name = underscored(value.name if isinstance(value, Ref) else wish).lower()
        if self.per_record.get(name) != value:
            self.per_record[name := Namer(self.per_record)(name)] = value
        return Ref(name, value.type)

    def _finding(self, code: str, what: str, readers: Sequence[TablePlan], field: str | None = None) -> Finding:
        message = f"The stream `{self.name}` {what}. This affects {quoted(table.name for table in readers)}."
        return finding(code, message, readers[0].name, [self.name], column=field, stream=self.name)


def _unless_empty(array: Expr) -> Expr:
    return build.case(build.predicate(">", call("array_length", [array]), build.number(0)), cast(array, Type.TEXT))


def _any_of(names: Sequence[str]) -> str:
    """A pattern for any of these names, in the part of the syntax that every warehouse shares."""
    return "|".join(re.sub(r"[^\w]", ".", name) for name in names)
