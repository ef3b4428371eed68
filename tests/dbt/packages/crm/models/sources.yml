version: 2
sources:
  - name: crm
    config:
      loaded_at_field: _fivetran_synced
      freshness: {error_after: {count: 1, period: day}}
    tables:
      - name: account
