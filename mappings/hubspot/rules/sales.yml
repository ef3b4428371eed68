format: 1

steps:
  deal_merges:
    from: deals
    unnest: split(properties.hs_merged_object_ids, ';') as merged
    where: merged not in ('', id)
    columns:
      deal_id: id
      merged_deal_id: cast(merged as text)

  # The hs_date_entered_* properties hold one time for each stage, so they lose the first visit to a stage that a deal returns
  # to. The history of `dealstage` has every visit.
  deal_stage_settings:
    from: deals_property_history
    where: property = 'dealstage'
    keep: [timestamp, value]
    columns:
      deal_id: dealId
      source: sourceType
      source_id: sourceId
      previous: lag(value) over (partition by dealId order by timestamp)

tables:
  company:
    custom_fields: [{matching: 'properties_(.+)', prefix: property_}]
    created: property_createdate
    deletes: $vanishes
    columns:
      is_deleted: &company_deleted coalesce(archived, false) or _absent_from_load
      _fivetran_deleted: *company_deleted
      property_name: properties.name
      property_description: properties.description
      property_createdate: coalesce(properties.createdate, createdAt)
      property_industry: properties.industry
      property_address: properties.address
      property_address_2: properties.address2
      property_city: properties.city
      property_state: properties.state
      property_country: properties.country
      property_annualrevenue: properties.annualrevenue

  company_property_history:
    from: companies_property_history
    created: timestamp
    approximate: $changes
    deletes: $changes_stay
    columns: {company_id: companyId, name: property, source: sourceType, source_id: sourceId}

  deal:
    custom_fields: [{matching: 'properties_(.+)', prefix: property_}]
    created: property_createdate
    deletes: >-
      A deal is marked as deleted once deals_archived lists it, until it is restored. So is a deal that was merged into another.
      One that was deleted more than 90 days before the first sync is missing.
    lookups:
      account: {from: account_details, match: {portalId is not null: id is not null}}
    columns:
      deal_id: id
      deal_pipeline_id: properties.pipeline
      deal_pipeline_stage_id: properties.dealstage
      owner_id: properties.hubspot_owner_id
      portal_id: account.portalId
      property_dealname: properties.dealname
      property_description: properties.description
      property_amount: properties.amount
      property_closedate: properties.closedate
      property_createdate: coalesce(properties.createdate, createdAt)
    union:
      # Deleting a deal need not change updatedAt, so this branch comes first and wins a tie.
      - from: deals_archived
        columns: {is_deleted: "true", _fivetran_deleted: "true"}
      - from: deals
        lookups:
          survivor: {from: deal_merges, match: {merged_deal_id: id}, order: [deal_id]}
        columns:
          is_deleted: &deal_gone
            sql: coalesce(archived, false) or _absent_from_load or survivor.deal_id is not null
            approximate: >-
              A deal that was merged into another is marked, so that its amount is not counted twice. Fivetran may leave it
              unmarked.
          _fivetran_deleted: *deal_gone
    dedupe: [updatedAt desc]
    expect:
      - columns: [deal_pipeline_id, deal_pipeline_stage_id]
        in: deal_pipeline_stage
        where: not is_deleted
        finding: deals are in a stage that is missing
        costs: They have no pipeline or stage label, and their stages have no probability and are neither open nor closed.
        fix: $reload_pipelines
      - columns: [owner_id]
        in: owner
        severity: warning
        error_above_percent: 5
        finding: deals name an owner who is missing
        costs: They have no owner name or team.
        fix: Set an earlier start date, and refresh the owners and owners_archived streams.

  merged_deal:
    from: deal_merges
    parent: {table: deal, columns: [deal_id]}

  deal_company:
    from: deals
    unnest: companies as company
    parent: {table: deal, columns: [deal_id]}
    approximate: $link_category
    columns: {deal_id: id, company_id: company, type_id: "341", category: "'HUBSPOT_DEFINED'"}
    # Some versions list a company once for each kind of link.
    dedupe: [index(company)]

  deal_contact:
    from: deals
    unnest: contacts as contact
    parent: {table: deal, columns: [deal_id]}
    approximate: $link_category
    columns: {deal_id: id, contact_id: contact, type_id: "3", category: "'HUBSPOT_DEFINED'"}
    dedupe: [index(contact)]

  deal_pipeline:
    updated: updated_at
    deletes: $pipeline_deletes
    expect:
      - none:
          deal_pipeline_loads:
            from: deal_pipelines
            columns:
              pipeline_id: pipelineId
              marked: _absent_from_load
              last_load: max(_airbyte_extracted_at) over ()
          unmarked_deal_pipelines:
            from: deal_pipeline_loads
            where: not marked and _airbyte_extracted_at < add_ms(last_load, -691200000)
            keep: [pipeline_id]
        finding: deal pipelines are in no load of the last eight days, and are not marked as deleted
        costs: $unmarked_pipelines
        fix: $list_pipelines

  deal_pipeline_stage:
    from: deal_pipelines
    versions: true
    unnest: stages as stage
    dedupe: [updatedAt desc]
    deletes: $stage_deletes
    keep: [stage.label, stage.active, stage.metadata.probability]
    columns:
      display_order: stage.displayOrder
      is_closed: stage.metadata.isClosed
      closed_won:
        sql: cast(stage.metadata.isClosed as boolean) and cast(stage.metadata.probability as decimal) = 1
        approximate: It is true for a closed stage whose probability is 1. The package reads it only where is_closed is NULL.
      created_at: stage.createdAt
      # Since 6.13.3, a stage that was never edited has 0 where it had null.
      updated_at: from_epoch_ms(nullif(stage.updatedAt, 0))
      _fivetran_deleted: updatedAt < max(updatedAt) over (partition by pipelineId)

  deal_property_history:
    from: deals_property_history
    created: timestamp
    approximate: $changes
    deletes: $changes_stay
    columns: {deal_id: dealId, name: property, source: sourceType, source_id: sourceId}

  deal_stage:
    from: deal_stage_settings
    where: coalesce(value, '') <> coalesce(previous, '')
    created: date_entered
    history: {changes_in: [value]}
    approximate: >-
      It has a row for each change in the history of dealstage, of which HubSpot returns only the latest. Setting a deal to the
      stage that it is in starts no new row.
    deletes: The stages of a deleted deal stay, and its last one stays active.
    columns:
      date_entered: timestamp
      _fivetran_start: timestamp
      _fivetran_end: >-
        coalesce(add_ms(lead(timestamp) over (partition by deal_id order by timestamp), -1),
        cast('9999-12-31T23:59:59.999Z' as timestamp))
      _fivetran_active: lead(timestamp) over (partition by deal_id order by timestamp) is null
    expect:
      - none:
          deals_with_stage_time:
            from: deals
            keep: [id]
            columns:
              updated_at: updatedAt
              stage: cast(properties.dealstage as text)
              entered_at: coalesce(properties.hs_v2_date_entered_current_stage, updatedAt)
              last_load: max(_airbyte_extracted_at) over ()
          # The two streams are read at different moments, so the last day's changes are not compared.
          deals_ahead_of_their_history:
            from: deals_with_stage_time
            lookups:
              latest: {from: deal_stage_settings, match: {deal_id: id}, order: [timestamp desc]}
              # No refresh brings back the history of a deal that was deleted or merged.
              deletion: {from: deals_archived, match: {id: id}}
              survivor: {from: deal_merges, match: {merged_deal_id: id}}
            where: >-
              entered_at < add_ms(last_load, -86400000) and stage <> coalesce(latest.value, '')
              and coalesce(latest.timestamp <= updated_at, true)
              and coalesce(deletion.updatedAt < updated_at, true) and survivor.deal_id is null
            keep: [id]
        finding: deals are in another stage than their history ends in
        costs: hubspot__deal_stages lacks their present stage, and the time in the one before it keeps growing.
        fix: >-
          Set the property history lookback window to 43200, include dealstage in any list of history properties, and refresh
          deals_property_history, keeping its records.
      - none:
          # An import can give a deal an earlier date of creation.
          deals_without_first_stage:
            from: deals
            lookups:
              first: {from: deal_stage_settings, match: {deal_id: id}, order: [timestamp]}
            where: epoch(first.timestamp) - epoch(createdAt) > 86400 and coalesce(first.source, '') <> 'IMPORT'
            columns:
              deal_id: cast(id as bigint)
        unless_history: {table: deal_stage, match: {deal_id: deal_id}}
        finding: deals have a history of stages that begins more than a day after their creation
        costs: hubspot__deal_stages lacks their first stages, and the time in those.
        fix: >-
          Set the start date to 1970-01-01 and refresh deals_property_history, keeping its records. Changes that HubSpot has dropped
          are only in Fivetran's tables. Accept this finding for deals that an app created with an earlier date.
      - none:
          # The history stream lists deals without HubSpot's search, through which some versions of the source lose them.
          deals_with_history:
            from: deal_stage_settings
            group: true
            keep: [deal_id]
            columns: {created_at: min(timestamp)}
          last_load_of_deals:
            from: deals
            group: true
            columns: {loaded_at: max(_airbyte_extracted_at)}
          history_without_deal:
            from: deals_with_history
            lookups:
              live: {from: deals, match: {id: deal_id}}
              deletion: {from: deals_archived, match: {id: deal_id}}
              survivor: {from: deal_merges, match: {merged_deal_id: deal_id}}
              last_load: {from: last_load_of_deals, match: {loaded_at is not null: deal_id is not null}}
            where: >-
              live.id is null and deletion.id is null and survivor.deal_id is null
              and coalesce(created_at < add_ms(last_load.loaded_at, -86400000), true)
            columns: {deal_id: cast(deal_id as bigint)}
        finding: deals have a history of stages but are missing
        costs: hubspot__deals lacks them and their amounts, or has them only as Fivetran last saw them.
        fix: Upgrade the source to 6.14.2 or later, set the start date to 1970-01-01, and refresh deals, keeping its records.
