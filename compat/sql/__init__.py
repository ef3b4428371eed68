"""Writes a plan as sqlglot trees, in each warehouse's own forms."""
