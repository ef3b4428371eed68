"""The `dbt` blocks of compat.yml."""

from compat.mapping.model import Model


class DbtProjectSettings(Model):
    """Settings of the generated package as a whole."""


class DbtConnectorSettings(Model):
    """Settings of one connector in the generated package."""
