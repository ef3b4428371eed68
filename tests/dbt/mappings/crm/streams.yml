format: 1
connector: source-crm
version: 1.0.0
streams:
  Account:
    key: [Id]
    fields: {Id: string, Name: string}
