format: 1

tables:
  invoice:
    created: created_at
    updated: updated_at
    deletes: $transaction_deletes
    columns:
      billing_address_id: BillAddr.Id
      created_at: MetaData.CreateTime
      currency_id: CurrencyRef.value
      customer_id: CustomerRef.value
      delivery_type: DeliveryInfo.DeliveryType
      shipping_address_id: ShipAddr.Id
      total_amount: TotalAmt
      transaction_date: TxnDate
      updated_at: MetaData.LastUpdatedTime
      allow_ipnpayment: AllowIPNPayment
      allow_online_achpayment: AllowOnlineACHPayment
      billing_email: BillEmail.Address
      customer_memo: CustomerMemo.value
      delivery_time: DeliveryInfo.DeliveryTime
      home_total_amount: HomeTotalAmt
      sales_term_id: SalesTermRef.value
      tax_code_id: TxnTaxDetail.TxnTaxCodeRef.value
      total_tax: TxnTaxDetail.TotalTax
      class_id: {unavailable: $no_class}
      department_id: {unavailable: $no_department}
      deposit_to_account_id: {unavailable: $left_out}
      billing_bcc_email: {unavailable: $left_out}
      billing_cc_email: {unavailable: $left_out}
      custom_p_o_number: {unavailable: $custom_field}
      custom_sales_rep: {unavailable: $custom_field}
      deposit: {unavailable: $left_out}
      global_tax_calculation: {unavailable: $left_out}
      home_balance: {unavailable: $left_out}
      ship_date: {unavailable: $left_out}
      tracking_number: {unavailable: $left_out}
      transaction_source: {unavailable: $left_out}
    expect:
      - columns: [customer_id]
        in: customer
        severity: warning
        error_above_percent: 5
        finding: invoices name a customer that is missing
        costs: Their rows in receivables and sales have no customer's name.
        fix: $earlier_start
      - none:
          class_uses:
            pad_with_null: true
            union:
              - {from: classes, where: Active, columns: {class_id: Id}}
              - from: invoices
                unnest: Line as line
                columns: {invoice_id: Id, line_class_id: line.SalesItemLineDetail.ClassRef.value}
          class_counts:
            from: class_uses
            group: true
            columns: {classes: count(class_id), lines: count(invoice_id), classed_lines: count(line_class_id)}
          lines_without_classes:
            from: class_counts
            where: classes > 0 and lines > 0 and classed_lines = 0
            keep: [lines]
        count: lines
        finding: invoice lines all lack a class although the company uses classes, and Airbyte does not load the class of a whole invoice
        costs: $unclassed_revenue
        fix: $class_each_row

  invoice_linked_txn:
    from: invoices
    unnest: LinkedTxn as link
    parent: {table: invoice, columns: [invoice_id]}
    columns:
      invoice_id: Id
      index: index(link)
      estimate_id: case when link.TxnType = 'Estimate' then link.TxnId end
      payment_id: case when link.TxnType = 'Payment' then link.TxnId end
      charge_credit_id: case when link.TxnType = 'ChargeCredit' then link.TxnId end
      reimburse_charge_id: case when link.TxnType = 'ReimburseCharge' then link.TxnId end
      statement_charge_id: case when link.TxnType = 'StatementCharge' then link.TxnId end
      time_activity_id: case when link.TxnType = 'TimeActivity' then link.TxnId end
    expect:
      - columns: [payment_id]
        in: payment
        finding: invoices name a payment that is missing
        costs: The ledger lacks these payments, so receivables are too high and cash is too low.
        fix: $earlier_start

  sales_receipt:
    created: created_at
    updated: updated_at
    deletes: $transaction_deletes
    columns:
      created_at: MetaData.CreateTime
      currency_id: CurrencyRef.value
      customer_id: CustomerRef.value
      deposit_to_account_id: DepositToAccountRef.value
      total_amount: TotalAmt
      transaction_date: TxnDate
      updated_at: MetaData.LastUpdatedTime
      bill_email: BillEmail.Address
      billing_address_id: BillAddr.Id
      customer_memo: CustomerMemo.value
      home_total_amount: HomeTotalAmt
      payment_method_id: PaymentMethodRef.value
      payment_reference_number: PaymentRefNum
      shipping_address_id: ShipAddr.Id
      tax_code_id: TxnTaxDetail.TxnTaxCodeRef.value
      total_tax: TxnTaxDetail.TotalTax
      class_id: {unavailable: $no_class}
      department_id: {unavailable: $no_department}
      credit_card_amount: {unavailable: $left_out}
      credit_card_auth_code: {unavailable: $left_out}
      credit_card_billing_address_street: {unavailable: $left_out}
      credit_card_cc_expiry_month: {unavailable: $left_out}
      credit_card_cc_expiry_year: {unavailable: $left_out}
      credit_card_cctrans_id: {unavailable: $left_out}
      credit_card_name_on_account: {unavailable: $left_out}
      credit_card_postal_code: {unavailable: $left_out}
      credit_card_process_payment: {unavailable: $left_out}
      credit_card_status: {unavailable: $left_out}
      credit_card_transaction_authorization_time: {unavailable: $left_out}
      credit_card_type: {unavailable: $left_out}
      delivery_time: {unavailable: $left_out}
      delivery_type: {unavailable: $left_out}
      global_tax_calculation: {unavailable: $left_out}
      home_balance: {unavailable: $left_out}
      private_note: {unavailable: $left_out}
      ship_date: {unavailable: $left_out}
      tracking_number: {unavailable: $left_out}
      transaction_source: {unavailable: $left_out}
    expect:
      - none:
          receipt_class_uses:
            pad_with_null: true
            union:
              - {from: classes, where: Active, columns: {class_id: Id}}
              - from: sales_receipts
                unnest: Line as line
                columns: {receipt_id: Id, line_class_id: line.SalesItemLineDetail.ClassRef.value}
          receipt_class_counts:
            from: receipt_class_uses
            group: true
            columns: {classes: count(class_id), lines: count(receipt_id), classed_lines: count(line_class_id)}
          receipt_lines_without_classes:
            from: receipt_class_counts
            where: classes > 0 and lines > 0 and classed_lines = 0
            keep: [lines]
        count: lines
        finding: lines of sales receipts all lack a class although the company uses classes, and Airbyte does not load the class of a whole receipt
        costs: $unclassed_revenue
        fix: $class_each_row

  credit_memo:
    created: created_at
    updated: updated_at
    deletes: $transaction_deletes
    columns:
      class_id: ClassRef.value
      created_at: MetaData.CreateTime
      currency_id: CurrencyRef.value
      customer_id: CustomerRef.value
      total_amount: TotalAmt
      transaction_date: TxnDate
      updated_at: MetaData.LastUpdatedTime
      bill_email: BillEmail.Address
      billing_address_id: BillAddr.Id
      customer_memo: CustomerMemo.value
      home_total_amount: HomeTotalAmt
      sales_term_id: SalesTermRef.value
      shipping_address_id: ShipAddr.Id
      total_tax: TxnTaxDetail.TotalTax
      department_id: {unavailable: $no_department}
      custom_p_o_number: {unavailable: $custom_field}
      global_tax_calculation: {unavailable: $left_out}
      home_balance: {unavailable: $left_out}
      payment_method_id: {unavailable: $left_out}
      private_note: {unavailable: $left_out}

  refund_receipt:
    created: created_at
    updated: updated_at
    deletes: $transaction_deletes
    columns:
      created_at: MetaData.CreateTime
      currency_id: CurrencyRef.value
      customer_id: CustomerRef.value
      deposit_to_account_id: DepositToAccountRef.value
      total_amount: TotalAmt
      transaction_date: TxnDate
      updated_at: MetaData.LastUpdatedTime
      bill_email: BillEmail.Address
      billing_address_id: BillAddr.Id
      customer_memo: CustomerMemo.value
      home_total_amount: HomeTotalAmt
      payment_method_id: PaymentMethodRef.value
      tax_code_id: TxnTaxDetail.TxnTaxCodeRef.value
      total_tax: TxnTaxDetail.TotalTax
      class_id: {unavailable: $no_class}
      department_id: {unavailable: $no_department}
      check_payment_account_number: {unavailable: $left_out}
      check_payment_bank_name: {unavailable: $left_out}
      check_payment_check_number: {unavailable: $left_out}
      check_payment_name_on_account: {unavailable: $left_out}
      check_payment_status: {unavailable: $left_out}
      credit_card_amount: {unavailable: $left_out}
      credit_card_auth_code: {unavailable: $left_out}
      credit_card_billing_address_street: {unavailable: $left_out}
      credit_card_cc_expiry_month: {unavailable: $left_out}
      credit_card_cc_expiry_year: {unavailable: $left_out}
      credit_card_cctrans_id: {unavailable: $left_out}
      credit_card_name_on_account: {unavailable: $left_out}
      credit_card_postal_code: {unavailable: $left_out}
      credit_card_process_payment: {unavailable: $left_out}
      credit_card_status: {unavailable: $left_out}
      credit_card_transaction_authorization_time: {unavailable: $left_out}
      credit_card_type: {unavailable: $left_out}
      global_tax_calculation: {unavailable: $left_out}
      home_balance: {unavailable: $left_out}
      payment_reference_number: {unavailable: $left_out}
      payment_type: {unavailable: $left_out}
      private_note: {unavailable: $left_out}
      shipping_address_id: {unavailable: $left_out}
      transaction_source: {unavailable: $left_out}

  estimate:
    created: created_at
    updated: updated_at
    deletes: $transaction_deletes
    columns:
      created_at: MetaData.CreateTime
      currency_id: CurrencyRef.value
      customer_id: CustomerRef.value
      total_amount: TotalAmt
      transaction_date: TxnDate
      transaction_status: TxnStatus
      bill_email: BillEmail.Address
      billing_address_id: BillAddr.Id
      customer_memo: CustomerMemo.value
      delivery_type: DeliveryInfo.DeliveryType
      home_total_amount: HomeTotalAmt
      shipping_address_id: ShipAddr.Id
      tax_code_id: TxnTaxDetail.TxnTaxCodeRef.value
      total_tax: TxnTaxDetail.TotalTax
      updated_at: MetaData.LastUpdatedTime
      class_id: {unavailable: $no_class}
      department_id: {unavailable: $no_department}
      due_date: {unavailable: $left_out}
      accepted_by: {unavailable: $left_out}
      accepted_date: {unavailable: $left_out}
      expiration_date: {unavailable: $left_out}
      global_tax_calculation: {unavailable: $left_out}
      private_note: {unavailable: $left_out}
      sales_term_id: {unavailable: $left_out}
      ship_date: {unavailable: $left_out}
