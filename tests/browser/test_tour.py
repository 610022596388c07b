"""Every screen, in a language that shows up what is not translated or has no room to grow.

docs/developers/languages.md#the-tour says how to run it in a real language, and keep its screens.
Each chapter's folder then also gets `all-text.tsv`, which adds what was hidden or only spoken.
`-k playing` runs one chapter. Every screen but the big screen is 360 px wide.
"""

import os
from functools import partial
from pathlib import Path

import pytest

from tables.access.routes import ROUTES
from tests.browser.tour import clubs, nights, practice, site, table, tournament
from tests.browser.tour.guide import Guide
from tests.support import pseudo_language
from tests.support.own_words import Wording
from tests.support.remote.room import store_indices, store_run
from tests.support.room import Room

CHAPTERS = [
    chapter
    for module in (site, table, practice, tournament, clubs, nights)
    for chapter in vars(module).values()
    if hasattr(chapter, "routes")
]
EXCUSED = {
    "a club's file or socket": "club-standings club-spreadsheet club-calendar club-qr club-socket"
    " night-socket",
    "it leads to a club's page": "club-leave club-withdraw-claim club-rename club-let-back"
    " club-appoint club-dismiss",
    "a file, with no words or only English keys": "download history-export round-file shoe-file"
    " manifest table-qr tournament-qr tournament-spreadsheet tournament-standings",
    "a socket, which its page opens": "lobby-socket table-socket tournament-socket",
    "it leads to a page that is visited": "tournament-any-table tournament-leave tournament-end"
    " tournament-remove tournament-let-back tournament-take-over tournament-hand-over"
    " table-host table-hand-over tournament-rename",
    "another address of a page that is visited": "admin-password admin-sign-out",
    "only a script asks, and it answers with no words": "emblem",
}
REAL_LANGUAGE = os.environ.get("TOUR_LANGUAGE")
FOLDER = os.environ.get("TOUR_FOLDER")
without_brackets = partial(pseudo_language.BRACKETED.sub, " ")


@pytest.fixture(scope="module")
def toured_room(tmp_path_factory):
    options = {} if REAL_LANGUAGE else pseudo_language.room_options(tmp_path_factory.mktemp("po"))
    room = Room(tmp_path_factory.mktemp("room"), **options)
    room.call(store_indices)
    room.call(store_run)
    yield room
    room.close()
    room.assert_no_new_traceback()


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.__name__)
def test_every_screen_is_translated_and_fits_a_small_phone(chapter, toured_room, visit):
    language = REAL_LANGUAGE or pseudo_language.CODE
    without_messages = Wording(language).without_messages if REAL_LANGUAGE else without_brackets
    folder = FOLDER and Path(FOLDER, chapter.__name__)
    guide = Guide(visit, toured_room, language, without_messages, folder)
    chapter(guide)
    toured_room.close_sockets()
    faults = list(guide.faults())
    assert not faults, "\n".join(faults)
    assert chapter.routes - guide.routes_visited() == set()


def test_every_route_is_toured_or_excused():
    toured = {route for chapter in CHAPTERS for route in chapter.routes}
    excused = " ".join(EXCUSED.values()).split()
    assert sorted([*toured, *excused]) == sorted(ROUTES)


PLANT_FAULTS = """() => {
  const main = document.querySelector("main");
  main.insertAdjacentHTML("beforeend", `
    <p>[Weelcoomee] plain</p> <p hidden>hidden</p> <img alt="picture"> <b title="tip"></b>
    <input aria-label="label" placeholder="hint"> <i id="styled"></i> <p role="status"></p>
    <p id="narrow">[Naarroow]</p> <p id="low">[Loow] <br> [Loower]</p> <p id="wide">[Wiidee]</p>
    <button id="small">[Smaall]</button> <input id="short" placeholder="[Shoort]">
    <p id="name">Zanzibar</p>`);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    #styled::after { content: "styled" }
    #narrow, #name { width: 20px; overflow: hidden; white-space: nowrap }
    #low { height: 1.5em; overflow: hidden }
    #wide { margin-left: 340px; white-space: nowrap }
    #small, #short { width: 30px; min-width: 0; white-space: nowrap }`);
  document.adoptedStyleSheets = [sheet];
  const status = main.querySelector("[role=status]");
  status.textContent = "fleeting";
  status.textContent = "";
}"""


@pytest.mark.skipif(bool(REAL_LANGUAGE), reason="it is written in the pseudo-language")
def test_the_tour_finds_each_kind_of_fault(toured_room, visit):
    guide = Guide(visit, toured_room, pseudo_language.CODE, without_brackets)
    reader = guide.reader()
    guide.look_at(reader, "/nowhere/", "a sound page")
    assert list(guide.faults()) == []
    reader.page.evaluate(PLANT_FAULTS)
    guide.look(reader, "a faulty page")
    assert {fault.split("'")[1] for fault in guide.faults()} == {
        *("plain", "hidden", "picture", "tip", "label", "hint", "styled", "fleeting"),
        *("[Naarroow]", "[Loower]", "[Wiidee]", "[Smaall]", "[Shoort]"),
    }
