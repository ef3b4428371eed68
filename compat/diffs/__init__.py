"""Comparing our tables with Fivetran's, or one build of the final models with another."""
