{{ shop.loaded('price' if var('shop__using_price', false) else 'plan') }}
