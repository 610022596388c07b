"""A tournament on the phone of someone who goes out in its first round."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, sign_in_browser
from tests.support.pages import Pages
from tests.support.table_page import button, status
from tests.support.tournament_crowd import standings

DEALERS_BLACKJACK, TWO_BLACKJACKS = "9C 9C 9C KS 9C 9C 9C AS", "AS AH 9C KS KH 9D"


def test_someone_who_is_out_backs_the_leader_in_one_tap_and_is_named_best_fan(room, visit):
    ann, bo, cy = (room.make_player(name) for name in ("Ann", "Bo", "Cy"))
    plan = {"chips": 200, "rounds": 2, "rebuys": 1, "pace": "instant", "bet_seconds": 120}
    path = Pages(room.url, bo).post("/tournaments/new/", **plan).headers["Location"]
    for account in (ann, bo, cy):
        Pages(room.url, account).post(f"{path}join/")
    phone = visit(room.url, viewport=PHONE, reduced_motion="reduce")
    sign_in_browser(phone.context, ann, room.url)
    phone.goto(room.url + path)
    phone.get_by_role("textbox", name="Message").fill("Good <luck>")
    button(phone, "Send").click()
    expect(phone.get_by_role("log")).to_contain_text("Ann Good <luck>")
    waiting_room = phone.evaluate("JSON.parse(tournament.textContent).about.waiting_room")
    room.connect(waiting_room, cy).do("say", text="Boo")
    for name in ("Mute someone", "Mute Cy", "Close"):
        button(phone, name).click()
    expect(phone.get_by_role("log")).to_have_text("Ann Good <luck>")

    Pages(room.url, bo).post(f"{path}start/")
    # A phone is only taken to the table while its player is still in.
    expect(phone.locator("#strip")).to_contain_text("1 of 2")
    slug = standings(room.url, path)["standings"][0]["table"]
    sockets = [room.connect(slug, account) for account in (ann, bo, cy)]
    room.stack_shoe(slug, DEALERS_BLACKJACK)
    for socket, chips in zip(sockets, (200, 10, 20), strict=True):
        socket.bet(chips)
    expect(status(phone)).to_have_text("You are out of chips")
    expect(button(phone, "Rebuy 100")).to_be_enabled()
    assert_accessible(phone)
    button(phone, "Back Bo 10 a round").click()
    expect(phone.locator("#strip")).to_contain_text("Fans: 1st of 1")
    expect(phone.locator("#strip")).to_contain_text("Bo has 190")

    room.stack_shoe(slug, TWO_BLACKJACKS)
    for socket in sockets[1:]:
        socket.ask("bet", round=2, amount=10_00)
    expect(phone.get_by_text("Best fan: Ann · +15")).to_be_visible()
    expect(phone.get_by_role("heading", name="You came 3rd of 3")).to_be_visible()
