"""The language's shorthands: their statuses, their errors, and overrides of the mappings that use them."""

from textwrap import dedent

import pytest

import compat
from compat.plan.loading import load_plan
from tests.support.mappings import write_mapping
from tests.support.rows import record, rows, utc

STREAMS = (
    "orders: {key: [id], cursor: [changed], fields: {id: integer, changed: epoch, ad.id: integer, tags: [string]}}"
)
ORDER = "order: {key: [id], columns: {id: bigint, note: text}}"
NOTE = "tables:\n  order:\n    columns:\n      note: "


def mistakes(load):
    with pytest.raises(compat.CompatError) as raised:
        load()
    found = raised.value.diagnostics
    return [(d.code, d.span.source_line[d.span.column - 1 :][: d.span.length]) for d in found]


def with_step(step):
    return f"steps:\n  extra: {step}\n{NOTE}id"


@pytest.mark.parametrize(
    ("rules", "code", "text"),
    [
        (NOTE + "ad.ids", "unknown-field", "ad.ids"),
        ("reasons: {lost: It is lost.}\n" + NOTE + "{unavailable: $last}", "unknown-reason", "$last"),
        (NOTE + "id\n    pad_with_null: true", "invalid-value", "order"),
        (with_step("{from: orders, keep: [id, idd]}"), "unknown-field", "idd"),
        (with_step("{from: orders, keep: [id + 1]}"), "invalid-value", "id + 1"),
        (with_step("{from: orders, keep: [id, ad.id]}"), "invalid-value", "ad.id"),
        (with_step("{from: orders, union: [{keep: [id, changed]}, {keep: id}]}"), "invalid-value", "changed"),
        (with_step("{from: orders, valid_from: id}"), "impossible-cast", "id"),
        (with_step("{from: orders, versions: all, valid_from: changed}"), "invalid-value", "changed"),
        (with_step("{from: orders, valid_from: changed, unnest: tags as tag}"), "invalid-value", "changed"),
        (
            with_step("{from: orders, valid_from: changed, where: _fivetran_active}"),
            "misplaced-function",
            "_fivetran_active",
        ),
        (with_step("{from: orders, keep: id}") + "\n    steps: {extra: {from: orders}}", "duplicate-name", "extra"),
        (NOTE + "string_agg(id, ',')\n    group: true", "wrong-arguments", "string_agg"),
        (NOTE + "string_agg(id, ',' order by id)", "misplaced-function", "string_agg"),
        (NOTE + "string_agg(id, ',' order by id) || count_distinct(id)\n    group: true", "misplaced-function", "note"),
        (NOTE + "id\n    expect: [{none: {a: {frm: orders}}, finding: f, costs: c, fix: f}]", "unknown-key", "frm"),
        (
            NOTE
            + "id\n    expect: [{columns: id, in: order, finding: lost, costs: c, fix: f, error_above_percent: 5}]",
            "invalid-value",
            "lost",
        ),
    ],
)
def test_a_mistake_is_shown_where_it_was_written(tmp_path, rules, code, text):
    assert mistakes(lambda: load_plan(write_mapping(tmp_path, STREAMS, ORDER, rules))) == [(code, text)]


def test_two_files_cannot_give_one_table(tmp_path):
    folder = write_mapping(tmp_path, STREAMS, ORDER, NOTE + "id")
    (folder / "rules").mkdir()
    (folder / "rules/more.yml").write_text("format: 1\ntables:\n  order: {}\n")
    with pytest.raises(compat.CompatError, match=r"more\.yml:3:3(?s:.*)first given on line 3 of rules\.yml"):
        load_plan(folder)


def with_types(tmp_path, types):
    folder = write_mapping(
        tmp_path, "orders: {key: [id], fields: {id: integer, to: $last}}", ORDER, NOTE + "to.home.city"
    )
    with (folder / "streams.yml").open("a") as streams:
        streams.write("types:\n" + "".join(f"  {line}\n" for line in types))
    return folder


def test_a_named_type_may_use_those_before_it(tmp_path):
    folder = with_types(tmp_path, ["place: {city: string}", "last: {home: $place}"])
    assert rows(folder, [record("orders", id=1, to={"home": {"city": "Oslo"}})], "order") == [{"id": 1, "note": "Oslo"}]
    assert mistakes(lambda: load_plan(with_types(tmp_path, ["last: {home: $last}"]))) == [("invalid-value", "$last")]


def test_named_types_cannot_grow_without_limit(tmp_path):
    doubling = [f"t{n + 1}: {{a: $t{n}, b: $t{n}}}" for n in range(35)]
    with pytest.raises(compat.CompatError, match="too large"):
        load_plan(with_types(tmp_path, ["t0: string", *doubling, "last: $t35"]))


def test_a_reason_that_looks_like_a_name_is_text_where_none_are_named(tmp_path):
    folder = write_mapping(tmp_path, STREAMS, ORDER, NOTE + "{unavailable: $price}")
    assert load_plan(folder).table("order").column("note").reason == "$price"
    assert [(d.code, d.severity) for d in compat.lint(folder).diagnostics] == [("unknown-reason", "warning")]


def test_statuses_follow_the_values_through_a_step(tmp_path):
    columns = "{id: bigint, changed: timestamp, _fivetran_end: timestamp, _fivetran_active: boolean}"
    rules = """
    reasons: {seen: Only those seen.}
    tables:
      order:
        steps:
          dated: {from: orders, versions: true, valid_from: {sql: changed, approximate: $seen}, keep: [id, changed]}
        from: dated
    """
    table = load_plan(write_mapping(tmp_path, STREAMS, f"order: {{key: [id], columns: {columns}}}", rules)).table(
        "order"
    )
    assert [(column.status, column.reason) for column in table.columns] == [
        ("exact", None),
        ("derived", None),
        ("approximate", "Only those seen."),
        ("derived", None),
    ]


def settings(tmp_path, connector, text):
    lines = "".join(f"    {line}\n" for line in dedent(text).strip().splitlines())
    (path := tmp_path / "compat.yml").write_text(f"connectors:\n  {connector}:\n{lines}")
    return path


def test_an_override_still_reads_an_epoch_field_as_a_number(tmp_path):
    override = """
    streams:
      refunds: {fields: {created: number}}
    tables:
      refund:
        also_where: created > 50
        columns:
          seconds: {type: bigint, sql: created}
          digits: {type: text, sql: created}
          again: {type: timestamp, sql: from_epoch(created)}
    """
    records = [record("refunds", id="re_1", created=10), record("refunds", id="re_2", created=60)]
    (row,) = rows("stripe", records, "refund", config=settings(tmp_path, "stripe", override))
    minute = utc("1970-01-01 00:01")
    assert [row[name] for name in ("created", "seconds", "digits", "again")] == [minute, 60, "60", minute]


def test_an_override_reads_and_replaces_steps_wherever_they_are_written(tmp_path):
    override = """
    steps:
      loaded_subtasks: {from: tasks, columns: {parent_id: gid, subtasks: "1"}}
    tables:
      gap: {from: missing_subtasks, key: [task_id], columns: {task_id: {type: text}, missing: {type: bigint}}}
    """
    found = rows(
        "asana", [record("tasks", gid="1", num_subtasks=3)], "gap", config=settings(tmp_path, "asana", override)
    )
    assert found == [{"task_id": "1", "missing": 2}]


def test_an_override_uses_the_shorthands(tmp_path):
    override = """
    reasons: {private: We do not keep it.}
    streams:
      Account: {fields: {RiskScore: integer}}
    tables:
      account:
        deletes: $private
        columns: {risk_score: {type: bigint}, website: {unavailable: $recycle_bin}}
      owner:
        steps:
          owners: {from: Account, columns: {id: OwnerId}}
        from: owners
        key: [id]
        columns: {id: {type: text}}
    """
    config, records = settings(tmp_path, "salesforce", override), [record("Account", Id="a", OwnerId="u", RiskScore=7)]
    account = load_plan("salesforce", config=config).table("account")
    assert account.deletes == "We do not keep it."
    assert account.column("website").reason.startswith("A deleted record is marked")
    assert rows("salesforce", records, "account", config=config)[0]["risk_score"] == 7
    assert rows("salesforce", records, "owner", config=config) == [{"id": "u"}]


def test_a_filter_in_an_override_applies_before_versions_are_dated(tmp_path):
    config = settings(tmp_path, "intercom", "tables: {company_history: {also_where: name <> 'Test'}}")
    records = [record("companies", id="c", updated_at=at, name=name) for at, name in ((1, "Real"), (2, "Test"))]
    (row,) = rows("intercom", records, "company_history", config=config)
    assert (row["name"], row["_fivetran_active"]) == ("Real", True)


@pytest.mark.parametrize(
    "rule", ["lookups: {campaign: {from: campaigns, match: {id: '1'}}}", "unnest: parse_json('[]') as campaign"]
)
def test_an_override_cannot_take_over_the_first_part_of_a_dotted_field(tmp_path, rule):
    config = settings(tmp_path, "google_ads", f"tables:\n  ad_group_history:\n    {rule}")
    assert mistakes(lambda: load_plan("google_ads", config=config)) == [("duplicate-name", "campaign")]
