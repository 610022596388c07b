"""Whether a bet kept to a counter's ramp, and what it cost if it did not."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.engine.blackjack.counting.indices import Indices
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import DECK
from tables.engine.chips import CHIP

FEW_DECKS = 2


class BetJudgement(NamedTuple):
    """Amounts are in hundredths of a chip."""

    playing_count: float
    planned: int
    bet: int  # over all the player's spots
    followed: bool
    cost: int  # on average, at the edge that the count suggests; below 0 if the departure gains


def parts_of_a_deck(decks: int) -> int:
    """Counters judge the decks left to a half or, in a small shoe, to a quarter."""
    return 4 if decks <= FEW_DECKS else 2


def planned_bet(ramp: Ramp, rules: Rules, playing_count: float) -> int:
    """The unit is the table's minimum."""
    chips = round(ramp.units_at(playing_count) * rules.min_bet)
    return min(max(chips, rules.min_bet), rules.max_bet) * CHIP


def judge_bet(
    ramp: Ramp, indices: Indices, record: RoundRecord, player: int, unseen: Sequence[int]
) -> BetJudgement:
    """`unseen` is the shoe before the round, in which the player must have had a bet.

    The ramp's bet for a count made by eye is no departure, and nor is all of a short stack.
    """
    rules, system = record.rules, indices.system
    spots = [seat for seat in record.result.seats if seat.player == player]
    bet, stack = sum(spot.bet for spot in spots), spots[0].stack_before // CHIP * CHIP
    count = system.count_of(unseen)
    planned, by_eye = (
        min(planned_bet(ramp, rules, each), stack)
        for each in (count.playing, _by_eye(system, rules.decks, unseen))
    )
    followed = min(planned, by_eye) <= bet <= max(planned, by_eye)
    cost = 0 if followed else round((bet - planned) * indices.estimate_pct(count.true) / 100)
    return BetJudgement(count.playing, planned, bet, followed, cost)


def _by_eye(system: System, decks: int, unseen: Sequence[int]) -> float:
    running, parts = system.running_count(unseen), parts_of_a_deck(decks)
    if not system.balanced:
        return running
    return running * parts / max(round(parts * sum(unseen) / len(DECK)), 1)
