version: 2
sources:
  - name: shop
    tables: [{name: customer}, {name: order}, {name: order_tag}, {name: refund}]
