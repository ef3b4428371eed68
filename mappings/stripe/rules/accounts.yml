format: 1

reasons:
  two_names: Fivetran has this column with and without _id. That it fills both is inferred, not confirmed.

tables:
  account:
    steps:
      active_account:
        from: balance_transactions
        group: true
        columns: {transactions: count(*)}
      own_account:
        from: active_account
        lookups:
          billed: {from: invoices, match: {object: "'invoice'"}, where: hosted_invoice_url is not null, order: [created desc, id]}
        where: transactions > 0
        columns:
          id: coalesce(option('account_id'), regexp_extract(billed.hosted_invoice_url, '/(acct_[A-Za-z0-9]+)/'), 'acct_unknown')
          name: billed.account_name
          country: billed.account_country
    deletes: A deleted connected account stays unmarked, unless the stream is loaded in full and listed under complete_loads.
    dedupe: true
    union:
      # Events about a bank account or a card land in this stream too.
      - from: accounts
        lookups:
          own: {from: own_account, match: {id: id}}
        where: object = 'account' and (option('connected_accounts') or own.id is not null)
        columns:
          business_profile_name: business_profile.name
          business_profile_mcc: business_profile.mcc
          company_address_city: company.address.city
          company_address_country: company.address.country
          company_address_line_1: company.address.line1
          company_address_line_2: company.address.line2
          company_address_postal_code: company.address.postal_code
          company_address_state: company.address.state
          company_name: company.name
          company_phone: company.phone
          is_deleted: _absent_from_load
      # The daily overview has a row per account and day, so without this row it is empty.
      - from: own_account
        pad_with_null: true
        approximate: >-
          Airbyte lists connected accounts only. Your own is added, with just its id and the name and country on its latest
          invoice.
        columns:
          business_profile_name: name
          is_deleted: "false"
    expect:
      - none:
          unnamed_account:
            from: own_account
            where: id = 'acct_unknown'
            keep: [id]
        finding: account has the stand-in id acct_unknown
        costs: The daily overview shows that id. With Fivetran's history it is a second account, and every day appears twice.
        fix: Set the option account_id in compat.yml.
      - none:
          # An event may be about your own account, but a full read lists only connected ones.
          connected_accounts:
            from: accounts
            versions: true
            where: object = 'account' and updated = created
            group: true
            keep: [id]
        finding: account(s) are connected to yours, and Airbyte loads none of their activity
        costs: If Fivetran synced your connected accounts, their charges, payouts and balances are now missing from every figure.
        fix: An Airbyte source reads one account. Accept this finding if you report only on your own.

  balance_transaction:
    deletes: $never_deleted
    lookups:
      paid_out: {from: payout_balance_transactions, match: {id: id}}
    columns:
      connected_account_id: {unavailable: $own_activity}
      payout_id: paid_out.payout
      status:
        sql: status
        approximate: Incremental syncs read a transaction once, so it stays pending unless the lookback window reaches it again.
    expect:
      - none:
          last_load_of_transactions:
            from: balance_transactions
            group: true
            columns: {one: "min(1)", loaded_at: max(_airbyte_extracted_at)}
          transactions_left_pending:
            from: balance_transactions
            lookups:
              last_load: {from: last_load_of_transactions, match: {one: "1"}}
            where: status = 'pending' and epoch(last_load.loaded_at) - available_on > 3 * 86400
            keep: [id]
        finding: balance transactions are still pending, days after they became available
        costs: Their status is wrong in stripe__balance_transactions, and so is any total of pending funds.
        fix: Set a lookback window longer than your payout delay, and refresh the balance_transactions stream, keeping its records.

  fee:
    from: balance_transactions
    unnest: fee_details as detail
    parent: {table: balance_transaction, columns: [balance_transaction_id]}
    keep: [detail.amount, detail.currency, detail.description, detail.type]
    columns:
      balance_transaction_id: id
      index: index(detail)
      connected_account_id: {unavailable: $own_activity}

  payout:
    deletes: $never_deleted
    columns:
      balance_transaction_id: balance_transaction
      connected_account_id: {unavailable: $own_activity}
      destination_bank_account_id: case when type = 'bank_account' then destination end
      destination_card_id: case when type = 'card' then destination end
      failure_balance_transaction_id: failure_balance_transaction

  payout_balance_transaction:
    parent: {table: payout, columns: [payout_id]}
    columns:
      payout_id: payout
      balance_transaction_id: id
    expect:
      - none:
          net_per_payout:
            from: payout_balance_transactions
            # The list includes the payout's own transaction.
            where: type <> 'payout' or source <> payout
            group: true
            keep: [payout]
            columns: {net: sum(net)}
          last_load_of_payouts:
            from: payouts
            group: true
            columns: {one: "min(1)", loaded_at: max(_airbyte_extracted_at)}
          # The transactions of a payout that has just changed may come only with the next sync.
          unreconciled_payouts:
            from: payouts
            lookups:
              found: {from: net_per_payout, match: {payout: id}}
              last_load: {from: last_load_of_payouts, match: {one: "1"}}
            where:
              - automatic and status = 'paid' and reconciliation_status = 'completed' and amount <> coalesce(found.net, 0)
              - coalesce(epoch(last_load.loaded_at) - updated > 86400, true)
            keep: [id]
        unless_history: {table: payout_balance_transaction, match: {payout_id: id}}
        finding: automatic payouts are not the sum of the transactions that were loaded for them
        costs: The payout report lacks transactions, and the ending balance report counts them as not paid out.
        fix: Refresh the payout_balance_transactions stream, keeping its records.

  transfer:
    deletes: >-
      Stripe does not delete these. Fivetran's samples also list payouts here, as API versions before 2017-04-06 did; Airbyte
      has them only as payouts.
    columns:
      balance_transaction_id: balance_transaction
      destination_payment: {sql: destination_payment, approximate: $two_names}
      destination_payment_id: destination_payment
      source_transaction: {sql: source_transaction, approximate: $two_names}
      source_transaction_id: source_transaction
