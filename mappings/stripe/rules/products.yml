format: 1

reasons:
  marked_incrementally: Incremental syncs set is_deleted. Full refreshes cannot.

steps:
  # Stripe's list of prices leaves out those made inline, but whatever uses a price carries a copy.
  used_prices:
    union:
      - {from: subscribed_items, keep: [price]}
      - {from: invoice_lines, keep: [price]}

tables:
  plan:
    history:
      fallback: price
      columns:
        aggregate_usage: coalesce(aggregate_usage, recurring_aggregate_usage)
        amount: coalesce(amount, unit_amount)
        interval: coalesce("interval", recurring_interval)
        interval_count: coalesce(interval_count, recurring_interval_count)
        usage_type: coalesce(usage_type, recurring_usage_type)
    deletes: $marked_incrementally
    dedupe: true
    union:
      - from: plans
        columns:
          is_deleted: coalesce(is_deleted, false)
          product_id: product
      # A recurring price is a plan with the same id.
      - from: used_prices
        stand_in: true
        where: price.recurring.interval is not null
        keep: [price.recurring.aggregate_usage, price.recurring.interval, price.recurring.interval_count,
               price.recurring.trial_period_days, price.recurring.usage_type]
        columns:
          <<: &used_price
            id: price.id
            active: price.active
            billing_scheme: price.billing_scheme
            created: price.created
            currency: price.currency
            is_deleted: "false"
            livemode: price.livemode
            metadata: price.metadata
            nickname: price.nickname
            product_id: price.product
          amount: price.unit_amount

  price:
    history:
      fallback: plan
      columns:
        recurring_aggregate_usage: coalesce(recurring_aggregate_usage, aggregate_usage)
        recurring_interval: coalesce(recurring_interval, "interval")
        recurring_interval_count: coalesce(recurring_interval_count, interval_count)
        recurring_usage_type: coalesce(recurring_usage_type, usage_type)
        unit_amount: coalesce(unit_amount, amount)
    deletes: $marked_incrementally
    dedupe: true
    union:
      - from: prices
        columns:
          is_deleted: coalesce(is_deleted, false)
          product_id: product
          recurring_aggregate_usage: recurring.aggregate_usage
          recurring_interval: recurring.interval
          recurring_interval_count: recurring.interval_count
          recurring_usage_type: recurring.usage_type
      - from: used_prices
        stand_in: true
        where: price.id is not null
        columns:
          <<: *used_price
          recurring_aggregate_usage: price.recurring.aggregate_usage
          recurring_interval: price.recurring.interval
          recurring_interval_count: price.recurring.interval_count
          recurring_usage_type: price.recurring.usage_type
          type: price.type
          unit_amount: price.unit_amount
          unit_amount_decimal: price.unit_amount_decimal
    expect:
      - columns: [product_id]
        in: product
        severity: warning
        error_above_percent: 5
        finding: prices name a product that is missing
        costs: Their line items have no product name or type.
        fix: Set the start date before the account opened and refresh the products stream. Products made inline are never listed.

  product:
    deletes: $marked_by_events
    columns:
      # Newer connectors date the event of a creation one second early.
      updated: from_epoch(greatest(updated, created))
      is_deleted: coalesce(is_deleted, false) or _absent_from_load
      deactivate_on: {unavailable: "The package casts it to a time, but Stripe's deactivate_on is a list of applications."}
      fivetran_synced: {unavailable: The package misspells _fivetran_synced here. Fivetran has no such column.}
