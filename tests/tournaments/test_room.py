"""What the rest of the room does about tournaments: limits, codes, the admin, bans and pruning."""

from datetime import timedelta

import pytest
from django.test import RequestFactory
from django.utils import timezone

from tables.accounts.models import Player
from tables.engine import Refusal
from tables.engine.table import commands
from tables.models import LedgerEntry, RoomSettings, Table, Tournament
from tables.players.moderation import ban
from tables.players.pruning import prune
from tables.players.roles import appoint
from tables.tournaments import capacity, changes, codes, hosting, presence
from tests.support.admin_pages import OpenPage, words_of
from tests.support.local_tournament import LocalTournament, make_guest, make_tournament
from tests.support.people import Visitor, admin
from tests.support.runtime import scope

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def cup(runtime):
    return LocalTournament(runtime.writer, 3, name="Friday")


def find(typed):
    request = RequestFactory().post("/join/")
    request.scope = scope
    return codes.find_by_code(request, typed)


def test_a_code_ignores_case_and_spaces_and_passes_to_the_rematch_and_ends_a_day_after_it(
    cup, monkeypatch
):
    code = cup.row.code
    for typed in (code, f" {codes.spaced(code).lower()}\n", "-".join(code)):
        assert find(typed) == cup.row
    with pytest.raises(Refusal, match="8 letters and digits"):
        find(code[:-1])
    changes.end(cup.row, cup.host.pk)
    assert find(code) == cup.row
    rematch = hosting.play_again(cup.row, cup.host)
    changes.end(rematch, cup.host.pk)
    assert find(code) == rematch
    tomorrow = codes.now_ms() + 25 * 3_600_000
    monkeypatch.setattr(codes, "now_ms", lambda: tomorrow)
    with pytest.raises(Refusal, match="No tournament has that code"):
        find(code)


def test_a_host_may_have_three_unfinished_tournaments():
    ann = make_guest()
    first, _, _ = (make_tournament(ann) for _ in range(3))
    assert first.name == "Ann’s tournament"
    with pytest.raises(Refusal, match="3 tournaments at once"):
        make_tournament(ann)
    changes.end(first, ann.pk)
    make_tournament(ann)


@pytest.fixture(params=["tables", "bots"])
def field(request, runtime, monkeypatch):
    """Makes a tournament of two tables, in a room that has space for two such."""
    size = 2 if request.param == "tables" else 5
    for name, most in ("MOST_FROM_ONE_ADDRESS", size), ("MOST_IN_PLAY", 2 * size):
        limit = getattr(capacity, name)._replace(**{request.param: most})
        monkeypatch.setattr(capacity, name, limit)
    return lambda: LocalTournament(runtime.writer, 2, bots=5)


def assert_refused(action, *arguments):
    with pytest.raises(Refusal, match="busy with other tournaments"):
        action(*arguments)


def test_one_address_gets_a_share_of_the_room_under_any_number_of_names(field):
    first, second, third = field().start("2001:db8::1"), field(), field()
    assert_refused(second.start, "2001:db8::2")
    second.start("203.0.113.9")
    assert_refused(third.start, "198.51.100.1")
    changes.end(first.row, first.host.pk)
    assert third.start("2001:db8::1").board.state == "qualifying"
    assert Tournament.objects.get(pk=first.row.pk).started_from == ""


def test_pausing_is_no_way_round_the_limits(field):
    cup = field().start()
    changes.pause(cup.row, cup.host.pk)
    other = field().start()
    assert_refused(changes.resume, cup.row, cup.host.pk)
    changes.end(other.row, other.host.pk)
    for _ in range(2):
        changes.resume(cup.row, cup.host.pk)
    assert cup.board.state == "qualifying"


def test_a_full_room_starts_a_table_for_each_person_who_is_here_and_free(field, runtime):
    field().start(), field().start("203.0.113.9")
    alone = LocalTournament(runtime.writer, 1, bots=4)
    assert alone.start("203.0.113.9").board.state == "qualifying"
    party, again = field(), field()
    assert_refused(party.start)
    for player in party.players:
        changes.join(again.row, player)
    for each in party, again:
        presence.report(each.row.pk, here=party.players, left=[])
    assert party.start().board.state == "qualifying"
    assert_refused(again.start, "198.51.100.1")


def test_small_tournaments_under_many_names_take_no_more_than_the_room_allows(field, runtime):
    field().start()
    *allowed, extra = (LocalTournament(runtime.writer, 1, bots=2) for _ in range(3))
    for each in allowed:
        each.start()
    assert_refused(extra.start)
    assert extra.start("203.0.113.9").board.state == "qualifying"


@pytest.mark.parametrize("before_the_start", [True, False])
def test_a_removed_entrant_cannot_chat_host_or_play_again(runtime, before_the_start):
    cup = LocalTournament(runtime.writer, 7)
    rude, polite, *_ = cup.players
    if not before_the_start:
        cup.start()
    changes.remove(cup.writer, cup.row, rude, cup.host.pk)
    for table in cup.start().tables:
        cup.do(table, commands.Say(polite, "Hello"))
        with pytest.raises(Refusal, match="removed you"):
            cup.do(table, commands.Say(rude, "Boo"))
    with pytest.raises(Refusal, match="Only a person in the tournament"):
        changes.hand_over(cup.row, rude, cup.host.pk)

    changes.end(cup.row, cup.host.pk)
    rematch = hosting.play_again(cup.row, cup.host)
    for player in (rude, polite):
        visitor = Visitor()
        visitor.force_login(Player.objects.get(pk=player))
        visitor.post(f"{cup.row.get_absolute_url()}again/")
        visitor.post(f"{rematch.get_absolute_url()}join/")
    assert [entrant.player_id for entrant in rematch.entrants.all()] == [polite]
    changes.let_back(rematch, rude, cup.host.pk)
    changes.join(rematch, rude)


def test_a_tournament_has_no_side_bets_and_no_coach(runtime):
    rules = {"perfect_pairs": True, "twenty_one_plus_three": True, "seat_count": 2}
    cup = LocalTournament(runtime.writer, 5, rules=rules).start()
    view = cup.view(cup.tables[0])
    assert not any([view.rules.perfect_pairs, view.rules.twenty_one_plus_three, view.options.coach])
    assert len(view.seats) == 5


@pytest.mark.parametrize(
    ("setting", "allowed"),
    [
        ("anyone", [True, True, True]),
        ("registered", [False, True, True]),
        ("admins", [False, False, True]),
    ],
)
def test_admins_can_restrict_who_hosts(setting, allowed):
    page = OpenPage(
        admin(), f"/admin/tables/roomsettings/{RoomSettings.objects.create().pk}/change/"
    )
    page.send(tournament_hosts=setting)
    players = [make_guest(), Player.objects.create_user("bo"), Player.objects.get(is_staff=True)]
    assert [hosting.why_not_host(player) is None for player in players] == allowed


def test_an_admin_sees_lists_and_ends_a_tournament(cup):
    boss, address = admin(), f"/admin/tables/tournament/{cup.start().row.pk}"
    assert "Friday Qualifying Host - 3" in words_of(boss.get("/admin/tables/tournament/?q=fri"))
    assert "1 P0 1,000 0 Playing" in words_of(boss.get(f"{address}/change/"))
    assert not hosting.listed()
    assert "Listed Friday in the lobby" in OpenPage(boss, f"{address}/list/").send()
    assert list(hosting.listed()) == [cup.row]
    ending = OpenPage(boss, f"{address}/end/")
    assert "Ended Friday: Closing time" in ending.send(reason="Closing time")
    assert "has already finished" in words_of(boss.get(f"{address}/end/", follow=True))
    assert (cup.board.ending, list(hosting.listed())) == ("admin", [])
    assert "Closing time" in words_of(boss.get(f"{address}/history/"))


def test_a_players_lobby_leads_to_their_last_results_for_a_week(cup):
    def lobby(player):
        visitor = Visitor()
        visitor.force_login(Player.objects.get(pk=player))
        return words_of(visitor.get("/"))

    changes.end_as_admin(cup.start().row)
    changes.end_as_admin(make_tournament(cup.host, name="Never started"))
    for player in (cup.host.pk, cup.players[0]):
        assert "Friday Your tournament · See the results · 3 players" in lobby(player)
    assert "Never started" not in lobby(cup.host.pk)
    assert "Friday" not in lobby(make_guest().pk)

    later = make_tournament(cup.host, name="Saturday")
    for player in cup.players[1:]:
        changes.join(later, player)
    changes.start(later, cup.host.pk)
    changes.end_as_admin(later)
    assert ["Friday" in lobby(player) for player in cup.players] == [True, False, False]
    assert "Saturday" in lobby(cup.host.pk)
    Tournament.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert "See the results" not in lobby(cup.host.pk)


def test_a_moderator_may_end_one_but_not_list_it(cup):
    moderator, address = admin(), f"/admin/tables/tournament/{cup.row.pk}"
    appoint(Player.objects.get(is_staff=True), "moderator")
    assert "End the tournament" in words_of(moderator.get(f"{address}/change/"))
    assert moderator.post(f"{address}/list/").status_code == 403
    assert "Ended Friday" in OpenPage(moderator, f"{address}/end/").send()


def test_an_admin_cannot_change_or_close_a_tournaments_table(cup, runtime, monkeypatch):
    monkeypatch.setattr(runtime.analyses, "if_ready", lambda rules: None)
    boss, address = admin(), f"/admin/tables/table/{cup.start().tables[0]}"
    assert "Its tournament" in words_of(boss.get(f"{address}/change/"))
    assert boss.post(f"{address}/change/", {"min_bet": 500}).status_code == 403
    assert "opens and closes its own" in words_of(boss.post(f"{address}/close/", follow=True))
    OpenPage(boss, f"{address}/remove/{cup.players[0]}/").send()
    assert cup.board.removed == [cup.players[0]]


def test_no_page_that_a_stranger_can_reach_names_it_or_its_tables(cup, client):
    cup.start().play_round(cup.tables[0])
    secrets = ["Friday", cup.row.slug, cup.row.code, Table.objects.get(pk=cup.tables[0]).slug]
    for path in ("/", "/leaderboard/", "/history/"):
        page = client.get(path).text
        assert not [secret for secret in secrets if secret in page]


def test_a_banned_host_is_out_and_someone_else_takes_over(cup, runtime):
    changes.join(cup.row, cup.host.pk)
    cup.start()
    ban(runtime.writer, cup.host)
    assert (cup.board.removed, cup.board.host) == ([cup.host.pk], cup.players[0])


def test_a_new_name_reaches_the_table_and_is_told_apart_there(cup):
    first, second, _ = cup.players
    (table,) = cup.start().tables
    Player.objects.filter(pk=second).update(name="P0")
    changes.show_new_name(second)
    cup.do(table, commands.Rename(second, "P0"))
    assert {seat.name for seat in cup.view(table).seats} == {f"P0 #{first}", f"P0 #{second}", "P2"}


def test_prune_spares_those_in_an_unfinished_tournament_and_then_takes_their_names_off_it(cup):
    long_ago = timezone.now() - timedelta(days=400)
    Player.objects.update(date_joined=long_ago)
    LedgerEntry.objects.update(at=long_ago)
    ages = timedelta(days=365), timedelta(days=30)
    assert prune(*ages).guests == 0
    changes.end(cup.row, cup.host.pk)
    assert prune(*ages).guests == 4
    assert all(each.name.startswith("Former guest") for each in cup.board.standings)
    assert Tournament.objects.get().entrants.count() == 3
