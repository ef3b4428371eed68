{{ config(enabled=var('using_holidays', true)) }}
{{ shop.staged('holiday', ['id', 'name']) }}
