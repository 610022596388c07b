"""The table in other languages. Controls are found by what they do, whatever they are called."""

import pytest
from playwright.sync_api import expect

from tests.support.table_page import Wire, come_to_rest, layout_faults, sit_down

SMALL_PHONE = {"width": 360, "height": 640}
HEADLINE_BOXES = """() => [...document.querySelectorAll(".print__headline text")].map((text) =>
    ({ words: text.textContent, ...text.getBoundingClientRect().toJSON() }))"""


def part(page, name):
    return page.locator(f"[data-part={name}]")


def action(page, name):
    return page.locator(f".set--playing [data-action={name}]")


def open_table(visit, room, slug, account=None, **options):
    page = visit(f"{room.url}/tables/{slug}/", account, **options)
    expect(page.locator("#table")).to_have_attribute("data-connection", "live")
    return page


def choose(page, chooser, language):
    chooser.locator("summary").click()
    with page.expect_websocket(lambda socket: f"language={language}" in socket.url):
        chooser.locator(f"[value={language}]").click()
    expect(page.locator("html")).to_have_attribute("lang", language)


def test_changing_language_keeps_the_seat_the_bet_being_built_and_the_hand(room, visit):
    page, ann, _ = sit_down(visit, room, "2S 6H 3D 10C  4C", viewport=SMALL_PHONE)

    def change_to(language):
        page.locator("[data-opens=menu]").click()
        choose(page, page.locator("#menu .languages"), language)

    page.locator(".rack__chip[value='25']").click()
    change_to("de")
    expect(part(page, "readyCost")).to_contain_text("30")
    part(page, "ready").click()
    expect(action(page, "hit")).to_be_enabled()
    change_to("zh-hans")
    action(page, "hit").click()
    expect(page.locator(".seat--mine .card")).to_have_count(3)
    ann.until(lambda _: ann.seat["hands"] and ann.seat["hands"][0]["total"] == 9)
    assert ann.seat["bet"]["amount"] == 3000


def test_a_language_can_be_chosen_before_giving_a_name(room, visit):
    page = open_table(visit, room, room.make_table())
    chooser = page.locator(".dock .languages")
    chooser.locator("summary").click()
    for width, height in [(1440, 900), (640, 360), (360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        expect(chooser.locator("form")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    choose(page, chooser, "fr")
    expect(page.locator("#guest-name")).to_be_in_viewport()


def test_an_arabic_page_is_mirrored_but_not_its_felt_and_its_keys_still_work(room, visit):
    slug = room.make_table()
    ann = room.seat(slug, "Ann")
    room.stack_shoe(slug, "2S 6H 3D 10C  2C 2D 2H")
    page = open_table(visit, room, slug, ann.account, locale="ar")
    ann.bet()
    expect(action(page, "hit")).to_be_enabled()

    def left_of(selector):
        return page.locator(selector).first.bounding_box()["x"]

    assert left_of(".rail") < left_of(".felt")
    assert left_of(".discards") < left_of(".shoe")
    assert left_of(".seat[data-seat='1']") < left_of(".seat[data-seat='2']")
    expect(page.locator(".seat--mine .ring")).to_have_css("direction", "rtl")  # minutes have a unit
    assert layout_faults(page, 360, 640) == []

    # What the H key types in an Arabic layout, with Shift in another, and in a Chinese one.
    for cards, key in enumerate(["\N{ARABIC LETTER ALEF}", "]", "Process"], start=3):
        expect(action(page, "hit")).to_be_enabled()
        page.locator("body").dispatch_event("keydown", {"key": key, "code": "KeyH"})
        expect(page.locator(".seat--mine .card")).to_have_count(cards)


@pytest.mark.parametrize(
    ("headline", "pieces"),
    [
        ("Blackjack zahlt 3 zu 2, und die Bank bleibt bei einer weichen 17 immer stehen", 1),
        ("البلاك جاك يدفع 3 إلى 2 والموزع يقف على 17 المرنة", 11),
    ],
)
def test_the_headline_fits_its_band_and_joined_words_stay_whole(room, visit, headline, pieces):
    def reword(message):
        if "view" in message:
            message["view"]["wording"]["headline"] = [headline]
        return message

    page, _, _ = sit_down(visit, room)
    Wire(page, reword)
    come_to_rest(page)
    texts, band = page.evaluate(HEADLINE_BOXES), page.locator(".print__band").bounding_box()
    assert (len(texts), " ".join(text["words"] for text in texts)) == (pieces, headline)
    rights = [text["right"] for text in texts]
    assert rights == sorted(rights, reverse=True)
    # Letters that run off a path are not drawn, so only a margin shows that none has.
    assert band["x"] + 8 < texts[-1]["left"] < texts[0]["right"] < band["x"] + band["width"] - 8
