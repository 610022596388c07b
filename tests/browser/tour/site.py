"""The way in, the lobby, accounts and the admin."""

from tests.browser.tour.guide import visits
from tests.support.pages import admin_account, table_id
from tests.support.people import PASSWORD
from tests.support.remote.room import change_room, set_up_path_without_an_admin

SEND = "main form .button--primary"
TRANSLATED_IN_THE_ADMIN = "fieldset.module:not(:has(.field-results)), #presets, #odds"


@visits("door lobby language guest table-copy play-now play-with-friends join")
def arriving(guide):
    room, ann = guide.room, guide.reader()
    room.call(change_room, passcode="Zanzibar")
    try:
        guide.look_at(ann, "/", "door")
        ann.follow(SEND, passcode="Aloha")
        guide.look(ann, "wrong passcode", ".field__error, [role=alert]")
    finally:
        room.call(change_room, passcode="")
    guide.look_at(ann, "/", "lobby for a stranger")
    ann.unfold(".site-header")
    guide.look(ann, "language chooser")
    ann.follow(f"[name=language][value={ann.language}]")
    guide.look_at(ann, "/tables/green-room/copy/", "copying a table")
    guide.look_at(ann, "/join/", "tournament code")
    ann.follow(SEND, code="ZZZZ")
    guide.look(ann, "wrong tournament code")
    guide.look_at(ann, "/account/guest/", "name prompt")
    ann.follow(SEND, name="\u200b")
    guide.look(ann, "refused name", ".field__error")
    ann.follow(SEND, name="Ann")
    ann.follow("#own-play")
    guide.look(ann, "play now", "[data-mode=betting], [data-mode=playing]")
    guide.look_at(ann, "/", "lobby with a seat", "a#own-play")
    ann.follow("[formaction$='/friends/']")
    guide.look(ann, "play with friends", "[data-mode=betting]")
    guide.look_at(ann, "/", "lobby with a private table", "#private-tables li")


@visits("account carry carry-here sign-up sign-in sign-out password erase set-up admin-sign-in")
def accounts(guide):
    room = guide.room
    hana, stranger = guide.reader(room.make_player("Hana")), guide.reader()
    guide.look_at(hana, "/account/", "a guest's account")
    hana.page.click("[data-opens=emblem]")
    guide.look(hana, "picking an emblem", "#emblem input")
    guide.look_at(hana, "/account/sign-out/", "signing out")
    guide.look_at(hana, "/account/carry/", "another browser")
    hana.follow(SEND)
    guide.look(hana, "link for another browser")
    link = hana.page.locator(".whole-link").inner_text()
    guide.look_at(stranger, link.removeprefix(room.url), "opening that link")
    guide.look_at(stranger, "/account/carry/old/", "an old link")
    guide.look_at(hana, "/account/sign-up/", "signing up")
    hana.follow(SEND, username="hana", password1="123", password2="123")
    guide.look(hana, "a weak password", ".field__error")
    hana.follow(SEND, password1=PASSWORD, password2=PASSWORD)
    guide.look_at(hana, "/account/", "an account")
    guide.look_at(hana, "/account/password/", "changing the password")
    guide.look_at(hana, "/account/erase/", "erasing")
    guide.look_at(stranger, "/account/sign-in/", "signing in")
    stranger.follow(SEND, username="hana", password="Aloha")
    guide.look(stranger, "a wrong password", "[role=alert]")
    guide.look_at(stranger, "/admin/login/", "signing in as an admin")
    guide.look_at(stranger, room.call(set_up_path_without_an_admin), "the first admin", SEND)
    guide.look_at(stranger, "/nowhere/", "no such page")
    guide.look_at(hana, "/admin/", "not an admin")
    stranger.go("/account/guest/")
    stranger.page.context.clear_cookies()
    stranger.follow(SEND, name="Bo")
    guide.look(stranger, "a form without its cookie")


@visits("admin")
def admin(guide):
    """Only the rules form and the room's settings are translated."""
    room = guide.room
    boss = guide.reader(admin_account(room), within=TRANSLATED_IN_THE_ADMIN)
    guide.look_at(boss, "/admin/tables/roomsettings/", "room settings", "#id_passcode")
    table = table_id(room, room.make_table(name="Zanzibar", slug="Zanzibar"))
    guide.look_at(boss, f"/admin/tables/table/{table}/change/", "rules form")
    boss.press("#presets button")
    guide.look(boss, "a preset")
    boss.follow("[name=_save]", min_bet="600", max_bet="5", decks="99")
    guide.look(boss, "refused rules", ".errorlist")
