format: 1

options:
  identify_users_by:
    type: text
    default: email
    choices: [email, userId]
    description: >-
      The field that identifies a user. Choose userId if your Iterable project is based on it, since its users may then share or
      change an address.

reasons:
  user_key: >-
    The user's address in lower case, or the userId of one who has none, where Fivetran has a hash. A user who changes address
    becomes a second user, unless you set the option identify_users_by.
  seen_versions: Airbyte sees one version per sync at most, and none from before its first sync.
  older_columns: From the user's newest profile. Only the older form of Fivetran's table has this column.
  no_time_of_unsubscribing: A profile does not say when. Only the older form of Fivetran's table has this column.
  not_in_schema: The API returns it, but Airbyte's schema leaves it out, so destinations drop it.
  earlier_users: Set a start date before the project was opened, and refresh users, keeping its records. A deleted user cannot be loaded.
  no_deletion_marker: >-
    Airbyte has no marker, so a deleted record stays until the stream is overwritten. To mark it instead, load the stream in full
    refresh append mode and list it in complete_loads.

steps:
  # Users, events and lists must share one kind of key. itblUserId cannot be it, since only users have one.
  current_users:
    from: users
    keep: [email]
    columns:
      user_key: &user_key >-
        case when option('identify_users_by') = 'userId' then coalesce(userId, lower(email)) else coalesce(lower(email), userId) end
      listed_as: coalesce(lower(email), lower(userId))
      updated_at: profileUpdatedAt
      list_ids: emailListIds
      channel_ids: unsubscribedChannelIds
      message_type_ids: unsubscribedMessageTypeIds
    key: [user_key]
    dedupe: [profileUpdatedAt desc]

tables:
  user_history:
    from: users
    versions: true
    created: updated_at
    updated: updated_at
    approximate: $seen_versions
    deletes: A deleted user stays.
    custom_fields: [{keys_of: data}]
    dedupe: true
    columns:
      _fivetran_id: {sql: *user_key, approximate: $user_key}
      updated_at: profileUpdatedAt
      iterable_user_id: itblUserId
      first_name: coalesce(cast(data.firstName as text), firstName)
      last_name: coalesce(cast(data.lastName as text), lastName)
      # The package compares this as text, and drops a user for whom it is NULL.
      email_list_ids: "'[' || coalesce(array_join(emailListIds, ','), '') || ']'"
    # Fivetran names a user by a hash that cannot be reproduced, or before August 2023 by the address. Its rows get our key from
    # its last profile of that user, so that one who had changed address stays one user.
    history:
      lookups:
        profile:
          from: user_history
          match: {"coalesce(_fivetran_id, lower(email))": "coalesce(_fivetran_id, lower(email))"}
          order: [updated_at desc, email]
      columns:
        email_list_ids: replace(email_list_ids, ' ', '')
        _fivetran_id: &key_of_profile >-
          coalesce(case when option('identify_users_by') = 'userId' then profile.user_id end, lower(profile.email), profile.user_id,
          _fivetran_id)
    expect:
      - none:
          keys_of_users:
            from: users
            where: itblUserId is not null
            group: true
            columns:
              iterable_user_id: itblUserId
              user_keys: count_distinct(case when option('identify_users_by') = 'userId' then userId else lower(email) end)
          users_with_two_keys:
            from: keys_of_users
            where: user_keys > 1
            keep: [iterable_user_id]
        finding: users were loaded under two addresses or userIds
        costs: Each is two users in iterable__users, and their events are split between the two.
        fix: >-
          If your users have a userId that does not change, set the option identify_users_by to userId. Otherwise refresh users and
          the streams of events, removing their records.

  user_unsubscribed_channel:
    from: current_users
    unnest: channel_ids as channel
    deletes: A row goes when the user's newest profile no longer lists it.
    dedupe: true
    columns:
      _fivetran_id: {sql: user_key, approximate: $user_key}
      channel_id: channel
      updated_at: {unavailable: $no_time_of_unsubscribing}
      email: {sql: email, approximate: $older_columns}
    history: &unsubscribes_of_fivetran
      lookups:
        profile: {from: user_history, match: {_fivetran_id: _fivetran_id}, order: [updated_at desc, email]}
      columns: {_fivetran_id: *key_of_profile}
      follows: {table: user_history, match: {_fivetran_id: _fivetran_id}}
    expect:
      - none:
          channels_left:
            from: email_unsubscribe
            unnest: channelIds as channel
            group: true
            columns:
              user_key: &user_of_event >-
                case when option('identify_users_by') = 'userId' then coalesce(userId, lower(email)) else coalesce(lower(email), userId) end
              channel_id: channel
              left_at: max(createdAt)
          last_subscribes:
            from: email_subscribe
            group: true
            columns: {user_key: *user_of_event, subscribed_at: max(createdAt)}
          channels_in_profiles:
            from: current_users
            unnest: channel_ids as channel
            columns: {user_key: user_key, channel_id: channel}
          last_load_of_users:
            from: users
            group: true
            columns: {one: "min(1)", loaded_at: max(_airbyte_extracted_at)}
          # The profile was read before the event, and a sync of users at least a day after it did not read the profile again.
          unsubscribes_not_in_profiles:
            from: channels_left
            lookups:
              profile: {from: current_users, match: {user_key: user_key}}
              listed: {from: channels_in_profiles, match: {user_key: user_key, channel_id: channel_id}}
              returned: {from: last_subscribes, match: {user_key: user_key}}
              last_load: {from: last_load_of_users, match: {one: "1"}}
            where:
              - listed.user_key is null and not coalesce(returned.subscribed_at >= left_at, false)
              - profile._airbyte_extracted_at < left_at and epoch(last_load.loaded_at) - epoch(left_at) > 86400
            keep: [user_key, channel_id]
        finding: unsubscribes from a channel came after the user's profile was last loaded
        costs: iterable__user_unsubscriptions lacks them, so those users look subscribed.
        fix: Load users in full refresh append mode, or refresh it and keep its records.

  user_unsubscribed_message_type:
    from: current_users
    unnest: message_type_ids as message_type
    deletes: A row goes when the user's newest profile no longer lists it.
    dedupe: true
    columns:
      _fivetran_id: {sql: user_key, approximate: $user_key}
      message_type_id: message_type
      updated_at: {unavailable: $no_time_of_unsubscribing}
      email: {sql: email, approximate: $older_columns}
    history: *unsubscribes_of_fivetran

  # Each sync loads every list whole, whatever the start date. Fivetran's rows keep its hashes, so they give no user a list again.
  list_user:
    approximate: It has the members of dynamic lists too. Whether Fivetran's does is not confirmed.
    deletes: A row goes when the user leaves the list.
    lookups:
      user: {from: current_users, match: {listed_as: lower(email)}, order: [updated_at desc, user_key]}
    dedupe: true
    columns:
      _fivetran_id: {sql: "coalesce(user.user_key, lower(email))", approximate: $user_key}
      index:
        sql: row_number() over (partition by lower(email) order by listId) - 1
        approximate: The place of the list among the user's lists, in the order of their ids.
    expect:
      - none:
          list_sizes:
            from: list_users
            group: true
            columns: {list_id: listId, members: count(*)}
          largest_list:
            from: list_sizes
            group: true
            columns: {members: max(members)}
          sizes_by_profiles:
            from: current_users
            unnest: list_ids as list_id
            group: true
            columns: {list_id: cast(list_id as bigint), members: count(*)}
          lists_cut_to_one_member:
            from: sizes_by_profiles
            lookups:
              largest: {from: largest_list, match: {members: "1"}}
            where: members > 1 and largest.members is not null
            keep: [list_id]
        finding: lists have several members by the users' profiles, while no list has more than one in list_users
        costs: Users lose lists in iterable__users and iterable__list_user_history.
        fix: Load list_users in full refresh overwrite mode, without deduplication.
      - columns: [_fivetran_id]
        in: user_history
        match: [_fivetran_id]
        severity: warning
        error_above_percent: 5
        finding: members of lists have no profile
        costs: They are absent from iterable__users and iterable__list_user_history.
        fix: $earlier_users

  list:
    created: created_at
    deletes: $no_deletion_marker
    columns:
      description: {unavailable: $not_in_schema}
      _fivetran_deleted: _absent_from_load

  campaign_history:
    from: campaigns
    versions: true
    created: created_at
    approximate: $seen_versions
    deletes: The versions of a deleted campaign stay.

  campaign_label_history:
    from: campaigns
    versions: true
    unnest: labels as label
    approximate: $seen_versions
    parent: {table: campaign_history, columns: [campaign_id, updated_at]}
    dedupe: true
    columns: {campaign_id: id}

  campaign_list_history:
    from: campaigns
    versions: true
    unnest: listIds as list_id
    approximate: $seen_versions
    parent: {table: campaign_history, columns: [campaign_id, updated_at]}
    dedupe: true
    columns: {campaign_id: id}

  campaign_suppression_list_history:
    from: campaigns
    versions: true
    unnest: suppressionListIds as list_id
    approximate: $seen_versions
    parent: {table: campaign_history, columns: [campaign_id, updated_at]}
    dedupe: true
    columns: {campaign_id: id, suppressed_list_id: list_id}

  template_history:
    from: templates
    versions: true
    created: created_at
    approximate: Airbyte sees one version per sync at most, and none from before its first sync. It loads no templates of web push.
    deletes: The versions of a deleted template stay.
    columns:
      id: templateId
      template_type: {unavailable: "Airbyte asks for each type of template in turn, but does not record which one it asked for."}

  channel:
    deletes: $no_deletion_marker
    columns:
      _fivetran_deleted: _absent_from_load

  message_type:
    deletes: $no_deletion_marker
    columns:
      created_at: {unavailable: $not_in_schema}
      updated_at: {unavailable: $not_in_schema}
      frequency_cap: {unavailable: $not_in_schema}
      rate_limit_per_minute: {unavailable: $not_in_schema}
      subscription_policy: {unavailable: $not_in_schema}
      _fivetran_deleted: _absent_from_load
