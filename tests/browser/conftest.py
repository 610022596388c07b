import pytest

from tests.support.browser import running_chromium


@pytest.fixture(scope="package")
def chromium():
    """One for all of this folder's files, as starting it costs more than some of them do."""
    with running_chromium() as browser:
        yield browser
