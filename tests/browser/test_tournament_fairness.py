"""An evening that goes wrong: the host walks off, the cut is tied, and a name is rude."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.pages import Pages
from tests.support.remote.tournaments import age_hosts_absence, count_here
from tests.support.services import wait_until
from tests.support.table_page import button, status
from tests.support.tournament_crowd import standings

PHONE = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
TV = {"viewport": {"width": 1920, "height": 1080}, "reduced_motion": "reduce"}
# Four seats and the dealer all hold 20.
PUSHES = " ".join(["10S"] * 10)
FORMAT = {"rounds": 1, "final_rounds": 2, "final_seats": 2, "bet_seconds": 120}
NOTE_CONNECTION = """WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", () => { window.isConnected = true });
  }
}"""


def exactly(page, name):
    return page.get_by_role("button", name=name, exact=True)


def confirm(page, name):
    page.locator("#confirm").get_by_role("button", name=name).click()


def test_the_party_is_never_stranded_and_everyone_is_told_what_happened(room, visit):
    host = Pages(room.url, room.make_player("Hattie"))
    path = host.post("/tournaments/new/", decision_seconds=120, **FORMAT).headers["location"]
    people = {name: room.make_player(name) for name in ("Ann", "Bo", "Cy", "Rude")}
    for account in people.values():
        Pages(room.url, account).post(f"{path}join/")
    ann, bo, cy = (visit(room.url + path, people[name], **PHONE) for name in ("Ann", "Bo", "Cy"))
    phones = {"Ann": ann, "Bo": bo, "Cy": cy}
    screen = visit(f"{room.url}{path}screen/", **TV)
    code = screen.locator("[data-part=code]").inner_text()

    wait_until(lambda: room.call(age_hosts_absence, path.split("/")[2]), "the host to be missed")
    expect(bo.get_by_text("Hattie has been away for two minutes")).to_be_visible()
    assert_accessible(bo)
    button(ann, "Take over as host").click()
    expect(button(bo, "Take over as host")).to_be_hidden()
    button(ann, "Start").click()

    # The new host pauses, and finds Resume in front of her.
    expect(ann.locator("#strip")).to_contain_text("1 of 1")
    table = standings(room.url, path)["standings"][0]["table"]
    Pages(room.url, people["Ann"]).post(f"{path}pause/")
    expect(status(ann)).to_have_text("Play is paused")
    expect(bo.locator("#tip")).to_contain_text("when the host resumes")
    assert_accessible(ann)
    button(ann, "Resume play").click()

    room.stack_shoe(table, PUSHES)
    rude = room.connect(table, people["Rude"])
    rude.do("say", text="Boo")
    rude.bet()
    for page in phones.values():
        button(page, "Ready").click()
    expect(bo.locator(".said")).to_have_count(1)
    expect(bo.locator(".felt")).to_contain_text("Rude")
    Pages(room.url, people["Ann"]).post(f"{path}remove/", player=people["Rude"]["player"])
    expect(bo.locator(".said")).to_have_count(0)
    for shown in (bo.locator(".felt"), screen.locator("[data-part=wall]")):
        expect(shown).not_to_contain_text("Rude")

    def is_a_phones_turn(view):
        return any(seat["actions"] for seat in view["seats"] if seat["name"] in phones)

    while (view := rude.until(lambda view: is_a_phones_turn(view) or view["last"]))["turn"]:
        (seat,) = (seat for seat in view["seats"] if seat["actions"])
        exactly(phones[seat["name"]], "Stand").click()
        rude.until(lambda now: now["decision"] != view["decision"])

    told = "tied at the cut, on 1,000 chips"
    expect(screen.locator("[data-part=tie]")).to_contain_text(told)
    expect(screen.locator("[data-part=tie]")).to_contain_text("went through by a random draw")
    for page in phones.values():
        expect(page.locator("#strip")).to_contain_text("Final")
        expect(page.locator(".bar").get_by_text(told)).to_be_visible()
    loser = phones[standings(room.url, path)["standings"][2]["name"]]
    expect(loser.locator("#tip")).to_contain_text("You lost a tie for the final")
    expect(loser.locator("#strip")).to_contain_text("Watching")

    exactly(ann, "Standings").click()
    ann.get_by_text("Remove someone, hand over, or end").click()
    button(ann, "End now").click()
    confirm(ann, "End it")
    expect(screen.locator("#winner")).to_have_text("Ann, Bo and Cy share first place")
    for page in (screen, bo):
        expect(page.get_by_text("The host ended it early. The final had no result")).to_be_visible()
    assert_accessible(screen)

    # Bo is looking at his rounds, and Cy at a replay, when the rematch is made.
    for page in (bo, cy):
        page.add_init_script(NOTE_CONNECTION)
        page.get_by_role("link", name="Bo", exact=True).last.click()
    cy.locator("a[href*='/rounds/']").first.click()
    expect(cy.get_by_role("heading", name="Round 1")).to_be_visible()
    for page in (bo, cy):  # until then, the count may be of the pages that they have left
        page.wait_for_function("() => window.isConnected")
    wait_until(lambda: room.call(count_here, path.split("/")[2]) == 3, "their pages to connect")
    button(ann, "Play again").click()
    for page in phones.values():
        expect(page.get_by_role("heading", name="You’re in")).to_be_visible()
    expect(screen.locator("[data-part=arrivals] li")).to_have_count(3)
    found = Pages(room.url).post("/join/", code=code).headers["location"]
    assert ann.url == room.url + found != room.url + path


def test_a_phone_on_the_result_becomes_the_rematchs_page_without_loading_one(room, visit):
    host = Pages(room.url, room.make_player("Hattie"))
    path = host.post("/tournaments/new/").headers["location"]
    ann = visit(room.url + path, room.make_player("Ann"), **PHONE)
    button(ann, "Join").click()
    expect(ann.get_by_role("heading", name="You’re in")).to_be_visible()
    ann.evaluate("window.samePage = true")
    wait_until(lambda: room.call(count_here, path.split("/")[2]) == 1, "her page to connect")
    host.post(f"{path}end/")
    expect(ann.get_by_role("heading", name="This tournament is closed")).to_be_visible()
    rematch = host.post(f"{path}again/").headers["location"]
    expect(ann.get_by_role("heading", name="You’re in")).to_be_visible()
    assert (ann.url, ann.evaluate("window.samePage")) == (room.url + rematch, True)
    expect(ann.get_by_label("Link to this tournament")).to_have_value(room.url + rematch)
    # A passcode would shut other tests out of the room, so only this page is told of one.
    link = f"{room.url}{rematch}?invite=new"
    ann.route(f"**{rematch}qr.svg", lambda route: route.fulfill(headers={"Invite-Link": link}))
    ann.get_by_label("Link to this tournament").scroll_into_view_if_needed()
    ann.evaluate("dispatchEvent(new Event('focus'))")
    expect(ann.get_by_label("Link to this tournament")).to_have_value(link)
    big_screen = ann.get_by_role("link", name="Big screen", include_hidden=True)
    expect(big_screen).to_have_attribute("href", f"{room.url}{rematch}screen/?invite=new")
    link = link.replace("=new", "=newer")
    ann.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    # Only pointing at the link asks the room: the page's timers find it hidden.
    big_screen.evaluate("""link => {
        Object.defineProperty(document, 'hidden', { value: false });
        link.dispatchEvent(new Event('pointerenter'));
        Object.defineProperty(document, 'hidden', { value: true });
    }""")
    expect(big_screen).to_have_attribute("href", f"{room.url}{rematch}screen/?invite=newer")
    ann.evaluate("delete document.hidden")
    button(ann, "Take my name off").click()
    wait_until(lambda: not standings(room.url, rematch)["standings"], "her name to go")

    host.post(f"{rematch}end/")
    ann.goto(room.url + path)
    expect(ann.get_by_role("link", name="See the next tournament’s result")).to_be_visible()
    expect(ann.get_by_text("The next tournament is open")).to_be_hidden()


def test_five_joint_winners_are_named_above_a_podium_that_covers_nothing(room, visit):
    host = Pages(room.url, room.make_player("Hattie"))
    path = host.post("/tournaments/new/", rounds=1, final_rounds=0, pace="instant").headers[
        "location"
    ]
    people = [room.make_player(f"{name} Konstantinova") for name in ("A", "B", "C", "D", "E")]
    for account in people:
        Pages(room.url, account).post(f"{path}join/")
    host.post(f"{path}start/")
    table = standings(room.url, path)["standings"][0]["table"]
    sockets = [room.connect(table, account) for account in people]
    room.stack_shoe(table, " ".join(["KS"] * 6 + ["AS"] * 6))
    for socket in sockets:
        socket.bet()
    screen = visit(f"{room.url}{path}screen/", **TV)
    expect(screen.locator("#winner")).to_contain_text("D Konstantinova and E Konstantinova share")
    heading, step = (screen.locator(each).bounding_box() for each in ("#winner", ".podium__step"))
    assert step["y"] >= heading["y"] + heading["height"]
