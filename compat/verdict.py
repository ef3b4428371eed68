"""What a set of findings amounts to."""

from collections.abc import Iterable

from compat.findings import Finding, Severity


def passes(findings: Iterable[Finding], strict: bool) -> bool:
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    return not any(finding.severity in failing for finding in findings)


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(dict.fromkeys(findings), key=lambda finding: list(Severity).index(finding.severity)))
