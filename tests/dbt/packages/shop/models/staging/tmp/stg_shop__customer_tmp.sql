{{ shop.loaded('customer') }}
