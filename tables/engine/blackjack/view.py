"""Hands as anyone may see them. The hole card stops here."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from tables.engine.blackjack.hand import score
from tables.engine.blackjack.round import Hand, HandStatus, Round, Spot
from tables.engine.cards import Card


class HandView(Struct, frozen=True):
    cards: tuple[Card | None, ...]
    total: int
    soft: bool
    natural: bool
    stake: int = 0
    status: HandStatus = HandStatus.OPEN
    bust: Literal[True] | UnsetType = UNSET  # most hands are not, and frames are the smaller for it


def dealer_view(round_: Round) -> HandView:
    if round_.hole_hidden:
        upcard = round_.dealer[:1]
        return HandView((*upcard, None), *score(upcard))
    return face_up(round_.dealer)


def hand_view(spot: Spot, hand: Hand) -> HandView:
    return face_up(hand.cards, hand.stake, hand.status, split=spot.has_split)


def face_up(
    cards: tuple[Card, ...],
    stake: int = 0,
    status: HandStatus = HandStatus.OPEN,
    *,
    split: bool = False,
) -> HandView:
    worth = score(cards)
    natural = worth.natural and not split
    return HandView(cards, worth.total, worth.soft, natural, stake, status, worth.bust or UNSET)
