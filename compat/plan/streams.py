"""Reading a stream: its fields in each of Airbyte's layouts, and the latest version of each record."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from compat.errors import error
from compat.expressions.binder import Binder
from compat.expressions.scope import ABSENT, EXTRACTED_AT, Field, Origin, Presence, RowSet, Scope, deciding
from compat.files.text import span_of
from compat.ir import build
from compat.ir.casts import TIMES, can_cast, cast, scalar
from compat.ir.nodes import (
    FALSE,
    Call,
    Cast,
    Expr,
    Join,
    Literal,
    Loader,
    Query,
    Ref,
    Relation,
    Select,
    SourceColumn,
    Window,
    substitute,
)
from compat.ir.types import Kind, Shape, Type
from compat.mapping.catalog import Catalog
from compat.mapping.rules import WhichVersions
from compat.mapping.streams import Stream
from compat.plan import complete_loads
from compat.plan.versions import IS_CURRENT, SUPERSEDED, FullRead, Versions
from compat.settings.accept import Acceptance
from compat.settings.config import Layout

RAW_ID = "_airbyte_raw_id"
DATA = "_airbyte_data"
META = SourceColumn("_airbyte_meta", Kind.OBJECT, Type.JSON)
GENERATION = SourceColumn(complete_loads.GENERATION_ID, Kind.INTEGER, Type.BIGINT)
SYNC_ID = cast(build.path(META, "sync_id"), Type.TEXT)
_SYNC = "_airbyte_sync_id"


def extracted_at(layout: Layout) -> SourceColumn:
    return SourceColumn("_airbyte_emitted_at" if layout == "v1" else EXTRACTED_AT, Kind.TIMESTAMP, Type.TIMESTAMP)


def raw_id(layout: Layout) -> SourceColumn:
    return SourceColumn("_airbyte_ab_id" if layout == "v1" else RAW_ID, Kind.STRING, Type.TEXT)


class Records:
    """Plans the reading of streams, for one user's catalog and layout."""

    def __init__(
        self,
        streams: dict[str, Stream],
        catalog: Catalog | None,
        layout: Layout,
        complete: Sequence[str],
        accept: Sequence[Acceptance] = (),
    ) -> None:
        self.streams, self.catalog, self.layout, self.complete = streams, catalog, layout, complete
        self.accept = accept
        self._loads: dict[str, Query] = {}
        self._trusted: dict[Query, Query | None] = {}
        self._planned: dict[tuple[tuple[str, ...], WhichVersions], RowSet] = {}

    def presence(self, name: str, field: str = "") -> Presence:
        stream = self.streams[name]
        newer = field in stream.unsure_fields if field else stream.unsure
        if self.catalog is None:
            return Presence.NEWER if newer else Presence.PRESENT
        if name in self.catalog.streams and (not field or self._stored(name, field) is not None):
            return Presence.PRESENT
        return Presence.NEWER if newer else Presence.MISSING

    def latest(self, names: tuple[str, ...], *, versions: WhichVersions = False) -> RowSet:
        """The latest version of each record in these streams, each distinct version, or all rows."""
        if (names, versions) not in self._planned:
            self._planned[names, versions] = self._latest(names, versions)
        return self._planned[names, versions]

    def scan(self, name: str) -> Select:
        """Every row of a stream's table, with each field in its declared type."""
        return self._scan(name, name)

    def _latest(self, names: tuple[str, ...], versions: WhichVersions) -> RowSet:
        first, stream = names[0], self.streams[names[0]]
        label = f"stream `{first}`"
        found = [name for name in names if self.presence(name) is Presence.PRESENT]
        whole = frozenset(map(self._whole, found or names))
        fields = {
            field: Field(Ref(field, shape.kind.type), shape, self._origins(found, field) or whole)
            for field, shape in stream.fields.items()
        }
        fields |= {EXTRACTED_AT: Field(Ref(EXTRACTED_AT, Type.TIMESTAMP)), ABSENT: Field(FALSE)}
        binder = Binder(Scope(RowSet(label, None, fields)), {})
        key, cursor = [binder.field(text) for text in stream.key], [binder.field(text) for text in stream.cursor]
        if not found:
            return RowSet(label, None, fields, whole)

        by_sync = stream.newest_first or stream.full_read is not None or bool(stream.restated_by)
        rows = Query(f"loaded_{first}", tuple(self._scan(name, first, with_sync_id=by_sync) for name in found))
        columns = rows.refs
        key_columns = tuple(_column(columns, part.value, "record_key") for part in key)
        cursor_columns = tuple(_column(columns, part.value, "record_cursor") for part in cursor)
        deciders = [*key, *cursor]
        ranking = None
        if key and versions != "all":
            full_read = None
            if stream.full_read:
                condition = binder.field(stream.full_read, Type.BOOLEAN)
                full_read = FullRead(condition.value, binder.field(stream.cursor[0], Type.TIMESTAMP).value)
                deciders.append(condition)
            carried = {}
            for name, text in stream.carry_forward.items():
                condition = binder.field(text, Type.BOOLEAN)
                carried[rows.ref(name)] = condition.value
                fields[name] = replace(fields[name], origins=fields[name].origins | condition.origins)
            sync_id = rows.ref(_SYNC) if by_sync else None
            sets = tuple(key_columns[stream.key.index(part)] for part in stream.restated_by)
            day = key_columns[stream.key.index(stream.restated_over)] if stream.restated_over else None
            loaded = Versions(
                key_columns,
                cursor_columns,
                rows.ref(RAW_ID),
                sync_id,
                stream.newest_first,
                full_read,
                carried,
                sets,
                day,
            )
            ranking = loaded.each() if versions else loaded.latest()
            for name, value in ranking.columns.items():
                columns[name] = inlined(value, columns)
        joins: tuple[Join, ...] = ()
        if key and all(name in self.complete for name in found):
            trusted = complete_loads.trusted_load({name: self.loads(name) for name in found}, self.accept)
            joins = (Join("trusted", trusted, ()),)
            partition = tuple(columns[part.name] for part in key_columns)
            last_seen = Window("max", (rows.ref(EXTRACTED_AT),), partition, (), Type.TIMESTAMP)
            columns[ABSENT] = build.coalesce(
                build.predicate("<", last_seen, trusted.ref(complete_loads.STARTED_AT, "trusted")), FALSE
            )
            fields[ABSENT] = Field(Ref(ABSENT, Type.BOOLEAN))
        selects = (Select(rows, columns, joins=joins),) if joins else tuple(_over(s, columns) for s in rows.selects)
        # Records that lack a newer field are told apart without it.
        needed = (origin for part in deciders for origin in part.origins if origin.presence is not Presence.NEWER)
        origins = whole | deciding(needed)
        dedupe = ranking.dedupe if ranking else None
        query = Query(f"{'versions_of' if versions else 'latest'}_{first}", selects, dedupe)
        if SUPERSEDED.name in columns:
            current = Select(query, query.refs, where=IS_CURRENT)
            query = Query(f"current_{first}", (current,))
        # A complete load has each record, but not each version of it.
        self._trusted[query] = joins[0].query if joins and not versions else None
        if not ranking:
            return RowSet(label, query, fields, origins)
        key_names, order, read_at = ranking.dedupe.key, ranking.history, ranking.read_at
        return RowSet(label, query, fields, origins, key_names, version_order=order, read_at=read_at)

    def _whole(self, name: str) -> Origin:
        stream = self.streams[name]
        return Origin(name, "", self.presence(name), decides=True, custom=stream.custom, older=stream.older)

    def _origins(self, found: Sequence[str], field: str) -> frozenset[Origin]:
        holders = (name for name in found if field in self.streams[name].fields)
        return frozenset(
            Origin(name, field, self.presence(name, field), optional=self.streams[name].optional_fields.get(field, ""))
            for name in holders
        )

    def _scan(self, name: str, like: str, *, with_sync_id: bool = False) -> Select:
        columns: dict[str, Expr] = {}
        for field, shape in self.streams[like].fields.items():
            present = field in self.streams[name].fields and self.presence(name, field) is Presence.PRESENT
            value = self._stored(name, field) if present else None
            columns[field] = _as_declared(value, shape) if value else Literal(None, shape.kind.type)
        columns |= {EXTRACTED_AT: extracted_at(self.layout), RAW_ID: raw_id(self.layout)}
        if with_sync_id:
            columns[_SYNC] = self.load_ids(name).get(META.name, Literal(None, Type.TEXT))
        return Select(Relation(Loader.AIRBYTE, name), columns)

    def _stored(self, name: str, field: str) -> Expr | None:
        """A field as the table holds it, or None if the catalog has none that can be read as the declared type."""
        declared = shape = self.streams[name].fields[field]
        if self.catalog:
            if field not in self.catalog.streams[name].fields:
                return None
            shape = self.catalog.streams[name].fields[field] or declared
        value: Expr = SourceColumn(field, shape.kind, shape.kind.type)
        if self.layout != "typed":
            value = build.path(SourceColumn(DATA, Kind.OBJECT, Type.JSON), field)
        older = self.streams[name].older_type(field, shape.kind)
        if older and older.epoch and declared.kind.type in TIMES:
            return Call(older.epoch.function, (cast(value, Type.BIGINT),), Type.TIMESTAMP)
        if self.layout != "typed":
            return value
        readable = can_cast(shape.kind.type, declared.kind.type) or declared.kind in (Kind.UNION, Kind.ANY)
        parsed = shape.kind is Kind.STRING and declared.kind.type is Type.JSON
        return value if readable or parsed else None

    def load_ids(self, name: str) -> dict[str, Expr]:
        """What tells one load from another. A catalog that was read from a warehouse lists the metadata columns."""
        listed = self.catalog.streams[name].fields if self.catalog else {}
        ids = {GENERATION.name: GENERATION, META.name: SYNC_ID} if self.layout != "v1" else {}
        return {column: value for column, value in ids.items() if column in listed or EXTRACTED_AT not in listed}

    def with_load_ids(self, name: str) -> tuple[Query, Binder]:
        """Every row of a stream's table with its `load_ids`, and a binder for expressions over its fields."""
        scan = self.scan(name)
        rows = Query(f"rows_of_{name}", (replace(scan, columns={**scan.columns, **self.load_ids(name)}),))
        fields = {field: Field(rows.ref(field), shape) for field, shape in self.streams[name].fields.items()}
        fields[EXTRACTED_AT] = Field(rows.ref(EXTRACTED_AT))
        return rows, Binder(Scope(RowSet(f"stream `{name}`", None, fields)), {})

    def loads(self, name: str) -> Query:
        """A stream's `complete_loads.ended_loads`."""
        if self.layout == "v1":
            raise error("invalid-value", "V1 tables do not tell one load from another", span_of(self.complete[0]))
        if name not in self._loads:
            rows, binder = self.with_load_ids(name)
            key = [scalar(binder.field(text).value) for text in self.streams[name].key]
            self._loads[name] = complete_loads.ended_loads(name, rows, list(self.load_ids(name)), key)
        return self._loads[name]

    def trusted_load(self, query: Query) -> Query | None:
        """The `complete_loads.trusted_load` that has a record for every live row of a query, if there is one."""
        if query in self._trusted:
            return self._trusted[query]
        found = {self.trusted_load(s.source) if isinstance(s.source, Query) else None for s in query.selects}
        return found.pop() if len(found) == 1 else None


def _as_declared(value: Expr, shape: Shape) -> Expr:
    if shape.kind.type is not Type.JSON or value.type is Type.JSON:
        return cast(value, shape.kind.type)
    return Call(
        "to_json" if shape.kind in (Kind.UNION, Kind.ANY) else "parse_json", (cast(value, Type.TEXT),), Type.JSON
    )


def _column(columns: dict[str, Expr], value: Expr, stem: str) -> Ref:
    """The column that holds a value, which is added if there is none."""
    value = scalar(value)
    if isinstance(value, Ref):
        return value
    columns[name := f"_{stem}_{len(columns)}"] = value
    return Ref(name, value.type)


def _over(scan: Select, columns: dict[str, Expr]) -> Select:
    """A scan that gives these expressions over its own columns.

    A value that does not fit is counted under its field, and not again under each column that is computed from it.
    """

    def uncounted(node: Expr) -> Expr | None:
        return replace(node, counted=False) if isinstance(node, Cast) else None

    inputs = {name: substitute(value, uncounted) for name, value in scan.columns.items()}
    computed = {name: inlined(value, inputs) for name, value in columns.items() if name not in scan.columns}
    return replace(scan, columns={**scan.columns, **computed})


def inlined(value: Expr, columns: Mapping[str, Expr]) -> Expr:
    return substitute(value, lambda node: columns[node.name] if isinstance(node, Ref) else None)


def through(field: Field, name: str, join: str = "") -> Field:
    """A field as a later query sees it, in the column `name`."""
    return replace(field, value=Ref(name, field.value.type, join))
