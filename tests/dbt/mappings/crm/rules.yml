format: 1
tables:
  account:
    from: Account
    columns: {id: Id, name: Name}
