-- Five audits to a ticket. The first creates eight fields; the rest hold a comment, a notification and two changes.
SELECT
  8000000000000 + n * 100 AS id,
  9000000000 + pick(n, 'author', 400) AS author_id,
  moment(n) AS created_at,
  n // 5 AS ticket_id,
  to_json({system: {client: 'Agent browser', ip_address: '192.0.2.' || pick(n, 'ip', 250)}, custom: '{}'::JSON}) AS metadata,
  to_json({channel: one_of(n, 'via', ['web', 'email', 'api'])}) AS via,
  to_json(
    [
      to_json({id: id + 1, type: 'Comment', author_id: author_id, body: words(n, 'body', 5 + pick(n, 'length', 30)), public: true, audit_id: id}),
      to_json({id: id + 2, type: 'Notification', subject: words(n, 'subject', 4), recipients: [author_id]})
    ] || list_transform(
      CASE
        WHEN n % 5 = 0 THEN ['status', 'priority', 'type', 'group_id', 'assignee_id', 'requester_id', 'brand_id', 'subject']
        ELSE ['status', one_of(n, 'field', ['assignee_id', 'group_id', 'priority', 'status'])]
      END,
      lambda field, i: to_json({
        id: id + 2 + i,
        type: CASE WHEN n % 5 = 0 THEN 'Create' ELSE 'Change' END,
        field_name: field,
        value: CASE WHEN field LIKE '%_id' THEN (9000000000 + pick(n, field, 400))::TEXT ELSE words(n + i, field, 1) END,
        previous_value: CASE WHEN n % 5 > 0 THEN words(n, field, 1) END
      })
    )
  ) AS events
FROM loads
