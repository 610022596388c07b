from contextlib import closing

import pytest

from tests.support.browser import running_chromium
from tests.support.page_time import NO_LATE_FRAMES
from tests.support.still_room import StillRoom


@pytest.fixture(scope="package")
def chromium():
    """One for all of this folder's files, as starting it costs more than some of them do."""
    with running_chromium() as browser:
        plain_context = browser.new_context

        def new_context(**options):
            context = plain_context(**options)
            context.add_init_script(NO_LATE_FRAMES)
            return context

        browser.new_context = new_context
        yield browser


@pytest.fixture
def own_still_room(tmp_path_factory):
    with closing(StillRoom(tmp_path_factory.mktemp("room"))) as room:
        yield room
    room.assert_no_new_traceback()
