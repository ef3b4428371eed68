format: 1
connector: source-shop
version: 1.0.0
streams:
  orders:
    key: [id]
    cursor: [updated_at]
    fields:
      id: integer
      updated_at: timestamp
      customer_id: integer
      total: string
      channel: string
      lines: [{sku: string, quantity: string}]
      custom_fields: [{id: integer, value: string}]
  customers:
    key: [id]
    fields: {id: integer, name: string, region: string, user_fields: object}
  refunds:
    key: [id]
    fields: {id: integer, order_id: integer}
  prices:
    key: [id]
    fields: {id: string}
  plans:
    key: [id]
    fields: {id: string}
