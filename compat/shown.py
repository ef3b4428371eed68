"""Values from a warehouse as text, the same whichever driver brought them."""

from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal


def shown(value: object) -> str | None:
    match value:
        case None:
            return None
        case bool():
            return str(value).lower()
        case datetime() if value.tzinfo:
            return f"{value.astimezone(UTC).replace(tzinfo=None).isoformat()}Z"
        case Decimal():
            digits = f"{value:f}"
            return digits.rstrip("0").rstrip(".") if "." in digits else digits
    return str(value)


def labelled(names: Iterable[str], values: Iterable[object]) -> str:
    """A key, as `id=7, index=0`."""
    return ", ".join(
        f"{name}={'NULL' if value is None else shown(value)}" for name, value in zip(names, values, strict=True)
    )


def clipped(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def listed(examples: Iterable[str], total: int) -> str:
    """The end of a sentence that gives some examples of so many, or nothing if there are none to give."""
    parts = list(examples)
    rest = [f"and {total - len(parts):,} more"] * (total > len(parts))
    return f": {'; '.join(parts + rest)}" if parts else ""
