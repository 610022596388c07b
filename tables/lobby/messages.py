"""What the lobby's socket sends."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from django.template.loader import render_to_string

from tables.live import protocol
from tables.lobby.cards import TableCard, card_of
from tables.lobby.own import LobbyNotice, OwnLobby, OwnSeat
from tables.lobby.tournament_links import TournamentLink

HEARTBEAT = protocol.encode({"type": "heartbeat"})


def changes(cards: Sequence[TableCard], known: Collection[str], with_order: bool) -> bytes:
    """The cards whose versions are not `known`."""
    message: dict[str, object] = {
        "type": "changes",
        "tables": [card._asdict() for card in cards if card.version not in known],
    }
    if with_order:
        message["order"] = [card.slug for card in cards]
    return protocol.encode(message)


def changes_since(before: Sequence[TableCard], cards: Sequence[TableCard]) -> bytes:
    reordered = [card.slug for card in before] != [card.slug for card in cards]
    return changes(cards, {card.version for card in before}, with_order=reordered)


def own(lobby: OwnLobby) -> bytes:
    return protocol.encode(
        {
            "type": "own",
            "tables": [card_of(listing)._asdict() for listing in lobby.tables],
            "notices": list(map(_notice, lobby.notices)),
            "html": _balance_and_seat(lobby.chips, lobby.seat) + _tournaments(lobby.tournaments),
        }
    )


@lru_cache(maxsize=1000)
def _notice(notice: LobbyNotice) -> dict[str, str]:
    html = render_to_string("lobby/notice.html", {"notice": notice}).strip()
    return {"text": notice.text, "html": html}


@lru_cache(maxsize=1000)
def _balance_and_seat(chips: int | None, seat: OwnSeat | None) -> str:
    balance = render_to_string("lobby/balance.html", {"chips": chips})
    play = render_to_string("lobby/play.html", {"seat": seat})
    return f"{balance}{play}"


@lru_cache(maxsize=1000)
def _tournaments(links: tuple[TournamentLink, ...]) -> str:
    return render_to_string("lobby/tournaments.html", {"tournaments": links})
