import csv
from pathlib import Path

import pytest
from msgspec.structs import astuple, replace

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.hand import POINTS
from tables.engine.blackjack.odds.analyser import house_edge_pct
from tables.engine.blackjack.odds.analysis import ODDS_RULES
from tables.engine.blackjack.odds.coach import advise
from tables.engine.blackjack.odds.side_bets import hand_chances
from tables.engine.blackjack.odds.unseen import read_shoe
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SideBet
from tables.engine.cards import Card
from tests.support.odds import analysis_of

DATA = Path(__file__).parent.parent / "data" / "odds"


def rows(name, *named_by):
    table = csv.DictReader((DATA / name).read_text().splitlines())
    return [
        pytest.param(row, id=" ".join(row[key] for key in named_by if key in row)) for row in table
    ]


def rules_of(row):
    return {name: row[name] for name in ODDS_RULES if name in row}


@pytest.mark.parametrize(
    "row", rows("house_edges.csv", *ODDS_RULES) + rows("more_rules.csv", *ODDS_RULES)
)
@pytest.mark.slow
def test_the_house_edge_matches_the_reference(analysed, row):
    edge = analysed(**rules_of(row)).house_edge_pct
    assert edge == pytest.approx(float(row["house_edge_pct"]), abs=1e-4)


@pytest.mark.parametrize("row", rows("part_dealt_shoes.csv", "shoe"))
def test_a_part_dealt_shoes_edge_matches_the_reference(row):
    rules = Rules.parse(rules_of(row))
    edge = house_edge_pct(rules, read_shoe(row["shoe"], rules.decks))
    assert edge == pytest.approx(float(row["house_edge_pct"]), abs=1e-4)


@pytest.mark.parametrize("row", rows("hand_evs.csv", "decks", "player_cards", "upcard"))
def test_a_hands_actions_and_their_values_match_the_reference(analysed, row):
    cards = [Card(f"{rank}S") for rank in row["player_cards"].split("-")]
    advice = advise(analysed(**rules_of(row)), cards, Card(f"{row['upcard']}H"))
    expected = {action: float(value) for action in Action if (value := row.get(f"ev_{action}"))}
    assert advice.values == pytest.approx(expected, abs=1e-6)
    assert advice.best == row["best_action"]


@pytest.mark.parametrize(
    "row", rows("dealer_outcomes.csv", "decks", "dealer_rule", "upcard", "conditioned_on")
)
def test_the_dealers_outcomes_match_the_reference(analysed, row):
    outcomes = analysed(**rules_of(row)).upcards[POINTS[Card(f"{row['upcard']}H")]].dealer
    if row["conditioned_on"] == "upcard_and_no_blackjack":
        outcomes = outcomes.after_peek()
    columns = ("p17", "p18", "p19", "p20", "p21", "p_blackjack", "p_bust")
    assert astuple(outcomes) == pytest.approx([float(row[name]) for name in columns], abs=1e-6)


@pytest.mark.parametrize(
    ("side_bet", "edges"),
    [
        (SideBet.PERFECT_PAIRS, [47.06, 22.33, 10.14, 6.11, 4.10]),
        (SideBet.TWENTY_ONE_PLUS_THREE, [18.21, 11.17, 6.39, 4.62, 3.70]),
        (SideBet.LUCKY_LUCKY, [2.61, 2.82, 2.72, 2.66, 2.62]),
        (SideBet.MATCH_THE_DEALER, [41.41, 18.85, 7.74, 4.06, 2.23]),
    ],
)
def test_a_side_bets_edge_is_the_published_one(side_bet, edges):
    def edge(decks):
        chances = {side_bet: hand_chances(side_bet, decks)}
        analysis = replace(analysis_of(Rules()), side_chances=chances)
        return round(analysis.side_edge_pct(side_bet, Rules().side_pays), 2)

    assert [edge(decks) for decks in (1, 2, 4, 6, 8)] == edges
