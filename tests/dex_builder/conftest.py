import pytest

from tests.small_dump import SmallDump


@pytest.fixture
def dump():
    return SmallDump()
