from contextlib import closing

import pytest

from tests.support.browser import running_chromium
from tests.support.still_room import StillRoom


@pytest.fixture(scope="package")
def chromium():
    """One for all of this folder's files, as starting it costs more than some of them do."""
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def own_still_room(tmp_path_factory):
    with closing(StillRoom(tmp_path_factory.mktemp("room"))) as room:
        yield room
    room.assert_no_new_traceback()
