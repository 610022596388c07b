"""What the rest of the room may need to hear about. Each is sent with `request` and `player`."""

from django.dispatch import Signal
from django.http import HttpRequest

from tables.accounts.browsers import other_browsers
from tables.accounts.models import Player

# A browser is no longer signed in as this player. `successor` is who it is now, if anyone.
# For a guest it is sent only when no other browser is still that guest.
session_ended = Signal()
name_changed = Signal()  # or their emblem, which is shown wherever their name is


def end_session(request: HttpRequest, player: Player, successor: Player | None = None) -> None:
    """Delete the session first. Then, if two browsers leave together, one finds no other."""
    player.revoke_sockets()
    if not other_browsers(request, player):
        session_ended.send(Player, request=request, player=player, successor=successor)
