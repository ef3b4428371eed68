from contextlib import ExitStack
from functools import cache

import pytest

from tests.support import engines


@pytest.fixture(scope="package")
def engine_named():
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(engines.module(name).connect()))
