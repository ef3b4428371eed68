name: shop_source
version: 0.3.0
config-version: 2
