format: 1
package:
  name: crm
  hub: example/crm
  versions: {from: 2.0.0, below: 3.0.0}
  wiring: source
tables:
  account: {key: [id], columns: {id: text, name: text}}
