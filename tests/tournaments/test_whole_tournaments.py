"""Random tournaments in the pure engine, with latecomers, leavers, pauses and void rounds."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise

import pytest
from msgspec.structs import replace

from tables.engine import Refusal
from tables.engine.blackjack.dealt_round import DealtRound
from tables.engine.blackjack.round_check import fault_in_button
from tables.engine.blackjack.round_file import to_round_file
from tables.engine.chips import Account
from tables.engine.table import commands
from tables.engine.table.scoresheet import Exit
from tables.engine.table.stored import STATES
from tables.engine.tournament import entries, stages
from tables.engine.tournament.state import TOURNAMENT_RULES, Ending
from tables.engine.tournament.stored import TOURNAMENTS
from tests.support.simulated_tournament import SimulatedTournament
from tests.support.tournament_check import places, stacks_from


def disturb(cup):
    chance, player = cup.random.random(), cup.random.choice(list(cup.state.entries))
    number = cup.random.choice(list(cup.tables))
    if chance < 0.03:
        cup.join(len(cup.state.entries) + 1)
    elif chance < 0.035:
        cup.become(
            entries.withdraw(cup.state, player, cup.random.choice([Exit.LEFT, Exit.REMOVED]))
        )
    elif chance < 0.045:
        cup.do(number, commands.Leave(player))
    elif chance < 0.055:
        cup.do(number, commands.VoidRound("A test"))
    elif chance < 0.065:
        cup.asleep ^= {player}
    elif chance < 0.075:
        cup.do(number, cup.random.choice([commands.Resume(), commands.Restored()]))
    elif chance < 0.09:
        cup.do(number, commands.AutoRebet(player))
    elif chance < 0.1:
        cup.become(stages.pause(cup.state, cup.now))
        cup.play_until(lambda: not any(table.round for table in cup.tables.values()))
        cup.become(stages.resume(cup.state, cup.now))
    elif chance < 0.101:
        cup.become(stages.end(cup.state, cup.reports, cup.now, Ending.HOST))


@pytest.fixture(scope="module", params=range(60))
def cup(request):
    seed = request.param
    cup = SimulatedTournament(
        entrants=2 + seed % 13,
        bots=seed % 3,
        seed=seed,
        rules=replace(TOURNAMENT_RULES, decks=1 + seed % 2),
        chips=[30_00, 100_00, 1000_00][seed // 3 % 3],
        rounds=1 + seed % 7,
        final_rounds=seed % 5,
        final_seats=2 + seed % 4,
        minutes=1 if seed % 11 == 0 else None,
    ).start()
    while not cup.state.is_finished:
        assert cup.play_one()
        seated = [seat.player for table in cup.tables.values() for seat in table.seats.values()]
        assert len(seated) == len(set(seated))
        with suppress(Refusal):
            disturb(cup)
    return cup.play_out()


def stage_from_files(cup, final):
    found = {}
    for table in cup.drawn_tables:
        if (table is cup.state.final) == final:
            records = cup.records(table.number)
            players = [{s.seat: s.player for s in record.result.seats} for record in records]
            found |= dict.fromkeys(table.players, (0, [cup.state.plan.chips]))
            found |= stacks_from(map(to_round_file, records), players)
    return found


def test_the_ranking_is_the_one_that_the_round_files_give(cup):
    standings = cup.board().standings
    qualifying, final = stage_from_files(cup, final=False), stage_from_files(cup, final=True)
    if cup.state.ending == "host" and not any(last_round for last_round, _ in final.values()):
        final = {}
    no_shows = qualifying.keys() - cup.made_a_move
    for player in cup.board().removed:
        del qualifying[player]
    quit = {each.player for each in standings if each.status == "left"}
    expected = places(qualifying, final, 10_00, quit, no_shows - cup.bots)
    assert {each.player: each.place for each in standings} == expected
    assert [each.place for each in standings] == sorted(each.place for each in standings)
    for each in standings:
        played = [stage[each.player][1] for stage in (qualifying, final) if each.player in stage]
        assert each.rounds == sum(len(stacks) - 1 for stacks in played)
        assert each.chips == (0 if each.player in quit else played[-1][-1])


def test_a_table_plays_all_its_rounds_unless_it_is_stopped_or_too_few_are_left(cup):
    for table in cup.drawn_tables:
        sheet = cup.tables[table.number].scoresheet
        counted = sum(not record.result.void for record in cup.records(table.number))
        left = sum(card.exit is None for card in sheet.scorecards.values())
        assert counted == table.played <= sheet.stage.rounds
        if not sheet.stopped and left >= (2 if (table is cup.state.final) else 1):
            assert counted == sheet.stage.rounds


def test_everyone_is_at_one_qualifying_table_and_plays_each_round_while_they_are_there(cup):
    drawn = [p for table in cup.drawn_tables if table is not cup.state.final for p in table.players]
    assert sorted(drawn) == sorted(cup.state.entries)
    for steps in cup.steps.values():
        for before, step in pairwise(steps):
            if step.state.round and not before.state.round:
                assert step.state.round.spots.keys() == step.state.seats.keys()


def test_every_chip_goes_back_to_the_issuer_or_the_house(cup):
    totals = Counter()
    for transfer in (t for steps in cup.steps.values() for step in steps for t in step.transfers):
        assert Account.BALANCE not in (transfer.source, transfer.target)
        for account in (Account.STACK, Account.STAKE):
            totals[transfer.player, account] += transfer.change_to(account)
    assert not any(totals.values())


def test_each_round_was_dealt_from_its_button_and_every_shoe_is_shown(cup):
    for number, table in cup.tables.items():
        assert not table.shoe.shuffled
        for record in cup.records(number):
            assert record.first_seat in [seat.seat for seat in record.result.seats]
            assert tuple(DealtRound.of(record).in_dealing_order()) == record.cards
        for before, round_ in pairwise(map(DealtRound.of, cup.records(number))):
            assert fault_in_button(before, round_) is None


def test_what_is_stored_reads_back_the_same(cup):
    assert TOURNAMENTS.decode(TOURNAMENTS.encode(cup.state)) == cup.state
    for step in cup.steps[1][::10]:
        assert STATES.decode(STATES.encode(step.state)) == step.state
