"""Which browsers are signed in as a player. The sessions are the only record of it."""

from collections.abc import Collection

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from tables.accounts.models import Player


def sessions_of(players: Collection[int]) -> list[Session]:
    """Expired ones too. A session names its player only inside its signed data, so all are read."""
    wanted, store = set(map(str, players)), SessionStore()
    sessions = Session.objects.iterator() if wanted else ()
    return [each for each in sessions if store.decode(each.session_data).get(SESSION_KEY) in wanted]


def other_browsers(request: HttpRequest, guest: Player) -> list[Session]:
    """The sessions in which this guest can still play, other than the request's own."""
    if not (guest.is_guest and guest.has_used_link):
        return []
    now, own = timezone.now(), request.session.session_key
    return [each for each in sessions_of([guest.pk]) if each.expire_date > now and each.pk != own]


def keep_signed_in(sessions: list[Session], player: Player) -> None:
    """Django would end these sessions, because the player's password is not the one they knew."""
    for session in sessions:
        data = session.get_decoded() | {HASH_SESSION_KEY: player.get_session_auth_hash()}
        Session.objects.filter(pk=session.pk).update(session_data=SessionStore().encode(data))
