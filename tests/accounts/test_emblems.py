"""Everyone has an emblem, may pick another, and is shown with it wherever they are."""

import json
import re
from pathlib import Path

import pytest

from tables.accounts.emblems import BOT, COLOURS, SHAPES, emblem_for, emblems_of
from tables.live import protocol
from tables.live.protocol import Frame
from tables.players import erasing
from tables.players.download import document_of
from tables.tournaments.bots import bots_for_a_field
from tests.support.pages import Pages
from tests.support.people import PASSWORD, guest, member

PICK = "/account/emblem/"
OWL = {"shape": "owl", "colour": "white"}
STATIC = Path(__file__).parents[2] / "static"
needs_database = pytest.mark.django_db(transaction=True)


def emblem_of(browser):
    player = browser.player.pk
    return emblems_of([player])[player]


def test_ten_who_arrive_together_share_no_shape_and_no_colour_and_288_share_no_emblem():
    given = [emblem_for(player, False, "", "") for player in range(1, 600)]
    for first in range(300):
        shapes, colours = zip(*given[first : first + 10], strict=True)
        assert len(set(shapes)) == len(set(colours)) == 10
        assert len(set(given[first : first + 288])) == 288


def test_every_shape_and_colour_is_drawn_and_offered():
    def found(pattern, file):
        return set(re.findall(pattern, (STATIC / file).read_text()))

    assert found(r'<symbol id="(\w+)"', "art/emblems.svg") == {*SHAPES, BOT.shape}
    assert found(r'data-colour="(\w+)"', "css/emblems.css") == set(COLOURS)
    assert found(r'(\w+): pgettext\("emblem"', "js/emblem-picker.js") == set(SHAPES)
    assert found(r'(\w+): pgettext\("colour"', "js/emblem-picker.js") == set(COLOURS)


@needs_database
@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [({}, "shape"), (OWL | {"shape": "bot"}, "shape"), (OWL | {"colour": "grey"}, "colour")],
)
def test_only_an_emblem_on_offer_can_be_picked(fields, at_fault):
    ann = guest()
    before, answer = emblem_of(ann), ann.post(PICK, fields)
    assert answer.status_code == 400
    assert answer.text.startswith(f"`{at_fault}` must be one of")
    assert emblem_of(ann) == before


@needs_database
def test_bots_look_like_bots():
    assert set(emblems_of(bots_for_a_field(2)).values()) == {BOT}


@needs_database
@pytest.mark.parametrize("own", [None, {"shape": "key", "colour": "red"}])
def test_a_guests_pick_passes_to_an_account_that_has_none(runtime, own):
    annie, ann = guest("Annie"), member("ann")
    annie.post(PICK, OWL)
    if own:
        ann.post(PICK, own)
    annie.post("/account/sign-in/", {"username": "ann", "password": PASSWORD})
    assert emblem_of(ann)._asdict() == (own or OWL)


@needs_database
def test_a_pick_is_in_the_download_and_goes_when_they_are_erased(runtime):
    ann = guest()
    player = ann.player
    ann.post(PICK, OWL)
    (row,) = json.loads("".join(document_of(player.pk)))["players"]
    assert (row["emblem_shape"], row["emblem_colour"]) == ("owl", "white")
    erasing.erase(runtime.writer, player)
    player.refresh_from_db()
    assert (player.emblem_shape, player.emblem_colour) == ("", "")


def sent_to(socket):
    """The emblems that a page would now show."""
    pairs = (pair for each in socket.messages for pair in each.get("emblems", {}).items())
    return {int(player): emblem for player, emblem in pairs}


def test_a_table_is_sent_each_emblem_as_its_player_comes_and_never_during_play(room):
    slug = room.make_table(seat_count=1, bet_behind=True)
    ann = room.seat(slug)
    watcher = room.connect(slug)
    assert sent_to(watcher).keys() == {ann.player}
    for kind, fields in [("join", {}), ("stand_behind", {}), ("say", {"text": "Hello"})]:
        account = room.make_player("Bo")
        Pages(room.url, account).post(PICK, **OWL)
        newcomer = room.connect(slug, account)
        newcomer.do(kind, **fields)
        watcher.catch_up(newcomer)
        assert sent_to(watcher)[newcomer.player] == ["owl", "white"]
    assert sent_to(room.connect(slug)) == sent_to(watcher)

    room.stack_shoe(slug, "10S 9C 10H 8D")
    watcher.messages.clear()
    ann.bet()
    ann.act("stand")
    watcher.catch_up(ann)
    assert watcher.events("settled")
    assert not sent_to(watcher)


def test_a_change_reaches_a_table_where_they_sit_or_wait(room):
    slug = room.make_table(seat_count=1)
    ann, bo = room.seat(slug), room.connect(slug, room.make_player("Bo"))
    bo.do("join")
    watcher = room.connect(slug)
    for each in (ann, bo):
        Pages(room.url, each.account).post(PICK, shape="fish", colour="red")
    watcher.until(lambda _: list(sent_to(watcher).values()) == [["fish", "red"]] * 2)


def test_frames_that_are_joined_keep_everyones_latest_emblem():
    def frame(version, **emblems):
        message = {"type": "frame", "version": version, "since": version - 1, **emblems}
        message |= {"events": [version], "view": {}}
        return Frame(1, version - 1, version, protocol.encode(message))

    first = frame(1, emblems={7: ["fox", "red"], 8: ["key", "sky"]})
    joined = protocol.joined([first, frame(2, emblems={7: ["owl", "red"]}), frame(3)])
    assert json.loads(joined.unworded) == {
        **{"type": "frame", "version": 3, "since": 0, "events": [1, 2, 3], "view": {}},
        "emblems": {"7": ["owl", "red"], "8": ["key", "sky"]},
    }
