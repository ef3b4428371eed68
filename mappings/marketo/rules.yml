format: 1

options:
  lead_fields:
    type: csv
    required: [id, column_name]
    description: >-
      For lead history, the column of lead that holds each field whose label does not show it. A check names such fields, with
      their ids. For a field that lead has no column for, give any other word.

reasons:
  activities_stay: An activity stays when its lead is deleted, and after Marketo has dropped it for its age.
  email_is_the_attribute: >-
    The id of the email, which is the activity's primary attribute. The two are equal in Fivetran's samples; that they always are
    is not confirmed.
  earlier_sends: >-
    Set an earlier start date and refresh activities_send_email, keeping its records. Sends that Marketo has dropped for their age
    cannot be loaded.
  no_deletion_marker: >-
    Airbyte has no marker, so a deleted record stays until the stream is overwritten. To mark it instead, load the stream in full
    refresh append mode and list it in complete_loads.
  smart_campaign: Only Marketo's smart campaign endpoint has it, which Airbyte does not read.
  no_program_dates: Airbyte's schema for programs leaves out their start and end.
  crm_field: It is not a standard field of a lead. If your account has it, map it in compat.yml.
  name_the_fields: List each field's id and column_name in a CSV file, and name that file in the option lead_fields.
  no_describe: Airbyte has no stream that describes the fields of a lead, and a change names only the field's id and label.

tables:
  # The package ties a send to its deliveries, opens, clicks, bounces and unsubscribes by a hash of the email, campaign, run and
  # lead. Those four must have the same type in all six tables, although Airbyte gives an unsubscribe's run as text.
  activity_send_email:
    from: activities_send_email
    created: activity_date
    deletes: $activities_stay
    columns:
      id: marketoGUID
      email_template_id: {sql: primaryAttributeValueId, approximate: $email_is_the_attribute}
      action_result: {unavailable: Airbyte's schema leaves out whether a send was skipped. The package counts every send either way.}
    expect:
      - columns: [email_template_id]
        in: email_template_history
        match: [id]
        severity: warning
        error_above_percent: 5
        finding: sends name an email that is missing
        costs: They are absent from marketo__email_templates, and have no is_operational.
        fix: Set a start date before the account was opened, and refresh emails, keeping its records. A deleted email cannot be loaded.
      - columns: [campaign_id]
        in: campaign
        severity: warning
        error_above_percent: 5
        finding: sends name a campaign that is missing
        costs: They are absent from marketo__campaigns and marketo__programs.
        fix: Set a start date before the account was opened, and refresh campaigns. A deleted campaign cannot be loaded.
      - columns: [lead_id]
        in: lead
        severity: warning
        error_above_percent: 5
        finding: sends name a lead that is missing
        costs: They are absent from marketo__leads.
        fix: Set a start date before the account was opened, and refresh leads, keeping its records. A deleted lead cannot be loaded.
    reach:
      days: 90
      costs: Marketo keeps sends, deliveries and changes of a lead's fields for 90 days. Earlier ones are in no figure, nor are their opens.
      fix: Keep Fivetran's tables as history. If you have none, or do not need those days, accept this finding.

  activity_email_delivered:
    from: activities_email_delivered
    created: activity_date
    deletes: $activities_stay
    columns:
      id: marketoGUID
      email_template_id: {sql: primaryAttributeValueId, approximate: $email_is_the_attribute}

  activity_email_bounced:
    from: activities_email_bounced
    created: activity_date
    deletes: $activities_stay
    columns:
      id: marketoGUID
      email_template_id: {sql: primaryAttributeValueId, approximate: $email_is_the_attribute}

  activity_open_email:
    from: activities_open_email
    created: activity_date
    deletes: $activities_stay
    columns:
      id: marketoGUID
      email_template_id: {sql: primaryAttributeValueId, approximate: $email_is_the_attribute}
    expect:
      - columns: [primary_attribute_value_id, campaign_id, campaign_run_id, lead_id]
        in: activity_send_email
        match: [primary_attribute_value_id, campaign_id, campaign_run_id, lead_id]
        severity: warning
        error_above_percent: 5
        finding: opens belong to a send that is missing
        costs: The package counts opens through their send, so these are in no figure.
        fix: $earlier_sends

  activity_click_email:
    from: activities_click_email
    created: activity_date
    deletes: $activities_stay
    columns:
      id: marketoGUID
      email_template_id: {sql: primaryAttributeValueId, approximate: $email_is_the_attribute}
    expect:
      - columns: [primary_attribute_value_id, campaign_id, campaign_run_id, lead_id]
        in: activity_send_email
        match: [primary_attribute_value_id, campaign_id, campaign_run_id, lead_id]
        severity: warning
        error_above_percent: 5
        finding: clicks belong to a send that is missing
        costs: The package counts clicks through their send, so these are in no figure.
        fix: $earlier_sends

  activity_unsubscribe_email:
    from: activities_unsubscribe_email
    created: activity_date
    deletes: $activities_stay
    columns:
      id: marketoGUID
      email_template_id: {sql: primaryAttributeValueId, approximate: $email_is_the_attribute}

  activity_change_data_value:
    from: activities_change_data_value
    created: activity_date
    deletes: $activities_stay
    columns:
      id: marketoGUID

  activity_delete_lead:
    unavailable: >-
      Airbyte lists the stream activities_delete_lead, but reads it through Marketo's bulk export, which does not support this kind
      of activity.

  activity_merge_leads:
    from: activities_merge_leads
    created: activity_date
    deletes: $activities_stay
    columns:
      id: marketoGUID
      merged_in_sales: mergedin_sales
      # The package edits this as text, so its spacing must be the same on every warehouse.
      merge_ids: "'[' || array_join(merge_ids, ',') || ']'"

  campaign:
    created: created_at
    updated: updated_at
    deletes: $no_deletion_marker
    columns:
      _fivetran_deleted: _absent_from_load
      computed_url: {unavailable: $smart_campaign}
      flow_id: {unavailable: $smart_campaign}
      folder_id: {unavailable: $smart_campaign}
      folder_type: {unavailable: $smart_campaign}
      is_communication_limit_enabled: {unavailable: $smart_campaign}
      is_requestable: {unavailable: $smart_campaign}
      is_system: {unavailable: $smart_campaign}
      max_members: {unavailable: $smart_campaign}
      qualification_rule_type: {unavailable: $smart_campaign}
      qualification_rule_interval: {unavailable: $smart_campaign}
      qualification_rule_unit: {unavailable: $smart_campaign}
      recurrence_start_at: {unavailable: $smart_campaign}
      recurrence_end_at: {unavailable: $smart_campaign}
      recurrence_interval_type: {unavailable: $smart_campaign}
      recurrence_interval: {unavailable: $smart_campaign}
      recurrence_weekday_only: {unavailable: $smart_campaign}
      recurrence_day_of_month: {unavailable: $smart_campaign}
      recurrence_day_of_week: {unavailable: $smart_campaign}
      recurrence_week_of_month: {unavailable: $smart_campaign}
      smart_list_id: {unavailable: $smart_campaign}
      status: {unavailable: $smart_campaign}

  # What Fivetran calls a template is an email. The email's own `template` is the layout that it was made from.
  email_template_history:
    from: emails
    versions: true
    created: created_at
    approximate: Airbyte sees one version of an email per sync at most, and none from before its first sync.
    deletes: The versions of a deleted email stay.
    columns:
      subject: subject.value
      from_name: fromName.value
      from_email: fromEmail.value
      reply_email: replyEmail.value
      publish_to_msi: publishToMSI
      folder_type: folder.type
      folder_value: folder.value
      folder_folder_name: folder.folderName
      folder_id: {unavailable: "The API gives the folder's id as `folder.value`, which fills folder_value. Fivetran's samples leave this NULL."}
      program_id: case when folder.type = 'Program' then folder.value end

  lead:
    created: created_at
    updated: updated_at
    deletes: A deleted or merged lead stays, and the package marks a merged one from the activities. Nothing marks a deleted one.
    custom_fields: [{matching: .+}]
    columns:
      anonymous_ip: anonymousIP
      address_lead: {unavailable: $crm_field}
      state_code: {unavailable: $crm_field}
      country_code: {unavailable: $crm_field}
      billing_state_code: {unavailable: $crm_field}
      billing_country_code: {unavailable: $crm_field}
    expect:
      - none:
          # Marketo sets a lead's updatedAt when its status changes, though not for every field.
          status_changes:
            from: changes
            lookups:
              field: {from: named_fields, match: {id: id}}
            where: field.column_name = 'lead_status'
            group: true
            keep: [lead_id]
            columns: {changed_at: max(changed_at), loaded_at: max(last_loaded_at)}
          merged_leads:
            from: activities_merge_leads
            unnest: merge_ids as merged
            columns: {lead_id: cast(merged as bigint)}
          # A merged lead cannot be loaded again, and the streams of one sync are exported hours apart.
          leads_with_status_changes:
            from: status_changes
            lookups:
              loaded: {from: leads, match: {id: lead_id}}
              merger: {from: merged_leads, match: {lead_id: lead_id}}
            keep: [lead_id]
            columns:
              behind: >-
                case when epoch(changed_at) - epoch(loaded.updatedAt) > 3600 and epoch(loaded_at) - epoch(changed_at) > 2 * 86400
                and merger.lead_id is null then 1 else 0 end
          share_left_behind:
            from: leads_with_status_changes
            keep: [lead_id, behind]
            columns: {all_behind: sum(behind) over (), total: count(lead_id) over ()}
          # Nor can a deleted lead, and nothing shows which those are. So up to one in twenty may be behind.
          leads_left_behind:
            from: share_left_behind
            where: behind = 1 and 20 * all_behind > total
            keep: [lead_id]
        finding: leads changed status after their last loaded version
        costs: marketo__leads has their old values, and marketo__lead_history works back from those.
        fix: >-
          Upgrade the source to 2.0.0 or later, and refresh leads, keeping its records. If these leads were deleted, accept the finding.

  program:
    created: created_at
    updated: updated_at
    deletes: $no_deletion_marker
    columns:
      start_date: {unavailable: $no_program_dates}
      end_date: {unavailable: $no_program_dates}
      _fivetran_deleted: _absent_from_load
