"""Seven people at one table, each reading it in their own language."""

from playwright.sync_api import expect

from tests.support.own_words import Wording, stray_words
from tests.support.page_time import long_timers_held
from tests.support.pages import Pages
from tests.support.readers import Reader
from tests.support.remote.states import expire_countdown
from tests.support.services import wait_until
from tests.support.tournament_crowd import standings

NAMES = {
    "ar": "Yasmin",
    "de": "Jürgen",
    "en": "Ann",
    "es": "Iñigo",
    "fr": "Zoé",
    "pt-br": "João",
    "zh-hans": "小明",
}
LANGUAGE_OF = {name: language for language, name in NAMES.items()}
TYPED = [*NAMES.values(), "Zanzibar", "Hana"]
READY, STAND = "[data-part=ready]", "[data-action=stand]"


def play_a_round(room, phones, slug):
    for phone in phones.values():
        phone.go(f"/tables/{slug}/")
    room.stack_shoe(slug, "8S KS KH KD KC 10S 9H 9C  8D QS QH QD QC 7S 9S 9D  KS 9D")
    for phone in phones.values():
        phone.press(READY)

    view = room.connect(slug).until(lambda view: view["turn"])
    seats = sorted(view["seats"], key=lambda seat: seat["seat"])
    assert [len(seat["hands"]) for seat in seats] == [1] * 7
    splitter, sleeper, *others = (phones[LANGUAGE_OF[seat["name"]]] for seat in seats)
    splitter.press("[data-action=split]")
    splitter.wait_for(".hand + .hand")
    for _ in range(2):
        splitter.press(STAND)
    sleeper.wait_for(f"{STAND}:enabled")
    room.call(expire_countdown, slug)
    for phone in others:
        phone.press(STAND)
    sleeper.wait_for("[data-part=keptText] p")
    for phone in phones.values():
        expect(phone.page.locator(".round")).to_have_count(1)
        phone.press("[data-part=railToggle]")
        with long_timers_held(phone.page):
            phone.be_refused()
            phone.note_styled_texts()


def play_a_tournament(room, phones):
    host = Pages(room.url, room.make_player("Hana"))
    numbers = {"rounds": 1, "final_rounds": 1, "final_seats": 2, "bet_seconds": 120}
    made = host.post("/tournaments/new/", name="Zanzibar", pace="instant", **numbers)
    path = made.headers["location"]
    for phone in phones.values():
        phone.go(path)
        phone.press("[data-part=joinButton]")
        phone.wait_for("[data-part=withdraw]")
    host.post(f"{path}start/")

    for slug in {row["table"] for row in standings(room.url, path)["standings"]}:
        play_against_a_blackjack(room, phones, slug)
    play_against_a_blackjack(room, phones, leader_once(room, path, "final")["table"])
    winner = leader_once(room, path, "finished")["name"]
    for phone in phones.values():
        expect(phone.page.locator(".podium")).to_contain_text(winner)
        phone.note_styled_texts()


def play_against_a_blackjack(room, phones, slug):
    """Only the first to be dealt to has one too, and keeps their bet."""
    watcher = room.connect(slug)
    to_bet = {seat["seat"]: phones[LANGUAGE_OF[seat["name"]]] for seat in watcher.view["seats"]}
    for phone in to_bet.values():
        phone.page.wait_for_url(f"**/tables/{slug}/**")
    nines = "9S " * (len(to_bet) - 1)
    room.stack_shoe(slug, f"AS {nines} KC  KS {nines} AC")
    while to_bet:  # in the final they bet in turn
        view = watcher.until(lambda view: to_bet.keys() & view["awaited"])
        to_bet.pop(min(to_bet.keys() & view["awaited"])).press(READY)


def leader_once(room, path, state):
    wait_until(lambda: standings(room.url, path)["state"] == state, f"the state {state}")
    return standings(room.url, path)["standings"][0]


def foreign_texts(phone, language, wordings):
    """Whatever is not made of that language's messages, or is another language's message."""
    own = wordings[language]
    others = set().union(*(wording.pieces for wording in wordings.values())) - own.pieces
    for text, where in phone.seen.items():
        if text.strip() in others or stray_words(own.without_messages(text), language, TYPED):
            yield f"{text.strip()!r} at {where}"


def test_seven_phones_play_a_round_and_a_tournament_and_each_sees_only_its_language(room, visit):
    slug = room.make_table(name="Zanzibar", pace="instant")
    phones = {
        language: Reader(visit, room, language, room.seat(slug, name).account)
        for language, name in NAMES.items()
    }
    play_a_round(room, phones, slug)
    play_a_tournament(room, phones)

    wordings = {language: Wording(language) for language in NAMES}
    faults = [
        f"{language}: {text}"
        for language, phone in phones.items()
        for text in foreign_texts(phone, language, wordings)
    ]
    assert not faults, "\n".join(faults)
    for language, phone in phones.items():
        assert len(phone.seen) > 200
        for other in NAMES.keys() - {language}:
            assert any(foreign_texts(phone, other, wordings)), f"{language} passes for {other}"
