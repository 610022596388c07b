"""What `soft17 simulate` prints."""

import json
from math import ceil, inf
from typing import NamedTuple

from tables.engine.blackjack import words
from tables.engine.blackjack.counting.outlook import Outlook, measure_average_bet, measure_deviation
from tables.engine.blackjack.counting.ramp import Ramp
from tables.engine.blackjack.counting.run import CONFIDENCE, Estimate, Run
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.odds.cut_card import cut_card_effect
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.simulator.strategy import Strategy

_FEWEST_TO_JUDGE = 1000  # rounds; with fewer, the interval itself is not to be trusted


class Report(NamedTuple):
    rules: Rules
    strategy: Strategy
    ramp: Ramp
    seed: int
    run: Run
    bankroll: float | None
    risk: float
    rounds_per_hour: float

    @property
    def outlook(self) -> Outlook:
        return Outlook.of(self.run, self.ramp)

    def as_json(self) -> str:
        outlook, system, hour = self.outlook, self.strategy.system, self.rounds_per_hour
        edge, rounds = outlook.edge.times(-100), self.run.rounds
        ruin = outlook.risk_of_ruin(self.bankroll) if self.bankroll else None
        counts = [
            {
                "count": count,
                "rounds": tally.rounds,
                **_with_interval("share", self.run.share(count, count), places=7),
                "bet": self.ramp.units_at(count),
                **_with_interval("player_edge_pct", tally.edge.times(100)),
                "sd": _rounded(tally.variance**0.5),
            }
            for count, tally in self.run.by_count.items()
        ]
        return json.dumps(
            {
                "rounds": rounds,
                "seed": self.seed,
                "measured_edge_pct": _rounded(edge.value),
                "interval_pct": [_rounded(edge.low), _rounded(edge.high)],
                "house_edge_pct": _rounded(self.strategy.analysis.house_edge_pct),
                "cut_card_pct": round(cut_card_effect(self.rules), 3),
                "system": system.key if system else None,
                "ramp": str(self.ramp),
                **_with_interval("average_bet", measure_average_bet(self.run, self.ramp)),
                **_with_interval("win_per_100", outlook.win_in(100)),
                **_with_interval("sd_per_100", self._deviation_in(100)),
                **_with_interval("win_per_hour", outlook.win_in(hour)),
                **_with_interval("sd_per_hour", self._deviation_in(hour)),
                **_with_interval("risk_of_ruin", ruin),
                **_with_interval("bankroll_for_risk", outlook.bankroll_for(self.risk)),
                **_with_interval("n0", outlook.rounds_to_be_ahead()),
                "counts": counts,
            }
        )

    def as_text(self) -> str:
        rules, system = self.rules, self.strategy.system
        dealing = f"dealt to a cut card at {rules.penetration:.0%}"
        heading = [
            str(words.summary(rules)),
            f"{self.run.rounds:,} rounds {dealing if rules.penetration else 'from fresh shoes'},"
            f" seed {self.seed}.",
        ]
        if system:
            parts = [heading + self._player(system), self._money(), self._counts(system)]
        else:
            parts = [heading, self._edges(), self._money()]
        return "\n\n".join("\n".join(lines) for lines in parts)

    def _deviation_in(self, rounds: float) -> Estimate:
        return measure_deviation(self.run, self.ramp, rounds)

    def _player(self, system: System) -> list[str]:
        plays = "by its indices" if self.strategy.indices else "by the chart"
        steps = "".join(f", {units:g} from {at:+}" for at, units in self.ramp.steps)
        bets = f"Units by the {system.count_name}: 1{steps}" if steps else "Flat bets"
        return [f"{system.name}, playing {plays}. {bets}."]

    def _edges(self) -> list[str]:
        edge, exact = self.outlook.edge.times(-100), self.strategy.analysis.house_edge_pct
        lines = [
            f"Measured edge  {edge.value:.3f}% ± {edge.margin:.3f}"
            f" ({CONFIDENCE:.0%} confidence interval: {edge.low:.3f}% to {edge.high:.3f}%)",
            f"Exact edge     {exact:.3f}%",
        ]
        if cut_card := cut_card_effect(self.rules):
            lines[-1] += f" from a fresh shoe; the cut card adds about {cut_card:.2f} points"
        if not self.strategy.exact_cards:
            return [
                *lines,
                "The exact edge is for the best play of the exact cards, not the chart.",
            ]
        expected = "That sum" if cut_card else "The exact edge"
        if edge.low <= exact + cut_card <= edge.high:
            return [*lines, f"{expected} is inside the interval."]
        by_chance = f"as it is by chance in 1 run of {1 / (1 - CONFIDENCE):.0f}"
        return [*lines, f"{expected} is outside the interval, {by_chance}."]

    def _money(self) -> list[str]:
        outlook, hour = self.outlook, self.rounds_per_hour
        figures = {
            f"Win in {name}": f"{_give_or_take(outlook.win_in(rounds))} units,"
            f" standard deviation {_ranged(self._deviation_in(rounds), ',.2f')}"
            for name, rounds in (("100 rounds", 100), (f"an hour of {hour:g}", hour))
        }
        figures["Average bet"] = _ranged(measure_average_bet(self.run, self.ramp), ",.3f", " units")
        figures["Player's edge"] = f"{_give_or_take(outlook.edge.times(100))}% of the units bet"
        if self.bankroll:
            ruin = outlook.risk_of_ruin(self.bankroll)
            figures[f"Risk of losing {self.bankroll:,.10g} units"] = _ranged(ruin, ".1%")
        if outlook.win.value > 0:
            needed, ahead = outlook.bankroll_for(self.risk), outlook.rounds_to_be_ahead()
            figures[f"Bankroll for a {100 * self.risk:g}% risk"] = _ranged(needed, ",.0f", " units")
            figures["One deviation ahead after"] = _ranged(ahead, ",.0f", " rounds")
        width = max(map(len, figures))
        lines = [f"{label:{width}}  {figure}" for label, figure in figures.items()]
        lines.append(f"Ranges are {CONFIDENCE:.0%} confidence intervals.")
        if self.run.rounds < _FEWEST_TO_JUDGE or outlook.win.low <= 0 <= outlook.win.high:
            lines.append("These rounds are too few to tell whether this way of playing wins.")
        elif outlook.win.high < 0:
            lines.append("This way of playing loses in the long run, so no bankroll is enough.")
        return lines

    def _counts(self, system: System) -> list[str]:
        tallies = self.run.folded().by_count
        lines = [f"{system.count_name:>13}  {'rounds, %':>13}  player's edge, %"]
        for count, tally in tallies.items():
            name = f"{count:+}" if count else "0"
            counts: tuple[float, float] = count, count
            if count == min(tallies) > min(self.run.by_count):
                name, counts = f"{name} or less", (-inf, count)
            elif count == max(tallies) < max(self.run.by_count):
                name, counts = f"{name} or more", (count, inf)
            share, edge = self.run.share(*counts).times(100), tally.edge.times(100)
            margin = ceil(100 * share.margin) / 100  # so that none looks exact
            lines.append(f"{name:>13}  {share.value:6.2f} ± {margin:.2f}  {_give_or_take(edge)}")
        return lines


def _give_or_take(figure: Estimate) -> str:
    return f"{figure.value:+,.2f} ± {figure.margin:,.2f}"


def _ranged(figure: Estimate, style: str, unit: str = "") -> str:
    value, low, high = (format(each, style) for each in figure)
    if low == high:
        return value + unit
    return f"{value}{unit} ({low} {'or more' if figure.high == inf else f'to {high}'})"


def _rounded(figure: float, places: int = 5) -> float | None:
    """JSON has no infinity."""
    return None if figure == inf else round(figure, places)


def _with_interval(key: str, figure: Estimate | None, places: int = 5) -> dict[str, object]:
    if figure is None:
        return {key: None, f"{key}_interval": None}
    value, *interval = (_rounded(each, places) for each in figure)
    return {key: value, f"{key}_interval": interval}
