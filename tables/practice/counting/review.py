"""A shoe looked back on: how well the bets followed the edge. Edges are the player's, in %."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

from tables.engine.blackjack.counting.bets import BetJudgement
from tables.engine.blackjack.counting.shown import shown_in, unseen_now
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.odds.unseen import Unseen, unseen_after
from tables.engine.blackjack.results import RoundRecord
from tables.engine.cards import Card
from tables.engine.text import Text, msg

CLOSELY, LOOSELY = 0.7, 0.3  # correlations


class Wager(NamedTuple):
    record: RoundRecord
    amount: int  # over all the player's spots
    unseen: Unseen  # when it was made


class Point(NamedTuple):
    round: int
    bet: int
    playing_count: float
    estimate: float | None  # None until the indices are ready
    exact: float | None  # None until it is worked out, or for good if too few cards were left
    judged: BetJudgement | None = None  # if there was a ramp

    @property
    def edge(self) -> float:
        """The exact one, or where there is none the count's estimate."""
        return (self.estimate or 0.0) if self.exact is None else self.exact


class FinalCount(NamedTuple):
    running: int
    true: float
    unseen: int


class PlanSummary(NamedTuple):
    bets: int  # that were made under a ramp
    followed: int
    departures: list[tuple[int, BetJudgement]]  # each with its round
    cost: int  # of those that lose on average
    too_large: int  # how many gain on average, by risking more


class Summary(NamedTuple):
    rounds: int
    favourable: int
    flat_pct: float  # the edge of someone who always bets the same
    weighted_pct: float  # and of these bets
    bets_varied: bool
    correlation: float | None  # of the bets with the edge; None if either never changed
    exact_rounds: int  # that have an exact edge
    called: int  # of those, the ones in which the count said correctly who had the edge

    @property
    def verdict(self) -> Text:
        if self.rounds == 1:
            return msg("You played one round of this shoe.")
        if not self.bets_varied:
            return msg("You bet the same all through this shoe.")
        if self.correlation is None:
            # Translators: The edge is the share of a bet that the player wins on average.
            return msg("The edge was the same all through this shoe.")
        if self.correlation >= CLOSELY:
            return msg("Your bets followed the edge closely.")
        if self.correlation >= LOOSELY:
            return msg("Your bets followed the edge loosely.")
        if self.correlation <= -LOOSELY:
            return msg("Your bets went against the edge.")
        return msg("Your bets did not follow the edge.")


def wagers(records: Iterable[RoundRecord], player: int) -> Iterator[Wager]:
    """Takes all of one shoe's rounds, in order."""
    shown: list[Card] = []
    for record in records:
        bet = sum(seat.bet for seat in record.result.seats if seat.player == player)
        if bet and not record.result.void:
            yield Wager(record, bet, unseen_after(record.rules.decks, shown))
        shown += shown_in(record.result)


def final_count(system: System, records: Sequence[RoundRecord]) -> FinalCount:
    """Once the last of a shoe's rounds was shown."""
    *earlier, last = records
    shown = [card for record in earlier for card in shown_in(record.result)]
    unseen = unseen_now(last.rules.decks, shown, shown_in(last.result))
    return FinalCount(system.running_count(unseen), system.true_count(unseen), sum(unseen))


def plan_summary(points: Sequence[Point]) -> PlanSummary | None:
    judged = [(point.round, point.judged) for point in points if point.judged]
    if not judged:
        return None
    departures = [(number, bet) for number, bet in judged if not bet.followed]
    return PlanSummary(
        bets=len(judged),
        followed=len(judged) - len(departures),
        departures=departures,
        cost=sum(bet.cost for _, bet in departures if bet.cost > 0),
        too_large=sum(1 for _, bet in departures if bet.cost < 0 and bet.bet > bet.planned),
    )


def summary(points: Sequence[Point]) -> Summary:
    bets, edges = [point.bet for point in points], [point.edge for point in points]
    known = [(point.exact, point.estimate) for point in points if point.exact is not None]
    try:
        followed = correlation(bets, edges)
    except StatisticsError:
        followed = None
    return Summary(
        rounds=len(points),
        favourable=sum(1 for edge in edges if edge > 0),
        flat_pct=fmean(edges),
        weighted_pct=fmean(edges, bets),
        bets_varied=len(set(bets)) > 1,
        correlation=followed,
        exact_rounds=len(known),
        called=sum(1 for edge, said in known if said is not None and (said > 0) == (edge > 0)),
    )
