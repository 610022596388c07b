"""A tournament from its form to its podium, on a phone and on the big screen."""

from tests.browser.tour.guide import visits
from tests.support.pages import Pages
from tests.support.readers import TV
from tests.support.remote.states import delay_the_clock, hold_the_showdown, shorten_countdown
from tests.support.tournament_crowd import standings


@visits(
    "tournament-new tournament-estimate tournament tournament-screen tournament-player"
    " tournament-join tournament-start tournament-pause tournament-resume tournament-again"
)
def tournament(guide):
    room = guide.room
    account = room.make_player("Hana")
    hana = guide.reader(account)
    guide.look_at(hana, "/tournaments/new/", "the form")
    with hana.page.expect_response("**/estimate/**"):
        hana.page.fill("[name=rounds]", "0")
    hana.follow(".setup__footer button", name="Zanzibar")
    hana.unfold("main")
    guide.look(hana, "the whole form, refused", ".field__error")
    hana.page.select_option("[name=pace]", "instant")
    numbers = {"rounds": "1", "final_rounds": "1", "final_seats": "2"}
    hana.follow(".setup__footer button", bet_seconds="120", decision_seconds="120", **numbers)
    path = hana.page.url.removeprefix(room.url)
    guide.look(hana, "nobody yet", "[data-part=start]")
    guide.look_at(guide.reader(), path, "invited", "[data-part=joinButton]")
    screen = guide.reader(viewport=TV)
    hana.follow("[data-part=joinButton]")
    others = [room.make_player(name) for name in ("Ann", "Bo")]
    for other in others:
        Pages(room.url, other).post(f"{path}join/")
    hana.wait_for("[data-part=arrivals] li + li + li")
    hana.unfold("main")
    guide.look(hana, "the waiting room")
    guide.look_at(screen, f"{path}screen/", "big screen waiting", "[data-part=arrivals] li")

    hana.press("[data-part=start]")
    guide.look(hana, "its table", "[data-part=ready]:enabled")
    guide.look(screen, "big screen qualifying", "[data-part=wall] li")
    for dialog in ("menu", "help", "standings"):
        guide.look_in(hana, dialog)
    hana.press("[data-opens=standings]")
    hana.press("[data-part=end]")
    guide.look(hana, "ending early", "#confirm")
    hana.press("#confirm [autofocus]")
    hana.press("[data-part=pause]")
    hana.wait_for("[data-part=resume]")
    hana.page.keyboard.press("Escape")
    guide.look(hana, "paused", "[data-part=resumeHere]")
    hana.press("[data-part=resumeHere] button")
    watcher = guide.reader(room.make_player("Cy"))
    guide.look_at(watcher, "/", "the lobby")
    guide.look_at(watcher, path, "still time to join", "[data-part=tables] li")

    def table():
        return standings(room.url, path)["standings"][0]["table"]

    def play_a_round(accounts, cards):
        slug = table()
        sockets = [room.connect(slug, each) for each in accounts]
        room.stack_shoe(slug, cards)
        bets = dict(zip(sockets, (100, 50, 20), strict=False))
        while bets:  # in the final they bet in turn
            latest = max(sockets, key=lambda each: each.version).view
            socket = next(each for each in bets if each.seat["seat"] in latest["awaited"])
            socket.bet(bets.pop(socket))

    hana.wait_for("[data-part=ready]:enabled")
    play_a_round([account, *others], "AS AH AD 9C KS KH KD 9D")
    guide.look(screen, "big screen final", "[data-part=finalists] li")
    hana.page.wait_for_url(f"**/tables/{table()}/**")
    guide.look(hana, "the final", "[data-mode=betting]")
    room.call(delay_the_clock, final := table())
    play_a_round([account, others[0]], "AS AH 9C KS KH 9D")
    room.call(hold_the_showdown, final)
    for reader, name in ((screen, "big screen showdown"), (hana, "the showdown")):
        guide.look(reader, name, "#forecast li")
    room.call(shorten_countdown, final, 0)
    guide.look(screen, "big screen podium", ".podium li")
    guide.look(hana, "the podium", ".podium li")
    watcher.wait_for(".podium li")  # it was taken to the final, and comes back by itself
    guide.look_at(watcher, f"{path}players/{account['player']}/", "a player's rounds")
    hana.follow("[data-part=again] button")
    guide.look(hana, "playing again", "[data-part=start]")
    guide.look_at(hana, "/", "the lobby with a tournament", ".tournament-links")
