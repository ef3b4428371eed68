format: 1
options:
  anonymous: {type: text, default: unknown, description: The name of a customer who has none.}
tables:
  order:
    updated: updated_at
    lookups:
      customer: {from: customers, match: {id: customer_id}}
    columns:
      customer_name: coalesce(customer.name, option('anonymous'))
    expect:
      - columns: [customer_id]
        in: customer
        finding: orders name a customer that is missing
        costs: These orders vanish.
        fix: Refresh the customers stream.
  order_line:
    from: orders
    unnest: lines as line
    parent: {table: order, columns: [order_id]}
    columns: {order_id: id, index: index(line)}
  customer: {}
  refund: {}
  region: {csv: regions.csv}
  price: {}
  plan: {}
  holiday: {unavailable: The API has no holidays.}
  coupon: {unavailable: The API has no coupons.}
