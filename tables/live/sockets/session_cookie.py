"""Finding the room's session among a browser's cookies, for a page or a socket."""

from collections.abc import Mapping

from django.contrib.sessions.backends import db

from tables.room.models.identity import room_id

SESSION = "sessionid"


class SessionStore(db.SessionStore):
    def _get_new_session_key(self) -> str:
        """It starts with the room's id, so that even a dead key is known for the room's own."""
        return room_id() + str(super()._get_new_session_key())  # type: ignore[misc]


def own_cookie(name: str) -> str:
    return f"soft17_{room_id()}_{name}"


def choose_session(cookies: Mapping[str, str]) -> str | None:
    """The usual cookie if it holds a session of this room's, and else the room's own cookie."""
    usual, own = cookies.get(SESSION), cookies.get(own_cookie(SESSION))
    if usual and usual != own and SessionStore().exists(usual):
        return usual
    return own


def is_foreign(cookies: Mapping[str, str], chosen: str | None) -> bool:
    """Whether the usual cookie may be another site's."""
    usual = cookies.get(SESSION)
    return bool(usual and usual != chosen and not usual.startswith(room_id()))
