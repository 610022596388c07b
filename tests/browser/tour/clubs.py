"""A club from its form to its first champion."""

from datetime import date, timedelta

from tests.browser.tour.guide import visits
from tests.support.clubs import add_night
from tests.support.pages import Pages


@visits(
    "clubs club-new club club-join club-names club-claim club-answer-claim club-coming"
    " club-members club-remove club-organise club-date club-season club-result club-leave-out"
    " club-end-season club-link"
)
def clubs(guide):
    room = guide.room
    accounts = [room.make_player(name) for name in ("Hana", "Ann", "Bo", "Cy")]
    hana_id, ann, bo, cy = (each["player"] for each in accounts)
    hana, di = guide.reader(accounts[0]), guide.reader()

    def confirm(button, screen):
        hana.press(button)
        guide.look(hana, screen, "#confirm")
        hana.follow("#confirm [data-part=proceed]")

    guide.look_at(hana, "/clubs/", "no clubs yet")
    hana.follow("main .button--primary", name="Zanzibar")
    guide.look(hana, "a new club")
    path = hana.page.url.removeprefix(room.url)
    for account in accounts[1:]:
        Pages(room.url, account).post(f"{path}join/")
    room.call(add_night, path, hana_id, ann, [bo, cy])
    night = room.call(add_night, path, bo, ann, cy, hana_id)

    hana.go(f"{path}organise/")
    hana.follow("#date-form .button--primary", when="2001-01-01T20:00")
    guide.look(hana, "the tools, with a date refused", ".field__error")
    hana.follow("#date-form .button--primary", when=f"{date.today() + timedelta(3)}T20:00")
    hana.follow(".club-date__answer button")
    guide.look_at(di, path, "invited")
    di.follow(".club-join button", name="Di")
    guide.look_at(di, f"{path}names/", "find your name")
    di.follow(f"button[value='{ann}']")
    guide.look(di, "waiting for an organiser", ".club-claim")
    guide.look(hana, "a claim", ".club-claim")
    hana.follow(".club-claim .button--primary")

    hana.go(f"{path}members/")
    hana.press(f"details:has([value='{cy}']) summary")
    confirm(f"[formaction$='/remove/'][value='{cy}']", "removing")
    guide.look(hana, "the members")
    guide.look_at(guide.reader(accounts[3]), path, "removed")
    guide.look_at(hana, f"{path}results/{night}/", "a result")
    hana.follow("main form button")
    guide.look(hana, "a night left out")
    hana.go(f"{path}organise/")
    confirm("[action$='/end-season/'] button", "ending the season")
    guide.look(hana, "a champion", ".club-champion")
    guide.look_at(hana, f"{path}seasons/1/", "a past season")
    hana.go(f"{path}organise/")
    confirm("[action$='/link/'] button", "replacing the link")
    di.page.wait_for_url(hana.page.url)
    guide.look_at(hana, "/", "the lobby with a club", "#clubs")
