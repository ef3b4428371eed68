{{ shop.staged('coupon', ['id']) }}
