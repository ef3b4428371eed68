"""Runs each test that asks for `engine` on every chosen engine. Its `case` parameter names it in an engine's GAPS."""

from pathlib import Path

import pytest

from tests.support import engines


def _parameter(name):
    return pytest.param(name, marks=pytest.mark.xdist_group(getattr(engines.module(name), "GROUP", name)))


@pytest.fixture(scope="session", params=[_parameter(name) for name in engines.chosen()])
def engine(request):
    with engines.module(request.param).connect() as warehouse:
        warehouse.name = request.param
        yield warehouse


def pytest_collection_modifyitems(items):
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        if isinstance(given.get("engine"), str) and item.path.is_relative_to(Path(__file__).parent):
            reason = engines.gap(given["engine"], str(given.get("case", item.originalname)))
            if reason:
                item.add_marker(pytest.mark.xfail(reason=reason, strict=True))
