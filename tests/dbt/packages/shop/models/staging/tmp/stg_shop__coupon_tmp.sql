{{ shop.loaded('coupon') }}
