format: 1

reasons:
  older_name: An older name of this time. The package lists it, but Fivetran's schema diagram no longer does.

tables:
  credit_note:
    deletes: $never_deleted
    columns:
      customer_balance_transaction_id: customer_balance_transaction
      invoice_id: invoice
      refund_id: refund

  credit_note_line_item:
    from: credit_notes
    unnest: lines.data as line
    parent: {table: credit_note, columns: [credit_note_id]}
    keep: [line.id, line.amount, line.discount_amount, line.livemode, line.type]
    columns:
      credit_note_id: id
    expect:
      - none:
          long_credit_notes:
            from: credit_notes
            where: lines.has_more
            keep: [id]
        finding: credit notes have more lines than Airbyte read
        costs: The staging model lacks the later lines. No final model reads it.
        fix: Airbyte has no stream for these lines, so use the totals of the credit note.

  invoice:
    deletes: $marked_by_events
    columns:
      billing: {sql: "coalesce(billing, collection_method)", approximate: $renamed_billing}
      charge_id: charge
      customer_id: customer
      default_payment_method_id: default_payment_method
      default_source_id: default_source
      payment_intent_id: payment_intent
      subscription_id: subscription
      is_deleted: coalesce(is_deleted, false) or _absent_from_load
      date: {sql: created, approximate: $older_name}
      finalized_at: {sql: status_transitions.finalized_at, approximate: $older_name}
      status_transitions_finalized_at: status_transitions.finalized_at
      status_transitions_marked_uncollectible_at: status_transitions.marked_uncollectible_at
      status_transitions_paid_at: status_transitions.paid_at
      status_transitions_voided_at: status_transitions.voided_at
      subscription_proration_date: {unavailable: "Only previews of upcoming invoices have it, and Airbyte does not read them."}
      tax_percent: {unavailable: $no_tax_percent}
      threshold_reason_amount_gte: {unavailable: Airbyte's schema leaves out threshold_reason.}
    expect:
      - none:
          # Events come in the account's default API version. From 2025-03-31 they lack fields that older versions always fill.
          reshaped_invoices:
            from: invoices
            where: paid is null and not coalesce(is_deleted, false)
            keep: [id]
        finding: invoices came from events in API version 2025-03-31 or later
        costs: They have no subscription, charge or tax, and their lines no price, so subscription totals and tax are too low.
        fix: Sync the invoices and charges streams in full refresh mode, which asks for an older version.
      - columns: [charge_id, id]
        in: charge
        match: [id, invoice_id]
        severity: warning
        error_above_percent: 5
        finding: invoices name a charge that is missing or does not name them
        costs: They have no charge amount, fee or refund.
        fix: >-
          Sync again if they are new. If the account's default API version is 2025-03-31 or later, sync the charges stream
          in full refresh mode.
      - none:
          last_load_of_invoices:
            from: invoices
            group: true
            columns: {one: "min(1)", loaded_at: max(_airbyte_extracted_at)}
          # A subscription that was made during a sync may come only with the next.
          invoices_without_subscription:
            from: invoices
            lookups:
              found: {from: subscriptions, match: {id: subscription}}
              last_load: {from: last_load_of_invoices, match: {one: "1"}}
            where: subscription is not null and found.id is null and coalesce(epoch(last_load.loaded_at) - created > 86400, true)
            keep: [id, subscription]
        unless_history: {table: subscription, match: {id: subscription}}
        finding: invoices name a subscription that is missing
        costs: Subscription details and MRR lack these subscriptions.
        fix: Set the start date before the account opened and refresh the subscriptions stream.

  invoice_line_item:
    from: invoice_lines
    parent: {table: invoice, columns: [invoice_id]}
    deletes: >-
      A removed line disappears, as do the lines of a deleted draft. On an invoice of more than ten lines, a removed one stays
      until invoice_line_items is overwritten.
    columns:
      period_end: period.end
      period_start: period.start
      price_id: price.id
      id: listed_id
      unique_id: id
    expect:
      - none:
          lines_per_invoice:
            from: invoice_lines
            group: true
            keep: [invoice_id]
            columns: {loaded: count(*)}
          # Stripe has deprecated total_count. Without it, has_more still says that there are more than the record holds.
          miscounted_invoices:
            from: long_invoices
            lookups:
              found: {from: lines_per_invoice, match: {invoice_id: id}}
            where: coalesce(coalesce(found.loaded, 0) <> line_count, coalesce(found.loaded, 0) <= held)
            keep: [id]
        finding: invoices have another number of lines than was loaded
        costs: Line totals, discounts and quantities are wrong for these invoices.
        fix: Sync invoice_line_items in full refresh overwrite mode.
