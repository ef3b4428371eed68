format: 1

options:
  countries:
    type: csv
    required: [country_id, country_name]
    description: The countries of the report by country, with the ids that are in the targeting report's TARGETING_VALUE.
  regions:
    type: csv
    required: [region_id, region_name, country_id]
    description: The regions of the report by region, with the ids that are in the targeting report's TARGETING_VALUE.

reasons:
  current_only: Only the current version, which is all that the package reads. Fivetran keeps earlier ones too.
  archived: Nothing is deleted at Pinterest, only archived. That shows only if ARCHIVED is among the source's statuses.
  restated: >-
    A restated day replaces the old one. A row that Pinterest drops goes if it is from a custom report. From a built-in one it stays
    as last seen, since it may only have been archived.
  no_quantity: Airbyte does not ask for the quantity of any order, so the reports show 0.
  partial_value: The value of checkouts and sign-ups only. Airbyte does not ask for that of other events, such as adding to a cart.
  not_in_schema: Airbyte's schema lacks it.
  no_type: Refresh the targeting report. If it still lacks them, turn that report off with its var.
  same_windows: Give every custom report the same attribution windows, then refresh them together and keep their records.
  todays_name: Airbyte's report lacks it, so it is the ad group's today. No final model reads it.
  list_all: Select every status in the source, clear its start date, and refresh that stream.
  add_custom: >-
    Add the custom reports, which include what is archived. If you have them, refresh them together and keep their records.

steps:
  # Airbyte's keyword_report does not say which keyword a row is for, and Pinterest refuses KEYWORD_ID as a column. The targeting
  # report has the keyword's text, which an ad group may have under several match types.
  keyword_texts:
    from: keywords
    where: not ends_with(coalesce(match_type, ''), 'NEGATIVE')
    group: true
    columns:
      ad_group_id: parent_id
      text: lower(value)
      keyword_id: coalesce(min(case when not coalesce(archived, false) then id end), min(id))
      match_types: count_distinct(match_type)

  # Airbyte names no targeting types in its request, so which ones come is up to Pinterest.
  targeting_types:
    per: [advertiser_id, date]
    first_of: [{from: custom_pin_promotion_targeting_stats}, {from: pin_promotion_targeting_report}]
    columns: {advertiser_id: AD_ACCOUNT_ID, date: DATE, type: TARGETING_TYPE}

  keyword_days:
    per: [pin_promotion_id, date]
    first_of: [{from: custom_pin_promotion_targeting_stats}, {from: pin_promotion_targeting_report}]
    lookups:
      keyword: {from: keyword_texts, match: {ad_group_id: AD_GROUP_ID, text: lower(TARGETING_VALUE)}}
    where: TARGETING_TYPE = 'KEYWORD'
    keep: [keyword.keyword_id, keyword.match_types]
    columns:
      pin_promotion_id: AD_ID
      ad_group_id: AD_GROUP_ID
      campaign_id: CAMPAIGN_ID
      date: DATE
      advertiser_id: AD_ACCOUNT_ID
      spend_in_micro_dollar: SPEND_IN_MICRO_DOLLAR
      impression_1: IMPRESSION_1
      impression_2: IMPRESSION_2
      clickthrough_1: CLICKTHROUGH_1
      clickthrough_2: CLICKTHROUGH_2
      total_conversions: TOTAL_CONVERSIONS
      value: coalesce(TOTAL_CHECKOUT_VALUE_IN_MICRO_DOLLAR, 0) + coalesce(TOTAL_SIGNUP_VALUE_IN_MICRO_DOLLAR, 0)

tables:
  advertiser_history:
    from: ad_accounts
    updated: updated_time
    approximate: $current_only
    deletes: An account that you lose goes from the table if the stream is overwritten, and otherwise stays as last seen.
    columns:
      owner_user_id: owner.id
      owner_username: owner.username
      permissions: array_join(permissions, ',')

  campaign_history:
    from: campaigns
    updated: updated_time
    approximate: $current_only
    deletes: $archived
    columns:
      advertiser_id: ad_account_id
      budget_spend_cap:
        unavailable: Neither Pinterest's campaigns nor Fivetran's diagram of this table has such a field. The nearest is daily_spend_cap.
      default_ad_group_budget_in_micro_currency: {unavailable: $not_in_schema}
      is_automated_campaign: {unavailable: $not_in_schema}

  ad_group_history:
    from: ad_groups
    updated: updated_time
    approximate: $current_only
    deletes: $archived

  pin_promotion_history:
    from: ads
    updated: updated_time
    approximate: $current_only
    deletes: $archived

  keyword_history:
    from: keywords
    updated: _fivetran_synced
    approximate: $current_only
    deletes: A removed keyword is archived.
    lookups:
      owner: {from: ad_groups, match: {id: parent_id}}
    columns:
      _fivetran_id: {sql: surrogate_key(id), approximate: "Identifies the row, but is not Fivetran's hash. No final model reads it."}
      ad_group_id: parent_id
      campaign_id: owner.campaign_id
      advertiser_id: owner.ad_account_id

  # Pinterest leaves out a metric that is zero. It stays NULL here, and the package reads that as 0. Fivetran may have loaded
  # a report by the hour, so its times are cut to the day, and each day comes whole from one loader.
  advertiser_report:
    steps:
      advertiser_days:
        per: [advertiser_id, date]
        first_of: [{from: custom_advertiser_stats}, {from: advertiser_report}]
        columns:
          advertiser_id: AD_ACCOUNT_ID
          date: cast(DATE as timestamp)
          spend: SPEND_IN_MICRO_DOLLAR
          paid_clicks: CLICKTHROUGH_1
          conversions: TOTAL_CONVERSIONS
          valued_conversions: coalesce(TOTAL_CHECKOUT, 0) + coalesce(TOTAL_SIGNUP, 0)
    per: [advertiser_id, date]
    first_of: [{from: custom_advertiser_stats}, {from: advertiser_report}]
    created: date
    grain: [advertiser_id, date]
    history: {columns: {date: cast(cast(date as date) as timestamp)}}
    deletes: $restated
    columns:
      date: DATE
      advertiser_id: AD_ACCOUNT_ID
      spend_in_micro_dollar: SPEND_IN_MICRO_DOLLAR
      impression_1: IMPRESSION_1
      impression_2: IMPRESSION_2
      clickthrough_1: CLICKTHROUGH_1
      clickthrough_2: CLICKTHROUGH_2
      total_conversions: TOTAL_CONVERSIONS
      total_conversions_quantity: {unavailable: $no_quantity}
      total_conversions_value_in_micro_dollar:
        sql: coalesce(TOTAL_CHECKOUT_VALUE_IN_MICRO_DOLLAR, 0) + coalesce(TOTAL_SIGNUP_VALUE_IN_MICRO_DOLLAR, 0)
        approximate: $partial_value
    expect:
      - columns: [advertiser_id]
        in: advertiser_history
        match: [id]
        finding: rows belong to an advertiser that is missing from the ad_accounts stream
        costs: The reports have no name or currency for it, and those below the advertiser's no id.
        fix: Refresh the ad_accounts stream. To keep the accounts that you lose, sync it in Full refresh, Append mode.
      - none:
          days_without_spend: {from: advertiser_days, where: spend is null and paid_clicks >= 10, keep: [advertiser_id, date]}
        finding: days have ten or more paid clicks but no spend
        costs: Spend is too low in every report.
        fix: Select the field SPEND_IN_MICRO_DOLLAR in each report stream, then refresh them and keep their records.
      - none:
          days_with_conversions: {from: advertiser_days, where: conversions > 0, keep: [advertiser_id, date]}
        finding: days have conversions whose quantity Airbyte does not load
        costs: In every report total_conversions_quantity is 0. The count, total_conversions, is right.
        fix: No setting loads it. Accept this finding if you do not use the quantity.
      - none:
          days_with_other_conversions: {from: advertiser_days, where: conversions > valued_conversions, keep: [advertiser_id, date]}
        finding: days have conversions other than checkouts and sign-ups, whose value Airbyte does not load
        costs: In every report total_conversions_value lacks the value of those events, such as adding to a cart.
        fix: No setting loads it. Accept this finding if those events have no value, or you do not want it counted.
    lookback:
      days: 6
      by: [advertiser_id]
      if_any: total_conversions
      served_days: 900
      costs: The reports lack the conversions that Pinterest credited to those days afterwards.
      fix: Set the attribution window to 30 days, then refresh the report streams and keep their records.
    reach:
      days: 913
      by: [advertiser_id]
      costs: Earlier spend and conversions are missing from every report.
      fix: Keep Fivetran's tables as history. If you have none, or do not need those days, accept this finding.

  campaign_report:
    per: [campaign_id, date]
    first_of: [{from: custom_campaign_stats}, {from: campaign_analytics_report}]
    created: date
    grain: [campaign_id, date]
    history: {columns: {date: cast(cast(date as date) as timestamp)}}
    deletes: $restated
    columns:
      campaign_id: CAMPAIGN_ID
      campaign_name: CAMPAIGN_NAME
      campaign_status:
        sql: CAMPAIGN_ENTITY_STATUS
        approximate: As in the package's sample data. Pinterest also has a status of delivery, such as RUNNING. No final model reads it.
      date: DATE
      advertiser_id: AD_ACCOUNT_ID
      spend_in_micro_dollar: SPEND_IN_MICRO_DOLLAR
      impression_1: IMPRESSION_1
      impression_2: IMPRESSION_2
      clickthrough_1: CLICKTHROUGH_1
      clickthrough_2: CLICKTHROUGH_2
      total_conversions: TOTAL_CONVERSIONS
      total_conversions_quantity: {unavailable: $no_quantity}
      total_conversions_value_in_micro_dollar:
        sql: coalesce(TOTAL_CHECKOUT_VALUE_IN_MICRO_DOLLAR, 0) + coalesce(TOTAL_SIGNUP_VALUE_IN_MICRO_DOLLAR, 0)
        approximate: $partial_value
    expect:
      - columns: [campaign_id]
        in: campaign_history
        match: [id]
        finding: rows belong to a campaign that is missing from the campaigns stream
        costs: Their spend has no advertiser in the campaign, ad group, pin and URL reports.
        fix: $list_all
      # The built-in reports may all lack an archived campaign, and then they agree with each other.
      - none:
          unreported_archived_campaigns:
            first_of:
              - {from: custom_campaign_stats, where: "false", columns: {campaign_id: cast(CAMPAIGN_ID as text)}}
              - from: campaigns
                lookups:
                  reported: {from: campaign_analytics_report, match: {cast(CAMPAIGN_ID as text): id}}
                where: status = 'ARCHIVED' and reported.DATE is null
                columns: {campaign_id: id}
        unless_history: {table: campaign_report, match: {campaign_id: campaign_id}}
        finding: archived campaigns have no rows in the built-in report
        costs: Whatever they spent is missing from the reports.
        fix: Add the custom reports, which include what is archived. If they spent nothing in the last 913 days, accept this finding.
      # A custom report that does not ask for what is archived loses its days as they are read again.
      - none:
          erased_campaign_days:
            from: custom_campaign_stats
            versions: true
            lookups:
              kept: {from: custom_campaign_stats, match: {CAMPAIGN_ID: CAMPAIGN_ID, DATE: DATE}}
              listed: {from: campaigns, match: {id: cast(CAMPAIGN_ID as text)}}
            where: kept.DATE is null and listed.status = 'ARCHIVED' and SPEND_IN_MICRO_DOLLAR > 1000000
            columns: {campaign_id: listed.id, day: DATE}
        finding: days of archived campaigns have gone from the custom report
        costs: Their spend is missing from the reports.
        fix: Use version 2.2.0 or later, and select ARCHIVED in each custom report's statuses. Then refresh them and keep their records.
    reconcile:
      - sum: spend_in_micro_dollar
        by: [advertiser_id, date]
        equals: advertiser_report
        within: 1000000
        within_percent: 1
        finding: days have an advertiser spend that its campaigns do not add up to
        costs: The campaign report and the advertiser report disagree.
        fix: $add_custom
      - {sum: total_conversions, by: [advertiser_id, date], equals: advertiser_report, within: 2, within_percent: 5, fix: $same_windows}

  ad_group_report:
    per: [ad_group_id, date]
    first_of: [{from: custom_ad_group_stats}, {from: ad_group_report}]
    created: date
    grain: [ad_group_id, date]
    history: {columns: {date: cast(cast(date as date) as timestamp)}}
    deletes: $restated
    lookups:
      listed: {from: ad_groups, match: {id: AD_GROUP_ID}}
    columns:
      ad_group_id: AD_GROUP_ID
      campaign_id: CAMPAIGN_ID
      ad_group_name: {sql: listed.name, approximate: $todays_name}
      ad_group_status: AD_GROUP_ENTITY_STATUS
      date: DATE
      advertiser_id: AD_ACCOUNT_ID
      spend_in_micro_dollar: SPEND_IN_MICRO_DOLLAR
      impression_1: IMPRESSION_1
      impression_2: IMPRESSION_2
      clickthrough_1: CLICKTHROUGH_1
      clickthrough_2: CLICKTHROUGH_2
      total_conversions: TOTAL_CONVERSIONS
      total_conversions_quantity: {unavailable: $no_quantity}
      total_conversions_value_in_micro_dollar:
        sql: coalesce(TOTAL_CHECKOUT_VALUE_IN_MICRO_DOLLAR, 0) + coalesce(TOTAL_SIGNUP_VALUE_IN_MICRO_DOLLAR, 0)
        approximate: $partial_value
    expect:
      - columns: [ad_group_id]
        in: ad_group_history
        match: [id]
        finding: rows belong to an ad group that is missing from the ad_groups stream
        costs: Their spend has no campaign or advertiser in the ad group report.
        fix: $list_all
    reconcile:
      - sum: spend_in_micro_dollar
        by: [campaign_id, date]
        equals: campaign_report
        within: 1000000
        within_percent: 1
        finding: days have a campaign spend that differs from the total of its ad groups
        costs: The ad group report and the campaign report disagree.
        fix: $add_custom
      - {sum: total_conversions, by: [campaign_id, date], equals: campaign_report, within: 2, within_percent: 5, fix: $same_windows}

  pin_promotion_report:
    steps:
      # A shopping ad group promotes groups of products, and has no ads.
      ad_groups_with_ads:
        per: [ad_group_id, date]
        first_of: [{from: custom_ad_group_stats}, {from: ad_group_report}]
        lookups:
          ad: {from: ads, match: {ad_group_id: AD_GROUP_ID}}
        where: ad.id is not null
        columns:
          advertiser_id: AD_ACCOUNT_ID
          ad_group_id: AD_GROUP_ID
          date: cast(DATE as timestamp)
          spend_in_micro_dollar: SPEND_IN_MICRO_DOLLAR
          total_conversions: TOTAL_CONVERSIONS
    per: [pin_promotion_id, date]
    first_of: [{from: custom_pin_promotion_stats}, {from: pin_promotion_report}]
    created: date
    grain: [pin_promotion_id, date]
    history: {columns: {date: cast(cast(date as date) as timestamp)}}
    deletes: $restated
    columns:
      pin_promotion_id: AD_ID
      ad_group_id: AD_GROUP_ID
      campaign_id: CAMPAIGN_ID
      date: DATE
      advertiser_id: AD_ACCOUNT_ID
      spend_in_micro_dollar: SPEND_IN_MICRO_DOLLAR
      impression_1: IMPRESSION_1
      impression_2: IMPRESSION_2
      clickthrough_1: CLICKTHROUGH_1
      clickthrough_2: CLICKTHROUGH_2
      total_conversions: TOTAL_CONVERSIONS
      total_conversions_quantity: {unavailable: $no_quantity}
      total_conversions_value_in_micro_dollar:
        sql: coalesce(TOTAL_CHECKOUT_VALUE_IN_MICRO_DOLLAR, 0) + coalesce(TOTAL_SIGNUP_VALUE_IN_MICRO_DOLLAR, 0)
        approximate: $partial_value
    expect:
      - columns: [pin_promotion_id]
        in: pin_promotion_history
        match: [id]
        finding: rows belong to an ad that is missing from the ads stream
        costs: Their spend vanishes from the URL report.
        fix: $list_all
    reconcile:
      - sum: spend_in_micro_dollar
        by: [ad_group_id, date]
        equals: ad_groups_with_ads
        within: 1000000
        within_percent: 1
        finding: days have an ad group spend that differs from the total of its ads
        costs: The pin and URL reports disagree with the ad group report.
        fix: $add_custom
      - {sum: total_conversions, by: [ad_group_id, date], equals: ad_groups_with_ads, within: 2, within_percent: 5, fix: $same_windows}

  pin_promotion_targeting_report:
    per: [pin_promotion_id, date]
    first_of: [{from: custom_pin_promotion_targeting_stats}, {from: pin_promotion_targeting_report}]
    created: date
    deletes: $restated
    grain: [pin_promotion_id, date]
    history: {columns: {date: cast(cast(date as date) as timestamp)}}
    columns:
      pin_promotion_id: AD_ID
      ad_group_id: AD_GROUP_ID
      campaign_id: CAMPAIGN_ID
      targeting_type: TARGETING_TYPE
      targeting_value: TARGETING_VALUE
      date: DATE
      advertiser_id: AD_ACCOUNT_ID
      spend_in_micro_dollar: SPEND_IN_MICRO_DOLLAR
      impression_1: IMPRESSION_1
      impression_2: IMPRESSION_2
      clickthrough_1: CLICKTHROUGH_1
      clickthrough_2: CLICKTHROUGH_2
      total_conversions: TOTAL_CONVERSIONS
      total_conversions_quantity: {unavailable: $no_quantity}
      total_conversions_value_in_micro_dollar:
        sql: coalesce(TOTAL_CHECKOUT_VALUE_IN_MICRO_DOLLAR, 0) + coalesce(TOTAL_SIGNUP_VALUE_IN_MICRO_DOLLAR, 0)
        approximate: $partial_value

  keyword_report:
    from: keyword_days
    lookups:
      listed: {from: ad_groups, match: {id: ad_group_id}}
    where: keyword_id is not null
    group: true
    created: date
    grain: [pin_promotion_id, date]
    history: {columns: {date: cast(cast(date as date) as timestamp)}}
    deletes: $restated
    approximate: >-
      From the targeting report's rows for keywords, matched to the ad group's keywords by their text. That these equal Pinterest's
      own report by keyword is not confirmed.
    columns:
      ad_group_name: listed.name
      ad_group_status: listed.status
      spend_in_micro_dollar: sum(spend_in_micro_dollar)
      impression_1: sum(impression_1)
      impression_2: sum(impression_2)
      clickthrough_1: sum(clickthrough_1)
      clickthrough_2: sum(clickthrough_2)
      total_conversions: sum(total_conversions)
      total_conversions_quantity: {unavailable: $no_quantity}
      total_conversions_value_in_micro_dollar: {sql: sum(value), approximate: $partial_value}
    expect:
      - none:
          unmatched_keyword_days: {from: keyword_days, where: keyword_id is null, keep: [ad_group_id, date]}
        finding: rows of the targeting report have a text that none of the ad group's keywords has
        costs: Their figures are missing from the keyword report.
        fix: Refresh the keywords stream. To keep the keywords that you remove, sync it in Full refresh, Append mode.
      - none:
          ambiguous_keyword_days: {from: keyword_days, where: match_types > 1, keep: [ad_group_id, date]}
        finding: rows of the targeting report have a text that the ad group has under several match types
        costs: In the keyword report, their figures are all under one of the match types. Totals by text are right.
        fix: No setting tells them apart. Accept this finding, and sum the report by text.
      - none:
          days_without_keywords:
            from: ad_groups_with_ads
            lookups:
              keyword: {from: keyword_texts, match: {ad_group_id: ad_group_id}}
              reported: {from: targeting_types, match: {advertiser_id: advertiser_id}, where: type = 'KEYWORD'}
            where: spend_in_micro_dollar > 0 and keyword.text is not null and reported.type is null
            keep: [ad_group_id, date]
        finding: days have spend in an ad group with keywords, but the targeting report has no rows by keyword at all
        costs: The keyword report is empty.
        fix: $no_type
    reconcile:
      - sum: spend_in_micro_dollar
        by: [ad_group_id, date]
        at_most: ad_group_report
        within: 1000000
        within_percent: 1
        finding: days have more spend on an ad group's keywords than on the ad group
        costs: The keyword report and the ad group report disagree.
        fix: $add_custom

  targeting_geo:
    csv_option: countries
    unavailable: Airbyte has no stream for countries. List them in a CSV file and name it in the `countries` option.
    expect:
      - none:
          days_without_countries:
            from: ad_groups_with_ads
            lookups:
              reported: {from: targeting_types, match: {advertiser_id: advertiser_id}, where: type = 'COUNTRY'}
            where: spend_in_micro_dollar > 0 and reported.type is null
            keep: [ad_group_id, date]
        finding: days have spend on ads, but the targeting report has no rows by country at all
        costs: The report by country is empty.
        fix: $no_type

  targeting_geo_region:
    csv_option: regions
    unavailable: Airbyte has no stream for regions. List them in a CSV file and name it in the `regions` option.
    expect:
      - none:
          days_without_regions:
            from: ad_groups_with_ads
            lookups:
              reported: {from: targeting_types, match: {advertiser_id: advertiser_id}, where: type = 'REGION'}
            where: spend_in_micro_dollar > 0 and reported.type is null
            keep: [ad_group_id, date]
        finding: days have spend on ads, but the targeting report has no rows by region at all
        costs: The report by region is empty.
        fix: $no_type
