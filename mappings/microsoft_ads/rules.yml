format: 1

reasons:
  current_only: Only the current version, which is all that the package reads. Fivetran keeps earlier ones too.
  dated_by_load: >-
    Only the current version, dated by its load, since Airbyte gets no time of change. The package reads only the newest version,
    but diff cannot pair these rows with Fivetran's.
  unlisted: >-
    Microsoft stops listing what is deleted. It goes from the table if the stream is overwritten, as the package says that it does
    from Fivetran's, and otherwise stays as last seen. Its figures stay in the reports.
  restated: A restated day replaces the account's old one whole. A day that is left with no rows at all stays as last seen.
  all_conversions: >-
    Airbyte does not ask for it. It is the larger of the counted conversions and the older AllConversions, which holds no parts of a
    conversion and which Microsoft may leave at 0. A check fails where that may be too low.
  refresh_both: >-
    Refresh both report streams together and keep their records. Before version 3.0.0 of the source, sync them in Incremental,
    Append mode, since deduplication drops rows.

tables:
  account_history:
    from: accounts
    updated: last_modified_time
    approximate: $current_only
    deletes: $unlisted

  campaign_history:
    from: campaigns
    updated: modified_time
    approximate: $dated_by_load
    deletes: $unlisted
    columns:
      modified_time: _airbyte_extracted_at
      type: CampaignType
      budget: DailyBudget
      language:
        sql: array_join(Languages.string, ',')
        approximate: Joined with commas, as in the package's sample data. Their order is not confirmed.

  ad_group_history:
    steps:
      dated_ad_groups:
        from: ad_groups
        columns:
          id: Id
          name: Name
          campaign_id: CampaignId
          status: Status
          starts: cast(StartDate.Year * 10000 + StartDate.Month * 100 + StartDate.Day as text)
          ends: cast(EndDate.Year * 10000 + EndDate.Month * 100 + EndDate.Day as text)
    from: dated_ad_groups
    updated: modified_time
    approximate: $dated_by_load
    deletes: $unlisted
    columns:
      modified_time: _airbyte_extracted_at
      start_date: cast(substring(starts, 1, 4) || '-' || substring(starts, 5, 2) || '-' || substring(starts, 7, 2) as date)
      end_date: cast(substring(ends, 1, 4) || '-' || substring(ends, 5, 2) || '-' || substring(ends, 7, 2) as date)

  ad_history:
    steps:
      first_headlines:
        from: ads
        unnest: Headlines.AssetLink as link
        where: index(link) = 0
        columns: {ad_id: Id, text: link.Asset.Text}
    from: ads
    lookups:
      first: {from: first_headlines, match: {ad_id: Id}}
    updated: modified_time
    approximate: $dated_by_load
    deletes: $unlisted
    columns:
      modified_time: _airbyte_extracted_at
      title:
        sql: coalesce(Headline, first.text)
        approximate: >-
          The ad's first headline. What Fivetran writes for a responsive ad is not confirmed. Such an ad has no title_part_1, and so
          no name in the reports unless the var microsoft_ads__ad_name_selector reads this column.
      final_url:
        sql: FinalUrls.string[0]
        approximate: The first of the ad's final URLs. What Fivetran writes for an ad with several is not confirmed.
      type:
        sql: >-
          case Type when 'ExpandedText' then 'Expanded Text Ad' when 'ResponsiveSearch' then 'Responsive Search Ad'
          when 'DynamicSearch' then 'Dynamic Search Ad' when 'AppInstall' then 'App Install Ad' when 'ResponsiveAd' then 'Responsive Ad'
          else Type || ' Ad' end
        approximate: Spelled as in Microsoft's bulk files. The package's sample data confirms only Expanded Text Ad.

  keyword_history:
    from: keywords
    updated: modified_time
    approximate: $current_only
    deletes: A deleted keyword has the status Deleted if a sync saw the change, and otherwise stays as last seen.
    columns:
      name: Keyword
      ad_group_id: '"Parent Id"'
      match_type: '"Match Type"'
      modified_time: '"Modified Time"'

  # Airbyte asks for attributes that the package's tables lack, such as the goal and the URL, so the reports below the account's are
  # summed over those. Each has a grain, so that an account's day comes whole from one loader.
  account_performance_daily_report:
    from: account_performance_report_daily
    created: date
    grain: [account_id, date]
    deletes: $restated
    steps:
      campaign_totals:
        from: campaign_performance_report_daily
        group: true
        columns:
          account_id: AccountId
          day: TimePeriod
          split: &split >-
            surrogate_key(AdDistribution, DeviceType, DeviceOS, Network, TopVsOther, BidMatchType, DeliveredMatchType)
          all_conversions: sum(greatest(AllConversions, ConversionsQualified))
    lookups:
      campaigns: {from: campaign_totals, match: {account_id: AccountId, day: TimePeriod, split: *split}}
    columns:
      date: TimePeriod
      device_os: DeviceOS
      all_conversions_qualified:
        sql: campaigns.all_conversions
        approximate: Airbyte's account report lacks it, so it is the campaigns' total.
    expect:
      - columns: [account_id]
        in: account_history
        match: [id]
        severity: warning
        error_above_percent: 5
        finding: rows belong to an account that is missing from the accounts stream
        costs: The reports have no name or time zone for it.
        fix: Refresh the accounts stream. If you no longer have access to that account, accept this finding.
      - none:
          first_days:
            from: account_performance_report_daily
            group: true
            columns:
              account_id: AccountId
              first_day: cast(min(TimePeriod) as text)
              first_loaded: cast(min(_airbyte_extracted_at) as text)
          accounts_cut_at_last_year:
            from: first_days
            where:
              - substring(first_day, 6, 5) <= '01-07'
              - cast(substring(first_day, 1, 4) as bigint) + 1 = cast(substring(first_loaded, 1, 4) as bigint)
            keep: [account_id]
        unless_history: {table: account_performance_daily_report, match: {account_id: account_id}}
        finding: account(s) have reports that begin in the first week of the year before the first sync, as a blank start date gives
        costs: Earlier spend and conversions are missing from every report.
        fix: Set the reports' start date and refresh the report streams. If you do not need earlier days, accept this finding.
    lookback:
      days: 6
      by: [account_id]
      if_any: conversions_qualified
      served_days: 1080
      costs: The reports lack the conversions that Microsoft credited to those days afterwards.
      fix: Set the lookback window to 90 days, then refresh the report streams and keep their records.
    reach:
      days: 1095
      by: [account_id]
      costs: Earlier spend and conversions are missing from every report.
      fix: Keep Fivetran's tables as history. If you have none, or do not need those days, accept this finding.

  campaign_performance_daily_report:
    from: campaign_performance_report_daily
    group: true
    created: date
    grain: [account_id, date]
    deletes: $restated
    columns:
      date: TimePeriod
      device_os: DeviceOS
      clicks: sum(Clicks)
      impressions: sum(Impressions)
      spend: sum(Spend)
      conversions: sum(Conversions)
      conversions_qualified: sum(ConversionsQualified)
      revenue: sum(Revenue)
      all_conversions: sum(AllConversions)
      all_revenue: sum(AllRevenue)
      all_conversions_qualified: {sql: "sum(greatest(AllConversions, ConversionsQualified))", approximate: $all_conversions}
    expect:
      # All conversions include the counted ones, so fewer means that Microsoft no longer fills the older column. The counted ones
      # then stand in, which is right unless a goal is excluded from bidding. The search report has both figures, and so shows that.
      - none:
          search_conversions:
            from: search_query_performance_report_daily
            group: true
            columns: {account_id: AccountId, counted: sum(ConversionsQualified), total: sum(AllConversionsQualified)}
          uncounted_conversions:
            from: campaign_performance_report_daily
            lookups:
              all_counted: {from: search_conversions, match: {account_id: AccountId}, where: counted > 0 and total <= counted}
            where: >-
              (coalesce(AllConversions, 0) < floor(ConversionsQualified) and all_counted.account_id is null)
              or (coalesce(AllConversions, 0) = 0 and AllRevenue > Revenue)
            columns: {campaign_id: CampaignId, day: TimePeriod}
        finding: rows have too few AllConversions, in an account that may exclude goals from bidding
        costs: In each report but those by search and place, all_conversions lacks those goals. The column conversions is right.
        fix: >-
          Add a custom report with AllConversionsQualified to the source, and map it in compat.yml. If you exclude no goal, or do not
          use all_conversions, accept this finding.
    reconcile:
      # Each row's spend is rounded to a cent, and Microsoft refunds invalid clicks after one stream has last read the day.
      - sum: spend
        by: [account_id, date]
        equals: account_performance_daily_report
        within: 1
        within_percent: 1
        finding: days have an account spend that its campaigns do not add up to
        costs: The campaign report and the account report disagree.
        fix: $refresh_both

  ad_group_performance_daily_report:
    from: ad_group_performance_report_daily
    group: true
    created: date
    grain: [account_id, date]
    deletes: $restated
    steps:
      # A Performance Max campaign has asset groups instead.
      campaigns_with_ad_groups:
        from: campaign_performance_report_daily
        where: not starts_with(lower(coalesce(CampaignType, '')), 'performance')
        columns: {campaign_id: CampaignId, date: TimePeriod, spend: Spend}
    columns:
      date: TimePeriod
      device_os: DeviceOS
      clicks: sum(Clicks)
      impressions: sum(Impressions)
      spend: sum(Spend)
      conversions: sum(Conversions)
      conversions_qualified: sum(ConversionsQualified)
      revenue: sum(Revenue)
      all_conversions: sum(AllConversions)
      all_revenue: sum(AllRevenue)
      all_conversions_qualified: {sql: "sum(greatest(AllConversions, ConversionsQualified))", approximate: $all_conversions}
    reconcile:
      - sum: spend
        by: [campaign_id, date]
        equals: campaigns_with_ad_groups
        within: 1
        within_percent: 1
        finding: days have a campaign spend that differs from the total of its ad groups
        costs: The ad group report and the campaign report disagree.
        fix: $refresh_both

  ad_performance_daily_report:
    from: ad_performance_report_daily
    group: true
    created: date
    grain: [account_id, date]
    deletes: $restated
    columns:
      date: TimePeriod
      device_os: DeviceOS
      clicks: sum(Clicks)
      impressions: sum(Impressions)
      spend: sum(Spend)
      conversions: sum(Conversions)
      conversions_qualified: sum(ConversionsQualified)
      revenue: sum(Revenue)
      all_conversions: sum(AllConversions)
      all_revenue: sum(AllRevenue)
      all_conversions_qualified: {sql: "sum(greatest(AllConversions, ConversionsQualified))", approximate: $all_conversions}
    expect:
      - columns: [ad_id]
        in: ad_history
        match: [id]
        severity: warning
        error_above_percent: 5
        finding: rows belong to an ad that is missing from the ads stream
        costs: Their spend vanishes from the URL report. The package says that a deleted ad's does with Fivetran too.
        fix: Refresh the ads stream. To keep the ads that you delete from now on, sync it in Full refresh, Append mode.
    reconcile:
      - sum: spend
        by: [ad_group_id, date]
        equals: ad_group_performance_daily_report
        within: 1
        within_percent: 1
        finding: days have an ad group spend that differs from the total of its ads
        costs: The ad and URL reports disagree with the ad group report.
        fix: $refresh_both

  keyword_performance_daily_report:
    from: keyword_performance_report_daily
    group: true
    created: date
    grain: [account_id, date]
    deletes: $restated
    steps:
      # Shopping, audience and dynamic search ad groups have no keywords.
      ad_groups_with_keywords:
        from: ad_group_performance_report_daily
        lookups:
          keyword: {from: keyword_performance_report_daily, match: {AdGroupId: AdGroupId, TimePeriod: TimePeriod}}
        where: keyword.AdGroupId is not null
        columns: {ad_group_id: AdGroupId, date: TimePeriod, spend: Spend}
    columns:
      date: TimePeriod
      device_os: DeviceOS
      clicks: sum(Clicks)
      impressions: sum(Impressions)
      spend: sum(Spend)
      conversions: sum(Conversions)
      conversions_qualified: sum(ConversionsQualified)
      revenue: sum(Revenue)
      all_conversions: sum(AllConversions)
      all_revenue: sum(AllRevenue)
      all_conversions_qualified: {sql: "sum(greatest(AllConversions, ConversionsQualified))", approximate: $all_conversions}
    reconcile:
      - sum: spend
        by: [ad_group_id, date]
        equals: ad_groups_with_keywords
        within: 1
        within_percent: 1
        finding: days have an ad group spend that differs from the total of its keywords
        costs: The keyword report is wrong for those days.
        fix: $refresh_both

  search_query_performance_daily_report:
    from: search_query_performance_report_daily
    group: true
    created: date
    grain: [account_id, date]
    deletes: $restated
    columns:
      date: TimePeriod
      device_os: DeviceOS
      clicks: sum(Clicks)
      impressions: sum(Impressions)
      spend: sum(Spend)
      conversions: sum(Conversions)
      conversions_qualified: sum(ConversionsQualified)
      revenue: sum(Revenue)
      all_conversions: sum(AllConversions)
      all_revenue: sum(AllRevenue)
      all_conversions_qualified: sum(AllConversionsQualified)
    reconcile:
      # Microsoft leaves out rare searches.
      - sum: spend
        by: [ad_group_id, date]
        at_most: ad_group_performance_daily_report
        within: 1
        within_percent: 1
        finding: days have more spend on an ad group's searches than on the ad group
        costs: The search report and the ad group report disagree.
        fix: $refresh_both

  geographic_performance_daily_report:
    from: geographic_performance_report_daily
    group: true
    created: date
    grain: [account_id, date]
    deletes: $restated
    columns:
      date: TimePeriod
      device_os: DeviceOS
      clicks: sum(Clicks)
      impressions: sum(Impressions)
      spend: sum(Spend)
      conversions: sum(Conversions)
      conversions_qualified: sum(ConversionsQualified)
      revenue: sum(Revenue)
      all_conversions: sum(AllConversions)
      all_revenue: sum(AllRevenue)
      # This one is text, which may have commas between its thousands.
      all_conversions_qualified: sum(cast(replace(AllConversionsQualified, ',', '') as decimal))
