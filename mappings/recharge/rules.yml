format: 1

options:
  schedule_zone:
    type: zone
    default: UTC
    description: >-
      The zone whose midnight a scheduled date becomes. Set it to America/New_York if recent values of scheduled_at in Fivetran's
      charge table show 04:00 or 05:00 UTC, as its samples from 2022 do.

reasons:
  letter_case: >-
    Lower case, as in API 2021-11. Fivetran's samples from 2022 are upper case; the package's figures are the same with either.
  date_only: >-
    Recharge gives a date, which Fivetran's present schema keeps as text. Here it is midnight of that date in schedule_zone.
  no_billing_address: >-
    Customers of API 2021-11 have no billing address, so Airbyte never fills `billing_first_name`, `billing_last_name`,
    `billing_company`, `billing_city` or `billing_country`. The package falls back on the charge's shipping address.
  reload_orders: >-
    Upgrade the source to 3.1.0 or later, since earlier versions could skip orders. Then set an earlier start date and refresh the
    orders stream, keeping its records.
  from_charge_line: Airbyte's schema leaves it out, so it comes from the item's charge line, and is NULL without one.
  no_deletion_marker: Airbyte has no deletion marker, so it is false unless the stream is listed under complete_loads.
  from_charge: Orders of API 2021-01 lack it, so it comes from the charge's line for the item, and is NULL without one.
  one_price: >-
    Lines of API 2021-01 have one price. Whether it is for a unit or the line is inferred from the order's total, and tax is
    added to the line's total unless the charge says that prices include it.

steps:
  charge_lines:
    from: charges
    unnest: line_items as line
    keep: [line.grams, line.quantity, line.taxable]
    columns:
      charge_id: id
      position: index(line)
      item_id: line.purchase_item_id
      item_type: line.purchase_item_type
      product_id: line.external_product_id.ecommerce
      variant_id: line.external_variant_id.ecommerce
      unit_price: cast(line.unit_price as decimal)
      includes_tax: line.unit_price_includes_tax
      taxable_amount: cast(line.taxable_amount as decimal)

tables:
  address:
    created: created_at
    updated: updated_at
    deletes: A deleted address stays, with _fivetran_deleted false. Airbyte has no marker for it.
    columns:
      address_1: address1
      address_2: address2
      country: {unavailable: API 2021-11 gives only country_code. Airbyte never fills `country`.}

  address_discounts:
    from: addresses
    unnest: discounts as discount
    parent: {table: address, columns: [address_id]}
    columns:
      address_id: id
      index: index(discount)
      id: discount.id

  address_shipping_line:
    from: addresses
    unnest: shipping_lines_override as line
    parent: {table: address, columns: [address_id]}
    approximate: These are the address's overriding rates. That Fivetran leaves out its conserved rates is inferred, not confirmed.
    columns:
      address_id: id
      index: index(line)

  charge:
    created: created_at
    updated: updated_at
    deletes: >-
      Fivetran marks a deleted charge; Airbyte has no marker, so it stays as last seen and counts of queued charges may be
      too high. Do not list charges under complete_loads: Recharge withholds settled ones after 90 days, and they would look deleted.
    history:
      columns: {has_uncommitted_changes: "coalesce(has_uncommitted_changes, has_uncommited_changes)"}
    columns:
      customer_id: customer.id
      customer_hash: customer.hash
      email: customer.email
      type: {sql: lower(type), approximate: $letter_case}
      status: {sql: lower(status), approximate: $letter_case}
      scheduled_at:
        sql: from_zone(cast(cast(scheduled_at as date) as timestamp), option('schedule_zone'))
        approximate: $date_only
      tax_lines:
        sql: total_tax
        approximate: The package does arithmetic on this column. In Fivetran's samples it equals total_tax, so that is used.
      external_transaction_id_payment_processor: external_transaction_id.payment_processor
      external_order_id_ecommerce: external_order_id.ecommerce
      external_variant_id_not_found: coalesce(external_variant_id_not_found, external_variant_not_found)
      # The package reads the first spelling, and Fivetran's table has the second.
      has_uncommitted_changes: &uncommitted coalesce(has_uncommitted_changes, has_uncommited_changes)
      has_uncommited_changes: *uncommitted
      client_details_browser_ip: client_details.browser_ip
      client_details_user_agent: client_details.user_agent
    expect:
      - columns: [id]
        in: orders
        match: [charge_id]
        where: status in ('success', 'refunded', 'partially_refunded') and orders_count > 0
        finding: settled charges have no order
        costs: Billing history starts from orders, so this revenue is missing from it, from the daily rollup and from MRR.
        fix: $reload_orders
      - none:
          orders_per_charge:
            from: orders
            group: true
            columns:
              charge_id: coalesce(charge_id, charge.id)
              loaded: count(*)
          # A prepaid charge has an order for each delivery.
          charges_with_fewer_orders:
            from: charges
            lookups:
              placed: {from: orders_per_charge, match: {charge_id: id}}
            where: lower(status) = 'success' and placed.loaded < orders_count
            keep: [id]
        severity: warning
        error_above_percent: 5
        unless_history: {table: orders, match: {charge_id: id}}
        finding: charges have fewer orders than Recharge counts
        costs: Billing history and the customers' counts of orders lack the others.
        fix: $reload_orders
      - columns: [address_id]
        in: address
        severity: warning
        error_above_percent: 5
        finding: charges name an address that is missing
        costs: Their rows in recharge__line_item_enhanced have no customer name, company, city or payment method id.
        fix: Set the start date before the store opened and refresh the addresses stream.

  charge_discount:
    from: charges
    unnest: discounts as discount
    parent: {table: charge, columns: [charge_id]}
    columns:
      charge_id: id
      index: index(discount)
      id: discount.id
      value:
        sql: discount.value
        approximate: Airbyte declares it an integer and cuts off a number's fraction, so 12.5 arrives as 12. Charge totals are not affected.

  charge_line_item:
    history: {fill_by: [charge_id, purchase_item_id]}
    from: charges
    unnest: line_items as line
    parent: {table: charge, columns: [charge_id]}
    columns:
      charge_id: id
      index: index(line)
      external_product_id_ecommerce: line.external_product_id.ecommerce
      external_variant_id_ecommerce: line.external_variant_id.ecommerce
      total_price: line.total_price
      taxable: line.taxable
      vendor: {unavailable: Line items of API 2021-11 have no vendor.}
    expect:
      - columns: [purchase_item_id]
        in: subscription
        where: purchase_item_type = 'subscription'
        severity: warning
        error_above_percent: 5
        finding: charge lines name a subscription that is missing
        costs: The subscription overview lacks these subscriptions, and their line items have no plan or status.
        fix: Set the start date before the store opened and refresh the subscriptions stream, keeping its records.

  charge_order_attribute:
    from: charges
    unnest: order_attributes as attribute
    parent: {table: charge, columns: [charge_id]}
    columns:
      charge_id: id
      index: index(attribute)
      order_attribute: attribute

  charge_shipping_line:
    from: charges
    unnest: shipping_lines as line
    parent: {table: charge, columns: [charge_id]}
    columns:
      charge_id: id
      index: index(line)

  charge_tax_line:
    from: charges
    # Airbyte declares this list a string, so it arrives in Python notation.
    unnest: parse_python(tax_lines) as tax
    parent: {table: charge, columns: [charge_id]}
    keep: [tax.title, tax.rate, tax.price]
    columns:
      charge_id: id
      index: index(tax)

  checkout:
    unavailable: Airbyte has no stream for checkouts.

  customer:
    created: created_at
    updated: updated_at
    deletes: >-
      Fivetran marks a deleted customer and the package drops them. Airbyte has no marker, so they stay, and counts of
      customers may be too high, unless the stream is loaded in full and listed under complete_loads.
    columns:
      external_customer_id_ecommerce: external_customer_id.ecommerce
      billing_first_name: {unavailable: $no_billing_address}
      billing_last_name: {unavailable: $no_billing_address}
      billing_company: {unavailable: $no_billing_address}
      billing_city: {unavailable: $no_billing_address}
      billing_country: {unavailable: $no_billing_address}

  discount:
    created: created_at
    updated: updated_at
    deletes: A deleted discount stays. Fivetran does not capture these deletions either.
    # Airbyte declares the applies_to object a string, so it arrives in Python notation.
    columns:
      applies_to:
        sql: parse_python(applies_to).resource
        approximate: In Fivetran's samples it repeats applies_to_resource, so that is used.
      applies_to_id:
        sql: parse_python(applies_to).ids
        approximate: The JSON list of ids. Fivetran has written both such lists and single ids here.
      applies_to_resource: parse_python(applies_to).resource
      applies_to_product_type: parse_python(applies_to).purchase_item_type
      minimum_order_amount: prerequisite_subtotal_min
      usage_limits: {unavailable: "API 2021-11 returns the limits in usage_limits, which Airbyte's schema leaves out."}

  one_time_product:
    from: onetimes
    created: created_at
    updated: updated_at
    deletes: >-
      Fivetran marks a deleted one-time product. Airbyte has no marker, so it stays unless the stream is loaded in full and
      listed under complete_loads.
    lookups:
      billed: {from: charge_lines, match: {item_id: id}, where: "item_type = 'onetime'", order: [charge_id desc, position]}
    columns:
      next_charge_scheduled_at:
        sql: from_zone(cast(cast(next_charge_scheduled_at as date) as timestamp), option('schedule_zone'))
        approximate: $date_only
      external_product_id_ecommerce: {sql: billed.product_id, approximate: $from_charge_line}
      external_variant_id_ecommerce: {sql: billed.variant_id, approximate: $from_charge_line}
      is_deleted: {sql: _absent_from_load, approximate: $no_deletion_marker}

  orders:
    created: created_at
    updated: updated_at
    deletes: >-
      Fivetran marks a deleted order, though the package still counts it. Airbyte has no marker, so it stays unmarked
      unless the stream is loaded in full and listed under complete_loads.
    columns:
      type: {sql: lower(type), approximate: $letter_case}
      status: {sql: lower(status), approximate: $letter_case}
      is_deleted: {sql: _absent_from_load, approximate: $no_deletion_marker}
    union:
      # API 2021-11 nests the customer and the charge.
      - where: coalesce(customer_id, charge_id) is null
        columns:
          customer_id: customer.id
          charge_id: charge.id
          email: customer.email
          charge_status: {sql: lower(charge.status), approximate: $letter_case}
          transaction_id: charge.external_transaction_id.payment_processor
          external_order_id_ecommerce: external_order_id.ecommerce
          external_order_number_ecommerce: external_order_number.ecommerce
          shipped_date:
            sql: processed_at
            approximate: API 2021-11 has no such field, so its rows take processed_at, which it equals in both loaders' samples.
      # API 2021-01 has them at the top. Its times are US Eastern clock times, which Airbyte stores as if they were UTC.
      - where: coalesce(customer_id, charge_id) is not null
        columns:
          charge_status: {sql: lower(charge_status), approximate: $letter_case}
          external_order_id_ecommerce: shopify_order_id
          external_order_number_ecommerce: shopify_order_number
          created_at: from_zone(created_at, 'America/New_York')
          updated_at: from_zone(updated_at, 'America/New_York')
          scheduled_at: from_zone(scheduled_at, 'America/New_York')
          processed_at: from_zone(processed_at, 'America/New_York')
          shipped_date: from_zone(shipped_date, 'America/New_York')
    expect:
      - columns: [charge_id]
        in: charge
        finding: orders name a charge that is missing
        costs: Their charge totals are 0 in billing history, the daily rollup and MRR.
        fix: >-
          Recharge withholds settled charges that were processed more than 90 days ago, so keep Fivetran's tables and name
          them with --history-schema. For later charges, set an earlier start date.
      - columns: [customer_id]
        in: customer
        finding: orders name a customer that is missing
        costs: The daily rollup and MRR start from customers, so these orders vanish from both.
        fix: Set the start date before the store opened and refresh the customers stream.
      - none:
          orders_in_a_repeated_hour:
            from: orders
            where: >-
              coalesce(customer_id, charge_id) is not null and (
                epoch(from_zone(created_at, 'America/New_York'))
                  - epoch(from_zone(add_ms(created_at, -3600000), 'America/New_York')) > 3600
                or epoch(from_zone(processed_at, 'America/New_York'))
                  - epoch(from_zone(add_ms(processed_at, -3600000), 'America/New_York')) > 3600
              )
            keep: [id]
        finding: orders of API 2021-01 were created or processed in the hour that US Eastern clocks repeat
        costs: That API gives no offset, so their times may be an hour late. Their dates are right.
        fix: Turn off the source's setting for the deprecated orders API, and refresh the orders stream.

  order_line_item:
    steps:
      order_line_taxes:
        from: orders
        unnest: [line_items as line, line.tax_lines as tax]
        group: true
        columns:
          order_id: id
          position: index(line)
          amount: sum(cast(tax.price as decimal))
      # A 2021-01 line has one `price`. Where the prices add up to the order's total without their quantities, each is the
      # price of the whole line; otherwise it is the price of a unit.
      order_line_prices:
        from: orders
        unnest: line_items as line
        group: true
        columns:
          order_id: id
          total: sum(cast(line.price as decimal))
    from: orders
    unnest: line_items as line
    parent: {table: orders, columns: [order_id]}
    columns:
      order_id: id
      index: index(line)
    union:
      - where: coalesce(customer_id, charge_id) is null
        columns:
          external_product_id_ecommerce: line.external_product_id.ecommerce
          external_variant_id_ecommerce: line.external_variant_id.ecommerce
          total_price: line.total_price
          taxable: line.taxable
      # Lines of API 2021-01 say less. Charges always come from 2021-11, so the charge's line for the item fills the gaps.
      - where: coalesce(customer_id, charge_id) is not null
        lookups:
          billed: {from: charge_lines, match: {charge_id: charge_id, item_id: line.subscription_id}, order: [position]}
          tax: {from: order_line_taxes, match: {order_id: id, position: index(line)}}
          prices: {from: order_line_prices, match: {order_id: id}}
        columns:
          purchase_item_id: line.subscription_id
          external_product_id_ecommerce: line.shopify_product_id
          external_variant_id_ecommerce: line.shopify_variant_id
          purchase_item_type: {sql: billed.item_type, approximate: $from_charge}
          grams: {sql: "coalesce(line.grams, billed.grams)", approximate: $from_charge}
          taxable: {sql: billed.taxable, approximate: $from_charge}
          unit_price_includes_tax: {sql: billed.includes_tax, approximate: $from_charge}
          taxable_amount:
            sql: case when is_prepaid = 0 and billed.quantity = line.quantity then billed.taxable_amount end
            approximate: $from_charge
          tax_due:
            sql: coalesce(tax.amount, 0)
            approximate: For orders of API 2021-01 it is the sum of the line's tax lines.
          unit_price:
            sql: >-
              case when line.quantity = 1 or coalesce(prices.total <> total_line_items_price, true) then cast(line.price as decimal)
              when billed.unit_price * line.quantity = cast(line.price as decimal) then billed.unit_price end
            approximate: $one_price
          total_price:
            sql: >-
              cast(line.price as decimal) * case when prices.total = total_line_items_price then 1 else line.quantity end
              + case when billed.includes_tax then 0 else coalesce(tax.amount, 0) end
            approximate: $one_price

  subscription:
    created: created_at
    updated: updated_at
    deletes: >-
      Fivetran marks a deleted subscription and the package drops it. Airbyte has no marker, so it keeps its last status,
      and counts of active subscriptions may be too high, unless the stream is loaded in full and listed under complete_loads.
    columns:
      status: {sql: lower(status), approximate: $letter_case}
      next_charge_scheduled_at: &next_charge
        sql: from_zone(cast(cast(next_charge_scheduled_at as date) as timestamp), option('schedule_zone'))
        approximate: $date_only
      external_product_id_ecommerce: external_product_id.ecommerce
      external_variant_id_ecommerce: external_variant_id.ecommerce
    expect:
      - columns: [customer_id]
        in: customer
        finding: subscriptions name a customer that is missing
        costs: Customer details start from customers, so these subscriptions are not counted there.
        fix: Set the start date before the store opened and refresh the customers stream.
      - none:
          active_subscriptions:
            from: subscriptions
            where: lower(status) = 'active' and not _absent_from_load
            group: true
            keep: [customer_id]
            columns:
              loaded: count(*)
              changed_at: max(updated_at)
          last_load_of_customers:
            from: customers
            group: true
            columns: {one: "min(1)", loaded_at: max(_airbyte_extracted_at)}
          surplus_subscriptions:
            from: customers
            lookups:
              active: {from: active_subscriptions, match: {customer_id: id}}
              last_load: {from: last_load_of_customers, match: {one: "1"}}
            where:
              - active.loaded > subscriptions_active_count
              # The count must be newer than the subscriptions, and not so new that a cancellation can still be on its way.
              - coalesce(_airbyte_extracted_at > active.changed_at, true)
              - coalesce(epoch(last_load.loaded_at) - epoch(updated_at) > 86400, true)
            columns:
              customer_id: id
              surplus: active.loaded - subscriptions_active_count
        count: surplus
        finding: more subscriptions are active than Recharge counts for their customers
        costs: They were probably deleted in Recharge, which Airbyte cannot see, so active counts may be too high.
        fix: Sync subscriptions in full refresh append mode, and list the stream under complete_loads in compat.yml.

  subscription_history:
    from: subscriptions
    versions: true
    created: updated_at
    approximate: >-
      It holds the versions that Airbyte saw and kept: one per sync at most, and only the latest unless the stream appends.
      The package's final models read only the latest.
    deletes: The versions of a deleted subscription stay. The package does not filter this table on deletion.
    columns:
      subscription_id: id
      status: {sql: lower(status), approximate: $letter_case}
      next_charge_scheduled_at: *next_charge
      external_product_id_ecommerce: external_product_id.ecommerce
      external_variant_id_ecommerce: external_variant_id.ecommerce
