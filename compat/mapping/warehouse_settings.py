"""The blocks of compat.yml that say how to reach a warehouse and how to compare with Fivetran."""

from compat.mapping.model import Model


class WarehouseSettings(Model):
    """How to reach the warehouse."""


class DiffSettings(Model):
    """How one connector is compared with Fivetran's tables."""
