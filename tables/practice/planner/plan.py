"""A plan: a ramp, and what it wins and risks in money."""

from functools import cached_property
from math import isfinite
from typing import NamedTuple

from tables.engine.blackjack.counting.outlook import Outlook, measure_average_bet, measure_deviation
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.run import Estimate, Run
from tables.engine.blackjack.counting.suggestion import Prospect, in_bands, step_counts, suggest
from tables.engine.blackjack.counting.words import signed
from tables.engine.text import Number, Text, msg, nmsg
from tables.practice.planner.rounding import money
from tables.practice.planner.terms import Terms
from tables.practice.planner.trip import Trip


class BetRow(NamedTuple):
    start: int | None  # None for the counts below every step, where the bet is the smallest
    counts: Text | str
    share: float  # of all rounds
    edge: Estimate | None  # None for counts that never came up
    bet: int


class Plan:
    def __init__(self, run: Run, terms: Terms, own_ramp: Ramp | None) -> None:
        self._run, self.terms, unit = run, terms, terms.min_bet
        risk, bankroll = terms.risk, terms.bankroll / unit
        self.prospect, suggested = suggest(run, terms.largest_units, bankroll, risk)
        self.ramp = terms.within_limits(own_ramp) if own_ramp else suggested
        outlook = Outlook.of(run, self.ramp)

        self.rounds = run.rounds
        self.wins = outlook.win.value > 0
        self.hourly_win = outlook.win_in(terms.rounds_per_hour).times(unit)
        self.hourly_swing = outlook.deviation_in(terms.rounds_per_hour) * unit
        self.win_per_100 = outlook.win_in(100).times(unit)
        self.swing_per_100 = measure_deviation(run, self.ramp, 100).times(unit)
        self.average_bet = measure_average_bet(run, self.ramp).times(unit)
        self.edge = outlook.edge
        self.risk_of_ruin = outlook.risk_of_ruin(bankroll)
        self.needed = outlook.bankroll_for(risk).times(unit)
        self.hours_to_be_ahead = outlook.rounds_to_be_ahead().times(1 / terms.rounds_per_hour)
        self.trip = Trip(self.hourly_win.value, self.hourly_swing, terms.hours, terms.bankroll)

    @property
    def is_beatable(self) -> bool:
        return self.prospect is Prospect.BEATABLE

    @property
    def is_sound(self) -> bool:
        return self.is_beatable and self.needed.value <= self.terms.bankroll

    @property
    def verdict(self) -> tuple[Text, Text]:
        """A headline, and what follows from it."""
        terms = self.terms
        if self.prospect is Prospect.UNBEATABLE:
            return msg("This game cannot be beaten."), self._why_unbeatable()
        if self.prospect is Prospect.BANKROLL_TOO_SMALL:
            return (
                msg("Your bankroll is too small to beat this game."),
                msg("It does not cover the bets that winning takes."),
            )
        if not isfinite(self.needed.high):
            return (
                msg("This game can be beaten, but not with these bets."),
                msg("Bet more when the count gives you the edge, and the least when it does not."),
            )
        risk = Number(terms.risk, share=True)
        if not self.is_sound:
            return (
                msg("These bets win, but they are too risky for your bankroll."),
                msg(
                    "To keep the risk of ruin to %(risk)s, you need about %(bankroll)s.",
                    risk=risk,
                    bankroll=money(self.needed.value),
                ),
            )
        return (
            msg("These bets win about %(amount)s an hour.", amount=money(self.hourly_win.value)),
            msg("That is an average over the long run. On any one trip, luck matters more."),
        )

    def _why_unbeatable(self) -> Text:
        if len(self._run.by_count) == 1:
            return msg("A shuffle after every round leaves nothing to count.")
        return msg(
            "No way of betting from %(low)s to %(high)s wins in the long run. Look for better"
            " rules, a shoe that is dealt deeper, or a wider range of bets.",
            low=self.terms.min_bet,
            high=self.terms.max_bet,
        )

    @property
    def method(self) -> Text:
        return nmsg(
            "From %(count)s million simulated round of flawless play, one hand at a time.",
            "From %(count)s million simulated rounds of flawless play, one hand at a time.",
            Number(self.rounds / 1e6, 0),
        )

    @cached_property
    def rows(self) -> list[BetRow]:
        starts = sorted({*step_counts(self._run), *(step.at for step in self.ramp.steps)})
        bands = in_bands(self._run, starts).by_count

        def row(band: int, start: int | None, counts: Text | str) -> BetRow:
            tally, bet = bands.get(band), round(self.ramp.units_at(band) * self.terms.min_bet)
            if tally is None:
                return BetRow(start, counts, 0, None, bet)
            return BetRow(start, counts, tally.rounds / self.rounds, tally.edge, bet)

        if not starts:
            # Translators: A row of a table, for every count.
            return [row(0, None, msg("Any"))]
        ends = [*starts[1:], None]
        rows = [row(at, at, _counts(at, end)) for at, end in zip(starts, ends, strict=True)]
        # Translators: A row of a table: the counts lower than this one. Keep it short.
        lowest = row(starts[0] - 1, None, msg("Below %(at)s", at=signed(starts[0])))
        return [lowest, *rows] if lowest.share else rows


def _counts(start: int, following: int | None) -> Text | str:
    if following is None:
        # Translators: A row of a table: this count and all higher ones. Keep it short.
        return msg("%(at)s or more", at=signed(start))
    if following == start + 1:
        return signed(start)
    return msg("%(low)s to %(high)s", low=signed(start), high=signed(following - 1))
