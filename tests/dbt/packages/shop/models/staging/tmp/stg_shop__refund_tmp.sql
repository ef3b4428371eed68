{{ config(enabled=var('using_refunds', true)) }}
{{ shop.loaded('refund') }}
