name: crm
version: 2.0.0
config-version: 2
models:
  crm:
    +materialized: table
