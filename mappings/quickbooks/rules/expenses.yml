format: 1

tables:
  bill:
    created: created_at
    updated: updated_at
    deletes: $transaction_deletes
    columns:
      created_at: MetaData.CreateTime
      currency_id: CurrencyRef.value
      department_id: DepartmentRef.value
      payable_account_id: APAccountRef.value
      total_amount: TotalAmt
      transaction_date: TxnDate
      updated_at: MetaData.LastUpdatedTime
      vendor_id: VendorRef.value
      sales_term_id: SalesTermRef.value
      global_tax_calculation: {unavailable: $left_out}
      home_balance: {unavailable: $left_out}
    expect:
      - columns: [vendor_id]
        in: vendor
        severity: warning
        error_above_percent: 5
        finding: bills name a vendor that is missing
        costs: Their rows in payables and expenses have no vendor's name.
        fix: $earlier_start

  bill_linked_txn:
    from: bills
    unnest: LinkedTxn as link
    parent: {table: bill, columns: [bill_id]}
    columns:
      bill_id: Id
      index: index(link)
      bill_payment_id: case when link.TxnType in ('BillPaymentCheck', 'BillPaymentCreditCard', 'BillPayment') then link.TxnId end
    expect:
      - columns: [bill_payment_id]
        in: bill_payment
        finding: bills name a payment that is missing
        costs: The ledger lacks these payments, so payables and cash are both too high.
        fix: $earlier_start

  purchase:
    created: created_at
    updated: updated_at
    deletes: $transaction_deletes
    columns:
      account_id: AccountRef.value
      created_at: MetaData.CreateTime
      currency_id: CurrencyRef.value
      customer_id: case when EntityRef.type = 'Customer' then EntityRef.value end
      total_amount: TotalAmt
      transaction_date: TxnDate
      updated_at: MetaData.LastUpdatedTime
      vendor_id: case when EntityRef.type = 'Vendor' then EntityRef.value end
      employee_id: case when EntityRef.type = 'Employee' then EntityRef.value end
      remit_to_address_id: RemitToAddr.Id
      department_id: {unavailable: $no_department}
      global_tax_calculation: {unavailable: $left_out}
      payment_method_id: {unavailable: $left_out}
      tax_code_id: {unavailable: $left_out}
      total_tax: {unavailable: $left_out}
      transaction_source: {unavailable: $left_out}
    expect:
      - columns: [account_id]
        in: account
        finding: purchases name an account that is missing
        costs: $unclassified
        fix: $earlier_start

  purchase_order:
    created: created_at
    updated: updated_at
    deletes: $transaction_deletes
    columns:
      created_at: MetaData.CreateTime
      currency_id: CurrencyRef.value
      payable_account_id: APAccountRef.value
      status: POStatus
      total_amount: TotalAmt
      transaction_date: TxnDate
      vendor_id: VendorRef.value
      class_id: ClassRef.value
      sales_term_id: SalesTermRef.value
      shipping_address_id: ShipAddr.Id
      tax_code_id: TxnTaxDetail.TxnTaxCodeRef.value
      total_tax: TxnTaxDetail.TotalTax
      updated_at: MetaData.LastUpdatedTime
      vendor_address_id: VendorAddr.Id
      custom_po_number: {unavailable: $custom_field}
      custom_customer_type: {unavailable: $custom_field}
      global_tax_calculation: {unavailable: $left_out}

  purchase_order_linked_txn:
    from: purchase_orders
    unnest: LinkedTxn as link
    parent: {table: purchase_order, columns: [purchase_order_id]}
    columns:
      purchase_order_id: Id
      index: index(link)
      bill_id: case when link.TxnType = 'Bill' then link.TxnId end
      purchase_id: case when link.TxnType = 'Purchase' then link.TxnId end
      vendor_credit_id: case when link.TxnType = 'VendorCredit' then link.TxnId end

  vendor_credit:
    created: created_at
    updated: updated_at
    deletes: $transaction_deletes
    columns:
      created_at: MetaData.CreateTime
      currency_id: CurrencyRef.value
      department_id: DepartmentRef.value
      payable_account_id: APAccountRef.value
      total_amount: TotalAmt
      transaction_date: TxnDate
      updated_at: MetaData.LastUpdatedTime
      vendor_id: VendorRef.value
      balance: {unavailable: $left_out}
      private_note: {unavailable: $left_out}
      global_tax_calculation: {unavailable: $left_out}
