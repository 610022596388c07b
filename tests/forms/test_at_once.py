"""Copies of a form that arrive together, on PostgreSQL at two processes."""

import secrets
from http.client import HTTPConnection
from urllib.parse import urlencode

from tables.forms.models import Submission
from tests.support.pages import Pages, hidden_fields
from tests.support.people import PASSWORD, all_at_once
from tests.support.services import wait_until


def forms_claimed():
    return Submission.objects.count()


def send_together(room, browser, page, action=None, **fields):
    """Every copy must be given the same answer. The browser keeps the last one's cookies."""
    fields |= hidden_fields(browser.get(page))
    copies = [Pages(server.url) for server in room.servers * 3]
    for copy in copies:
        copy.cookies = dict(browser.cookies)
    answers = all_at_once(*(lambda c=copy: c.post(action or page, **fields) for copy in copies))
    assert {answer.status_code for answer in answers} == {302}
    [location] = {answer.headers["location"] for answer in answers}
    assert all(copy.cookies == copies[0].cookies for copy in copies)
    browser.cookies = copies[-1].cookies
    return location


def test_copies_sent_together_act_once_and_share_the_outcome(any_room):
    browser, username = Pages(any_room.url), secrets.token_hex(6)
    send_together(any_room, browser, "/account/guest/", name="Ann")
    send_together(any_room, browser, "/", f"/tables/{any_room.make_table()}/copy/")
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    send_together(any_room, browser, "/account/sign-up/", username=username, **passwords)
    lobby = browser.get("/").text
    assert lobby.count("Your account is ready") == 1
    assert lobby.count("/close/") == 1


def test_hanging_up_on_the_first_copy_does_not_stop_it_halfway(room):
    browser, path = Pages(room.url, room.make_player()), "/account/sign-up/"
    fields = {"username": secrets.token_hex(6), "password1": PASSWORD, "password2": PASSWORD}
    fields |= hidden_fields(browser.get(path))
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items()),
    }
    before, first = room.call(forms_claimed), HTTPConnection("127.0.0.1", room.server.port)
    first.request("POST", path, urlencode(fields), headers)
    wait_until(lambda: room.call(forms_claimed) > before, "the password to be hashing")
    first.close()
    assert browser.post(path, **fields).status_code == 302
    assert "Your account is ready" in browser.get("/").text
