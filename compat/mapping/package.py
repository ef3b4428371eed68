"""The part of a contract that says how the Fivetran package is wired to its sources."""

from typing import Literal

from pydantic import Field

from compat.mapping.model import Model, Name, Scalar, Text, Texts


class Versions(Model):
    first: Scalar = Field(alias="from")
    below: Scalar


class Pin(Model):
    value: Scalar
    why: Text


class Package(Model):
    name: Name
    hub: Text
    versions: Versions
    source: Name | None = None
    wiring: Literal["tmp", "source"] = "tmp"
    tmp_folder: Texts = ("staging", "tmp")
    union: Text | None = None
    pins: dict[Text, Pin] = {}
