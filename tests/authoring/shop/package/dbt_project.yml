# An invented package in the layout of Fivetran's. It is read, never run.
name: shop
version: 1.4.2
