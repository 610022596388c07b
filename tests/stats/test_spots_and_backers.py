"""Several spots and bets behind, in History, the record, the replay and the admin."""

import csv
import io

import pytest
from msgspec.structs import replace

from tables.engine.blackjack.odds.grades import SEAT_CORRELATION
from tables.engine.blackjack.replay import replay_round
from tables.history import views
from tables.history.replay import felt_replay
from tables.models import Career, Member, Standing, Table, TableTally
from tables.practice.counting.review import wagers
from tables.stats.balance_chart import BalanceChart
from tests.support.odds import analysis_of

RULES = {"max_spots": 3, "bet_behind": True}

# Ann wins 10 on each of two split eights, loses 20 by standing on 12, and has a natural on 10.
# Bea follows the split. Cy cannot.
ROUND = replay_round(
    {
        "rules": RULES,
        "seats": [
            {"bet": 10, "behind": [{"bet": 25}, {"bet": 30, "stack": 40}]},
            {"bet": 20, "spot_of": 1},
            {"bet": 10, "spot_of": 1},
        ],
        "cards": "8S KS AS 7H  8D 2S KD 10D  KC QC",
        "actions": ["1 split", "1 stand", "1 stand", "2 stand"],
    }
)


@pytest.fixture
def people(archive):
    ann, bea, cy = map(archive.player, ("Ann", "Bea", "Cy"))
    archive.round = archive.store(ROUND, [ann] * 3, backers=[bea, cy])
    return ann, bea, cy


def export(client, *columns):
    text = b"".join(client.get("/history/export.csv").streaming_content).decode("utf-8-sig")
    return [tuple(row[each] for each in columns) for row in csv.DictReader(io.StringIO(text))]


def test_history_has_one_line_for_a_round_of_three_spots(people, archive, see, monkeypatch):
    ann = people[0]
    archive.win(ann)
    monkeypatch.setattr(views, "ROUNDS_PER_PAGE", 2)
    page = see("/history/", ann)
    assert (len(page.context["rows"]), page.context["older"]) == (2, None)
    for words in ("Seat 1 +20 8S KC", "Seat 2 -20 KS 2S", "Seat 3 +15 AS KD", "In all +15"):
        assert words in page.words
    assert see("/history/?mistakes=1").words.count("In all") == 1


def test_the_csv_has_a_row_for_each_spot_and_the_stack_after_them_all(people, see, client):
    see("/history/", people[0])
    assert export(client, "seat", "bet", "net", "stack_after", "mistakes", "behind") == [
        ("1", "10", "20", "1015", "0", "0"),
        ("2", "20", "-20", "1015", "1", "0"),
        ("3", "10", "15", "1015", "0", "0"),
    ]


def test_a_backers_history_has_their_own_stakes_and_no_decisions(people, see, client):
    _, bea, cy = people
    words = see("/history/", bea).words
    assert "Bet behind Ann 8S KC 18 beats 17 · stake 25 +25 8D QC 18 beats 17 · stake 25" in words
    assert "In all +50" in words
    assert "8D QC" not in see("/history/", cy).words
    columns = "seat", "cards", "decisions", "bet", "staked", "net", "stack_after", "behind"
    assert export(client, *columns) == [("1", "8S KC", "", "30", "30", "30", "70", "1")]


def test_three_spots_are_one_round_on_the_record_and_the_leaderboard(people, archive):
    archive.grade()
    career = Career.objects.get(player=people[0])
    assert (career.rounds, career.wins, career.losses, career.naturals) == (1, 1, 0, 1)
    assert (career.bet, career.net, career.decisions, career.best_decisions) == (50_00, 15_00, 4, 3)
    assert [row.point[:2] for row in BalanceChart(career).rows] == [(0, 1000_00), (1, 1015_00)]
    standings = Standing.objects.filter(player=people[0]).values_list("rounds", "net", "decisions")
    assert set(standings) == {(1, 15_00, 4)}

    deviations = [analysis_of(ROUND.rules).standard_deviation * bet for bet in (1000, 2000, 1000)]
    apart, as_one = sum(each**2 for each in deviations), sum(deviations) ** 2
    assert career.variance == pytest.approx(apart + SEAT_CORRELATION * (as_one - apart))


def test_a_bet_behind_counts_in_chips_but_not_in_luck_or_choices(people, archive, see):
    bea = people[1]
    words = see("/me/", bea).words
    assert "Net winnings +50 Rounds played 0" in words
    assert "include +50 from 1 bet behind" in words
    assert "Luck or skill?" not in words

    archive.stacks[bea.pk] = 1050
    archive.lose(bea)
    assert "Net winnings +40 Rounds played 1" in see("/me/").words
    career = Career.objects.get(player=bea)
    assert (career.breakdown.net, career.bet, career.decisions) == (-10_00, 10_00, 1)
    points = [row.point[:2] for row in BalanceChart(career).rows]
    assert points == [(0, 1000_00), (1, 1050_00), (2, 1040_00)]
    standings = Standing.objects.filter(player=bea).values_list("rounds", "net", "decisions")
    assert set(standings) == {(1, 40_00, 1)}
    assert TableTally.objects.values_list("rounds", "net", "net_behind").get() == (2, 5_00, 80_00)


def test_a_spot_that_could_only_decline_made_no_decision(archive):
    ann = archive.player("Ann")
    seats = [{"bet": 10, "stack": 25}, {"bet": 10, "spot_of": 1}]
    file = {"rules": RULES, "seats": seats, "cards": "KS QS AH KD QD KH"}
    archive.store(replay_round({**file, "actions": ["1 insure", "2 decline"]}), [ann, ann])
    archive.grade()
    assert Career.objects.values_list("decisions", "best_decisions").get() == (1, 0)


def test_a_shoes_review_takes_the_bet_over_all_spots():
    assert [wager.amount for wager in wagers([ROUND], player=1)] == [40_00]


def test_the_replay_draws_on_one_stack_and_lists_the_backers(people, archive, see):
    page = see(archive.round.get_absolute_url(), people[1])
    replay = page.context["replay"]
    assert replay["card_by_card"]
    *bets, behind = replay["bets"]
    assert [each["stack"] for each in bets] == [990_00, 970_00, 960_00]
    assert [each["stack"] for each in behind["backers"]] == [975_00, 10_00]
    *_, settled, paid = replay["events"]
    assert [each["stack"] for each in (settled, *paid["backers"])] == [1015_00, 1050_00, 70_00]
    assert page.words.count("In all") == 1
    assert "Bets behind Bea Seat 1 · stake 50 +50 Cy Seat 1 · stake 30 +30" in page.words


def test_a_backers_wrong_payout_makes_the_record_wrong():
    underpaid = replace(ROUND.behind[0], nets=(25_00, 0))
    replay = felt_replay(replace(ROUND, behind=(underpaid, ROUND.behind[1])))
    assert not replay.card_by_card
    assert {seat.stack for seat in replay.start.seats} == {950_00}
    assert replay.events[-1].stack == 1015_00


def test_a_backer_who_is_shut_out_keeps_the_rounds_that_they_backed(archive, see, client):
    ann, bea = archive.player("Ann"), archive.player("Bea")
    table = Table.objects.create(name="Ann’s", slug="anns", host=ann)
    Member.objects.create(table=table, player=bea, removed=True)
    backed = archive.store(ROUND, [ann] * 3, table, backers=[bea, archive.player("Cy")])
    other = archive.win(ann, table=table)
    assert see(backed.get_absolute_url(), bea).context["later"] is None
    see(f"{table.get_absolute_url()}shoes/")
    assert client.get(other.get_absolute_url()).status_code == 403


def test_the_admin_lists_a_round_once_with_each_players_net(people, archive, see):
    admin = archive.player("Root", is_staff=True, is_superuser=True)
    for player in people[:2]:
        words = see(f"/admin/tables/round/?seats__player={player.pk}", admin).words
        assert words.count("Ann +15 Bea +50, Cy +30") == 1
