from playwright.sync_api import expect

from tables.engine import SideBet
from tests.support.table_page import (
    CrowdedTable,
    Wire,
    button,
    layout_faults,
    linger_on_results,
    open_table,
    region,
    status,
)

SIZES = [(640, 360), (1024, 768), (360, 640)]


def test_four_side_bets_fit_a_full_felt_and_show_the_tables_own_figures(room, visit):
    table = CrowdedTable(room, side_bets=list(map(str, SideBet)))
    room.edit_table(table.slug, max_side_bet=5, side_pays={"lucky_lucky": {"suited_777": 10_000}})
    page = open_table(visit, room, table.slug, table.me.account, reduced_motion="reduce")
    Wire(page, linger_on_results)
    pays = page.locator(".felt__pays")
    expect(pays).to_contain_text("Lucky Lucky10,000 to 1")
    button(page, "Dismiss").click()  # the notice of the new pay table
    table.bet(table.sockets[:3])

    chip = page.locator(".dock button:has(.chip[data-colour='25'])")
    chip.click()
    for title in ("Perfect Pairs", "21+3", "Match the Dealer", "Lucky Lucky"):
        button(page, f"Put chips on {title}").click()
        chip.click()
    expect(status(page)).to_contain_text("The largest side bet is 5")
    expect(button(page, "Ready")).to_contain_text("50")
    expect(pays).to_contain_text("Suited 7-7-710,000 to 1")
    expect(page.locator(".help__pays")).to_contain_text("Suited 7-7-710,000 to 1")
    faults = [fault for size in SIZES for fault in layout_faults(page, *size)]

    table.bet(table.sockets[3:])
    table.insure()
    table.play_to_my_last_hand()
    page.reload()
    expect(button(page, "Hit")).to_be_enabled()
    table.finish()
    expect(region(page, "Your seat").locator(".badge:visible")).to_have_count(4)
    faults += [fault for size in SIZES for fault in layout_faults(page, *size)]
    assert not faults, "\n".join(faults)
