"""A night of open tables."""

import json
import re
from collections import Counter
from datetime import timedelta

import pytest
from django.db.models import F

from tables.accounts.models import Player
from tables.chips.audit import audit_chips
from tables.clubs.nights import ending, tables
from tables.clubs.nights.feed import night_parts
from tables.engine import Action, Refusal
from tables.engine.table import commands
from tables.models import LiveState, Night, RoomSettings, Round, Table
from tables.players.carrying_over import carry_over
from tests.clubs.conftest import Fridays
from tests.support.admin_pages import OpenPage, words_of
from tests.support.clubs import add_night
from tests.support.in_process import LocalTable
from tests.support.people import admin, member
from tests.support.runtime import scope

pytestmark = pytest.mark.django_db(transaction=True)

WIN, PUSH, LOSS = "KS KC QS 9D", "KS KC QS KD", "KS KC 7S KD"


@pytest.fixture(autouse=True)
def however_slow_the_computer(monkeypatch):
    monkeypatch.setattr("tables.lobby.arrivals.HELD_SECONDS", 3600)
    monkeypatch.setattr(tables, "GATHERING", timedelta(minutes=30))


class Evening(Fridays):
    """Its tables have two seats, and a stack is one bet."""

    def __init__(self, writer):
        super().__init__()
        self.writer = writer
        OpenPage(self.ann, f"{self.path}tables/").send(starting_stack=10, seat_count=2)
        self.night = Night.objects.get()
        self.link = self.night.get_absolute_url()

    def sit(self, who):
        table = LocalTable.at(self.writer, who.get(f"{self.link}seat/").url.split("/")[2])
        table.do(commands.Sit(who.id))
        table.do(commands.SitOut(who.id))
        return table

    def poll(self):
        """What the clock and the room's chore would do."""
        for _ in range(2):
            for night in ending.due_nights():
                ending.end(night)
            for table in self.night.tables.filter(table__live__damaged=False):
                self.writer.submit(table.pk, commands.Tick()).result(20)

    def result(self):
        rows = self.night.results.values_list("member__player__name", "place", "chips", "refills")
        return sorted(rows)


@pytest.fixture
def evening(runtime):
    yield Evening(runtime.writer)
    assert not audit_chips().differences


def play(table, who, cards):
    table.deal(who.id, cards)
    table.do(commands.Act(who.id, table.view.decision, Action.STAND))
    table.do(commands.SitOut(who.id))


def purses(table):
    return {each.name: (each.chips, each.net, each.refills) for each in table.view.players}


def test_people_who_come_at_once_fill_one_table_and_then_another_like_it(evening):
    people = [evening.ann, evening.bo, evening.cy, evening.ann]
    ann, bo, cy, ann_again = (each.get(f"{evening.link}seat/").url for each in people)
    assert ann == bo == ann_again != cy
    first, second = Table.objects.all()
    assert (second.name, second.rules, second.starting_stack) == (
        "Night 1, table 2",
        first.rules,
        10,
    )
    for tool in ("settings", "close", "host", "lock"):
        assert evening.ann.post(f"{first.get_absolute_url()}{tool}/").status_code == 403
    assert evening.path not in evening.person("Di").get(evening.link).text


def test_eight_on_the_clubs_page_sit_four_and_four(fridays, runtime, monkeypatch):
    party = [fridays.ann, fridays.bo, fridays.cy, *map(fridays.person, "DEFGH")]
    for each in party:
        each.post(f"{fridays.path}join/")
    monkeypatch.setattr(scope["club_pages"], "players_watching", lambda _: {e.id for e in party})
    seat = fridays.ann.post(f"{fridays.path}tables/").url
    assert list(Counter(each.get(seat).url for each in party).values()) == [4, 4]


def test_a_latecomer_joins_the_smallest_company_and_nobody_is_left_alone(evening):
    ann, bo, cy, di, ed = evening.ann, evening.bo, evening.cy, *map(evening.person, "DE")
    Table.objects.get().change(by=None, why="A test", seat_count=3)
    Night.objects.update(started_at=F("started_at") - tables.GATHERING)
    first, _, _, second = map(evening.sit, (ann, bo, di, cy))
    parts = night_parts(evening.night.pk)
    assert parts["moves"] == {first.slug: {"to": second.slug, "alone": "Cy"}}
    first.do(commands.Leave(di.id))
    assert night_parts(evening.night.pk)["moves"] == {second.slug: {"to": first.slug}}
    assert evening.sit(ed).id == second.id
    before = night_parts(evening.night.pk)
    assert before["moves"] == {}
    assert f'data-revision="{before["revision"]}"' in ann.get(f"/tables/{first.slug}/night/").text
    play(first, ann, WIN)
    assert night_parts(evening.night.pk)["revision"] != before["revision"] != parts["revision"]
    for each in (ann, bo):
        first.do(commands.Leave(each.id))
    assert evening.sit(di).id == second.id


def test_a_stack_and_its_refills_follow_their_player_to_another_table(evening):
    ann, bo, cy = evening.ann, evening.bo, evening.cy
    first, _, second = map(evening.sit, (ann, bo, cy))
    play(first, ann, LOSS)
    second.do(commands.Sit(ann.id))
    assert (purses(first).keys(), purses(second)["Ann"]) == ({"Bo"}, (0, -10_00, 0))
    second.do(commands.Refill(ann.id))
    second.deal(ann.id, WIN)
    with pytest.raises(Refusal, match="You are in a round at Night 1, table 2"):
        first.do(commands.Sit(ann.id))
    second.do(commands.Act(ann.id, second.view.decision, Action.STAND))
    with pytest.raises(Refusal, match="Every seat is taken"):
        second.do(commands.Sit(bo.id, wait=True))
    assert [seat.player for seat in first.view.seats] == [bo.id]
    assert ann.get(f"/tables/{first.slug}/visitor/").json()["stack"] == 20_00
    first.do(commands.StandBehind(player=ann.id))
    assert purses(second).keys() == {"Cy"}
    first.do(commands.Sit(ann.id))
    assert purses(first)["Ann"] == (20_00, 0, 1)


def test_a_damaged_table_gives_nobody_a_second_stack_before_or_after_it_is_mended(evening):
    ann, bo, cy = evening.ann, evening.bo, evening.cy
    first, _, second = map(evening.sit, (ann, bo, cy))
    play(first, ann, LOSS)
    first.do(commands.Refill(ann.id))
    second.do(commands.Sit(ann.id))
    before = purses(first), purses(second)
    LiveState.objects.filter(pk=second.id).update(state="{", revision=F("revision") + 1)
    with pytest.raises(Refusal, match="cannot be reached"):
        first.do(commands.Sit(ann.id))
    LiveState.objects.filter(pk=first.id).update(state="{", revision=F("revision") + 1)
    for table in (first, second):
        table.do(commands.Recover("A test"))
    assert (purses(first), purses(second)) == before


def test_coming_as_a_guest_and_signing_in_gives_no_fresh_stack(evening):
    di = member("di")
    di.id = di.player.pk
    _, first, second = map(evening.sit, (evening.ann, di, evening.cy))
    play(first, di, LOSS)
    carry_over(evening.writer, Player.objects.get(pk=evening.cy.id), di.player)
    assert (purses(first).keys(), purses(second)["di"]) == ({"Ann"}, (0, -10_00, 0))


def test_it_ends_after_the_hands_in_play_and_ranks_all_who_played_with_refills_off(evening):
    ann, bo, cy, di = evening.ann, evening.bo, evening.cy, evening.person("Di")
    first, _, second, _ = map(evening.sit, (ann, bo, cy, di))  # Di never bets
    play(first, ann, PUSH)
    first.do(commands.Leave(ann.id))
    for cards in (LOSS, LOSS):
        play(first, bo, cards)
        first.do(commands.Refill(bo.id))
    play(first, bo, WIN)
    assert "1 Ann 0 2 Bo 2 refills -10" in words_of(bo.get(evening.link))
    second.deal(cy.id, WIN)
    assert "last hands" in evening.post(ann, "end-night", night=evening.night.pk)
    evening.poll()
    assert evening.result() == []
    assert bo.get(f"{evening.link}seat/").url == evening.link
    second.do(commands.Act(cy.id, second.view.decision, Action.STAND))
    evening.poll()
    ending.end(evening.night)
    assert evening.result() == [("Ann", 2, 0, 0), ("Bo", 3, -10_00, 2), ("Cy", 1, 10_00, 0)]
    assert evening.points() == {cy.id: 3, ann.id: 2, bo.id: 1}
    assert cy.get(evening.link).url == f"{evening.path}results/{evening.night.pk}/"
    evening.post(ann, "tables")
    newest = Table.objects.last()
    assert (newest.name, newest.seat_count, newest.starting_stack) == ("Night 2, table 1", 2, 10)


def test_it_ends_by_itself_an_hour_after_its_last_round(evening):
    def let_pass(minutes):
        Night.objects.update(started_at=F("started_at") - timedelta(minutes=minutes))
        Round.objects.update(ended_at=F("ended_at") - timedelta(minutes=minutes))
        evening.poll()
        return evening.result()

    table = evening.sit(evening.ann)
    assert let_pass(50) == []
    play(table, evening.ann, WIN)
    assert let_pass(59) == []
    assert let_pass(1) == [("Ann", 1, 10_00, 0)]


def test_what_someone_lost_before_saying_thats_me_still_counts(evening):
    play(evening.sit(evening.bo), evening.bo, LOSS)
    new_phone = evening.claim(evening.bo)
    play(evening.sit(new_phone), new_phone, WIN)
    evening.post(evening.ann, "claim/answer", player=new_phone.id, claimed=evening.bo.id)
    ending.end(evening.night)
    evening.poll()
    assert [row[1:] for row in evening.result()] == [(1, 0, 0)]


def test_someone_removed_from_the_club_loses_their_seat_for_good(evening):
    table = evening.sit(evening.bo)
    evening.post(evening.ann, "remove", player=evening.bo.id)
    assert table.view.seats == []
    with pytest.raises(Refusal, match="removed you from this club"):
        table.do(commands.Sit(evening.bo.id))


def test_an_admin_finds_its_tables_and_closing_its_club_ends_it(evening):
    boss, table = admin(), evening.sit(evening.ann)
    assert "Night 1, table 1" in boss.get("/admin/tables/table/", {"kind": "Club nights"}).text
    assert "chips of its own" in boss.get(f"/admin/tables/table/{table.id}/change/").text
    OpenPage(boss, f"/admin/tables/club/{evening.pk}/close/").send(reason="Unused")
    evening.poll()
    assert not Night.objects.filter(ended_at=None).exists()


def test_the_rooms_limits_on_friends_tables_hold(fridays):
    form = OpenPage(fridays.ann, f"{fridays.path}tables/")
    too_few = {name: value for name, value in form.fields.items() if value}
    too_few |= {"starting_stack": 5, "min_bet": 10}
    assert "cannot cover a minimum bet" in fridays.post(fridays.ann, "tables", **too_few)
    RoomSettings.objects.update_or_create(pk=1, defaults={"private_tables": False})
    assert "turned off" in fridays.post(fridays.ann, "tables")
    RoomSettings.objects.update(private_tables=True, hosts_choose_rules=False)
    form.send(starting_stack=77)
    assert Table.objects.get().starting_stack == RoomSettings.current().starting_chips


def test_a_champion_is_on_their_record_and_marked_at_the_clubs_tables_for_one_season(fridays):
    ann, bo, cy = fridays.ann, fridays.bo, fridays.cy

    def marked():
        table = ann.post(f"{fridays.path}tables/", follow=True)
        ending.end(Night.objects.last())
        LiveState.objects.update(reconfigure=False)
        ending.end(Night.objects.last())
        found = re.search(r'id="champions"[^>]*>(.*?)<', table.text)
        return json.loads(found[1]) if found else []

    assert marked() == []
    for season, champion, other in ((1, bo, cy), (2, cy, bo)):
        add_night(fridays.path, champion.id, other.id, ann.id)
        fridays.post(ann, "end-season", season=season)
        assert marked() == [champion.id]
        assert f"Champion of season {season} Fridays" in words_of(champion.get("/me/"))
