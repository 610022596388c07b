import html
import re

import pytest
from django.test import Client

from casino.config.languages import LANGUAGES
from tables.room.models.settings import RoomSettings
from tests.support.people import admin

pytestmark = pytest.mark.django_db


def choose(browser, page, language, **headers):
    """Press a language's button on `page`, as a browser would."""
    action = re.search(r'action="(/language/[^"]*)"', page.text)[1]
    headers = {"Origin": "http://testserver", **headers}
    return browser.post(html.unescape(action), {"language": language}, headers=headers, follow=True)


def language_of(page):
    return re.search(r'<html lang="(.*?)"', page.text)[1]


def test_the_chooser_names_each_language_in_itself_whatever_the_page_is_in(client):
    page = client.get("/", headers={"Accept-Language": "ar"})
    assert re.findall(r'name="language" value="(.*?)".*?<bdi>(.*?)</bdi>', page.text) == LANGUAGES


def test_a_choice_returns_to_the_same_page_and_outranks_the_browsers_language_for_a_year(client):
    page = choose(client, client.get("/leaderboard/?a=1&b=%C3%A9"), "de")
    assert page.redirect_chain == [("/leaderboard/?a=1&b=%C3%A9", 302)]
    assert language_of(client.get("/", headers={"Accept-Language": "fr"})) == "de"
    cookie = client.cookies["django_language"]
    assert (cookie["max-age"], cookie["httponly"], cookie["samesite"]) == (31536000, True, "Lax")


def test_a_language_can_be_chosen_at_the_door_and_lets_nobody_in(client):
    room = RoomSettings.current()
    room.passcode = "open sesame"
    room.save()
    page = choose(client, client.get("/leaderboard/", follow=True), "es")
    assert (page.request["PATH_INFO"], language_of(page)) == ("/door/", "es")
    assert client.get("/").status_code == 302


def test_the_chooser_works_from_a_page_that_is_older_than_the_browsers_cookies():
    old_page = admin().get("/")
    assert language_of(choose(Client(enforce_csrf_checks=True), old_page, "fr")) == "fr"


def test_from_the_answer_to_a_form_the_chooser_returns_to_the_forms_page(client):
    refused = client.post("/nowhere/", headers={"Referer": "http://testserver/leaderboard/"})
    assert choose(client, refused, "de").request["PATH_INFO"] == "/leaderboard/"


def test_another_site_cannot_choose_for_the_visitor(client):
    assert choose(client, client.get("/"), "ar", Origin="https://other.example").status_code == 403
    assert "django_language" not in client.cookies
