"""The Fivetran packages that a dbt project has installed."""

from collections.abc import Iterator
from pathlib import Path

import yaml

from compat.errors import Span, error
from compat.findings import Finding, Severity
from compat.mapping.package import Package


def installed_versions(project: Path) -> dict[str, str]:
    """The version of each package that `dbt deps` has put in a project."""
    folder = project / str(_project_file(project).get("packages-install-path", "dbt_packages"))
    files = (_project_file(path.parent) for path in sorted(folder.glob("*/dbt_project.yml")))
    return {str(file.get("name")): str(file.get("version", "")) for file in files}


def version_findings(package: Package, installed: dict[str, str]) -> Iterator[Finding]:
    old = package.intermediate
    versions = old.versions if old and old.name in installed else package.versions
    if (version := installed.get(package.name)) and version not in versions:
        yield Finding(
            "package-version",
            Severity.WARNING,
            None,
            f"{package.hub} {version} is installed, but the mapping is for {versions}.",
            costs="Any column that only this version reads will be NULL.",
            fix="Install a version in that range, or update the mapping's contract.",
        )


def _project_file(project: Path) -> dict[str, object]:
    """Read as dbt reads it, which allows more than our own files do."""
    path = project / "dbt_project.yml"
    try:
        content = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError) as problem:
        reason = problem.strerror if isinstance(problem, OSError) else "it is not valid YAML"
        raise error("unreadable-file", f"cannot read the dbt project: {reason}", Span(str(path))) from None
    return content if isinstance(content, dict) else {}
