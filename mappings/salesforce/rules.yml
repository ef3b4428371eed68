format: 1

reasons:
  recycle_bin: >-
    A deleted record is marked in is_deleted if a sync runs while Salesforce still holds it, which is usually 15 days. One that
    is purged before the next sync stays, unmarked.
  versions_seen: >-
    It holds the versions that Airbyte saw and kept: one per sync at most, and only the latest unless the stream appends. A record
    is absent from the daily history before the first of them.
  deleted_version: A deleted record gets a last version with is_deleted true, which stays active, as in Fivetran's samples.

tables:
  account:
    from: Account
    custom_fields: [{matching: '.+__p?c'}]
    created: created_date
    updated: system_modstamp
    deletes: $recycle_bin

  account_version:
    from: Account
    custom_fields: [{matching: '.+__p?c'}]
    versions: true
    valid_from: SystemModstamp
    approximate: $versions_seen
    deletes: $deleted_version

  contact:
    from: Contact
    custom_fields: [{matching: '.+__p?c'}]
    created: created_date
    updated: system_modstamp
    deletes: $recycle_bin
    expect:
      - columns: [account_id]
        in: account
        where: not is_deleted
        severity: warning
        error_above_percent: 5
        finding: contacts name an account that is missing
        costs: They have no account details in salesforce__contact_enhanced.
        fix: Set a start date before the org was created, and refresh the Account stream, keeping its records.

  contact_version:
    from: Contact
    custom_fields: [{matching: '.+__p?c'}]
    versions: true
    valid_from: SystemModstamp
    approximate: $versions_seen
    deletes: $deleted_version

  event:
    from: Event
    custom_fields: [{matching: '.+__p?c'}]
    created: created_date
    updated: system_modstamp
    deletes: $recycle_bin

  lead:
    from: Lead
    custom_fields: [{matching: '.+__p?c'}]
    created: created_date
    updated: system_modstamp
    deletes: $recycle_bin
    expect:
      - columns: [converted_opportunity_id]
        in: opportunity
        where: not is_deleted
        severity: warning
        error_above_percent: 5
        finding: converted leads name an opportunity that is missing
        costs: Unless it was deleted for good, it is missing from bookings and pipeline.
        fix: Set a start date before the org was created, and refresh the Opportunity stream, keeping its records.

  opportunity:
    from: Opportunity
    custom_fields: [{matching: '.+__p?c'}]
    created: created_date
    updated: system_modstamp
    deletes: $recycle_bin
    expect:
      - columns: [owner_id]
        in: user
        where: not is_deleted
        finding: opportunities name an owner who is missing
        costs: Their amounts vanish from salesforce__owner_performance and salesforce__manager_performance.
        fix: Set a start date before the org was created, and refresh the User stream.
      - columns: [account_id]
        in: account
        where: not is_deleted
        severity: warning
        error_above_percent: 5
        finding: opportunities name an account that is missing
        costs: They have no account name, industry or size in salesforce__opportunity_enhanced.
        fix: Set a start date before the org was created, and refresh the Account stream, keeping its records.

  opportunity_version:
    from: Opportunity
    custom_fields: [{matching: '.+__p?c'}]
    versions: true
    valid_from: SystemModstamp
    approximate: $versions_seen
    deletes: $deleted_version

  opportunity_line_item:
    from: OpportunityLineItem
    custom_fields: [{matching: '.+__p?c'}]
    created: created_date
    updated: system_modstamp
    deletes: >-
      A deleted line item is marked in is_deleted if a sync runs while Salesforce still holds it. Some skip the Recycle Bin, as
      when a quote is synced to the opportunity, and those stay, unmarked, unless the stream is overwritten.
    expect:
      - columns: [opportunity_id]
        in: opportunity
        where: not is_deleted
        finding: line items name an opportunity that is missing
        costs: Those opportunities are missing from bookings and pipeline.
        fix: Set a start date before the org was created, and refresh the Opportunity stream, keeping its records.
      - columns: [product_2_id]
        in: product_2
        where: not is_deleted
        severity: warning
        error_above_percent: 5
        finding: line items name a product that is missing
        costs: They have no product name, code or family.
        fix: Set a start date before the org was created, and refresh the Product2 stream.
      - none:
          line_totals:
            from: OpportunityLineItem
            where: not IsDeleted
            group: true
            columns: {opportunity_id: OpportunityId, total: sum(TotalPrice), changed_at: max(SystemModstamp)}
          last_load_of_opportunities:
            from: Opportunity
            group: true
            columns: {one: "min(1)", loaded_at: max(_airbyte_extracted_at)}
          # Salesforce keeps the amount of an opportunity with products at their total. Rounding may differ by less than one unit.
          unbalanced_opportunities:
            from: Opportunity
            lookups:
              items: {from: line_totals, match: {opportunity_id: Id}}
              last_load: {from: last_load_of_opportunities, match: {one: "1"}}
            where:
              - not IsDeleted and items.opportunity_id is not null
              - not HasOpportunityLineItem or abs(Amount - items.total) >= 1
              # An edit during a sync may have reached only one of the two streams.
              - coalesce(epoch(last_load.loaded_at) - epoch(greatest(SystemModstamp, items.changed_at)) > 86400, true)
            columns: {id: Id}
        finding: opportunities disagree with the total of their line items
        costs: salesforce__opportunity_line_item_enhanced counts items that were deleted, or lacks some.
        fix: Sync OpportunityLineItem by full refresh with overwrite, together with Opportunity.

  order:
    from: Order
    custom_fields: [{matching: '.+__p?c'}]
    created: created_date
    updated: system_modstamp
    deletes: $recycle_bin

  product_2:
    from: Product2
    custom_fields: [{matching: '.+__p?c'}]
    created: created_date
    updated: system_modstamp
    deletes: $recycle_bin

  task:
    from: Task
    custom_fields: [{matching: '.+__p?c'}]
    created: created_date
    updated: system_modstamp
    deletes: $recycle_bin

  user:
    from: User
    custom_fields: [{matching: '.+__p?c'}]
    created: created_date
    updated: system_modstamp
    deletes: Salesforce never deletes a user. One who has left has is_active false.
    expect:
      - columns: [manager_id]
        in: user
        finding: users name a manager who is missing
        costs: Their amounts fall under No Manager Assigned in salesforce__manager_performance.
        fix: Set a start date before the org was created, and refresh the User stream.
      - columns: [user_role_id]
        in: user_role
        severity: warning
        error_above_percent: 5
        finding: users name a role that is missing
        costs: Owners and managers have no position.
        fix: Set a start date before the org was created, and refresh the UserRole stream.

  user_role:
    from: UserRole
    updated: system_modstamp
    deletes: A deleted role stays, with _fivetran_deleted false. No user can hold it, so no figure changes.
