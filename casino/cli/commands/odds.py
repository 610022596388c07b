"""`soft17 odds`: the house edge and the strategy chart, one hand's values, or indices."""

import argparse
import json
import re
from contextlib import suppress

from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from casino.cli.commands.odds_indices import print_indices
from casino.cli.errors import CommandError
from casino.cli.rule_flags import add_rule_flags, analyse_here, read_rules
from tables.engine.blackjack import words
from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting.systems import SYSTEMS
from tables.engine.blackjack.hand import POINTS, may_be_natural, score
from tables.engine.blackjack.legal import surrenders_before_peek
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.coach import Advice, NoAdvice
from tables.engine.blackjack.odds.cut_card import cut_card_effect
from tables.engine.blackjack.odds.judgement import Judgement, judge
from tables.engine.blackjack.odds.printed_chart import Cell, PrintedChart, Section, printed_chart
from tables.engine.blackjack.odds.unseen import InvalidShoe, Unseen, read_shoe, require_enough
from tables.engine.blackjack.odds.words import holding
from tables.engine.blackjack.rule_values import HoleCard
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SIDE_GAMES, SideBet, offered
from tables.engine.cards import Card, InvalidCard, Suit, parse_card

COLOURS = {
    Action.HIT: "black on pale_green3",
    Action.STAND: "black on light_coral",
    Action.DOUBLE: "black on light_goldenrod2",
    Action.SPLIT: "black on sky_blue1",
    Action.SURRENDER: "black on grey89",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hand", metavar="CARDS", help="value one hand, such as 10,6 or A,2,K")
    parser.add_argument("--upcard", metavar="CARD", help="the dealer's card, for --hand")
    parser.add_argument(
        "--shoe",
        metavar="COUNTS",
        nargs="+",
        help="the cards left before the deal: ten counts, from the aces to the tens",
    )
    parser.add_argument(
        "--indices", action="store_true", help="print the counts at which plays change"
    )
    parser.add_argument(
        "--system", metavar="NAME", help=f"for --indices: {', '.join(SYSTEMS)} (default: hi-lo)"
    )
    parser.add_argument(
        "--ramp",
        metavar="STEPS",
        help="for --indices: rank them for these bets, as in 2:2,3:4,4:8 (default: 1 to 8 units)",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    deal = _read_deal(arguments.hand, arguments.upcard)
    rules = read_rules(arguments)
    if arguments.indices:
        if deal or arguments.shoe:
            raise CommandError("--indices is for a whole game, so it takes no --shoe or --hand.")
        print_indices(rules, arguments.system, arguments.ramp, arguments.json)
        return 0
    for flag in ("system", "ramp"):
        if getattr(arguments, flag) is not None:
            raise CommandError(f"--{flag} goes with --indices.")
    shoe = _read_shoe(arguments.shoe, rules) if arguments.shoe else None
    analysis = analyse_here(rules, shoe) if shoe else analyse_here(rules)
    try:
        judgement = judge(analysis, *deal) if deal else None
        offer = _before_peek(analysis, *deal) if deal else None
    except NoAdvice as error:
        raise CommandError(f"--hand {arguments.hand}: {error}") from error

    if arguments.json:
        report = _edges_as_json(analysis, {} if shoe else _side_edges(rules, analysis))
        if judgement:
            report |= _advice_as_json(judgement.advice)
        if offer:
            report["before_peek"] = _advice_as_json(offer.advice)
        print(json.dumps(report))
        return 0
    console = Console(highlight=False, markup=False)
    console.print(words.summary(rules) + "\n")
    if shoe:
        _print_shoe_edge(console, analysis)
    else:
        _print_edges(console, rules, analysis)
    if deal and judgement:
        console.print()
        if offer:
            _print_hand(console, *deal, offer, " before the peek")
            if not shoe:
                _print_fine_point(console, offer)
        peeked = " once any peek has found no blackjack" if rules.hole_card is HoleCard.PEEK else ""
        _print_hand(console, *deal, judgement, peeked)
        if not shoe:
            _print_fine_point(console, judgement)
    elif not shoe:
        console.print()
        _print_chart(console, printed_chart(analysis.chart, rules))
    return 0


def _read_shoe(typed: list[str], rules: Rules) -> Unseen:
    try:
        shoe = read_shoe(" ".join(typed), rules.decks)
        require_enough(rules, shoe)
    except InvalidShoe as error:
        raise CommandError(f"--shoe: {error}") from error
    return shoe


def _read_deal(hand: str | None, upcard: str | None) -> tuple[list[Card], Card] | None:
    if hand is None and upcard is None:
        return None
    if hand is None or upcard is None:
        raise CommandError("--hand and --upcard go together, as in --hand 10,6 --upcard 10.")
    cards = [_read_card("--hand", word) for word in re.findall(r"[^\s,+-]+", hand)]
    return cards, _read_card("--upcard", upcard)


def _read_card(flag: str, word: str) -> Card:
    """Suits do not change the odds, so a rank alone will do."""
    for spelling in (word, word.strip() + Suit.SPADES):
        with suppress(InvalidCard):
            return parse_card(spelling)
    raise CommandError(f"{flag}: {word!r} is not a card. Write 2 to 10, J, Q, K or A.")


def _before_peek(analysis: Analysis, cards: list[Card], upcard: Card) -> Judgement | None:
    """The offer of early surrender, if this hand would get one."""
    rules, points = analysis.rules, POINTS[upcard]
    asked = surrenders_before_peek(rules) and may_be_natural(upcard)
    if asked and rules.surrender.allows(points) and len(cards) == 2 and not score(cards).natural:
        return judge(analysis, cards, upcard, (Action.SURRENDER, Action.DECLINE))
    return None


def _side_edges(rules: Rules, analysis: Analysis) -> dict[SideBet, float]:
    return {bet: analysis.side_edge_pct(bet, rules.side_pays) for bet in offered(rules)}


def _edges_as_json(analysis: Analysis, side_edges: dict[SideBet, float]) -> dict[str, object]:
    report: dict[str, object] = {"house_edge_pct": round(analysis.house_edge_pct, 5) or 0.0}
    if side_bets := {bet: round(edge, 5) for bet, edge in side_edges.items()}:
        report["side_bet_edges_pct"] = side_bets
    return report


def _advice_as_json(advice: Advice) -> dict[str, object]:
    values = {action: round(value, 7) for action, value in advice.values.items()}
    return {"ev": values, "best": advice.best}


def _print_edges(console: Console, rules: Rules, analysis: Analysis) -> None:
    edge = Text(f"House edge {analysis.house_edge_pct:.3f}%", "bold")
    console.print(edge, "of the first bet, for perfect play from a fresh shoe.")
    if analysis.house_edge_pct < 0:
        console.print("These rules favour the player.")
    if cut_card := cut_card_effect(rules):
        console.print(f"Dealing to the cut card adds about {cut_card:.2f} points.")
    for bet, side_edge in _side_edges(rules, analysis).items():
        warning = ". It favours the player." if side_edge < 0 else ""
        console.print(f"{SIDE_GAMES[bet].title} edge {side_edge:.2f}%{warning}")
        pays = ", ".join(f"{hand} {won}" for hand, won in rules.side_pays.table(bet).items())
        console.print(f"  pays to 1: {pays}")


def _print_shoe_edge(console: Console, analysis: Analysis) -> None:
    percent = round(analysis.house_edge_pct, 4) or 0.0
    edge = Text(f"House edge {percent:.4f}%", "bold")
    console.print(
        edge, f"of the first bet, for perfect play from these {sum(analysis.shoe)} cards."
    )
    if percent < 0:
        console.print("This shoe favours the player.")


def _print_hand(
    console: Console, cards: list[Card], upcard: Card, judgement: Judgement, when: str
) -> None:
    advice = judgement.advice
    held = ",".join(card.rank for card in cards)
    console.print(f"{held} against {upcard.rank}, in bets{when}:")
    for action, value in sorted(advice.values.items(), key=lambda item: -item[1]):
        best = Text("  best", "bold") if action is advice.best else ""
        console.print(Text.assemble("  ", f"{action:<10}{value:+.6f}", best))


def _print_fine_point(console: Console, judgement: Judgement) -> None:
    advice = judgement.advice
    if judgement.chart is not advice.best:
        console.print(
            f"The chart says {judgement.chart} on {holding(judgement.row)}, which is no mistake."
            f" To {advice.best} with these cards is a fine point."
        )


def _print_chart(console: Console, chart: PrintedChart) -> None:
    grids = [_grid(section, chart.upcards) for section in chart.sections]
    console.print(Columns(grids, padding=(1, 3)))
    console.print()
    for play in chart.legend:
        console.print(_cell(play), str(play.meaning))
    if chart.before_peek:
        console.print("\nBefore the peek, surrender these. The chart is for after it.")
        for upcard, hands in chart.before_peek.items():
            console.print(f"  Against {upcard}: {hands or 'nothing'}")
    if chart.by_cards:
        console.print("\nOn the way to a Charlie, the number of cards changes these plays:\n")
        grids = [_grid(section, chart.upcards) for section in chart.by_cards]
        console.print(Columns(grids, padding=(1, 3)))
        console.print("\n ·  As in the main chart")


def _grid(section: Section, upcards: list[str]) -> Table:
    grid = Table(title=str(section.title), title_justify="left", box=None, padding=0)
    grid.add_column(style="bold", width=max(6, *(len(str(label)) for label in section.rows)))
    for upcard in upcards:
        grid.add_column(f" {upcard}", width=3)
    for label, plays in section.rows.items():
        grid.add_row(str(label), *map(_cell, plays))
    return grid


def _cell(play: Cell) -> Text:
    if play.as_usual:
        return Text(" ·")
    return Text(f" {play.code:<2}", COLOURS[play.code.action])
