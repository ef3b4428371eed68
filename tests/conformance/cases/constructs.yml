# The constructs of rules.yml, over one small shop. A case has its table's `types`, its `rule` and all of its `rows`.
# `lost` is what its casts lose, by query and column. `loaded` is a record's `_airbyte_extracted_at`, in epoch seconds.
streams:
  orders:
    key: [id]
    cursor: [updated_at]
    fields:
      id: integer
      updated_at: timestamp
      status: string
      currency: string
      customer: {id: integer, email: string}
      tags: [string]
      lines: [{sku: string, price: string, quantity: integer, taxes: [{rate: number}]}]
      metadata: object
      codes: string
  archived_orders:
    key: [id]
    cursor: [updated_at]
    fields: {id: integer, updated_at: timestamp, status: string}
  customers:
    key: [id]
    fields: {id: integer, name: string, referrer_id: integer}
  rates:
    key: []
    fields: {currency: string, day: date, source: string, value: number, rank: integer}
  stock:
    key: [place.id, sku]
    cursor: [cast(revision as bigint)]
    fields: {place: {id: integer}, sku: string, revision: string, amount: integer}
  payments:
    key: [id]
    fields: {id: integer, account: string, amount: number, paid_at: timestamp, settled: boolean}
  oddities:
    key: [id]
    fields: {id: integer, body: object}
  readings:
    key: [id]
    fields: {id: integer, amount: string, fallback: string, seen: string, document: string, seconds: integer}
  events:
    key: [$insert_id]
    fields: {$insert_id: string, createdAt: string, content-type: string, 1st: integer, Café: string, group: string,
             user: {order: integer}, index: integer, value: string, ad.id: integer}
  refunds:
    key: [id]
    fields: {id: integer, amount: number}
  disputes:
    key: [id]
    newer: true
    fields: {id: integer, status: string}

records:
  orders:
    # Order 1 is sent three times, and its older version arrives last. The newer one has lost a line and a tag.
    - {loaded: 3, id: 1, updated_at: "2024-01-01T10:00:00Z", status: open, currency: EUR, tags: [old, gift],
       lines: [{sku: gone, price: "1"}]}
    - &newer {loaded: 1, id: 1, updated_at: "2024-01-01T06:00:00-05:00", status: paid, currency: EUR,
       customer: {id: 10, email: a@example.com}, tags: [gift, null, gift], codes: "a;;b",
       lines: [{sku: tea, price: "2.50", quantity: 2, taxes: [{rate: 0.07}, {rate: 0.01}]},
               {sku: cup, price: "0.000000001", quantity: 1, taxes: []}],
       metadata: {Size: L, a.b: 5, 'it''s "x"': {deep: [1]}, none: null}}
    - {<<: *newer, loaded: 2}
    # Order 2 has one cursor value in two loads, and a version with none.
    - {loaded: 1, id: 2, updated_at: "2024-01-02T23:30:00Z", status: open, currency: USD, customer: {id: 99}}
    - {loaded: 2, id: 2, updated_at: "2024-01-02T23:30:00Z", status: void, currency: USD, customer: {id: 99},
       tags: [], lines: [], metadata: {}}
    - {loaded: 3, id: 2, status: undated}
    - {loaded: 1, id: 9007199254740993, updated_at: "2024-01-02T01:00:00Z", status: paid, currency: EUR,
       customer: {id: 11}, tags: [Rush], codes: c, lines: [{sku: tea, price: "3", quantity: 5, taxes: [{rate: 0.2}]}]}
  archived_orders:
    - {loaded: 1, id: 2, updated_at: "2024-02-01T00:00:00Z", status: archived}
    - {loaded: 9, id: 1, updated_at: "2023-01-01T00:00:00Z", status: stale}
    - {loaded: 1, id: 4, updated_at: "2023-01-01T00:00:00Z", status: archived}
  customers:
    - {loaded: 2, id: 10, name: Ada, referrer_id: 11}
    - {loaded: 1, id: 10, name: Old}
    - {id: 11, name: Bo}
    - {name: First without id}
    - {name: Second without id}
  rates:
    - {currency: EUR, day: "2024-01-01", source: bank, value: 1.1, rank: 1}
    - {currency: EUR, day: "2024-01-01", source: bank, value: 1.2, rank: 2}
    - {currency: EUR, day: "2024-01-01", source: bank, value: 1.3}
    - {currency: EUR, day: "2024-01-01", source: guess, value: 9, rank: 3}
    - {loaded: 1, currency: EUR, day: "2024-01-02", source: bank, value: 1.4, rank: 1}
    - {loaded: 2, currency: EUR, day: "2024-01-02", source: bank, value: 1.5, rank: 1}
    - {currency: USD, day: "2024-01-01", source: bank, value: 1, rank: 1}
    - {currency: USD, day: "2024-01-01", source: bank, value: 1, rank: 1}
  stock:
    - {place: {id: 1}, sku: tea, revision: "9", amount: 1}
    - {place: {id: 1}, sku: tea, revision: "10", amount: 2}
    - {place: {id: 2}, sku: tea, revision: "1", amount: 3}
    - {place: {id: 2}, revision: "1", amount: 4}
    - {place: {id: 2}, revision: "2", amount: 5}
    - {amount: 6}
    - {amount: 7}
  payments:
    - {id: 1, account: a, amount: 0.1, paid_at: "2024-01-01T00:00:00Z", settled: true}
    - {id: 2, account: a, amount: 0.200000001, paid_at: "2024-01-03T00:00:00Z", settled: false}
    - {id: 3, account: a, amount: 0.1}
    - {loaded: 5, id: 4, account: a, paid_at: "2024-01-02T00:00:00Z"}
    - {id: 5, account: b}
    - {id: 6, amount: 7, paid_at: "2024-01-01T00:00:00Z", settled: true}
  oddities:
    - {id: 1, body: {v: [a, 1, true, null, "", "[1]"]}}
    - {id: 2, body: {v: {k: x}}}
    - {id: 3, body: {v: "[1, 2]"}}
    - {id: 4, body: {v: 5}}
    - {id: 5, body: {v: null}}
    - {id: 6, body: {}}
    - {id: 7}
    - {id: 8, body: {v: [], grid: [[a, b], [], c, [d]]}}
    - {id: 9, body: {v: {}, items: [{key: a, Key: b, n: {m: 1}}, 7, null, [1], {KEY: c, n: 2}, '{"key": "z"}']}}
    - {id: 10, body: {long: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}}
  readings:
    - {id: 1, amount: "1", fallback: x, seen: "2024-01-01", document: "[1, \"x\"]", seconds: 0}
    - {id: 2, amount: "1.5", fallback: "2", seen: "2024-02-30", document: "[1,", seconds: 999999999999}
    - {id: 3, amount: "", fallback: y, seen: "", document: "null"}
    - {id: 4, amount: many, document: ""}
    - {id: 5}
  events:
    - {$insert_id: e1, createdAt: then, content-type: html, 1st: 1, Café: open, group: g, user: {order: 2}, index: 3,
       value: v, ad.id: 4}

files:
  regions.csv: |
    code,name,share,since,active
    EUR,"Europe, ""old"" \ it's",0.5,2024-01-31T22:30:00+01:00,true
    USD,é😀,,2024-01-31,0

options:
  zone: {type: zone, default: Asia/Tokyo, description: A zone.}
  label: {type: text, default: "it's", description: A text.}
  least_id: {type: bigint, default: 2, description: A number.}
  strict: {type: boolean, default: true, description: A switch.}
  unset: {type: text, description: A text with no value.}
  regions: {type: csv, default: regions.csv, description: A file.}

steps:
  order_lines:
    from: orders
    unnest: lines as line
    columns: {order_id: id, position: index(line), line: line}
  totals:
    from: order_lines
    group: true
    columns: {order_id: order_id, total: "sum(cast(line.price as decimal))"}
  numbered:
    from: payments
    columns: {id: id, account: account, place: row_number() over (partition by account order by id desc)}
  first_lines:
    from: order_lines
    key: [order_id]
    dedupe: [position]
    columns: {order_id: order_id, taxes: line.taxes}
  region_names: {csv: regions.csv, columns: {code: code, name: name}}

cases:
  latest_version:
    types: {id: bigint, status: text, _fivetran_synced: timestamp, _fivetran_deleted: boolean}
    rule: {from: orders}
    rows:
      - [1, paid, "1970-01-01 00:00:02", false]
      - [2, void, "1970-01-01 00:00:02", false]
      - [9007199254740993, paid, "1970-01-01 00:00:01", false]
  latest_without_cursor:
    types: {id: bigint, name: text}
    rule: {from: customers}
    rows: [[10, Ada], [11, Bo], [null, First without id], [null, Second without id]]
  latest_by_nested_key_and_computed_cursor:
    types: {amount: bigint}
    rule: {from: stock}
    rows: [[2], [3], [5], [6], [7]]
  stream_without_key:
    types: {value: decimal}
    rule: {from: rates, where: currency = 'USD'}
    rows: [[1], [1]]
  several_streams:
    types: {id: bigint, status: text}
    rule: {from: [orders, archived_orders, disputes]}
    rows: [[1, paid], [2, archived], [4, archived], [9007199254740993, paid]]
  versions:
    types: {id: bigint, status: text, updated_at: timestamp}
    rule: {from: orders, versions: true, where: id < 3}
    rows:
      - [1, open, "2024-01-01 10:00"]
      - [1, paid, "2024-01-01 11:00"]
      - [2, void, "2024-01-02 23:30"]
      - [2, undated, null]
  all_versions:
    types: {id: bigint, status: text}
    rule: {from: orders, versions: all, where: id < 3}
    rows: [[1, open], [1, paid], [1, paid], [2, open], [2, void], [2, undated]]
  filter_follows_deduplication:
    types: {id: bigint}
    rule: {from: orders, where: "status in ('open', 'void')"}
    rows: [[2]]
  deleted_flag_is_never_null:
    types: {id: bigint, _fivetran_deleted: boolean}
    rule: {from: payments, where: id < 4, columns: {_fivetran_deleted: not settled}}
    rows: [[1, false], [2, true], [3, false]]
  unavailable_columns:
    types: {id: bigint, a: text, b: decimal, c: timestamp, d: json}
    rule:
      from: payments
      where: id = 1
      columns: {a: &none {unavailable: Not sent.}, b: *none, c: *none, d: *none}
    rows: [[1, null, null, null, null]]
  odd_field_names:
    types: {id: text, created_at: text, type: text, first: bigint, cafe: text, group: text, order: bigint,
            index: bigint, value: text, user: bigint}
    rule:
      from: events
      columns: {id: '"$insert_id"', created_at: createdAt, type: '"content-type"', first: '"1st"', cafe: '"Café"',
                order: user.order, user: '"ad.id"'}
    rows: [[e1, then, html, 1, open, g, 2, 3, v, 4]]
  columns_named_like_other_fields:
    types: {status: text, currency: text, id: text}
    rule: {from: orders, where: status = 'void', columns: {status: currency, currency: status, id: status || currency}}
    rows: [[USD, void, voidUSD]]
  several_paths_of_one_object:
    types: {id: bigint, email: text, customer: json}
    rule: {from: orders, where: customer.id < 50, columns: {id: customer.id, email: customer.email}}
    rows: [[10, a@example.com, {id: 10, email: a@example.com}], [11, null, {id: 11}]]

  unnest_strings:
    types: {id: bigint, index: bigint, tag: text}
    rule: {from: orders, unnest: tags as tag, columns: {index: index(tag)}}
    rows: [[1, 0, gift], [1, 1, null], [1, 2, gift], [9007199254740993, 0, Rush]]
  unnest_objects:
    types: {id: bigint, sku: text, price: decimal, quantity: int}
    rule: {from: orders, unnest: lines as line}
    rows: [[1, tea, "2.5", 2], [1, cup, "0.000000001", 1], [9007199254740993, tea, 3, 5]]
  unnest_nested:
    types: {sku: text, line: bigint, tax: bigint, rate: decimal}
    rule: {from: orders, unnest: [lines as line, line.taxes as tax],
           columns: {sku: line.sku, line: index(line), tax: index(tax)}}
    rows: [[tea, 0, 0, "0.07"], [tea, 0, 1, "0.01"], [tea, 0, 0, "0.2"]]
  unnest_side_by_side:
    types: {sku: text, tag: bigint}
    rule: {from: orders, unnest: [lines as line, tags as tag], where: id = 1 and tag is not null,
           columns: {sku: line.sku, tag: index(tag)}}
    rows: [[tea, 0], [tea, 2], [cup, 0], [cup, 2]]
  unnest_only_arrays:
    types: {id: bigint, value: text, kind: text}
    rule: {from: oddities, unnest: body.v as value, columns: {kind: json_type(value)}}
    rows: [[1, a, string], [1, "1", number], [1, "true", boolean], [1, null, null], [1, "", string], [1, "[1]", string]]
  unnest_arrays_of_arrays:
    types: {row: bigint, column: bigint, cell: text}
    rule: {from: oddities, unnest: [body.grid as row, row as cell], columns: {row: index(row), column: index(cell)}}
    rows: [[0, 0, a], [0, 1, b], [3, 0, d]]
  unnest_mixed_elements:
    types: {index: bigint, key: text, m: bigint}
    rule: {from: oddities, unnest: body.items as item, columns: {index: index(item), key: item.key, m: item.n.m}}
    rows: [[0, a, 1], [1, null, null], [2, null, null], [3, null, null], [4, null, null], [5, null, null]]
  unnest_keys_that_differ_in_case:
    types: {lower: text, title: text}
    rule: {from: oddities, unnest: body.items as item, where: index(item) = 0,
           columns: {lower: item.key, title: item.Key}}
    rows: [[a, b]]
  unnest_keeps_positions:
    types: {wrong: bigint, elements: bigint}
    rule: {from: oddities, unnest: body.long as n, group: true,
           columns: {wrong: count(case when n <> index(n) then 1 end), elements: count(*)}}
    rows: [[0, 12]]
  unnest_unread_elements:
    types: {id: bigint}
    rule: {from: orders, unnest: lines as line}
    rows: [[1], [1], [9007199254740993]]
  unnest_split:
    types: {index: bigint, code: text}
    rule: {from: orders, unnest: "split(codes, ';') as code", columns: {index: index(code)}}
    rows: [[0, a], [1, ""], [2, b], [0, c]]
  unnest_parsed_text:
    types: {id: bigint, item: bigint}
    rule: {from: readings, unnest: parse_json(document) as item}
    rows: [[1, 1], [1, null]]
    lost: {unnest_parsed_text.item: 2}
  entries:
    types: {key: text, value: text, deep: bigint}
    rule:
      from: orders
      unnest: entries(metadata) as entry
      columns: {key: key(entry), value: "case when json_type(entry) <> 'object' then entry end", deep: "entry.deep[0]"}
    rows: [[Size, L, null], [a.b, "5", null], ['it''s "x"', null, 1], [none, null, null]]
  entries_only_objects:
    types: {id: bigint, key: text}
    rule: {from: oddities, unnest: entries(body.v) as entry, columns: {key: key(entry)}}
    rows: [[2, k]]
  entries_then_elements:
    types: {key: text, cell: text}
    rule: {from: oddities, unnest: [entries(body) as entry, entry as cell], where: id = 8 and index(cell) = 2,
           columns: {key: key(entry)}}
    rows: [[grid, c]]

  lookup:
    types: {id: bigint, name: text}
    rule: {from: orders, lookups: {buyer: {from: customers, match: {id: customer.id}}}, columns: {name: buyer.name}}
    rows: [[1, Ada], [2, null], [9007199254740993, Bo]]
  lookup_null_matches_nothing:
    types: {name: text, referrer: text}
    rule: {from: customers, lookups: {other: {from: customers, match: {id: referrer_id}}},
           columns: {referrer: other.name}}
    rows: [[Ada, Bo], [Bo, null], [First without id, null], [Second without id, null]]
  lookup_that_rules_out_rows_with_several_matches:
    types: {id: bigint}
    rule:
      from: payments
      lookups: {paid: {from: payments, match: {account: account}, where: paid_at is not null}}
      where: paid.account is null
    rows: [[5], [6]]
  lookup_whose_other_column_is_null_has_one_match:
    types: {id: bigint}
    rule:
      from: payments
      lookups: {other: {from: payments, match: {account: account}, order: [id]}}
      where: other.paid_at is null
    rows: [[5], [6]]
  first_of_each_partition_is_unique:
    types: {account: text, id: bigint}
    key: [account]
    rule: {from: numbered, where: place = 1, dedupe: true}
    rows: [[a, 4], [b, 5], [null, 6]]
  first_of_each_partition_is_deduplicated_by_a_coarser_key:
    types: {kind: text, id: bigint}
    key: [kind]
    rule: {from: numbered, where: place = 1, columns: {kind: "'any'"}, dedupe: [id desc]}
    rows: [[any, 6]]
  composite_key_with_a_part_that_is_never_null:
    types: {account: text, amount: decimal, id: bigint}
    key: [account, amount]
    rule: {from: payments, where: account is not null, dedupe: [id desc]}
    rows: [[a, "0.1", 3], [a, "0.200000001", 2], [a, null, 4], [b, null, 5]]
  rows_with_no_part_of_a_composite_key_all_stay:
    types: {amount: decimal, settled: boolean, id: bigint}
    key: [amount, settled]
    rule: {from: payments, where: account is not null and id > 2, dedupe: [id desc]}
    rows: [["0.1", null, 3], [null, null, 4], [null, null, 5]]
  lookup_on_several_keys:
    types: {id: bigint, rate: decimal}
    rule:
      from: orders
      lookups:
        rate: {from: rates, match: {currency: currency, day: cast(updated_at as date)}, where: source = 'bank',
               order: [rank desc]}
      columns: {rate: rate.value}
    rows: [[1, "1.2"], [2, null], [9007199254740993, "1.5"]]
  lookup_of_a_lookup:
    types: {id: bigint, referrer: text}
    rule:
      from: orders
      lookups:
        buyer: {from: customers, match: {id: customer.id}}
        referrer: {from: customers, match: {id: buyer.referrer_id}}
      where: buyer.id is not null
      columns: {referrer: referrer.name}
    rows: [[1, Bo], [9007199254740993, null]]
  lookup_of_many_multiplies_and_drops_rows:
    types: {id: bigint, sibling: bigint}
    rule:
      from: payments
      lookups: {other: {from: payments, match: {account: account}, where: paid_at is not null, many: true}}
      where: id = 1 or id > 4
      columns: {sibling: other.id}
    rows: [[1, 1], [1, 2], [1, 4]]
  lookup_of_many_counts_although_no_column_reads_it:
    types: {id: bigint}
    rule: {from: payments, where: id > 3, lookups: {other: {from: payments, match: {account: account}, many: true}}}
    rows: [[4], [4], [4], [4], [5]]
  lookup_of_many_is_deduplicated_by_the_sources_key:
    types: {id: bigint, last: bigint}
    key: [id]
    rule:
      from: payments
      lookups: {other: {from: payments, match: {account: account}, many: true}}
      where: id > 3
      columns: {last: other.id}
      dedupe: [other.id desc]
    rows: [[4, 4], [5, 5]]
  lookup_with_constant_match:
    types: {id: bigint, rate: decimal}
    rule: {from: orders, where: id < 3, lookups: {rate: {from: rates, match: {source: "'guess'"}}},
           columns: {rate: rate.value}}
    rows: [[1, 9], [2, 9]]
  lookup_from_an_element:
    types: {sku: text, amount: bigint, place: bigint}
    rule:
      from: orders
      unnest: lines as line
      lookups: {held: {from: stock, match: {sku: line.sku}, order: [place.id desc]}}
      columns: {amount: held.amount, place: held.place.id}
    rows: [[tea, 3, 2], [cup, null, null], [tea, 3, 2]]

  union:
    types: {id: bigint, amount: decimal, note: text}
    rule:
      where: id = 1
      union:
        - {from: payments, columns: {note: "null"}}
        - {from: payments, columns: {note: "null"}}
        - {from: orders, columns: {amount: "1", note: status}}
        - {from: disputes, columns: {amount: "2", note: status}}
    rows: [[1, "0.1", null], [1, "0.1", null], [1, 1, paid]]
  first_of:
    types: {id: bigint, status: text}
    rule: {where: id = 1, first_of: [{from: disputes}, {from: archived_orders}, {from: orders}]}
    rows: [[1, stale]]
  dedupe_in_order:
    types: {account: text, id: bigint}
    key: [account]
    rule: {from: payments, where: account is not null, dedupe: [paid_at desc]}
    rows: [[a, 2], [b, 5]]
  dedupe_ascending_puts_null_last:
    types: {account: text, id: bigint}
    key: [account]
    rule: {from: payments, where: account = 'a', dedupe: [amount, id desc]}
    rows: [[a, 3]]
  dedupe_prefers_the_latest_load:
    types: {account: text, id: bigint}
    key: [account]
    rule: {from: payments, where: account = 'a', dedupe: true}
    rows: [[a, 4]]
  dedupe_prefers_the_earlier_branch:
    types: {id: bigint, status: text}
    key: [id]
    rule: {where: id < 5, dedupe: true, union: [{from: orders}, {from: archived_orders}]}
    rows: [[1, paid], [2, void], [4, archived]]
  dedupe_elements:
    types: {tag: text, index: bigint}
    key: [tag]
    rule: {from: orders, unnest: tags as tag, where: tag is not null, dedupe: [index(tag) desc],
           columns: {index: index(tag)}}
    rows: [[gift, 2], [Rush, 0]]

  group:
    types: {account: text, total: decimal, ids: bigint, first_at: timestamp, most: decimal, payments: bigint,
            amounts: bigint, different: bigint, any_settled: boolean, kind: text, _fivetran_synced: timestamp}
    rule:
      from: payments
      group: true
      columns: {total: sum(amount), ids: sum(id), first_at: min(paid_at), most: max(amount), payments: count(*),
                amounts: count(amount), different: count_distinct(amount), any_settled: max(settled), kind: "'k'"}
    rows:
      - [a, "0.400000001", 10, "2024-01-01 00:00", "0.200000001", 4, 3, 2, true, k, "1970-01-01 00:00:05"]
      - [b, null, 5, null, null, 1, 0, 0, null, k, "1970-01-01 00:00:01"]
      - [null, 7, 6, "2024-01-01 00:00", 7, 1, 1, 1, true, k, "1970-01-01 00:00:01"]
  group_by_expressions:
    types: {day: date, odd: boolean, mean: float}
    rule: {from: payments, where: amount > 0.1, group: true,
           columns: {day: paid_at, odd: id % 2 = 1, mean: sum(id) / count(*)}}
    rows: [["2024-01-03", false, 2], ["2024-01-01", false, 6]]
  group_by_element:
    types: {sku: text, quantity: bigint}
    rule: {from: orders, unnest: lines as line, group: true, columns: {quantity: sum(line.quantity)}}
    rows: [[tea, 7], [cup, 1]]
  group_of_an_empty_stream:
    types: {refunds: bigint, total: decimal}
    rule: {from: refunds, group: true, columns: {refunds: count(*), total: sum(amount)}}
    rows: [[0, null]]
  window_positions:
    types: {id: bigint, up: bigint, down: bigint, before: bigint, after: bigint, earliest: decimal}
    rule:
      from: payments
      where: account = 'a'
      columns:
        up: row_number() over (order by paid_at)
        down: row_number() over (partition by account order by paid_at desc)
        before: lag(id) over (order by paid_at)
        after: lead(id) over (order by paid_at)
        earliest: first_value(amount) over (order by id desc)
    rows: [[1, 1, 3, null, 4, null], [4, 2, 2, 1, 2, null], [2, 3, 1, 4, 3, null], [3, 4, 4, 2, null, null]]
  window_totals:
    types: {id: bigint, running: decimal, whole: decimal, least: bigint, most: timestamp, seen: bigint, rows: bigint}
    rule:
      from: payments
      where: id <> 4
      columns:
        running: sum(amount) over (partition by account order by id)
        whole: sum(amount) over (partition by account)
        least: min(id) over (partition by account order by id desc)
        most: max(paid_at) over (partition by account order by id)
        seen: count(paid_at) over (order by id)
        rows: count(*) over ()
    rows:
      - [1, "0.1", "0.400000001", 1, "2024-01-01 00:00", 1, 5]
      - [2, "0.300000001", "0.400000001", 2, "2024-01-03 00:00", 2, 5]
      - [3, "0.400000001", "0.400000001", 3, "2024-01-03 00:00", 2, 5]
      - [5, null, null, 5, null, 2, 5]
      - [6, 7, 7, 6, "2024-01-01 00:00", 3, 5]
  window_counts_tied_rows_one_by_one:
    types: {seen: bigint}
    rule: {from: payments, where: amount = 0.1, columns: {seen: count(*) over (order by amount)}}
    rows: [[1], [2]]

  step_looked_up:
    types: {id: bigint, total: decimal}
    rule: {from: orders, lookups: {sums: {from: totals, match: {order_id: id}}}, columns: {total: sums.total}}
    rows: [[1, "2.500000001"], [2, null], [9007199254740993, 3]]
  step_filtered_on_a_window:
    types: {id: bigint}
    rule: {from: numbered, where: place = 1}
    rows: [[4], [5], [6]]
  step_keeps_arrays:
    types: {order_id: bigint, rate: decimal}
    rule: {from: first_lines, unnest: taxes as tax}
    rows: [[1, "0.07"], [1, "0.01"], [9007199254740993, "0.2"]]

  csv:
    types: &region {code: text, name: text, share: decimal, since: timestamp, active: boolean}
    rule: {csv: regions.csv}
    rows:
      - [EUR, 'Europe, "old" \ it''s', "0.5", "2024-01-31 21:30", true]
      - [USD, é😀, null, "2024-01-31 00:00", false]
  csv_option:
    types: *region
    rule: {csv_option: regions, where: code = 'USD'}
    rows: [[USD, é😀, null, "2024-01-31 00:00", false]]
  csv_looked_up:
    types: {id: bigint, name: text}
    rule: {from: orders, where: id = 2, lookups: {region: {from: region_names, match: {code: currency}}},
           columns: {name: region.name}}
    rows: [[2, é😀]]
  options:
    types: {id: bigint, day: date, label: text}
    rule:
      from: orders
      where: id = option('least_id') and option('strict')
      columns: {day: "to_zone(updated_at, option('zone'))", label: "coalesce(option('unset'), option('label'))"}
    rows: [[2, "2024-01-03", "it's"]]

  lost_values:
    types: {id: bigint, amount: bigint, seen: date, either: bigint, tried: bigint, at: timestamp, first: text}
    rule:
      from: readings
      columns:
        either: coalesce(try_cast(amount as bigint), cast(fallback as bigint))
        tried: try_cast(amount as bigint)
        at: from_epoch(seconds)
        first: parse_json(document)[0]
    rows:
      - [1, 1, "2024-01-01", 1, 1, "1970-01-01 00:00", "1"]
      - [2, null, null, 2, null, null, null]
      - [3, null, null, null, null, null, null]
      - [4, null, null, null, null, null, null]
      - [5, null, null, null, null, null, null]
    lost: {lost_values.amount: 2, lost_values.seen: 1, lost_values.either: 1, lost_values.at: 1, lost_values.first: 1}
  lost_rows:
    types: {id: bigint}
    rule: {from: readings, where: cast(amount as decimal) > 1}
    rows: [[2]]
    lost: {lost_rows.where: 1}
  lost_rows_of_a_filter_that_is_never_null:
    types: {id: bigint}
    rule: {from: readings, where: cast(amount as decimal) is not null}
    rows: [[1], [2]]
    lost: {lost_rows_of_a_filter_that_is_never_null.where: 1}
