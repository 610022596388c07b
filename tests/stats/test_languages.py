"""What people read follows their language. What programs read does not."""

import re

import pytest
from django.conf import settings
from django.urls import reverse

from tests.support.random_play import page_data

CODES = [code for code, _ in settings.LANGUAGES]


@pytest.fixture
def ann(archive):
    ann = archive.player("Ann")
    archive.play(ann, "AS 9H KS 9D", bet=5)
    archive.win(ann)
    ann.blunder = archive.play(ann, "KS 9H 2S 9D", "stand", bet=7)
    return ann


@pytest.fixture
def see_in(see, client, ann):
    def see_in(code, path):
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = code
        return see(path, ann)

    return see_in


def test_a_record_has_the_readers_numbers_but_its_charts_keep_their_coordinates(see_in):
    def coordinates(page):
        return re.findall(r' (?:c?[xy][12]?|width|d)="([^"]+)"', page.text)

    english, german = see_in("en", "/me/"), see_in("de", "/me/")
    assert "1,007.5" in english.words
    assert "1.007,5" in german.words
    assert "66.67%" in coordinates(english)
    assert coordinates(german) == coordinates(english)


def test_the_week_starts_on_a_date_as_the_reader_writes_it(see_in):
    page = see_in("zh-hans", "/leaderboard/")
    since = page.context["week_began_at"]
    assert f"{since.month}月{since.day}日" in page.words


def test_a_replay_gives_the_cost_of_a_mistake_in_the_readers_numbers(see_in, ann):
    replay = page_data(see_in("de", ann.blunder.get_absolute_url()), "replay-data")
    assert re.search(r"\d,\d", replay["lessons"]["0"])


def test_downloads_are_the_same_in_every_language(see_in, client, ann):
    def downloads(code):
        round_file = see_in(code, f"/tables/main/rounds/{ann.blunder.number}.json")
        return round_file.text, client.get(reverse("history-export")).getvalue().decode()

    [(_, spreadsheet)] = set(map(downloads, CODES))
    assert ",7.5," in spreadsheet
    assert "hit instead of stand" in spreadsheet
