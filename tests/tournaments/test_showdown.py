"""A deciding round stops for the dealer, and the board says what the dealer's hand will decide."""

from collections import Counter
from copy import copy
from itertools import permutations

import pytest
from msgspec.structs import replace

from tables.engine import DECK, Rules, Shoe, parse_cards, replay_round
from tables.engine.blackjack.dealt_round import DealtRound
from tables.engine.blackjack.round_check import first_fault
from tables.engine.blackjack.round_file import to_round_file
from tables.engine.table import commands
from tables.engine.table.clocks import due_at
from tables.engine.table.showdown import showdown_at
from tables.engine.tournament.entries import carry_over
from tables.engine.tournament.ranking import rank
from tables.engine.tournament.showdown import forecast
from tests.support.simulated_tournament import SimulatedTournament
from tests.tournaments.test_tables import TournamentFelt


def stopped(cards, bets=(50, 10), rounds=1, insured=(), rules=None, shoe=None):
    """A final in which everyone has stood. Players start with 100 chips, and 1 has the button."""
    felt = TournamentFelt(len(bets), cards, final=True, rounds=rounds)
    felt.state = replace(felt.state, rules=replace(felt.state.rules, **(rules or {})))
    if shoe:
        felt.state = replace(
            felt.state, shoe=replace(felt.state.shoe, order=shoe, decks=1, player_seeds=(), cut=52)
        )
    for player, chips in zip(felt.order, bets, strict=True):
        felt.bet(player, chips=chips)
    while felt.state.awaited:
        player = felt.state.awaited[0].player
        felt.act(
            player, "stand" if felt.view.turn else "insure" if player in insured else "decline"
        )
    return felt


def verdicts(felt):
    found = forecast(showdown_at(felt.state)).verdicts
    return {" ".join(each.hands): (each.winners, each.out) for each in found}


def test_the_last_round_stops_and_then_shows_one_card_at_a_time():
    felt = stopped("KS KH 6C 9S 7H 4D 2D 9D")
    seen = []
    while felt.state.round:
        assert felt.view.tournament.showdown
        assert felt.view.clock is None
        seen.append((felt.view.dealer.cards, (due_at(felt.state) - felt.state.busy_until) // 1000))
        felt.wait()
    assert seen == [(("6C", None), 7), (("6C", "4D"), 2), (("6C", "4D", "2D"), 2)]
    record = felt.steps[-1].record
    assert record.result.dealer_total == 21
    assert replay_round(to_round_file(record)).result.dealer == record.result.dealer


@pytest.mark.parametrize(
    ("dealer", "cards_shown"), [("KD", 0), ("4D 2D 9D", 0), ("4D 2D 9D", 1), ("4D 2D 9D", 2)]
)
def test_a_round_made_void_while_it_is_stopped_replays_and_verifies_as_void(dealer, cards_shown):
    felt = stopped(f"KS KH 7C 9S 7H {dealer}")
    for _ in range(cards_shown):
        felt.wait()
    record = felt.do(commands.VoidRound("A test")).record
    replayed = replay_round(to_round_file(record)).result
    assert (replayed.void, replayed.dealer) == ("A test", record.result.dealer)
    assert first_fault(DealtRound.of(record), decks=6) is None


def test_the_grace_after_an_outage_does_not_hold_up_the_dealer():
    felt = TournamentFelt(2, "KS KH 6C 9S 7H 4D 2D 9D", final=True, rounds=1)
    felt.do(commands.Resume())
    order = felt.order
    for player in order:
        felt.bet(player, chips=10)
    for player in order:
        felt.act(player, "stand")
    for _ in range(3):
        assert due_at(felt.state) < felt.state.grace_until
        felt.wait()
    assert felt.steps[-1].record.result.dealer_total == 21


def test_a_round_that_decides_nothing_does_not_stop():
    assert stopped("KS KH 6C 9S 7H 4D 2D 9D", rounds=5).state.round is None


def test_hands_that_decide_the_same_are_told_together():
    assert verdicts(stopped("KS KH 6C 9S 7H 4D")) == {
        "17 18 19 bust": ((1,), ()),
        "20 21": ((2,), ()),
    }


def test_a_finalist_who_could_run_out_stops_any_round():
    felt = stopped("KS KH KD 6C 8S 7H 7D 4D", bets=(100, 10, 10), rounds=5)
    assert verdicts(felt) == {"17 18 bust": ((), ()), "19 20 21": ((), (1,))}


def test_a_knock_out_round_says_who_would_be_the_smallest_stack():
    felt = TournamentFelt(4, final=True, rounds=5)
    sheet = felt.state.scoresheet
    felt.state = replace(
        felt.state, scoresheet=replace(sheet, stage=replace(sheet.stage, knock_outs=True))
    )
    felt.play_round()
    felt.stack("KS KH KD KC 6C 7S 9H QD QC 4D")
    order = felt.order
    for player, chips in zip(order, (20, 50, 10, 10), strict=True):
        felt.bet(player, chips=chips)
    for player in order:
        felt.act(player, "stand")
    assert verdicts(felt) == {
        "17 18 19": ((), (order[0],)),
        "20 21": ((), (order[1],)),
        "bust": ((), ()),  # a tie for smallest spares both
    }


def test_with_no_hole_card_insurance_can_win_the_final():
    rules = {"hole_card": Rules().hole_card.NONE}
    felt = stopped("KS KH AC 6S 6H", insured=[1], rules=rules)
    assert verdicts(felt) == {"17 18 19 20 21": ((2,), ()), "natural bust": ((1,), ())}


def test_someone_who_has_left_cannot_win():
    felt = stopped("KS KH KD 6C KC 7H 7D 4D", bets=(50, 10, 10))
    felt.do(commands.Leave(1))
    assert verdicts(felt) == {"17 18 19 20 21 bust": ((2, 3), ())}


def last_of_a_deck(table, unseen):
    """One deck in which only `unseen` are left: the burn card, the hole card, and the rest."""
    table, (burn, hole, *rest) = parse_cards(table), unseen
    discards = [card for card in DECK if card not in (*table, *unseen)]
    return Shoe((burn, *discards, *table, hole, *rest), 1 + len(discards))


@pytest.mark.parametrize("upcard", ["6C", "AC"])
def test_hidden_cards_change_nothing_shown_and_the_chances_are_how_often_each_wins(upcard):
    orders = permutations(parse_cards("QD 8D 7D 9D 6D"))
    table = f"KS KH {upcard} 8S 7H"
    felts = [stopped(None, rules={"decks": 1}, shoe=last_of_a_deck(table, each)) for each in orders]
    felts = [felt for felt in felts if felt.state.round]  # the peek found nothing

    def public(felt):
        events = [step.events for step in felt.steps]
        return felt.view, events, due_at(felt.state), showdown_at(felt.state)

    assert all(public(felt) == public(felts[0]) for felt in felts)
    told = forecast(showdown_at(felts[0].state))
    wins = Counter()
    for felt in map(copy, felts):
        while felt.state.round:
            assert forecast(showdown_at(felt.state)) == told
            felt.wait()
        wins[(rank(felt.state.scoresheet.scorecards)[0][0],)] += 1 / len(felts)
    assert {each.winners: each.chance for each in told.verdicts} == pytest.approx(wins)


@pytest.mark.parametrize("entrants", [3, 6, 9])
def test_the_board_foretells_the_winners_with_or_without_a_final(entrants):
    cup = SimulatedTournament(entrants, seed=1, rounds=2, final_rounds=2).start()

    def last_forecasts():
        return [each for each in cup.board().forecasts.values() if not each.others_playing]

    cup.play_until(last_forecasts)
    told = last_forecasts()[0].verdicts
    assert sum(each.chance for each in told) == pytest.approx(1)
    winners = sorted(row.player for row in cup.play_out().board().standings if row.place == 1)
    assert tuple(winners) in [each.winners for each in told]


def test_a_guest_who_signs_in_during_the_stop_is_not_their_own_rival():
    cup = SimulatedTournament(3, seed=1, rounds=2).start()
    cup.play_until(lambda: cup.board().forecasts)
    (before,) = cup.board().forecasts.values()
    guest = before.verdicts[0].winners[0]

    cup.state = carry_over(cup.state, cup.reports, guest, 99)
    assert cup.board().forecasts == {}, "The table has not heard yet."
    cup.become(cup.state)
    (after,) = cup.board().forecasts.values()
    assert [set(each.winners) for each in after.verdicts] == [
        {99 if winner == guest else winner for winner in each.winners} for each in before.verdicts
    ]


@pytest.mark.parametrize("seed", range(8))
def test_with_no_final_each_table_stops_and_its_forecast_counts_the_other_table(seed):
    cup = SimulatedTournament(7, seed=seed, rounds=2).start()
    told_first = []
    while cup.state.is_running:
        before = cup.board()
        cup.play_one()
        after = cup.board()
        for slug in before.forecasts.keys() - after.forecasts.keys():
            told = before.forecasts[slug]
            told_first.append(told.others_playing)
            first = tuple(sorted(row.player for row in after.standings if row.place == 1))
            result = cup.records(int(slug[-1]))[-1].result
            hand = "bust" if result.dealer_total > 21 else str(result.dealer_total)
            # A dealer with no hand to beat stops short of 17.
            come = [each for each in told.verdicts if hand in each.hands] or told.verdicts
            assert [each.winners for each in come] == [first]
    assert told_first == [True, False]
