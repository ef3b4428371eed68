{{ shop.staged('price_plan', ['id']) }}
