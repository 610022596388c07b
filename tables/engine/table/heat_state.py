"""A heat is one table's part in a tournament: a qualifying table, or the final."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from tables.engine.blackjack.results import RoundResult


class Exit(StrEnum):
    """Why someone is out."""

    SHORT = "out"  # of the minimum bet
    LEFT = "left"
    REMOVED = "removed"


class Scorecard(Struct, frozen=True, omit_defaults=True):
    """One player's chips through a heat. Void rounds are not on it."""

    stacks: tuple[int, ...]  # what they were given, then what they had after each of their rounds
    missed: int = 0  # the table's rounds before their first
    exit: Exit | None = None
    absent: bool = False  # when the table closed, it was still playing for them

    @property
    def chips(self) -> int:
        """Those of someone who left or was removed are forfeit."""
        return 0 if self.exit in (Exit.LEFT, Exit.REMOVED) else self.stacks[-1]

    @property
    def rounds(self) -> int:
        return len(self.stacks) - 1

    @property
    def last_round(self) -> int:
        """By the table's count."""
        return self.missed + self.rounds

    def stack_after(self, round_: int) -> int:
        return self.stacks[min(max(round_ - self.missed, 0), self.rounds)]

    def after(self, round_: int) -> "Scorecard":
        """As it stood when the table had played this many rounds."""
        if round_ >= self.last_round:
            return self
        return Scorecard(self.stacks[: max(round_ - self.missed, 0) + 1], min(self.missed, round_))


class Contestant(Struct, frozen=True):
    player: int
    name: str
    bot: bool = False
    exit: Exit | None = None
    absent: bool = False  # from their last table, so this one does not wait long for them either
    formerly: tuple[int, ...] = ()  # the guests that they were before signing in, earliest first


class Terms(Struct, frozen=True, kw_only=True):
    """What a tournament asks of one of its tables."""

    tournament: str  # its slug
    final: bool
    rounds: int
    chips: int
    paused: bool = False
    stopped: bool = False  # the round in hand is the last


class Heat(Struct, frozen=True, kw_only=True):
    terms: Terms
    opens_at: int = 0  # no clock starts sooner
    button: int = 0  # the seat that bets, is dealt to and plays first
    cards: dict[int, Scorecard] = {}  # by player
    landings: tuple[int, ...] = ()  # when each counted round's result reaches the screens

    @property
    def played(self) -> int:
        return len(self.landings)

    @property
    def is_decided(self) -> bool:
        """Whether no further round will be dealt."""
        still_in = sum(card.exit is None for card in self.cards.values())
        too_few = still_in < (2 if self.terms.final else 1)
        return too_few or self.terms.stopped or self.played >= self.terms.rounds

    def with_card(self, player: int, card: Scorecard) -> "Heat":
        return replace(self, cards={**self.cards, player: card})

    def with_card_passed(self, guest: int, player: int) -> "Heat":
        cards = {player if owner == guest else owner: card for owner, card in self.cards.items()}
        return replace(self, cards=cards)

    def with_round(self, result: RoundResult, lands_at: int) -> "Heat":
        cards = dict(self.cards)
        for seat in result.seats:
            card = cards[seat.player]
            stacks = (*card.stacks, seat.stack_before + seat.net)
            cards[seat.player] = Scorecard(stacks, missed=self.played - card.rounds)
        return replace(self, cards=cards, landings=(*self.landings, lands_at))
