"""Generating a dbt package that stands in for the tables that Fivetran loads."""
