"""Operators, and the functions of numbers."""

from tests.conformance.cases.value import N, case

T, F = True, False
ORDERED = ((1, 2), (2, 2), (3, 2), (N, 2))


def comparison(name, operator, *results):
    examples = ((*pair, result) for pair, result in zip(ORDERED, (*results, N), strict=True))
    return case(name, "n m", f"n {operator} m", "boolean", *examples)


# fmt: off
CASES = [
    comparison("equal", "=", F, T, F),
    comparison("unequal", "<>", T, F, T),
    comparison("less", "<", T, F, F),
    comparison("at_most", "<=", T, T, F),
    comparison("greater", ">", F, F, T),
    comparison("at_least", ">=", F, T, T),
    case("equal_text", "s t", "s = t", "boolean", ("a", "a", T), ("a", "A", F), ("e", "é", F), (N, N, N)),
    case("equal_padded_text", "s t", "s = t", "boolean", ("a", "a ", F)),
    case("equal_large_ids", "n m", "n = m", "boolean", (2**53, 2**53 + 1, F)),
    case("compare_mixed_numbers", "n d", "n < d", "boolean", (1, 1.000000001, T), (1, 1, F)),
    case("compare_time_with_literal", "at", "at >= '2024-01-31'", "boolean",
         ("2024-01-31T00:00:00Z", T), ("2024-01-30T23:59:59Z", F)),
    case("compare_date_with_time", "day at", "day < at", "boolean",
         ("2024-01-31", "2024-01-31T00:00:01Z", T), ("2024-01-31", "2024-01-31T00:00:00Z", F)),
    case("compare_conditions", "n p", "(n > 1) = p", "boolean", (2, T, T), (1, T, F)),
    case("and", "p q", "p and q", "boolean", (T, T, T), (T, F, F), (T, N, N), (F, N, F)),
    case("or", "p q", "p or q", "boolean", (F, F, F), (T, F, T), (T, N, T), (F, N, N)),
    case("not", "p", "not p", "boolean", (T, F), (F, T), (N, N)),
    case("logic_precedence", "p q", "(p or q) and not (p and q)", "boolean", (T, T, F), (T, F, T), (F, F, F)),
    case("is_null", "s", "s is null", "boolean", (N, T), ("a", F)),
    case("is_not_null", "n", "n + 1 is not null", "boolean", (N, F), (0, T)),
    case("negation_is_null", "p", "(not p) is null", "boolean", (N, T), (T, F)),
    case("in", "s", "s in ('a', 'b')", "boolean", ("b", T), ("B", F), (N, N)),
    case("not_in", "n", "n not in (1, 2)", "boolean", (1, F), (3, T), (N, N)),
    case("in_with_null", "n m", "n in (1, m)", "boolean", (1, N, T), (2, N, N), (2, 3, F)),
    case("between", "d", "d between 1 and 2.5", "boolean", (1, T), (2.5, T), (2.51, F), (N, N)),
    case("case", "n", "case when n > 1 then 'many' when n > 0 then 'one' end", "text",
         (2, "many"), (1, "one"), (0, N), (N, N)),
    case("case_of_subject", "s", "case s when 'a' then 1 when 'b' then 2.5 else 0 end", "decimal",
         ("a", 1), ("b", "2.5"), (N, 0)),
    case("concatenate", "s n p", "s || '-' || n || p", "text", ("a", 1, T, "a-1true"), (N, 1, T, N), ("a", N, T, N)),

    case("add", "n m", "n + m", "bigint", (2**53, 1, 2**53 + 1), (1, N, N)),
    case("subtract", "n m", "n - (m - 1) - -1", "bigint", (10, 3, 9)),
    case("multiply", "n m", "(n + 1) * m", "bigint", (99999, 100000, 10**10), (-3, 2, -4)),
    case("multiply_literals", "", "86400 * 365 * 1000", "bigint", (31536000000,)),
    case("multiply_small_types", "s", "length(s) * 2000000000", "bigint", ("abc", 6000000000)),
    case("negate", "d", "-d", "decimal", (1.5, "-1.5"), (-2, 2), (N, N)),
    case("add_decimals", "d e", "d + e", "decimal", (0.1, 0.2, "0.3"), (1, 0.000000001, "1.000000001")),
    case("add_wide_decimals", "s d", "cast(s as decimal) - d + 1", "decimal",
         ("123456789012345678901234567.000000003", 0.000000001, "123456789012345678901234568.000000002")),
    case("multiply_decimals", "d e", "d * e", "decimal",
         (19.99, 3, "59.97"), (1.001, -1.001, "-1.002001"), (123456789012.25, 1000, 123456789012250), (N, 1, N)),
    case("multiply_many_decimals", "d e", "d * e * d * e * d", "decimal", (1.5, 200, 135000)),
    case("multiply_scaled", "d n", "(n / 100) * d * (n / 100)", "decimal", (2, 1050, "220.5")),
    case("add_floats", "s", "cast(s as float) * 2 + 0.25", "float", ("1e10", 20000000000.25)),
    case("divide_cents", "n", "n / 100", "decimal",
         (1999, "19.99"), (-5, "-0.05"), (2**63 - 1, "92233720368547758.07"), (N, N)),
    case("divide_nanos", "n", "n / 1000000000", "decimal", (1234567891, "1.234567891"), (1, "0.000000001")),
    case("divide_decimal_by_ten", "d", "d / 10", "decimal", (0.00000001, "0.000000001"), (12.5, "1.25")),
    case("divide_by_one", "d", "d / 1", "decimal", (0.000000001, "0.000000001")),
    case("divide", "n m", "n / m", "float", (7, 2, 3.5), (1, 3, 1 / 3), (1, 0, N), (0, 0, N), (N, 1, N)),
    case("divide_by_literal", "n", "n / 8 / 2", "float", (4, 0.25)),
    case("remainder", "n m", "n % m", "bigint", (7, 3, 1), (-7, 3, -1), (7, -3, 1), (7, 0, N), (2**62 + 1, 2, 1)),

    case("abs", "n", "abs(n)", "bigint", (-3, 3), (3, 3), (N, N)),
    case("abs_decimal", "d", "abs(d)", "decimal", (-0.000000001, "0.000000001")),
    case("floor", "d", "floor(d)", "decimal", (1.9, 1), (-1.1, -2), (2, 2), (N, N)),
    case("floor_bigint", "n", "floor(n) % 10", "bigint", (2**53 + 1, 3)),
    case("floor_float", "s", "floor(cast(s as float))", "float", ("-0.5", -1.0), ("1e30", 1e30)),
    case("floor_beside_fraction", "d", "case when d > 1 then floor(d) else d end", "decimal",
         (0.000000001, "0.000000001"), (1.5, 1)),
    case("round", "d", "round(d)", "decimal", (0.5, 1), (2.5, 3), (-2.5, -3), (2.49, 2), (N, N)),
    case("round_places", "d", "round(d, 2)", "decimal", (1.005, "1.01"), (-1.125, "-1.13"), (3, 3)),
    case("round_float", "n m", "round(n / m, 3)", "decimal", (2, 3, "0.667"), (1, 16, "0.063")),
    case("coalesce", "s t", "coalesce(s, t, 'none')", "text", ("a", "b", "a"), (N, "b", "b"), (N, N, "none")),
    case("coalesce_numbers", "n d", "coalesce(n, d)", "decimal", (1, 2.5, 1), (N, 0.000000001, "0.000000001")),
    case("nullif", "s", "nullif(s, 'x')", "text", ("x", N), ("y", "y"), (N, N)),
    case("nullif_of_null", "n m", "nullif(n, m)", "bigint", (1, N, 1), (1, 1, N)),
    case("least", "n m", "least(n, m)", "bigint", (1, 2, 1), (2, 1, 1), (N, 2, 2), (1, N, 1), (N, N, N)),
    case("greatest", "at day", "greatest(at, day)", "timestamp",
         ("2024-01-30T23:00:00Z", "2024-01-31", "2024-01-31 00:00"), ("2024-01-31T01:00:00Z", N, "2024-01-31 01:00"),
         (N, N, N)),
]
