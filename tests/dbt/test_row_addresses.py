"""On Postgres and DuckDB, the package drops old versions by their rows' addresses, which only a plain table has."""

import pytest

from tests.dbt.project import Project
from tests.support.mappings import write_mapping
from tests.support.rows import record

STREAMS = "notes: {key: [id], cursor: [version], fields: {id: integer, version: integer, body: {text: string}}}"
CONTRACT = "note: {key: [], columns: {id: bigint, text: text}}"
RULES = "tables: {note: {columns: {text: body.text}}}"
VERSIONS = [
    # The id, the cursor, when it was loaded, and its text.
    (1, 1, 1000, "twice"),
    (None, 1, 1000, "keyless"),
    (2, 1, 1000, "numbered"),
    (2, None, 2000, "unnumbered"),
    (3, None, 2000, "later"),
    (3, None, 1000, "earlier"),
    (4, 9, 1000, "higher"),
    (4, 8, 2000, "lower"),
]
LATEST = [(1, "twice"), (2, "numbered"), (3, "later"), (4, "higher"), (None, "keyless"), (None, "keyless")]
ADDRESSES = {"postgres": "ctid", "duckdb": "rowid"}


@pytest.fixture(scope="module", params=ADDRESSES)
def project(tmp_path_factory, request):
    mapping = write_mapping(tmp_path_factory.mktemp("mapping"), STREAMS, CONTRACT, RULES)
    database = request.getfixturevalue("postgres") if request.param == "postgres" else None
    project = Project(tmp_path_factory.mktemp("project"), database)
    project.load([record("notes", at, id=id, version=v, body={"text": text}) for id, v, at, text in VERSIONS], mapping)
    notes = f"{project.airbyte}.notes"
    project.execute(
        f"insert into {notes} select * from {notes} where (body ->> 'text') in ('twice', 'keyless')",
        f"create view {notes}_view as select * from {notes}",
        f"create table {notes}_numbered as select *, 1 as rowid from {notes}",
    )
    project.generate(mapping)
    return project


@pytest.mark.xdist_group("row_addresses")
@pytest.mark.parametrize(
    ("arguments", "has_addresses", "rows"),
    [
        ([], True, LATEST),
        (["--vars", "airbyte_shop_notes_identifier: notes_view"], False, LATEST),
        (["--vars", "airbyte_shop_notes_identifier: notes_numbered"], False, LATEST),
        (["--empty"], False, []),
    ],
    ids=["table", "view", "a column named rowid", "empty"],
)
def test_exact_copies_and_null_keys_and_cursors(project, arguments, has_addresses, rows):
    run = project.succeeds("run", *arguments)
    assert project.rows("select id, text from {}_shop_compat.note") == rows
    assert (ADDRESSES[project.dialect] in run.results["stg_shop__note_tmp"]["compiled_code"]) == has_addresses
