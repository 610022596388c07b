"""A tournament's addresses, as a browser or a script uses them."""

import pytest

from tables.models import RoomSettings, Tournament
from tables.tournaments import changes
from tables.tournaments.pages.board_cache import BoardCache
from tests.support.local_tournament import LocalTournament, make_guest, make_tournament
from tests.support.people import Visitor, guest

pytestmark = pytest.mark.django_db(transaction=True)


def create(host, **fields):
    return host.post("/tournaments/new/", fields).url


def standings(path):
    return Visitor().get(f"{path}standings.json").json()


def test_an_empty_form_makes_one_with_the_defaults():
    create(guest("Ann"))
    made = Tournament.objects.get()
    assert (made.name, made.chips, made.rounds, made.pace) == ("Ann’s tournament", 1000, 12, "fast")
    assert (made.final_rounds, made.final_seats, made.minutes, made.bots) == (8, 7, None, 0)
    assert (made.min_bet, made.max_bet, made.insurance) == (10, 500, True)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rounds": "101"}, "100"),
        ({"final_seats": "1"}, "2 to 7"),
        ({"chips": "5"}, "minimum"),
        ({"decks": "many"}, "many"),
    ],
)
def test_a_wrong_setting_is_refused_with_its_cause_and_the_rest_is_kept(fields, cause):
    page = guest().post("/tournaments/new/", {"name": "Friday", **fields})
    assert (page.status_code, Tournament.objects.count()) == (400, 0)
    assert cause in str(page.context["form"].errors)
    assert 'value="Friday"' in page.text


def test_a_room_that_restricts_hosting_says_so_and_hides_the_way_in():
    RoomSettings.objects.create(tournament_hosts="admins")
    ann = guest()
    assert "Only admins can host" in ann.post("/tournaments/new/").text
    assert "Host a tournament" not in ann.get("/").text


def test_a_name_is_all_that_joining_takes_and_only_the_host_starts():
    host, bo = guest(), Visitor()
    path = create(host, chips="2,000")
    for visitor in (bo, bo, host):
        assert visitor.post(f"{path}join/", {"name": "Bo"}).url == path
    assert bo.post(f"{path}start/").status_code == 403
    assert standings(path)["state"] == "waiting"
    row = {"name": "Bo", "place": 1, "chips": 2000_00, "rounds": 0, "table": None}
    assert {"player": bo.player.pk, **row} in standings(path)["standings"]
    for _ in range(2):
        assert host.post(f"{path}start/").url == path
    now = standings(path)
    assert (now["state"], len({row["table"] for row in now["standings"]})) == ("qualifying", 1)
    assert len(now["standings"]) == 2


def test_taking_a_name_off_from_an_old_page_does_not_forfeit_the_game():
    host = guest()
    path = create(host, bots=1)
    host.post(f"{path}join/")
    host.post(f"{path}start/")
    assert "you are still in" in host.post(f"{path}leave/", {"waiting": 1}, follow=True).text
    assert all(row["table"] for row in standings(path)["standings"])


def test_a_code_leads_to_the_tournament_or_to_its_big_screen():
    path, visitor = create(guest()), Visitor()
    code = Tournament.objects.get().code.lower()
    assert visitor.post("/join/", {"code": code}).url == path
    assert visitor.post("/join/", {"code": code, "screen": ""}).url == f"{path}screen/"
    assert visitor.get(f"{path}screen/").status_code == 200
    assert visitor.post("/join/", {"code": "0000 0000"}).status_code == 404


@pytest.mark.parametrize(("asked", "shown"), [("ar", "ar"), ("../xx", "fr"), ("", "fr")])
def test_the_big_screen_takes_its_language_from_its_address_or_else_the_browser(asked, shown):
    path = create(guest())
    page = Visitor().get(f"{path}screen/", {"language": asked}, headers={"Accept-Language": "fr"})
    assert page["Content-Language"] == shown
    assert f'<html lang="{shown}"' in page.text
    assert f"catalogues/{shown}." in page.text


def test_the_results_have_each_players_rounds_and_names_stay_text(runtime):
    cup = LocalTournament(runtime.writer, 1, rounds=2, name="<b>Cup</b>")
    formula = cup.join("=1+1")
    cup.start().play_stage()
    changes.advance(cup.row.pk)
    path, visitor = cup.row.get_absolute_url(), Visitor()
    assert standings(path)["state"] == "finished"
    assert "<b>Cup" not in visitor.get(path).text
    assert ",'=1+1," in visitor.get(f"{path}standings.csv").text
    rounds = visitor.get(f"{path}players/{formula}/").context["rows"]
    assert [visitor.get(each.get_absolute_url()).status_code for each, _ in rounds] == [200, 200]


def test_pages_are_told_that_time_is_up_while_the_last_hands_are_played(runtime, monkeypatch):
    cup = LocalTournament(runtime.writer, 2, minutes=1).start()
    path = cup.row.get_absolute_url()
    assert not Visitor().get(path).context["board"]["about"]["time_up"]
    cup.let_pass(monkeypatch, seconds=61)
    about = Visitor().get(path).context["board"]["about"]
    assert (about["stage"], about["time_up"]) == ("qualifying", True)


@pytest.mark.parametrize(("max_bet", "every"), [(50, 0), (60, 5)])
def test_a_minimum_that_is_already_the_maximum_is_not_said_to_rise(max_bet, every):
    rules = {"min_bet": 50, "max_bet": max_bet}
    tournament = make_tournament(make_guest(), rules, min_doubles_every=5)
    assert BoardCache().parts(tournament.pk)["about"]["min_doubles_every"] == every


@pytest.mark.parametrize(
    ("rounds", "final_rounds", "entrants", "every", "rises_before", "rises_once_started"),
    [
        (5, 0, 2, 5, False, False),
        (6, 0, 2, 5, True, True),
        (3, 7, 3, 5, True, True),
        (3, 7, 2, 5, True, False),  # too few came for a final
        (1, 0, 2, 1, False, False),
        (2, 0, 2, 1, True, True),
        (6, 0, 2, 0, False, False),
    ],
)
def test_a_minimum_is_said_to_rise_only_if_a_stage_lasts_long_enough(
    runtime, rounds, final_rounds, entrants, every, rises_before, rises_once_started
):
    shape = {"rounds": rounds, "final_rounds": final_rounds, "final_seats": 2}
    cup = LocalTournament(runtime.writer, entrants, min_doubles_every=every, **shape)

    def is_said_to_rise():
        return BoardCache().parts(cup.row.pk)["about"]["min_doubles_every"] > 0

    assert is_said_to_rise() == rises_before
    cup.start()
    assert is_said_to_rise() == rises_once_started
