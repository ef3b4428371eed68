{{ shop.loaded('order') }}
