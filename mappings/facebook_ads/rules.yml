format: 1

reasons:
  current_only: Only the current version, which is all that the package reads. Fivetran keeps earlier ones too.
  deleted_status: A deletion is a version with the status DELETED, loaded only if that status is selected in the source.
  own_hash: Not Fivetran's hash, but the package's joins on it give the same rows.
  inferred_link: >-
    Which field Fivetran reads is inferred, not confirmed: in its sample, page_link and object_story_link_data_link differ, and
    here they never do. An ad with neither page_link nor template_page_link, such as a video ad, is left out of the URL report.
  nested_tags: URL tags inside it stay a query string, where Fivetran has an array. No final model reads it.
  restated: A restated day replaces the old one, and a place that Meta drops from it goes. An ad that Meta drops stays as last seen.
  people_per_ad: >-
    The stream's `reach` and `frequency` are per ad, and a sum would count a person once for each ad. Add the custom insight for
    this table.
  one_row: >-
    It is NULL if the custom insight has several rows for the day, as it does at any level but `account`, since a sum would count a
    person more than once.
  effective_status: As of the last edit. Pausing a parent, or a review by Meta, changes it with no edit, and Airbyte then loads nothing.
  day_differs: One of the two reports lacks some of that day's ads, or counts them twice.
  refresh_insights: >-
    Give both insights streams the same start date and lookback window, then refresh them and keep their records. If you changed
    the level of a custom insight, clear that stream instead.
  action_order: Actions summed over ads may be in another order than Meta's own totals. No final model reads it.

tables:
  account_history:
    from: ad_account
    created: created_time
    updated: _fivetran_synced
    approximate: $current_only
    columns:
      # The record's own id starts with act_.
      id: account_id
      account_status: >-
        case account_status when 1 then 'ACTIVE' when 2 then 'DISABLED' when 3 then 'UNSETTLED' when 7 then 'PENDING_RISK_REVIEW'
        when 8 then 'PENDING_SETTLEMENT' when 9 then 'IN_GRACE_PERIOD' when 100 then 'PENDING_CLOSURE' when 101 then 'CLOSED'
        when 201 then 'ANY_ACTIVE' when 202 then 'ANY_CLOSED' else cast(account_status as text) end

  campaign_history:
    from: campaigns
    versions: true
    created: created_time
    updated: updated_time
    deletes: $deleted_status
    columns:
      effective_status: {sql: effective_status, approximate: $effective_status}

  ad_set_history:
    steps:
      ad_set_goals:
        per: [ad_set_id]
        first_of: [{from: ads_insights_action_type}, {from: ads_insights}]
        where: optimization_goal is not null
        key: [ad_set_id]
        dedupe: [date_start desc]
        columns: {ad_set_id: adset_id, goal: optimization_goal}
    from: ad_sets
    versions: true
    updated: updated_time
    deletes: $deleted_status
    lookups:
      delivery: {from: ad_set_goals, match: {ad_set_id: id}}
    columns:
      status:
        sql: case when effective_status in ('ACTIVE', 'PAUSED', 'DELETED', 'ARCHIVED') then effective_status end
        approximate: >-
          Airbyte loads only `effective_status`. It is NULL where that hides the ad set's own status, as under a paused campaign.
      effective_status: {sql: effective_status, approximate: $effective_status}
      optimization_goal:
        sql: delivery.goal
        approximate: The ad_sets stream lacks it, so it is from the ad set's latest insights, and NULL if it has none.

  ad_history:
    from: ads
    versions: true
    updated: updated_time
    deletes: A deleted ad stays as last seen.
    columns:
      ad_set_id: adset_id
      creative_id: creative.id
      effective_status: {sql: effective_status, approximate: $effective_status}
      conversion_domain: {unavailable: Airbyte does not ask Meta for it.}
    expect:
      - columns: [campaign_id]
        in: campaign_history
        match: [id]
        finding: ad versions name a campaign that is missing
        costs: The reports show their spend under no campaign.
        fix: Select every status under Campaign Statuses, clear the start date and refresh the campaigns stream.
      - columns: [ad_set_id]
        in: ad_set_history
        match: [id]
        finding: ad versions name an ad set that is missing
        costs: The reports show their spend under no ad set.
        fix: Select every status under AdSet Statuses, clear the start date and refresh the ad_sets stream.
      - columns: [creative_id]
        in: creative_history
        severity: warning
        error_above_percent: 5
        finding: ad versions name a creative that is missing
        costs: If it is the ad's current creative, the ad's spend vanishes from the URL report.
        fix: Refresh ad_creatives, or sync ad_creatives_from_ads.

  creative_history:
    steps:
      # Meta gives URL tags as a query string, and the package parses a JSON array. It strips backslashes first, so the characters
      # that JSON would escape are percent-encoded instead.
      creative_pairs:
        from: [ad_creatives, ad_creatives_from_ads]
        unnest: split(url_tags, '&') as pair
        where: pair not in ('', '?')
        columns:
          creative_id: id
          place: row_number() over (partition by id order by index(pair))
          pair: "replace(replace(replace(replace(replace(pair, '\\', '%5C'), '\"', '%22'), '\t', '%09'), '\n', '%0A'), '\r', '%0D')"
      creative_tags:
        from: creative_pairs
        keep: [creative_id, place]
        columns:
          tag: >-
            '{"key":"' || coalesce(regexp_extract(pair, '^[?]?([^=]*)'), '')
            || '","value":"' || coalesce(regexp_extract(pair, '=(.*)'), '') || '","type":"AD"}'
      creative_tag_lists:
        from: creative_tags
        group: true
        keep: [creative_id]
        columns:
          tags: >-
            '[' || string_agg(tag, ',' order by place) || ']'
    from: [ad_creatives, ad_creatives_from_ads]
    updated: _fivetran_synced
    approximate: $current_only
    lookups:
      listed: {from: creative_tag_lists, match: {creative_id: id}}
    columns:
      _fivetran_id: {sql: surrogate_key(id), approximate: $own_hash}
      page_link: {sql: object_story_spec.link_data.link, approximate: $inferred_link}
      template_page_link: {sql: object_story_spec.template_data.link, approximate: $inferred_link}
      url_tags:
        sql: parse_json(listed.tags)
        approximate: The tags have their values as written. Whether Fivetran decodes percent signs is not confirmed.
      asset_feed_spec_link_urls: {sql: asset_feed_spec.link_urls, approximate: $nested_tags}
      object_story_link_data_child_attachments: {sql: object_story_spec.link_data.child_attachments, approximate: $nested_tags}
      object_story_link_data_caption: object_story_spec.link_data.caption
      object_story_link_data_description: object_story_spec.link_data.description
      object_story_link_data_link: object_story_spec.link_data.link
      object_story_link_data_message: object_story_spec.link_data.message
      template_app_link_spec_android: object_story_spec.template_data.app_link_spec.android
      template_app_link_spec_ios: object_story_spec.template_data.app_link_spec.ios
      template_app_link_spec_ipad: object_story_spec.template_data.app_link_spec.ipad
      template_app_link_spec_iphone: object_story_spec.template_data.app_link_spec.iphone

  basic_ad:
    per: [ad_id, date]
    first_of: [{from: ads_insights_action_type}, {from: ads_insights}]
    created: date
    deletes: A restated day replaces the old one. An ad that Meta drops from it stays as last seen, since it may only have been deleted.
    columns:
      date: date_start
    expect:
      - columns: [ad_id]
        in: ad_history
        match: [id]
        finding: rows belong to an ad that is missing from the ads stream
        costs: Their spend vanishes from the URL report, and has no ad, ad set or campaign in the other reports.
        fix: Select every status under Ad Statuses, clear the start date and refresh the ads stream.
      - columns: [account_id]
        in: account_history
        finding: rows belong to an account that is missing from the ad_account stream
        costs: The reports show their spend under no account.
        fix: Sync the ad_account stream.
    # Meta rounds each row to a cent, and the streams may last have read a day at different times.
    reconcile:
      - &daily_spend {sum: spend, by: [account_id, date], equals: demographics_country, within: 1, within_percent: 1,
                      costs: $day_differs, fix: $refresh_insights}
      - {<<: *daily_spend, equals: demographics_region}
    # Meta's default is to count a conversion for 7 days after the click.
    lookback:
      days: 6
      by: [account_id]
      served_days: 1100
      costs: The reports lack the conversions that Meta credited to those days afterwards.
      fix: Set the insights lookback window to 28 days, then refresh the insights streams and keep their records.
    reach:
      days: [730, 1126]
      by: [account_id]
      costs: Earlier spend and conversions are missing from every report.
      fix: >-
        If the start date is blank, set it and refresh the reports. For days more than 37 months ago, keep Fivetran's tables as
        history. If you have none, or do not need those days, accept this finding.

  basic_ad_actions: &actions
    unnest: actions as action
    per: [ad_id, date]
    first_of:
      - from: ads_insights_action_type
      - from: ads_insights
        approximate: >-
          ads_insights splits an action type by target and destination, so it may have several rows, which the package sums.
          Meta leaves app events out of such a split. Sync ads_insights_action_type instead.
    created: date
    parent: {table: basic_ad, columns: [ad_id, date]}
    columns:
      date: date_start
      index: index(action)
      _1_d_view: action."1d_view"
      _7_d_click: action."7d_click"
      _28_d_click: action."28d_click"
      _fivetran_id:
        sql: "'2jmj7l5rSw0yVb/vlWAYkK/YBwk='"
        approximate: The SHA-1 of no text, as in Fivetran's samples of this report, which has no breakdown. No final model reads it.

  basic_ad_action_values:
    <<: *actions
    unnest: action_values as action

  # These four have a grain, so that a day comes whole from one loader, with ids that join.
  demographics_country:
    created: date
    grain: [account_id, date]
    deletes: $restated
    columns:
      date: date_start
      _fivetran_id: {sql: "surrogate_key(account_id, date_start, country)", approximate: $own_hash}
    per: [account_id, date]
    first_of:
      - <<: &custom
          group: true
          columns:
            <<: &sums {impressions: sum(impressions), inline_link_clicks: sum(inline_link_clicks), spend: sum(spend)}
            reach: {sql: case when count(*) = 1 then max(reach) end, approximate: $one_row}
            frequency: {sql: case when count(*) = 1 then max(frequency) end, approximate: $one_row}
        from: custom_demographics_country
      - <<: &summed
          group: true
          columns:
            <<: *sums
            reach: {unavailable: $people_per_ad}
            frequency: {unavailable: $people_per_ad}
        from: ads_insights_demographics_country
      - {<<: *summed, from: ads_insights_country}

  demographics_region:
    created: date
    grain: [account_id, date]
    deletes: $restated
    columns:
      date: date_start
      _fivetran_id: {sql: "surrogate_key(account_id, date_start, region)", approximate: $own_hash}
    per: [account_id, date]
    first_of:
      - {<<: *custom, from: custom_demographics_region}
      - {<<: *summed, from: ads_insights_region}

  demographics_country_actions:
    steps:
      country_actions:
        per: [account_id, date]
        first_of: [{from: custom_demographics_country}, {from: ads_insights_demographics_country}, {from: ads_insights_country}]
        unnest: actions as action
        group: true
        keep: [account_id, action.action_type, country]
        columns: &action_totals
          date: date_start
          value: sum(action.value)
          _1_d_view: sum(action."1d_view")
          _7_d_click: sum(action."7d_click")
          position: min(index(action))
    from: country_actions
    created: date
    grain: [account_id, date]
    deletes: $restated
    columns:
      _fivetran_id: {sql: "surrogate_key(account_id, date, country)", approximate: $own_hash}
      index:
        sql: row_number() over (partition by account_id, date, country order by position, action_type) - 1
        approximate: $action_order
      value:
        sql: value
        approximate: >-
          Without the custom insight it is summed over ads, so it may hold conversions that Meta withholds from an account's total
          when ad sets differ in attribution setting. From ads_insights_country it lacks app events.

  demographics_region_actions:
    steps:
      region_actions:
        per: [account_id, date]
        first_of: [{from: custom_demographics_region}, {from: ads_insights_region}]
        unnest: actions as action
        group: true
        keep: [account_id, action.action_type, region]
        columns: *action_totals
    from: region_actions
    created: date
    grain: [account_id, date]
    deletes: $restated
    columns:
      _fivetran_id: {sql: "surrogate_key(account_id, date, region)", approximate: $own_hash}
      index:
        sql: row_number() over (partition by account_id, date, region order by position, action_type) - 1
        approximate: $action_order
      value:
        sql: value
        approximate: >-
          Without the custom insight it is summed over ads, so it may hold conversions that Meta withholds from an account's total
          when ad sets differ in attribution setting. By region, Meta gives no tool the conversions on a website or in an app.
