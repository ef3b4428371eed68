from importlib import import_module

import pytest

ENGINES = ("duckdb", "postgres")


@pytest.fixture(scope="session", params=ENGINES)
def engine(request):
    with import_module(f"tests.support.engines.{request.param}").connect() as warehouse:
        yield warehouse
