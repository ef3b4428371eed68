"""Paths into JSON, and the functions of JSON values."""

from tests.conformance.cases.value import N, case, nulls

T, F = True, False
ODD_KEYS = {
    "dot": "a.b",
    "space": "a b",
    "dash": "content-type",
    "digit": "0",
    "dollar": "$insert_id",
    "star": "*",
    "brackets": "a[0]",
    "question_mark": "why?",
    "slash": "a/b~0",
    "backslash": "a\\b",
    "apostrophe": "it's",
    "double_quote": 'say "hi"',
    "every_quote": "'\"`",
    "unicode": "é😀",
    "reserved": "select",
}
DECOYS = {"a": {"b": "wrong"}, "ab": "wrong"}


def at_k(*examples):
    return [({"k": value}, result) for value, result in examples]


def odd_key(name, key):
    path = '"' + key.replace('"', '""') + '"'
    examples = ({"k": DECOYS | {key: "right"}}, "right"), ({"k": DECOYS}, N), ({"k": ["wrong"]}, N)
    return case(f"key_{name}", "o", f"o.k.{path}", "text", *examples)


# fmt: off
CASES = [
    case("path_to_string", "o", "o.k", "text", *at_k(
         ("a", "a"), ('"q" \\ \n é😀', '"q" \\ \n é😀'), ("", ""), ("null", "null"), ("1.50", "1.50"),
         ("[1,  2]", "[1,  2]"), (N, N)), ({}, N), (N, N)),
    case("path_to_scalar", "o", "o.k", "text", *at_k((T, "true"), (F, "false"), (0, "0"), (-1200, "-1200"))),
    case("path_to_large_id", "o", "o.k", "text", *at_k((2**53 + 1, "9007199254740993"), (2**63 - 1, str(2**63 - 1)))),
    case("path_to_id_beyond_64_bits", "o", "o.k", "text", *at_k((10**24 + 1, "1000000000000000000000001"))),
    case("path_to_container", "o", "o.k", "json",
         *at_k(({"a": [1, N, "x"]}, {"a": [1, N, "x"]}), ([], []), ({}, {}), ([N], [N]), (N, N))),
    case("whole_object", "o", "o", "json", ({"B": {"é": N}, "b": '"'}, {"B": {"é": N}, "b": '"'}), ({}, {}), (N, N)),
    case("whole_array", "l", "l", "json", ([1, "a", [T]], [1, "a", [T]]), ([], []), (N, N)),
    case("deep_path", "o", "o.a.b.c.d.e.f.g", "text", ({"a": {"b": {"c": {"d": {"e": {"f": {"g": "z"}}}}}}}, "z"),
         *nulls({"a": N}, {"a": 1}, {"a": "b"}, {"a": [{"b": 1}]})),
    case("path_does_not_parse_strings", "o", "o.k.a", "text", ({"k": '{"a": 1}'}, N)),
    case("path_keeps_letter_case", "o", "coalesce(o.zipCode, '-') || coalesce(o.zipcode, '-')", "text",
         ({"zipCode": "A", "zipcode": "b"}, "Ab"), ({"zipCode": "A"}, "A-"), ({"ZIPCODE": "x"}, "--")),
    case("index", "l", "l[1]", "text", (["a", "b"], "b"), *nulls(["a"], ["a", N], [], N)),
    case("index_then_key", "o", "o.k[0].a[1]", "text", ({"k": [{"a": [1, 2]}]}, "2"), ({"k": [[1, 2]]}, N)),
    case("index_of_other_values", "o", "o.k[0]", "text", *at_k((["a"], "a"), *nulls("abc", 5, {"0": "a"}, N))),
    *(odd_key(name, key) for name, key in ODD_KEYS.items()),
    case("key_empty", "o", "o['']", "text", ({"": "right"}, "right"), ({"a": "wrong"}, N)),

    case("json_to_bigint", "o", "o.k", "bigint",
         *at_k((2**63 - 1, 2**63 - 1), ("12", 12), (12.0, 12), *nulls(1.5, 2**63, "x", T, [1], {}, N))),
    case("json_to_decimal", "o", "o.k", "decimal",
         *at_k((19.99, "19.99"), ("0.10", "0.1"), (1e-7, "0.0000001"), (1e21, 10**21), *nulls("", F, [1]))),
    case("json_to_wide_decimal", "s", "parse_json(s).k", "decimal",
         ('{"k": 1234567890123456.123456789}', "1234567890123456.123456789")),
    case("json_to_float", "o", "o.k", "float", *at_k((0.1, 0.1), (1e-12, 1e-12), (1.5e30, 1.5e30), ("2", 2.0))),
    case("json_to_boolean", "o", "o.k", "boolean", *at_k((T, T), (F, F), ("true", T), (0, F), *nulls("no", 2, N))),
    case("json_to_timestamp", "o", "o.k", "timestamp",
         *at_k(("2024-01-31T22:30:00-05:00", "2024-02-01 03:30"), *nulls(1706740200, "", N))),
    case("declared_integer", "typed", "typed.n + 1", "bigint", ({"n": 41}, 42), ({"n": "41"}, 42), ({"n": "x"}, N)),
    case("declared_number", "typed", "typed.d * 2", "decimal", ({"d": 0.1}, "0.2")),
    case("declared_boolean", "typed", "not typed.p", "boolean", ({"p": T}, F), ({}, N)),
    case("declared_timestamp", "typed", "typed.at", "date", ({"at": "2024-01-31T22:30:00-05:00"}, "2024-02-01")),
    case("declared_date", "typed", "typed.day", "timestamp", ({"day": "2024-01-31"}, "2024-01-31 00:00")),
    case("untyped_beside_number", "o", "o.k > 9", "boolean", *at_k((10, T), ("10", T), (9, F), ("x", N))),
    case("untyped_beside_text", "o", "o.k = '10'", "boolean", *at_k((10, T), ("10", T), ("x", F), (N, N))),
    case("untyped_beside_untyped", "o", "o.a = o.b", "boolean", ({"a": 1, "b": "1"}, T), ({"a": N, "b": N}, N)),
    case("untyped_arithmetic", "o", "o.k + 1", "decimal", *at_k((0.5, "1.5"), ("2", 3), ("x", N))),
    case("json_null_is_null", "o", "o.k is null", "boolean", *at_k((N, T), ("null", F), ("", F), ([], F)), ({}, T)),
    case("coalesce_skips_json_null", "o", "coalesce(o.a, o.b).k", "text",
         ({"a": N, "b": {"k": "b"}}, "b"), ({"a": {"k": "a"}, "b": {"k": "b"}}, "a"), ({}, N)),

    *(case(f"{kind}_as_text", name, name, "text", ("abc", "abc"), ("1.50", "1.50"), ("[oops", "[oops"), (12, "12"),
           (T, "true"), (N, N)) for kind, name in (("union", "u"), ("any", "x"))),
    *(case(f"{kind}_as_bigint", name, name, "bigint", (2**53 + 1, 2**53 + 1), ("12", 12), ("x", N))
      for kind, name in (("union", "u"), ("any", "x"))),
    *(case(f"{kind}_with_path", name, f"coalesce({name}.id, {name}[0], {name})", "text",
           ({"id": "a"}, "a"), (["b"], "b"), ("c", "c")) for kind, name in (("union", "u"), ("any", "x"))),
    case("any_keeps_quote_marks", "x", "x", "text", ('"a"', '"a"'), ("null", "null")),
    case("any_keeps_its_type", "x", "json_type(x)", "text", (1, "number"), ("1", "string"), (T, "boolean")),

    case("json_type", "o", "json_type(o.k)", "text", *at_k(
         ({}, "object"), ([], "array"), ("1", "string"), ("[]", "string"), (1, "number"), (-1.5, "number"),
         (1e30, "number"), (2**63, "number"), (F, "boolean"), (N, N)), ({}, N)),
    case("array_length", "o", "array_length(o.k)", "bigint",
         *at_k(([1, N, [2, 3]], 3), ([], 0), *nulls({"a": 1}, "[1]", 1, N)), ({}, N)),
    case("array_join", "o", "array_join(o.k, ', ')", "text", *at_k(
         (["b", N, 1, T, "a"], "b, 1, true, a"), (["", "a"], ", a"), ([""], ""), *nulls([], [N], "a", {"a": "b"}, N))),
    case("find", "o", "find(o.k, 'name', 'size', 'value')", "text", *at_k(
         ([{"name": "x", "value": 1}, {"name": "size", "value": "L"}, {"name": "size", "value": "S"}], "L"),
         ([N, "size", ["size"], {"name": "size", "value": 5}], "5"),
         ([{"name": "size"}, {"name": "size", "value": "S"}], N),
         *nulls([{"name": "Size", "value": 1}], [], {"name": "size", "value": 1}, N))),
    case("find_by_number", "l", "find(l, 'field.Id', 7, 'it''s')", "json",
         ([{"field.Id": 7, "it's": [1]}], [1]), ([{"field.Id": "7", "it's": {}}], {}), ([{"field.Id": 70}], N)),
    case("parse_json", "s", "parse_json(s).a[1]", "text",
         (' {"a": [1, "\\u00e9\\n"]}\n', "é\n"), ('{"a": [{}, true]}', "true"), *nulls("[]", "5", "null", "", N)),
    case("parse_json_scalars", "s", "json_type(parse_json(s))", "text",
         ('"a"', "string"), ("-1.5e3", "number"), ("false", "boolean"), ("[[[[[[[[1]]]]]]]]", "array"), ("null", N)),
    case("parse_json_bad_text", "s", "json_type(parse_json(s))", "text",
         *nulls("abc", "{", '{"a": }', '{"a" 1}', "[1 2]", '"open', '["\\q"]', "]", " ")),
    case("parse_json_near_json", "s", "json_type(parse_json(s))", "text",
         *nulls("{'a': 1}", "{a: 1}", "[1,]", '{"a": 1,}', "[01]", "[NaN]")),
    case("parse_json_text_after_the_value", "s", "json_type(parse_json(s))", "text", *nulls("[1] x", "{}{}", "1 2")),
    case("parse_json_of_a_path", "o", "parse_json(o.k).a", "text", *at_k(('{"a": "x"}', "x"), ({"a": "y"}, "y"))),
    case("parse_python", "s", "parse_python(s)", "json",
         ("[{'a': None, 'b': True, 'c': False, 'd': -1.5}]", [{"a": N, "b": T, "c": F, "d": -1.5}]),
         ('{"a": null, "b": "None"}', {"a": N, "b": "None"}), ("['']", [""]), *nulls("[{'a': ", "None", "", N)),
    case("parse_python_strings", "s", "parse_python(s)", "json", *(
         (repr([text]), [text])
         for text in ("None of True", "it's", 'a "b"', "'\"", "a\\", "a\nb\x07", "é😀", "$1 \\1"))),
]
