-- One to four lines to a charge. A charge that is loaded again has changed, and may have lost lines.
SELECT
  3500000000 + n AS id,
  3100000000 + pick(n, 'customer', 50000) AS address_id,
  'USD' AS currency,
  one_of(n + version, 'status', ['success', 'queued', 'refunded']) AS status,
  moment(n) AS created_at,
  moment(n) + INTERVAL (version) HOUR AS updated_at,
  price(n, 'total') AS total_price,
  to_json({id: address_id - 100000000, email: 'customer' || address_id || '@example.com'}) AS customer,
  to_json(list_transform(range(1 + pick(n + version, 'lines', 4)), lambda i: {
    purchase_item_id: 410000000 + pick(n + i, 'item', 900000),
    purchase_item_type: one_of(n + i, 'type', ['subscription', 'onetime']),
    external_product_id: {ecommerce: (8100000000000 + pick(n + i, 'product', 300))::TEXT},
    external_variant_id: {ecommerce: (42000000000000 + pick(n + i, 'product', 900))::TEXT},
    grams: 50 * pick(n + i, 'grams', 20),
    original_price: price(n + i, 'unit'),
    properties: []::TEXT[],
    quantity: 1 + pick(n + i + version, 'quantity', 3),
    sku: 'SKU-' || pick(n + i, 'product', 900),
    tax_due: price(n + i, 'tax'),
    tax_lines: [{price: price(n + i, 'tax'), rate: '0.082', title: 'State tax'}],
    taxable: pick(n + i, 'taxable', 5) > 0,
    taxable_amount: price(n + i, 'unit'),
    title: words(n + i, 'title', 2),
    total_price: price(n + i, 'total'),
    unit_price: price(n + i, 'unit'),
    unit_price_includes_tax: false,
    variant_title: words(n + i, 'variant', 1)
  })) AS line_items
FROM loads
