format: 1

reasons:
  not_in_refunds: Airbyte's schema for refunds leaves it out; reason is why the refund was made.

steps:
  last_load_of_charges:
    from: charges
    group: true
    columns: {one: "min(1)", loaded_at: max(_airbyte_extracted_at)}

tables:
  charge:
    deletes: $never_deleted
    # The event charge.refund.updated puts a refund in this stream.
    where: object = 'charge'
    columns:
      balance_transaction_id: balance_transaction
      bank_account_id: {sql: "case when starts_with(payment_method, 'ba_') then payment_method end", approximate: $by_prefix}
      card_id:
        sql: case when payment_method_details.type = 'card' and not starts_with(payment_method, 'src_') then payment_method end
        approximate: $by_prefix
      source_id: {sql: "case when starts_with(source.id, 'src_') then source.id end", approximate: $by_prefix}
      connected_account_id: {unavailable: $own_activity}
      customer_id: customer
      invoice_id: invoice
      payment_intent_id: payment_intent
      payment_method_id: payment_method
      transfer_data_destination: transfer_data.destination
      transfer_id: {unavailable: "Airbyte's schema leaves out the charge's transfer; source_transfer is another one."}
      fraud_details_stripe_report: fraud_details.stripe_report
      fraud_details_user_report: fraud_details.user_report
      outcome_network_status: outcome.network_status
      outcome_reason: outcome.reason
      outcome_risk_level: outcome.risk_level
      outcome_risk_score: outcome.risk_score
      outcome_seller_message: outcome.seller_message
      outcome_type: outcome.type
      shipping_address_city: shipping.address.city
      shipping_address_country: shipping.address.country
      shipping_address_line_1: shipping.address.line1
      shipping_address_line_2: shipping.address.line2
      shipping_address_postal_code: shipping.address.postal_code
      shipping_address_state: shipping.address.state
      shipping_carrier: shipping.carrier
      shipping_name: shipping.name
      shipping_phone: shipping.phone
      shipping_tracking_number: shipping.tracking_number
      billing_detail_address_city: billing_details.address.city
      billing_detail_address_country: billing_details.address.country
      # The package reads line1 and line2, and Fivetran's table has line_1 and line_2.
      billing_detail_address_line_1: billing_details.address.line1
      billing_detail_address_line_2: billing_details.address.line2
      billing_detail_address_line1: billing_details.address.line1
      billing_detail_address_line2: billing_details.address.line2
      billing_detail_address_postal_code: billing_details.address.postal_code
      billing_detail_address_state: billing_details.address.state
      billing_detail_email: billing_details.email
      billing_detail_name: billing_details.name
      billing_detail_phone: billing_details.phone
    expect:
      - none:
          # The transaction of a charge that was captured during a sync may come only with the next.
          charges_without_transaction:
            from: charges
            lookups:
              found: {from: balance_transactions, match: {id: balance_transaction}}
              last_load: {from: last_load_of_charges, match: {one: "1"}}
            where:
              - object = 'charge' and balance_transaction is not null and found.id is null
              - coalesce(epoch(last_load.loaded_at) - updated > 86400, true)
            keep: [id, balance_transaction]
        unless_history: {table: balance_transaction, match: {id: balance_transaction}}
        finding: charges name a balance transaction that is missing
        costs: Sales and fees are summed from balance transactions, so these charges are in neither overview.
        fix: Set the start date before the account opened and refresh the balance_transactions stream, keeping its records.
      - columns: [customer_id]
        in: customer
        severity: warning
        error_above_percent: 5
        finding: charges name a customer that is missing
        costs: The customer overview has no name or e-mail address for their sales.
        fix: >-
          Set the start date before the account opened and refresh the customers stream. Those deleted before the first sync
          are only in Fivetran's tables; name them with --history-schema.

  dispute:
    deletes: $never_deleted
    columns:
      charge_id: charge
      connected_account_id: {unavailable: $own_activity}
      evidence_details_due_by: evidence_details.due_by
      evidence_details_has_evidence: evidence_details.has_evidence
      evidence_details_past_due: evidence_details.past_due
      evidence_details_submission_count: evidence_details.submission_count
      evidence_access_activity_log: evidence.access_activity_log
      evidence_billing_address: evidence.billing_address
      evidence_cancellation_policy: evidence.cancellation_policy
      evidence_cancellation_policy_disclosure: evidence.cancellation_policy_disclosure
      evidence_cancellation_rebuttal: evidence.cancellation_rebuttal
      evidence_customer_communication: evidence.customer_communication
      evidence_customer_email_address: evidence.customer_email_address
      evidence_customer_name: evidence.customer_name
      evidence_customer_purchase_ip: evidence.customer_purchase_ip
      evidence_customer_signature: evidence.customer_signature
      evidence_duplicate_charge_documentation: evidence.duplicate_charge_documentation
      evidence_duplicate_charge_explanation: evidence.duplicate_charge_explanation
      evidence_duplicate_charge_id: evidence.duplicate_charge_id
      evidence_product_description: evidence.product_description
      evidence_receipt: evidence.receipt
      evidence_refund_policy: evidence.refund_policy
      evidence_refund_policy_disclosure: evidence.refund_policy_disclosure
      evidence_refund_refusal_explanation: evidence.refund_refusal_explanation
      evidence_service_date: evidence.service_date
      evidence_service_documentation: evidence.service_documentation
      evidence_shipping_address: evidence.shipping_address
      evidence_shipping_carrier: evidence.shipping_carrier
      evidence_shipping_date: evidence.shipping_date
      evidence_shipping_documentation: evidence.shipping_documentation
      evidence_shipping_tracking_number: evidence.shipping_tracking_number
      evidence_uncategorized_file: evidence.uncategorized_file
      evidence_uncategorized_text: evidence.uncategorized_text

  payment_intent:
    deletes: $never_deleted
    columns:
      customer_id: customer
      payment_method_id: payment_method
      source_id: source
      transfer_data_destination: transfer_data.destination
      last_payment_error_charge_id: last_payment_error.charge
      last_payment_error_code: last_payment_error.code
      last_payment_error_decline_code: last_payment_error.decline_code
      last_payment_error_doc_url: last_payment_error.doc_url
      last_payment_error_message: last_payment_error.message
      last_payment_error_param: last_payment_error.param
      last_payment_error_source_id: last_payment_error.source.id
      last_payment_error_type: last_payment_error.type

  refund:
    deletes: $never_deleted
    columns:
      balance_transaction_id: balance_transaction
      charge_id: charge
      payment_intent_id: payment_intent
      description: {unavailable: $not_in_refunds}
      failure_balance_transaction_id: {unavailable: $not_in_refunds}
      failure_reason: {unavailable: $not_in_refunds}
    expect:
      - columns: [charge_id]
        in: charge
        severity: warning
        error_above_percent: 5
        finding: refunds name a charge that is missing
        costs: The customer overview counts these refunds under no customer.
        fix: Set an earlier start date and refresh the charges stream.
      - none:
          refunds_per_charge:
            from: refunds
            group: true
            keep: [charge]
            columns: {refunded: sum(amount)}
          # A refund that was made during a sync may come only with the next.
          underrefunded_charges:
            from: charges
            lookups:
              found: {from: refunds_per_charge, match: {charge: id}}
              last_load: {from: last_load_of_charges, match: {one: "1"}}
            where:
              - object = 'charge' and captured and amount_refunded > coalesce(found.refunded, 0)
              - coalesce(epoch(last_load.loaded_at) - updated > 86400, true)
            keep: [id]
        unless_history: {table: refund, match: {charge_id: id}}
        finding: charges were refunded by more than the refunds that were loaded
        costs: The balance transactions of the missing refunds have no reason, charge or customer.
        fix: Set the start date before the account opened and refresh the refunds stream, keeping its records.
