from itertools import combinations_with_replacement, product

import pytest

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.hand import score
from tables.engine.blackjack.legal import hand_actions
from tables.engine.blackjack.odds.judgement import Verdict, judge
from tables.engine.blackjack.odds.printed_chart import printed_chart
from tables.engine.blackjack.odds.words import holding
from tables.engine.blackjack.round import Hand, Spot
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card, parse_cards

CARDS = parse_cards("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S")
HELD = [
    cards
    for count in (2, 3, 4)
    for cards in combinations_with_replacement(CARDS, count)
    if score(cards).total < 21
]


def rows_for(chart, cards, legal):
    """The printed rows that a player might read for this hand, as (section, label)."""
    total, soft, _ = score(cards)
    by_cards = (f"With {len(cards)} cards", f"{'Soft' if soft else 'Hard'} {total}")
    if any(by_cards == (str(s.title), str(label)) for s in chart.by_cards for label in s.rows):
        yield by_cards
        return
    if len(cards) == 2 and cards[0] == cards[1]:
        yield "Pairs", f"{cards[0].rank},{cards[0].rank}"
    if Action.SPLIT in legal:
        return
    if soft and total > 12:
        yield "Soft totals", f"A,{total - 11}"
    for label in () if soft else chart.sections[0].rows:
        ends = label.replace("+", "-21").split("-")
        if int(ends[0]) <= total <= int(ends[-1]):
            yield "Hard totals", label


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"decks": 1, "dealer_rule": "H17", "double_after_split": False},
        {"decks": 1, "surrender": "late", "resplit_aces": True, "hit_split_aces": True},
        {"dealer_rule": "H17", "surrender": "late", "resplit_aces": True},
        {"hole_card": "none", "double_on": "9-11", "max_hands": 2},
        {"hole_card": "none", "surrender": "late"},
        {"max_hands": 1, "charlie": 5},
        {"max_hands": 1, "surrender": "early"},
        {"max_hands": 1, "surrender": "early_no_ace", "hole_card": "none"},
    ],
)
@pytest.mark.slow
def test_what_the_printed_chart_says_is_never_a_mistake(analysed, changes):
    rules, analysis = Rules.parse(changes), analysed(**changes)
    chart = printed_chart(analysis.chart, rules)
    sections = chart.sections + chart.by_cards
    rows = {(str(s.title), str(label)): cells for s in sections for label, cells in s.rows.items()}
    unread = set(product(rows.keys() - {("With 4 cards", "Soft 21")}, chart.upcards))

    for cards, hands, stack in product(HELD, range(1, rules.max_hands + 1), (0, 1)):
        hand = Hand(cards, stake=1)
        spot = Spot(seat=1, player=1, bet=Bet(1), hands=(hand,) * hands)
        for column, upcard in enumerate(chart.upcards):
            legal = hand_actions(rules, spot, hand, Card(f"{upcard}S"), stack)
            for row in rows_for(chart, cards, legal):
                cell = rows[row][column]
                plays = [
                    play for play in str(cell.meaning).lower().split(", or else ") if play in legal
                ]
                if not plays or (rules.decks == 1 and cards.count(f"{upcard}S") == 4):
                    continue
                judgement = judge(analysis, cards, Card(f"{upcard}S"), legal, hands)
                verdict = judgement.cost(Action(plays[0])).verdict
                assert verdict is not Verdict.MISTAKE, (cards, upcard, hands, legal)
                if row[0] != "Pairs" or Action.SPLIT in legal:
                    assert judgement.chart == plays[0]
                unread.discard((row, upcard))
    assert not unread


@pytest.mark.parametrize(
    ("cards", "upcard", "verdicts"),
    [
        ("10S 2H", "4C", {"stand": "fine_point", "hit": "best", "double": "mistake"}),
        ("9S 3H", "4C", {"stand": "best", "hit": "mistake", "double": "mistake"}),
        ("4S 5H 7D", "KC", {"stand": "best", "hit": "fine_point"}),
        ("AS 3H 4D", "5C", {"stand": "best", "hit": "mistake"}),
    ],
)
def test_a_mistake_does_worse_than_the_chart_and_the_rest_is_a_fine_point(
    analysed, cards, upcard, verdicts
):
    judgement = judge(analysed(), parse_cards(cards), Card(upcard))
    costs = {action: judgement.cost(action) for action in judgement.advice.values}

    assert {action: cost.verdict for action, cost in costs.items()} == verdicts
    for action, cost in costs.items():
        assert sum(cost) == pytest.approx(judgement.advice.cost(action))


def test_aces_that_cannot_be_split_have_no_row_and_take_the_best_play(analysed):
    judgement = judge(analysed(), parse_cards("AS AH"), Card("9C"), [Action.HIT, Action.STAND])
    assert (str(holding(judgement.row)), judgement.chart) == ("soft 12", Action.HIT)
