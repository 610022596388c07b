"""Random tournaments with a rising minimum, knock-outs, rebuys, fans, latecomers and sleepers."""

from collections import Counter
from contextlib import suppress

import pytest

from tables.engine import Refusal
from tables.engine.blackjack.round_file import to_round_file
from tables.engine.chips import Account
from tables.engine.table import commands, pressure
from tables.engine.table.events import Left
from tables.engine.table.stored import STATES
from tests.support.simulated_tournament import SimulatedTournament
from tests.support.tournament_check import needed_after, out_of, places, stacks_from


def disturb(cup):
    chance, number = cup.random.random(), cup.random.choice(list(cup.tables))
    table, player = cup.tables[number], cup.random.choice(list(cup.state.entries))
    if chance < 0.02:
        cup.join(len(cup.state.entries) + 1)
    elif chance < 0.03:
        cup.do(number, commands.VoidRound("A test"))
    elif chance < 0.05:
        cup.asleep ^= {player}
    elif chance < 0.15:
        cup.do(number, cup.random.choice([commands.Rebuy(player, "P"), commands.Refill(player)]))
    elif chance < 0.5 and table.seats and is_out(cup, player):
        bet = {
            "round": table.round_number + 1 if table.round else table.round_number,
            "seat": cup.random.choice(list(table.seats)),
            "amount": table.rules.min_bet * 100,
        }
        cup.do(number, commands.BetBehind(player=player, chips=77_00, repeat=True, **bet))


def is_out(cup, player):
    cards = (report.scorecards.get(player) for report in cup.reports.values())
    return all(each.exit for each in cards if each)


@pytest.fixture(scope="module", params=range(36))
def cup(request):
    seed = request.param
    cup = SimulatedTournament(
        entrants=3 + seed % 11,
        bots=seed % 3,
        seed=seed,
        chips=[100_00, 300_00, 1000_00][seed // 3 % 3],
        rounds=2 + seed % 5,
        final_rounds=3 + seed % 7,
        final_seats=4 + seed % 4,
        min_doubles_every=seed // 2 % 4,
        knock_outs=seed % 5 > 0,
        rebuys=1 if seed % 7 else 0,
    ).start()
    while not cup.state.is_finished:
        assert cup.play_one()
        with suppress(Refusal):
            disturb(cup)
    return cup.play_out()


def from_files(cup, index):
    """A stage's stacks, and who went out of it."""
    if index == len(cup.state.stages):
        return {}, set()
    stage, plan, found = cup.state.stages[index], cup.state.plan, {}
    for table in stage.tables:
        records = cup.records(table.number)
        players = [{s.seat: s.player for s in record.result.seats} for record in records]
        found |= dict.fromkeys(table.players, (0, [plan.chips]))
        found |= stacks_from(map(to_round_file, records), players, plan.chips // 2)
    knock_outs = plan.knock_outs and index == 1
    return found, out_of(found, stage.format.rounds, plan.min_doubles_every, knock_outs)


def test_the_ranking_is_the_one_that_the_round_files_give(cup):
    (qualifying, out), (final, out_of_final) = from_files(cup, 0), from_files(cup, 1)
    no_shows = qualifying.keys() - cup.made_a_move - cup.bots
    expected = places(qualifying, final, 10_00, (), no_shows, (out, out_of_final))
    assert {each.player: each.place for each in cup.board().standings} == expected
    assert not final.keys() & out


def test_each_round_has_its_minimum_and_each_rebuy_is_in_the_first_half(cup):
    plan = cup.state.plan
    for stage in cup.state.stages:
        for table in stage.tables:
            counted = [each for each in cup.records(table.number) if not each.result.void]
            expected = [
                needed_after(played, stage.format.rounds, plan.min_doubles_every) // 100
                for played in range(len(counted))
            ]
            assert [record.rules.min_bet for record in counted] == expected
        for scorecard in (each for each in stage.scorecards.values() if each.earlier):
            assert plan.rebuys == 1
            assert not stage.format.final
            assert scorecard.earlier.earlier is None
            assert scorecard.missed * 2 <= plan.rounds


def test_what_a_round_was_said_to_decide_is_what_it_decided(cup):
    for steps in cup.steps.values():
        for step in steps:
            if not (step.record and step.before.round) or step.record.result.void:
                continue
            stacks = {s.player: s.stack_before + s.net for s in step.record.result.seats}
            out, winners = pressure.outcome(step.before, stacks)
            assert out == {each.player for each in step.events if isinstance(each, Left)}
            sheet = step.state.scoresheet
            # With no final, each table has its own winners.
            here = [each for each in cup.board().standings if each.player in sheet.scorecards]
            first = {each.player for each in here if each.place == here[0].place}
            if sheet.stage.final or winners:
                assert winners == (first if sheet.is_decided else set())


def test_every_chip_goes_back_and_what_is_stored_reads_back_the_same(cup):
    totals = Counter()
    for transfer in (t for steps in cup.steps.values() for step in steps for t in step.transfers):
        assert Account.BALANCE not in (transfer.source, transfer.target)
        for account in (Account.STACK, Account.STAKE):
            totals[transfer.player, account] += transfer.change_to(account)
    assert not any(totals.values())
    for step in cup.steps[1][::10]:
        assert STATES.decode(STATES.encode(step.state)) == step.state
