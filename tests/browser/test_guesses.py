"""A person at a guesser's address, in Chromium on plain HTTP."""

import httpx
from playwright.sync_api import expect

from tables.accounts.guesses import FIRST_FOR_A_USERNAME
from tables.accounts.models import Player
from tests.support.browser import PHONE, PLAIN_HOST
from tests.support.people import PASSWORD
from tests.support.still_room import StillRoom


def make_account(username):
    Player.objects.create_user(username, name="Target", password=PASSWORD)


def test_a_new_browser_works_its_way_past_a_guesser_at_its_username(make_room, visit):
    room = make_room(StillRoom)
    room.call(make_account, "target")
    page = visit(f"{room.url.replace('127.0.0.1', PLAIN_HOST)}/account/sign-in/", viewport=PHONE)
    page.get_by_label("Username").fill("target")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    with httpx.Client(base_url=room.url, timeout=30) as guesser:
        guesser.get("/account/sign-in/")
        token = next(value for name, value in guesser.cookies.items() if "csrftoken" in name)
        wrong = {"csrfmiddlewaretoken": token, "username": "target", "password": "guess"}
        for _ in range(FIRST_FOR_A_USERNAME):
            assert guesser.post("/account/sign-in/", data=wrong).status_code == 200
    with page.expect_request(lambda sent: "proof_of_work=" in (sent.post_data or "")):
        page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Target")).to_be_visible()

    # Whoever uses the browser next must not be able to go back and send the password again.
    methods = []
    page.on("request", lambda sent: methods.append(sent.method))
    page.go_back()
    page.reload()
    assert set(methods) == {"GET"}
    assert PASSWORD not in page.content()
