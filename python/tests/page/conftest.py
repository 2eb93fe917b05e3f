import pytest
from driving import serving


@pytest.fixture(scope="session")
def url(binary):
    with serving(binary) as url:
        yield url
