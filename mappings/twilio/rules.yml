format: 1

reasons:
  overwritten: Airbyte has no marker, so a deleted record stays until the stream is overwritten.
  log_entry: An entry that is deleted from Twilio's log stays.

tables:
  # Do not add `versions`. twilio__account_overview joins every row of an account, so each version would count its messages again.
  account_history:
    from: accounts
    approximate: >-
      Only the latest version of each account. Fivetran keeps every version, and the package counts an account's messages once for
      each, so its figures are higher for an account that has changed.
    grain: [id]
    created: created_at
    updated: updated_at
    deletes: A closed account has the status `closed` for as long as Twilio lists it.
    columns:
      id: sid
      owner_account_id: owner_account_sid
      created_at: date_created
      updated_at: date_updated

  address:
    created: created_at
    updated: updated_at
    deletes: $overwritten
    columns:
      id: sid
      account_id: account_sid
      created_at: date_created
      updated_at: date_updated

  call:
    created: created_at
    updated: updated_at
    deletes: $log_entry
    columns:
      id: sid
      account_id: account_sid
      parent_call_id: parent_call_sid
      # Despite the column's name, an inbound call has the number that was called here, as in the package's sample data.
      outgoing_caller_id: phone_number_sid
      group_id: group_sid
      trunk_id: trunk_sid
      created_at: date_created
      updated_at: date_updated

  incoming_phone_number:
    created: created_at
    updated: updated_at
    deletes: $overwritten
    columns:
      id: sid
      account_id: account_sid
      address_id: address_sid
      emergency_address_id: emergency_address_sid
      trunk_id: trunk_sid
      capabilities_mms: capabilities.mms
      capabilities_sms: capabilities.sms
      capabilities_voice: capabilities.voice
      created_at: date_created
      updated_at: date_updated

  # Prices stay negative, as Twilio gives them. The package changes the sign by account, though not by number.
  message:
    created: created_at
    updated: updated_at
    deletes: $log_entry
    columns:
      id: sid
      account_id: account_sid
      created_at: date_created
      updated_at: date_updated
    expect:
      - columns: [account_id]
        in: account_history
        match: [id]
        severity: warning
        error_above_percent: 5
        finding: messages belong to an account that is missing
        costs: They are counted in twilio__account_overview under no name, status or type.
        fix: Sync the accounts stream. If Twilio no longer lists the account, accept this finding.
      # Any lookback of an hour or more loads such a message again in the next sync. One that never gets a price is then not reported.
      - none:
          message_loads:
            from: messages
            keep: [sid, status, price, date_sent]
            columns:
              last_sync: max(_airbyte_extracted_at) over (partition by account_sid)
          messages_loaded_too_early:
            from: message_loads
            where: >-
              (price is null or status in ('accepted', 'queued', 'sending', 'sent', 'receiving'))
              and epoch(_airbyte_extracted_at) - epoch(date_sent) < 3600
              and epoch(last_sync) - epoch(_airbyte_extracted_at) > 86400
            keep: [sid]
        finding: messages were loaded before they had a price or a final status, and never again
        costs: Spend is too low, and they are not counted as delivered or undelivered.
        fix: Set lookback_window to 4320. Then refresh the messages stream, keeping its records.
      # An account that is older than the limit, and was sending in the 30 days after it, has almost surely sent before it.
      - none:
          first_messages:
            from: messages
            group: true
            columns:
              account_id: account_sid
              first_sent: min(date_sent)
              first_loaded: min(_airbyte_extracted_at)
          accounts_cut_at_400_days:
            from: first_messages
            lookups:
              account: {from: accounts, match: {sid: account_id}}
            where: >-
              epoch(first_loaded) - epoch(first_sent) between 370 * 86400 and 401 * 86400
              and epoch(first_loaded) - epoch(account.date_created) > 401 * 86400
            keep: [account_id]
        unless_history: {table: message, match: {account_id: account_id}}
        finding: accounts have messages that begin at Airbyte's limit of 400 days
        costs: Earlier messages are missing, so the totals of twilio__number_overview are too low.
        fix: Keep Fivetran's tables as history. If you have none, or do not need those messages, accept this finding.

  messaging_service:
    unavailable: Airbyte has no stream for messaging services. Its `services` are those of chat and conversations, which have other ids.

  outgoing_caller_id:
    created: created_at
    updated: updated_at
    deletes: $overwritten
    columns:
      id: sid
      created_at: date_created
      updated_at: date_updated

  usage_record:
    approximate: Every category that Twilio returns for a day is kept, even with no use. Whether Fivetran keeps the same ones is not confirmed.
    created: start_date
    deletes: Usage is corrected, but never deleted.
    columns:
      account_id: account_sid
      as_of: {unavailable: "The source declares `as_of`, but removes it from every record."}
    expect:
      # Checked only for a user who turns usage back on.
      # No choice of rows makes both figures right: with one row a day the counts are, but its price is added once for each message.
      - none:
          usage_by_day:
            from: usage_records
            group: true
            columns: {account_id: account_sid, day: start_date, categories: count(*)}
          multiplied_accounts:
            from: usage_by_day
            where: categories > 1
            group: true
            keep: [account_id]
        finding: accounts have several usage categories a day, and the package joins each message to all of them
        costs: >-
          Every count and amount in twilio__account_overview is multiplied. It is with Fivetran too, but perhaps by another number.
          The other two final models are right.
        fix: >-
          Remove using_twilio_usage_record from dbt.pins in compat.yml, and set that var to false. Take an account's spend from the
          category totalprice in Airbyte's usage_records table.
