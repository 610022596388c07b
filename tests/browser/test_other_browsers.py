"""A round in each engine but Chromium, which the other tests use."""

import pytest

from tests.support.browser import LAPTOP, PHONE
from tests.support.other_browsers import firefox, webkit

CARDS = """
    return [...document.querySelectorAll(".seat--mine .card")].map((card) =>
      [card.getAttribute("aria-label"), card.getBoundingClientRect().width]);
"""


def play_a_split(window, room, slug, picture):
    window.wait_for_status("Place your bet")
    room.stack_shoe(slug, "8S 10C 8H 7D  3D KS  10H")
    assert window.layout_faults() == []
    window.press("Ready")
    window.press("Split")
    window.wait_for_status("Hand 1 of 2 · 11")
    window.press("Double")
    window.wait_for_status("Hand 2 of 2 · 18")

    assert window.layout_faults() == []
    window.driver.save_screenshot(picture)
    cards = dict(window.driver.execute_script(CARDS))
    assert [*cards] == [
        "8 of spades",
        "3 of diamonds",
        "King of spades",
        "8 of hearts",
        "10 of hearts",
    ]
    # Alone at the table, a player's cards have the room of the empty seats.
    assert all(70 <= width <= 170 for width in cards.values()), cards

    window.press("Stand")
    window.wait_for_status("Last round +15")


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_guest_plays_a_split_on_a_phone_and_on_a_laptop(browser, room, tmp_path):
    slug = room.make_table()
    with browser(tmp_path) as window:
        window.driver.get(f"{room.url}/tables/{slug}/")
        window.resize(PHONE)
        window.find("#guest-name")[0].send_keys("Ann")
        window.press("Play as guest")
        window.wait_for_status("Place your bet")
        window.listen_for_errors()
        play_a_split(window, room, slug, tmp_path / "phone.png")
        window.resize(LAPTOP)
        play_a_split(window, room, slug, tmp_path / "laptop.png")
        assert window.find(".browser-warning") == []

        # One error on purpose shows that any other would have been heard.
        window.driver.execute_script("document.documentElement.toggleAttribute = null")
        window.find("[data-part=mute]")[0].click()
        [error] = window.until(window.errors)
        assert "toggleAttribute" in error
