{% set extra = var('shop__order_passthrough_columns', []) | map(attribute='name') | list %}

select
    orders.*,
    customers.region,
    {% if var('using_refunds', true) %}
    (
        select count(*) from ({{ shop.staged('refund', ['order_id']) }}) as refunds
        where refunds.order_id = orders.id and refunds.source_relation = orders.source_relation
    )
    {% else %} 0 {% endif %} as refunds
from ({{ shop.staged('order', ['id', 'customer_id', 'customer_name', 'total'] + extra) }}) as orders
join ({{ shop.staged('customer', ['id', 'region']) }}) as customers
    on customers.id = orders.customer_id and customers.source_relation = orders.source_relation
