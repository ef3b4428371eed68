"""The generated package's README."""

from collections.abc import Sequence

from compat.dbt.root import generations, project_lines
from compat.dbt.shim import Shim


def readme(name: str, shims: Sequence[Shim]) -> str:
    lines = project_lines(line for shim in shims for line in generations(shim)[0].lines)
    return f"# {name}\n\n```yaml\n{lines}```\n"
