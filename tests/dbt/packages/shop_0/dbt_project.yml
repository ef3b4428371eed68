name: shop
version: 0.5.0
config-version: 2
