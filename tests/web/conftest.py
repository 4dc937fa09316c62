import pytest

from tests.support.table import served


@pytest.fixture
def client(tmp_path):
    with served(tmp_path) as client:
        yield client
