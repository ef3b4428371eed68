format: 1

steps:
  line_totals:
    from: OpportunityLineItem
    where: not IsDeleted
    group: true
    columns: {opportunity_id: OpportunityId, total: sum(TotalPrice)}

  # Salesforce keeps the amount of an opportunity with products at their total. Rounding may differ by less than one unit.
  unbalanced_opportunities:
    from: Opportunity
    lookups:
      items: {from: line_totals, match: {opportunity_id: Id}}
    where:
      - not IsDeleted and items.opportunity_id is not null
      - not HasOpportunityLineItem or abs(Amount - items.total) >= 1
    columns: {id: Id}

# Only Fivetran's history mode writes _fivetran_active. Each row here is a record's latest version, so it is always true.
tables:
  account:
    from: Account
    created: created_date
    updated: system_modstamp
    deletes: &recycle_bin >-
      A deleted record is marked in is_deleted if a sync runs while Salesforce still holds it, which is usually 15 days.
      One that is purged before the next sync stays, unmarked.
    columns:
      id: Id
      account_number: AccountNumber
      account_source: AccountSource
      annual_revenue: AnnualRevenue
      billing_city: BillingCity
      billing_country: BillingCountry
      billing_postal_code: BillingPostalCode
      billing_state: BillingState
      billing_state_code: BillingStateCode
      billing_street: BillingStreet
      description: Description
      industry: Industry
      is_deleted: IsDeleted
      last_activity_date: LastActivityDate
      last_referenced_date: LastReferencedDate
      last_viewed_date: LastViewedDate
      master_record_id: MasterRecordId
      name: Name
      number_of_employees: NumberOfEmployees
      owner_id: OwnerId
      ownership: Ownership
      parent_id: ParentId
      rating: Rating
      record_type_id: RecordTypeId
      shipping_city: ShippingCity
      shipping_country: ShippingCountry
      shipping_country_code: ShippingCountryCode
      shipping_postal_code: ShippingPostalCode
      shipping_state: ShippingState
      shipping_state_code: ShippingStateCode
      shipping_street: ShippingStreet
      type: Type
      website: Website
      created_date: CreatedDate
      system_modstamp: SystemModstamp
      _fivetran_active: "true"

  contact:
    from: Contact
    created: created_date
    updated: system_modstamp
    deletes: *recycle_bin
    columns:
      id: Id
      account_id: AccountId
      department: Department
      description: Description
      email: Email
      first_name: FirstName
      home_phone: HomePhone
      individual_id: IndividualId
      is_deleted: IsDeleted
      last_activity_date: LastActivityDate
      last_modified_by_id: LastModifiedById
      last_modified_date: LastModifiedDate
      last_name: LastName
      last_referenced_date: LastReferencedDate
      last_viewed_date: LastViewedDate
      lead_source: LeadSource
      mailing_city: MailingCity
      mailing_country: MailingCountry
      mailing_country_code: MailingCountryCode
      mailing_postal_code: MailingPostalCode
      mailing_state: MailingState
      mailing_state_code: MailingStateCode
      mailing_street: MailingStreet
      master_record_id: MasterRecordId
      mobile_phone: MobilePhone
      name: Name
      owner_id: OwnerId
      phone: Phone
      reports_to_id: ReportsToId
      title: Title
      created_date: CreatedDate
      system_modstamp: SystemModstamp
      _fivetran_active: "true"
    expect:
      - columns: [account_id]
        in: account
        where: not is_deleted
        severity: warning
        finding: contacts name an account that is missing
        costs: They have no account details in salesforce__contact_enhanced.
        fix: Set a start date before the org was created, and refresh the Account stream.

  event:
    from: Event
    created: created_date
    updated: system_modstamp
    deletes: *recycle_bin
    columns:
      id: Id
      account_id: AccountId
      activity_date: ActivityDate
      activity_date_time: ActivityDateTime
      created_by_id: CreatedById
      created_date: CreatedDate
      description: Description
      end_date: EndDate
      end_date_time: EndDateTime
      event_subtype: EventSubtype
      group_event_type: GroupEventType
      is_archived: IsArchived
      is_child: IsChild
      is_deleted: IsDeleted
      is_group_event: IsGroupEvent
      is_recurrence: IsRecurrence
      last_modified_by_id: LastModifiedById
      last_modified_date: LastModifiedDate
      location: Location
      owner_id: OwnerId
      start_date_time: StartDateTime
      subject: Subject
      type: Type
      what_count: WhatCount
      what_id: WhatId
      who_count: WhoCount
      who_id: WhoId
      system_modstamp: SystemModstamp
      _fivetran_active: "true"

  lead:
    from: Lead
    created: created_date
    updated: system_modstamp
    deletes: *recycle_bin
    columns:
      id: Id
      annual_revenue: AnnualRevenue
      city: City
      company: Company
      converted_account_id: ConvertedAccountId
      converted_contact_id: ConvertedContactId
      converted_date: ConvertedDate
      converted_opportunity_id: ConvertedOpportunityId
      country: Country
      country_code: CountryCode
      created_by_id: CreatedById
      created_date: CreatedDate
      description: Description
      email: Email
      email_bounced_date: EmailBouncedDate
      email_bounced_reason: EmailBouncedReason
      first_name: FirstName
      has_opted_out_of_email: HasOptedOutOfEmail
      individual_id: IndividualId
      industry: Industry
      is_converted: IsConverted
      is_deleted: IsDeleted
      is_unread_by_owner: IsUnreadByOwner
      last_activity_date: LastActivityDate
      last_modified_by_id: LastModifiedById
      last_modified_date: LastModifiedDate
      last_name: LastName
      last_referenced_date: LastReferencedDate
      last_viewed_date: LastViewedDate
      lead_source: LeadSource
      master_record_id: MasterRecordId
      mobile_phone: MobilePhone
      name: Name
      number_of_employees: NumberOfEmployees
      owner_id: OwnerId
      phone: Phone
      postal_code: PostalCode
      state: State
      state_code: StateCode
      status: Status
      street: Street
      title: Title
      website: Website
      system_modstamp: SystemModstamp
      _fivetran_active: "true"
    expect:
      - columns: [converted_opportunity_id]
        in: opportunity
        where: not is_deleted
        severity: warning
        finding: converted leads name an opportunity that is missing
        costs: Unless it was deleted for good, it is missing from bookings and pipeline.
        fix: Set a start date before the org was created, and refresh the Opportunity stream.

  opportunity:
    from: Opportunity
    created: created_date
    updated: system_modstamp
    deletes: *recycle_bin
    columns:
      id: Id
      account_id: AccountId
      amount: Amount
      campaign_id: CampaignId
      close_date: CloseDate
      created_date: CreatedDate
      description: Description
      expected_revenue: ExpectedRevenue
      fiscal: Fiscal
      fiscal_quarter: FiscalQuarter
      fiscal_year: FiscalYear
      forecast_category: ForecastCategory
      forecast_category_name: ForecastCategoryName
      has_open_activity: HasOpenActivity
      has_opportunity_line_item: HasOpportunityLineItem
      has_overdue_task: HasOverdueTask
      is_closed: IsClosed
      is_deleted: IsDeleted
      is_won: IsWon
      last_activity_date: LastActivityDate
      last_referenced_date: LastReferencedDate
      last_viewed_date: LastViewedDate
      lead_source: LeadSource
      name: Name
      next_step: NextStep
      owner_id: OwnerId
      probability: Probability
      record_type_id: RecordTypeId
      stage_name: StageName
      synced_quote_id: SyncedQuoteId
      type: Type
      system_modstamp: SystemModstamp
      _fivetran_active: "true"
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
        finding: opportunities name an account that is missing
        costs: They have no account name, industry or size in salesforce__opportunity_enhanced.
        fix: Set a start date before the org was created, and refresh the Account stream.

  opportunity_line_item:
    from: OpportunityLineItem
    created: created_date
    updated: system_modstamp
    deletes: >-
      A deleted line item is marked in is_deleted if a sync runs while Salesforce still holds it. Some skip the Recycle Bin, as
      when a quote is synced to the opportunity, and those stay, unmarked, unless the stream is overwritten.
    columns:
      id: Id
      created_by_id: CreatedById
      created_date: CreatedDate
      description: Description
      discount: Discount
      has_quantity_schedule: HasQuantitySchedule
      has_revenue_schedule: HasRevenueSchedule
      has_schedule: HasSchedule
      is_deleted: IsDeleted
      last_modified_by_id: LastModifiedById
      last_modified_date: LastModifiedDate
      last_referenced_date: LastReferencedDate
      last_viewed_date: LastViewedDate
      list_price: ListPrice
      name: Name
      opportunity_id: OpportunityId
      pricebook_entry_id: PricebookEntryId
      product_2_id: Product2Id
      product_code: ProductCode
      quantity: Quantity
      service_date: ServiceDate
      sort_order: SortOrder
      total_price: TotalPrice
      unit_price: UnitPrice
      system_modstamp: SystemModstamp
      _fivetran_active: "true"
    expect:
      - columns: [opportunity_id]
        in: opportunity
        where: not is_deleted
        finding: line items name an opportunity that is missing
        costs: Those opportunities are missing from bookings and pipeline.
        fix: Set a start date before the org was created, and refresh the Opportunity stream.
      - columns: [product_2_id]
        in: product_2
        where: not is_deleted
        severity: warning
        finding: line items name a product that is missing
        costs: They have no product name, code or family.
        fix: Set a start date before the org was created, and refresh the Product2 stream.
      - none: unbalanced_opportunities
        severity: warning
        finding: opportunities disagree with the total of their line items
        costs: salesforce__opportunity_line_item_enhanced counts items that were deleted, or lacks some.
        fix: Sync OpportunityLineItem by full refresh with overwrite, together with Opportunity.

  order:
    from: Order
    created: created_date
    updated: system_modstamp
    deletes: *recycle_bin
    columns:
      id: Id
      account_id: AccountId
      activated_by_id: ActivatedById
      activated_date: ActivatedDate
      billing_city: BillingCity
      billing_country: BillingCountry
      billing_country_code: BillingCountryCode
      billing_postal_code: BillingPostalCode
      billing_state: BillingState
      billing_state_code: BillingStateCode
      billing_street: BillingStreet
      contract_id: ContractId
      created_by_id: CreatedById
      created_date: CreatedDate
      description: Description
      end_date: EndDate
      is_deleted: IsDeleted
      last_modified_by_id: LastModifiedById
      last_modified_date: LastModifiedDate
      last_referenced_date: LastReferencedDate
      last_viewed_date: LastViewedDate
      opportunity_id: OpportunityId
      order_number: OrderNumber
      original_order_id: OriginalOrderId
      owner_id: OwnerId
      pricebook_2_id: Pricebook2Id
      shipping_city: ShippingCity
      shipping_country: ShippingCountry
      shipping_country_code: ShippingCountryCode
      shipping_postal_code: ShippingPostalCode
      shipping_state: ShippingState
      shipping_state_code: ShippingStateCode
      shipping_street: ShippingStreet
      status: Status
      total_amount: TotalAmount
      type: Type
      system_modstamp: SystemModstamp
      _fivetran_active: "true"

  product_2:
    from: Product2
    created: created_date
    updated: system_modstamp
    deletes: *recycle_bin
    columns:
      id: Id
      created_by_id: CreatedById
      created_date: CreatedDate
      description: Description
      display_url: DisplayUrl
      external_id: ExternalId
      family: Family
      is_active: IsActive
      is_archived: IsArchived
      is_deleted: IsDeleted
      last_modified_by_id: LastModifiedById
      last_modified_date: LastModifiedDate
      last_referenced_date: LastReferencedDate
      last_viewed_date: LastViewedDate
      name: Name
      number_of_quantity_installments: NumberOfQuantityInstallments
      number_of_revenue_installments: NumberOfRevenueInstallments
      product_code: ProductCode
      quantity_installment_period: QuantityInstallmentPeriod
      quantity_schedule_type: QuantityScheduleType
      quantity_unit_of_measure: QuantityUnitOfMeasure
      record_type_id: RecordTypeId
      revenue_installment_period: RevenueInstallmentPeriod
      revenue_schedule_type: RevenueScheduleType
      system_modstamp: SystemModstamp
      _fivetran_active: "true"

  task:
    from: Task
    created: created_date
    updated: system_modstamp
    deletes: *recycle_bin
    columns:
      id: Id
      account_id: AccountId
      activity_date: ActivityDate
      call_disposition: CallDisposition
      call_duration_in_seconds: CallDurationInSeconds
      call_object: CallObject
      call_type: CallType
      completed_date_time: CompletedDateTime
      created_by_id: CreatedById
      created_date: CreatedDate
      description: Description
      is_archived: IsArchived
      is_closed: IsClosed
      is_deleted: IsDeleted
      is_high_priority: IsHighPriority
      last_modified_by_id: LastModifiedById
      last_modified_date: LastModifiedDate
      owner_id: OwnerId
      priority: Priority
      record_type_id: RecordTypeId
      status: Status
      subject: Subject
      task_subtype: TaskSubtype
      type: Type
      what_count: WhatCount
      what_id: WhatId
      who_count: WhoCount
      who_id: WhoId
      system_modstamp: SystemModstamp
      _fivetran_active: "true"

  user:
    from: User
    created: created_date
    updated: system_modstamp
    deletes: Salesforce never deletes a user. One who has left has is_active false.
    columns:
      id: Id
      account_id: AccountId
      alias: Alias
      city: City
      company_name: CompanyName
      contact_id: ContactId
      country: Country
      country_code: CountryCode
      department: Department
      email: Email
      first_name: FirstName
      individual_id: IndividualId
      is_active: IsActive
      last_login_date: LastLoginDate
      last_name: LastName
      last_referenced_date: LastReferencedDate
      last_viewed_date: LastViewedDate
      manager_id: ManagerId
      name: Name
      postal_code: PostalCode
      profile_id: ProfileId
      state: State
      state_code: StateCode
      street: Street
      title: Title
      user_role_id: UserRoleId
      user_type: UserType
      username: Username
      created_date: CreatedDate
      system_modstamp: SystemModstamp
      _fivetran_active: "true"
    expect:
      - columns: [manager_id]
        in: user
        finding: users name a manager who is missing
        costs: Their amounts fall under No Manager Assigned in salesforce__manager_performance.
        fix: Set a start date before the org was created, and refresh the User stream.
      - columns: [user_role_id]
        in: user_role
        severity: warning
        finding: users name a role that is missing
        costs: Owners and managers have no position.
        fix: Set a start date before the org was created, and refresh the UserRole stream.

  user_role:
    from: UserRole
    updated: system_modstamp
    deletes: A deleted role stays, with _fivetran_deleted false. No user can hold it, so no figure changes.
    columns:
      id: Id
      developer_name: DeveloperName
      name: Name
      opportunity_access_for_account_owner: OpportunityAccessForAccountOwner
      parent_role_id: ParentRoleId
      rollup_description: RollupDescription
      system_modstamp: SystemModstamp
      _fivetran_active: "true"
