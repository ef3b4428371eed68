format: 1

reasons:
  current_only: >-
    Only the current version, dated by its load, since Google gives no time of change. The package reads only the newest
    version, but diff cannot pair these rows with Fivetran's.
  stale: >-
    A removal is the status REMOVED. Airbyte reads this with a daily report, so a change shows only while the report has rows
    for it within the conversion window, unless you add the queries custom_campaigns, custom_ad_groups and custom_ads.
  restated: A restated day replaces the account's old one whole. A day that is left with no rows at all stays as last seen.
  no_hash: Fivetran's own hash of the row, which the package does not read here.
  from_ads: >-
    Summed from the group's ads, since the ad_group stream has no metric but cost. Whatever Google credits to no ad is missing.
  no_device: ad_group_ad_legacy is not split by device. Sync ad_performance, and generate with a warehouse or a catalog.
  own_hash: Identifies the row, but is not Fivetran's hash. No final model reads it.
  unsplit: keyword_view is not split by it. Add the query custom_keyword_stats.

steps:
  campaigns:
    from: [campaign, custom_campaigns]
    key: [id]
    dedupe: [_airbyte_extracted_at desc, segments.date desc]
    keep: [campaign.id, campaign.name, campaign.status, campaign.serving_status, campaign.advertising_channel_type]
    columns:
      customer_id: cast(split_part(campaign.resource_name, '/', 2) as bigint)
      base_campaign_id: cast(split_part(campaign.base_campaign, '/', 4) as bigint)
      advertising_channel_subtype: campaign.advertising_channel_sub_type
      starts: coalesce(campaign.start_date_time, campaign.start_date)
      ends: coalesce(campaign.end_date_time, campaign.end_date)
      url_template: campaign.tracking_url_template

tables:
  account_history:
    from: customer
    updated: updated_at
    approximate: $current_only
    deletes: A closed account stays as last seen.
    keep: [customer.id, customer.descriptive_name, customer.currency_code, customer.time_zone, customer.auto_tagging_enabled]
    columns:
      updated_at: _airbyte_extracted_at

  campaign_history:
    from: campaigns
    updated: updated_at
    approximate: $current_only
    deletes: $stale
    columns:
      updated_at: _airbyte_extracted_at
      _fivetran_active: "true"
      start_date: cast(starts as date)
      end_date:
        sql: cast(ends as date)
        approximate: >-
          A campaign with no end has 2037-12-30 in Fivetran's sample and from older connector versions. Google's newer field may be
          blank instead, which is NULL here; what Fivetran now writes for that is not confirmed.
      tracking_url_template: nullif(url_template, '')

  ad_group_history:
    from: [ad_group, custom_ad_groups]
    updated: updated_at
    approximate: $current_only
    deletes: $stale
    lookups:
      owner: {from: campaigns, match: {id: campaign.id}}
    keep: [ad_group.id, ad_group.name, ad_group.status, ad_group.type]
    columns:
      updated_at: _airbyte_extracted_at
      campaign_id: campaign.id
      campaign_name: owner.name

  ad_history:
    from: [ad_group_ad, custom_ads]
    updated: updated_at
    approximate: $current_only
    deletes: $stale
    keep: [ad_group_ad.ad.id, ad_group_ad.status, ad_group_ad.ad.type]
    columns:
      updated_at: _airbyte_extracted_at
      ad_group_id: ad_group.id
      name: nullif(ad_group_ad.ad.name, '')
      display_url: nullif(ad_group_ad.ad.display_url, '')
      # Not JSON: the package strips only the brackets, so quote marks would end up in every host and UTM value.
      final_urls:
        sql: >-
          '[' || array_join(ad_group_ad.ad.final_urls, ',') || ']'
        approximate: >-
          It is NULL for an ad with no URL, such as a dynamic search ad, so the URL report leaves out its spend. That Fivetran
          does not write an empty list here, as it does in other columns, is not confirmed.

  ad_group_criterion_history:
    steps:
      ad_groups:
        from: [ad_group, custom_ad_groups]
        lookups:
          owner: {from: campaigns, match: {id: campaign.id}}
        keep: [ad_group.id, owner.base_campaign_id]
      # The resource name is customers/<customer>/adGroupCriteria/<ad group>~<criterion>.
      criteria:
        from: ad_group_criterion
        key: [resource_name]
        dedupe: [_airbyte_extracted_at desc, deleted_at]
        columns:
          resource_name: ad_group_criterion.resource_name
          ad_group_id: cast(regexp_extract(ad_group_criterion.resource_name, '([0-9]+)~') as bigint)
          removed: deleted_at is not null
    from: criteria
    updated: updated_at
    approximate: $current_only
    deletes: A removed criterion keeps its last values, with the status REMOVED.
    lookups:
      known:
        from: ad_group_criterion
        match: {ad_group_criterion.resource_name: resource_name}
        where: deleted_at is null
      owner: {from: ad_groups, match: {id: ad_group_id}}
    columns:
      updated_at: _airbyte_extracted_at
      _fivetran_active: "true"
      id: cast(split_part(resource_name, '~', 2) as bigint)
      base_campaign_id: owner.base_campaign_id
      status:
        sql: case when removed then 'REMOVED' else known.ad_group_criterion.status end
        approximate: >-
          A keyword has one id in all of its ad groups, and the keyword report shows the status from the newest of those rows.
          They are dated by their load, so it may be another ad group's status than with Fivetran. No figure changes.
      type: known.ad_group_criterion.type
      keyword_text: nullif(known.ad_group_criterion.keyword.text, '')
      keyword_match_type: nullif(known.ad_group_criterion.keyword.match_type, 'UNSPECIFIED')

  # Each report has a grain, so that a day comes whole from one loader. Joined by key, a day that the two split
  # differently would be counted twice.
  account_stats:
    from: account_performance_report
    created: date
    grain: [customer_id, date]
    deletes: $restated
    keep: [segments.date, metrics.clicks, metrics.impressions, metrics.cost_micros, metrics.conversions,
           metrics.conversions_value, metrics.view_through_conversions, segments.ad_network_type, segments.device]
    columns:
      customer_id: customer.id
      _fivetran_id: {unavailable: $no_hash}
    expect:
      - columns: [customer_id]
        in: account_history
        match: [id]
        finding: rows belong to an account that is missing from the customer stream
        costs: The reports have no account name or currency for them, and the ad and URL reports no account id.
        fix: Sync the customer stream with the same accounts and start date.
    # Google's own default is to count a conversion for 30 days, and Airbyte's is to read a day for 14.
    lookback:
      days: 28
      by: [customer_id]
      if_any: conversions
      served_days: 1100
      costs: The reports lack the conversions that Google credited to those days afterwards.
      fix: >-
        Set the conversion window to 90 days, then refresh the report streams and keep their records. If none of your conversion
        actions has a longer window than the one in Airbyte, accept this finding.
    reach:
      days: [730, 1126]
      by: [customer_id]
      costs: Earlier spend and conversions are missing from every report.
      fix: >-
        If the start date is blank, set it and refresh the reports. For days more than 37 months ago, keep Fivetran's tables as
        history. If you have none, or do not need those days, accept this finding.

  campaign_stats:
    created: date
    grain: [id, date]
    history:
      measures: [clicks, impressions, cost_micros, conversions, conversions_value, view_through_conversions]
    deletes: $restated
    columns:
      id: campaign.id
      ad_network_type: segments.ad_network_type
      _fivetran_id: {unavailable: $no_hash}
    per: [customer_id, date]
    first_of:
      - from: custom_campaign_stats
        keep: [segments.date, metrics.clicks, metrics.impressions, metrics.cost_micros, metrics.conversions,
               metrics.conversions_value, metrics.view_through_conversions, segments.device]
        columns:
          customer_id: customer.id
      - from: campaign
        group: true
        approximate: Summed from hours, and not split by device. Daily totals are the same.
        columns:
          date: segments.date
          clicks: sum(metrics.clicks)
          impressions: sum(metrics.impressions)
          cost_micros: sum(metrics.cost_micros)
          conversions: sum(metrics.conversions)
          conversions_value: sum(metrics.conversions_value)
          customer_id: cast(split_part(campaign.resource_name, '/', 2) as bigint)
          device: {unavailable: The campaign stream is not split by device. Add the query custom_campaign_stats.}
          view_through_conversions:
            unavailable: The campaign stream lacks it, so the campaign report shows 0. Add the query custom_campaign_stats.
    expect:
      - none:
          account_days:
            per: [customer_id, date]
            columns: {customer_id: customer.id, date: segments.date}
            first_of:
              - {from: custom_campaign_stats, columns: {unreported: "0"}}
              - {from: account_performance_report, columns: {unreported: metrics.view_through_conversions}}
          unreported_view_throughs:
            from: account_days
            where: unreported > 0
            columns: {account_id: customer_id, day: date, conversions: unreported}
        count: conversions
        unless_history: {table: campaign_stats, match: {customer_id: account_id, date: day}}
        finding: view-through conversions are on days that custom_campaign_stats lacks
        costs: The campaign report shows 0 view-through conversions for those days, although the account report has them.
        fix: Add the query custom_campaign_stats to the source, and sync it from the same start date.
    reconcile:
      # Each row's cost is rounded, and Google refunds invalid clicks after one stream has last read the day.
      - sum: cost_micros
        by: [customer_id, date]
        equals: account_stats
        within: 1000000
        within_percent: 1
        finding: days have an account spend that its campaigns do not add up to
        costs: The campaign report and the account report disagree.
        fix: Refresh the campaign and account_performance_report streams together, with their default primary keys, and keep their records.

  ad_group_stats:
    steps:
      campaigns_with_ad_groups:
        from: campaign
        where: coalesce(campaign.advertising_channel_type, '') not in ('PERFORMANCE_MAX', 'LOCAL_SERVICES')
        keep: [segments.date, metrics.cost_micros]
        columns: {campaign_id: campaign.id}
    created: date
    grain: [id, date]
    history:
      measures: [clicks, impressions, cost_micros, conversions, conversions_value, view_through_conversions]
    deletes: $restated
    columns:
      id: ad_group.id
      customer_id: customer.id
      campaign_id: campaign.id
      ad_network_type: segments.ad_network_type
      _fivetran_id: {unavailable: $no_hash}
    per: [customer_id, date]
    first_of:
      - from: custom_ad_group_stats
        keep: [segments.date, metrics.clicks, metrics.impressions, metrics.cost_micros, metrics.conversions,
               metrics.conversions_value, metrics.view_through_conversions, segments.device]
      - from: ad_performance
        group: true
        approximate: $from_ads
        columns:
          <<: &sums
            date: segments.date
            clicks: sum(metrics.clicks)
            impressions: sum(metrics.impressions)
            cost_micros: sum(metrics.cost_micros)
            conversions: sum(metrics.conversions)
            conversions_value: sum(metrics.conversions_value)
          view_through_conversions: sum(metrics.view_through_conversions)
          device: segments.device
      - from: ad_group_ad_legacy
        group: true
        approximate: $from_ads
        columns:
          <<: *sums
          view_through_conversions: sum(metrics.view_through_conversions)
          device: {unavailable: $no_device}
    expect:
      - columns: [id]
        in: ad_group_history
        match: [id]
        finding: rows belong to an ad group that is missing from the ad_group stream
        costs: The reports have no name, campaign or account for that group.
        fix: Add the query custom_ad_groups, or refresh the ad_group stream with the same start date.
    reconcile:
      - sum: cost_micros
        by: [campaign_id, date]
        equals: campaigns_with_ad_groups
        within: 1000000
        within_percent: 1
        finding: days have a campaign spend that differs from the total of its ad groups
        costs: The ad group report is wrong for those days. Summed from ads, it lacks whatever Google lists under no ad.
        fix: Add the query custom_ad_group_stats. If you have it, refresh it and the campaign stream together, and keep their records.

  ad_stats:
    created: date
    grain: [ad_id, campaign_id, date]
    history:
      measures: [clicks, impressions, cost_micros, conversions, conversions_value, view_through_conversions]
    deletes: $restated
    approximate: Not split by keyword, as Fivetran's rows are. The package's reports sum over keywords.
    keep: [segments.date, metrics.clicks, metrics.impressions, metrics.cost_micros, metrics.conversions,
           metrics.conversions_value, metrics.view_through_conversions, segments.ad_network_type]
    columns:
      customer_id: customer.id
      ad_id: ad_group_ad.ad.id
      ad_group_id: ad_group.id
      ad_group: >-
        'customers/' || cast(customer.id as text) || '/adGroups/' || cast(ad_group.id as text)
      campaign_id: campaign.id
      keyword_ad_group_criterion: {unavailable: No stream splits an ad's figures by keyword. No final model reads it.}
    per: [customer_id, date]
    first_of:
      - from: ad_performance
        columns: {device: segments.device}
      - from: ad_group_ad_legacy
        columns: {device: {unavailable: $no_device}}
    expect:
      - columns: [ad_group_id, ad_id]
        in: ad_history
        match: [ad_group_id, id]
        finding: rows belong to an ad that is missing from the ad_group_ad stream
        costs: Their spend vanishes from the URL report, and has no campaign or account in the ad report.
        fix: Add the query custom_ads, or refresh the ad_group_ad stream with the same start date.
    reconcile:
      - sum: cost_micros
        by: [ad_group_id, date]
        equals: ad_group_stats
        match: {ad_group_id: id}
        within: 1000000
        within_percent: 1
        finding: days have an ad group spend that differs from the total of its ads
        costs: The ad and URL reports disagree with the ad group report.
        fix: Refresh the ad stream and keep its records. If Google itself lists that spend under no ad, accept this finding.

  keyword_stats:
    created: date
    grain: [ad_group_id, ad_group_criterion_criterion_id, date]
    history:
      measures: [clicks, impressions, cost_micros, conversions, conversions_value, view_through_conversions]
    deletes: $restated
    keep: [segments.date, metrics.clicks, metrics.impressions, metrics.cost_micros, metrics.conversions,
           metrics.conversions_value, metrics.view_through_conversions]
    columns:
      customer_id: customer.id
      campaign_id: campaign.id
      ad_group_id: ad_group.id
      ad_group_criterion_criterion_id: ad_group_criterion.criterion_id
    per: [customer_id, date]
    first_of:
      - from: custom_keyword_stats
        columns:
          ad_network_type: segments.ad_network_type
          device: segments.device
          _fivetran_id:
            sql: >-
              surrogate_key(ad_group.id, ad_group_criterion.criterion_id, segments.date, segments.ad_network_type,
              segments.device)
            approximate: $own_hash
      - from: keyword_view
        approximate: One row per keyword and day, where Fivetran has one per network and device too. Daily totals are the same.
        columns:
          ad_network_type: {unavailable: $unsplit}
          device: {unavailable: $unsplit}
          _fivetran_id:
            sql: surrogate_key(ad_group.id, ad_group_criterion.criterion_id, segments.date)
            approximate: $own_hash
    expect:
      - columns: [ad_group_criterion_criterion_id]
        in: ad_group_criterion_history
        match: [id]
        severity: warning
        error_above_percent: 5
        finding: rows belong to a keyword that is missing from the ad_group_criterion stream
        costs: The keyword report has no text, match type or status for them.
        fix: Refresh the ad_group_criterion stream.

  search_term_keyword_stats:
    from: custom_search_term_keyword_stats
    created: date
    grain: [ad_group_id, date]
    deletes: $restated
    keep: [segments.date, metrics.clicks, metrics.impressions, metrics.cost_micros, metrics.conversions,
           metrics.conversions_value, metrics.view_through_conversions, search_term_view.search_term,
           segments.search_term_match_type, search_term_view.status]
    columns:
      customer_id: customer.id
      campaign_id: campaign.id
      ad_group_id: ad_group.id
      keyword_ad_group_criterion: segments.keyword.ad_group_criterion
      info_text: segments.keyword.info.text
      _fivetran_id:
        sql: >-
          surrogate_key(segments.keyword.ad_group_criterion, segments.date, search_term_view.search_term,
          segments.search_term_match_type)
        approximate: $own_hash
