import pytest

from tests.peers.windows.wine import Laptop
from tests.web.browser.conftest import browser as browser


@pytest.fixture(scope="package")
def laptop(tmp_path_factory):
    with Laptop(tmp_path_factory.mktemp("laptop")) as laptop:
        assert "Setting up" in laptop.eerie_box("--version")
        yield laptop


@pytest.fixture
def data(tmp_path):
    return tmp_path / "Mes contes é Ż #1"
