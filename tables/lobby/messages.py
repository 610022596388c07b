"""What the lobby's socket sends."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import translation

from tables.clubs.links import ClubLink
from tables.language.words import say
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


def own(lobby: OwnLobby, language: str) -> bytes:
    return protocol.encode(
        {
            "type": "own",
            "tables": [card_of(listing, language)._asdict() for listing in lobby.tables],
            "notices": [_notice(notice, language) for notice in lobby.notices],
            "html": _own_html(lobby.chips, lobby.seat, lobby.tournaments, lobby.clubs, language),
        }
    )


@lru_cache(maxsize=100)
def tournaments(links: tuple[TournamentLink, ...], language: str) -> bytes:
    with translation.override(language):
        html = render_to_string("lobby/tournaments.html", {"tournaments": links}).strip()
    return protocol.encode({"type": "tournaments", "html": html})


@lru_cache(maxsize=1000)
def _notice(notice: LobbyNotice, language: str) -> dict[str, str]:
    with translation.override(language):
        html = render_to_string("lobby/notice.html", {"notice": notice}).strip()
        return {"text": say(notice.text), "html": html}


@lru_cache(maxsize=1000)
def _own_html(
    chips: int | None,
    seat: OwnSeat | None,
    links: tuple[TournamentLink, ...],
    clubs: tuple[ClubLink, ...],
    language: str,
) -> str:
    context = {"chips": chips, "seat": seat, "tournaments": links, "clubs": clubs}
    with translation.override(language):
        parts = ("balance", "play", "tournaments", "clubs")
        return "".join(render_to_string(f"lobby/{part}.html", context) for part in parts)
