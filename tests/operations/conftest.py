from contextlib import closing

import pytest

from tests.conftest import lend
from tests.support.still_room import StillRoom


@pytest.fixture(scope="session")
def shared_still_room(tmp_path_factory):
    with closing(StillRoom(tmp_path_factory.mktemp("room"))) as room:
        yield room
    room.assert_no_new_traceback()


@pytest.fixture
def still_room(shared_still_room):
    """Its rate limits start full, and refill only on `let_pass`."""
    shared_still_room.let_pass(3600)
    yield from lend(shared_still_room)
