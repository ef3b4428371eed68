name: shop
version: 1.1.0
config-version: 2
models:
  shop:
    +materialized: table
