import pytest

from tests.authoring.support import finished_shop, package_copy


@pytest.fixture
def shop(tmp_path):
    return finished_shop(tmp_path / "shop")


@pytest.fixture
def package(tmp_path):
    return package_copy(tmp_path / "packages" / "shop")
