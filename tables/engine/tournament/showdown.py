"""What the dealer's hand will decide: who wins and who goes out, with the exact chance of each."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from tables.engine.blackjack import play
from tables.engine.blackjack.odds.showdown import dealer_chances
from tables.engine.blackjack.showdown import DealerHand
from tables.engine.table.pressure import Fate, leaders
from tables.engine.table.scoresheet import Scorecard
from tables.engine.table.showdown import Showdown


class ForecastVerdict(Struct, frozen=True):
    """What follows from any of these hands. With no winner and nobody out, play goes on."""

    hands: list[DealerHand]
    chance: float
    winners: tuple[int, ...]
    out: tuple[int, ...]  # only if play goes on


class Forecast(Struct, frozen=True):
    round: int  # as the table's view numbers it
    verdicts: list[ForecastVerdict]
    others_playing: bool  # at other tables, so that its winners would only be in the lead


def forecast(
    showdown: Showdown, rivals: Mapping[int, Scorecard] = {}, others_playing: bool = False
) -> Forecast:
    """`rivals` are at the other tables of a tournament that has no final."""
    chances = _chances(showdown)
    hands_by_fate: dict[Fate | None, list[DealerHand]] = defaultdict(list)
    for hand in chances:
        fate = showdown.outcomes.get(hand)  # none if the round is void
        if fate and fate.winners:
            fate = Fate(frozenset(), leaders({**rivals, **showdown.scorecards[hand]}))
        hands_by_fate[fate].append(hand)
    verdicts = []
    for fate, hands in hands_by_fate.items():
        out, winners = fate or ((), ())
        chance = sum(chances[hand] for hand in hands)
        verdicts.append(ForecastVerdict(hands, chance, tuple(sorted(winners)), tuple(sorted(out))))
    return Forecast(showdown.round.number, verdicts, others_playing)


def _chances(showdown: Showdown) -> dict[DealerHand, float]:
    rules, round_, shown = showdown.rules, showdown.round, showdown.shown
    by_number = dealer_chances(rules.dealer_rule, shown)
    chances = {list(DealerHand)[number]: chance for number, chance in by_number.items()}
    is_empty = len(shown.this_round) == len(shown.full_shoe) and not round_.hole_hidden
    can_run_out = play.has_hand_to_beat(round_) or (is_empty and play.dealer_plays(rules, round_))
    if DealerHand.NO_CARDS in chances and not can_run_out:
        # The dealer will not draw that far, and every hand but a natural pays the same.
        unfinished = chances.pop(DealerHand.NO_CARDS)
        chances[DealerHand.BUST] = chances.get(DealerHand.BUST, 0) + unfinished
    return chances
