{{ config(enabled=var('using_holidays', true)) }}
{{ shop.loaded('holiday') }}
