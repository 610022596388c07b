"""A shoe looked back on: how well the bets followed the edge. Edges are the player's, in %."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

from tables.engine.blackjack.counting.shown import shown_in
from tables.engine.blackjack.odds.unseen import Unseen, unseen_after
from tables.engine.blackjack.results import RoundRecord
from tables.engine.cards import Card

CLOSELY, LOOSELY = 0.7, 0.3  # correlations


class Wager(NamedTuple):
    record: RoundRecord
    amount: int
    unseen: Unseen  # when it was made


class Point(NamedTuple):
    round: int
    bet: int
    playing_count: float
    estimate: float | None  # None until the indices are ready
    exact: float | None  # None until it is worked out, or for good if too few cards were left


class Summary(NamedTuple):
    rounds: int  # that have an exact edge, as all the rest is about those
    favourable: int
    flat_pct: float  # the edge of someone who always bets the same
    weighted_pct: float  # and of these bets
    correlation: float | None  # of the bets with the edge; None if either never changed
    called: int  # rounds in which the count said correctly who had the edge

    @property
    def verdict(self) -> str:
        if self.correlation is None:
            return "You bet the same all through this shoe."
        if self.correlation >= CLOSELY:
            return "Your bets followed the edge closely."
        if self.correlation >= LOOSELY:
            return "Your bets followed the edge loosely."
        if self.correlation <= -LOOSELY:
            return "Your bets went against the edge."
        return "Your bets did not follow the edge."


def wagers(records: Iterable[RoundRecord], player: int) -> Iterator[Wager]:
    """Takes all of one shoe's rounds, in order."""
    shown: list[Card] = []
    for record in records:
        for seat in record.result.seats:
            if seat.player == player and not record.result.void:
                yield Wager(record, seat.bet, unseen_after(record.rules.decks, shown))
        shown += shown_in(record.result)


def summary(points: Sequence[Point]) -> Summary | None:
    known = [(p.bet, p.exact, p.estimate) for p in points if p.exact is not None]
    if not known:
        return None
    bets, edges, _ = zip(*known, strict=True)
    try:
        followed = correlation(bets, edges)
    except StatisticsError:
        followed = None
    return Summary(
        rounds=len(known),
        favourable=sum(1 for edge in edges if edge > 0),
        flat_pct=fmean(edges),
        weighted_pct=fmean(edges, bets),
        correlation=followed,
        called=sum(1 for _, edge, said in known if said is not None and (said > 0) == (edge > 0)),
    )
