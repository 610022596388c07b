"""Scenes at a real table, and a player's view of its page."""

import json
import time
from pathlib import Path

from playwright.sync_api import expect

LONG_NAMES = [
    "Wolfeschlegelsteinhausen",
    "عبد الرحمن بن عبد العزيز",
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末雲来",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "<img src=x onerror=f()>!",
    "Александра Константинова",
    "ศรีสุดา ประเสริฐศักดิ์",
]


def button(page, name):
    return page.get_by_role("button", name=name)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def status(page):
    return page.locator("[data-part=status]")


def open_table(visit, room, slug, account=None, **options):
    page = visit(f"{room.url}/tables/{slug}/", account, **options)
    expect(page.locator("[data-part=connection]")).to_have_text("Live")
    return page


def sit_down(visit, room, cards="", name="Ann", table=None, **options):
    """A new table with one player on its page. Gives the page, their socket and the slug."""
    slug = room.make_table(**(table or {}))
    socket = room.seat(slug, name)
    if cards:
        room.stack_shoe(slug, cards)
    return open_table(visit, room, slug, socket.account, **options), socket, slug


def come_to_rest(page):
    """Wait until the page has been laid out and nothing on it moves."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")


def layout_faults(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    come_to_rest(page)
    return page.evaluate(Path(__file__).with_name("table_layout.js").read_text())


class Wire:
    """Stands between a page and the room, to record messages and to lose or hold some.

    `incoming` takes each of the room's messages, and gives what the page gets, if anything.
    """

    def __init__(self, page, incoming=lambda message: message):
        self.incoming = incoming
        self.sent = []
        self.connections = 0
        page.route_web_socket("**/ws/tables/**", self._connect)
        page.reload()
        expect(page.locator("[data-part=connection]")).to_have_text("Live")

    def _connect(self, page_end):
        self.connections += 1
        room_end = page_end.connect_to_server()

        def from_page(text):
            self.sent.append(json.loads(text))
            room_end.send(text)

        def from_room(text):
            if message := self.incoming(json.loads(text)):
                if "now" in message:
                    # The page skips old frames, and this one may have waited while a test was busy.
                    message["now"] = round(time.time() * 1000)
                page_end.send(json.dumps(message))

        page_end.on_message(from_page)
        room_end.on_message(from_room)

    def commands(self, kind):
        return [command for command in self.sent if command["type"] == kind]


class Listener:
    """Tells when a page has dealt with a message, so that a test can check what it did not do."""

    ECHO = """WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => setTimeout(console.debug, 0, data));
      }
    }"""

    def __init__(self, page):
        self.page = page
        page.add_init_script(self.ECHO)
        page.reload()
        expect(page.locator("[data-part=connection]")).to_have_text("Live")

    def expect(self, wanted):
        """Its block ends once the page has dealt with a message that is `wanted`."""
        return self.page.expect_console_message(
            lambda line: line.type == "debug" and wanted(json.loads(line.text))
        )


def linger_on_results(message):
    """For a `Wire`: show a round's results at once, and keep them on the page."""
    if message["type"] == "heartbeat":
        return {**message, "version": 0}  # or the page would notice the frames dropped below
    events = message.get("events", ())
    for event in events:
        event["after"] = 600_000 if event["type"] == "round_ended" else 0
    # A frame after the round's last would find the page far behind, and make it skip ahead.
    too_late = events and message["view"]["last"] and not any(event["after"] for event in events)
    return None if too_late else message


class CrowdedTable:
    """Seven long names and side bets. Seats 1 and 4 split to four hands and draw to eight
    cards; seat 2 holds eight cards and seat 3 two hands. Seat 4 is `me`."""

    def __init__(
        self, room, names=LONG_NAMES, side_bets=("perfect_pairs", "twenty_one_plus_three")
    ):
        self.side_bets = side_bets
        self.slug = room.make_table(
            name="The Long Room at the Grand Hotel Riviera",
            surrender="late",
            **dict.fromkeys(side_bets, True),
        )
        self.sockets = [room.seat(self.slug, name) for name in names]
        self.me = self.sockets[3]
        splits = "8D 8C  2C 2D AS AD AC AH 2H  3S 10D  KH  9C"
        room.stack_shoe(
            self.slug,
            "8S 2S 9H 8S AS 10C 5D  AH  8H 2D 9C 8S KD 6S 6C  5D"
            f" {splits}  2C 2H 3S 3C AD AC  10S JD  {splits}  9D",
        )

    def bet(self, sockets):
        for socket in sockets:
            socket.bet(125, side_bets=dict.fromkeys(self.side_bets, 500))

    def insure(self):
        for socket in self.sockets:
            socket.act("insure" if socket is self.me else "decline")

    def play_to_my_last_hand(self):
        splits = ["split"] * 3 + ["hit"] * 6 + ["stand", "double", "stand"]
        plays = [[*splits, "stand"], ["hit"] * 6 + ["stand"], ["split", "stand", "stand"], splits]
        for socket, actions in zip(self.sockets, plays, strict=False):
            socket.catch_up(max(self.sockets, key=lambda each: each.version))
            for action in actions:
                socket.act(action)

    def finish(self):
        for seat, action in [(4, "stand"), (6, "surrender"), (7, "double")]:
            self.sockets[seat - 1].catch_up(max(self.sockets, key=lambda each: each.version))
            self.sockets[seat - 1].act(action)


def notices(page):
    return page.locator("#notices")


def tap_twice(page, control, gap_ms=400):
    """Two taps of a finger on one spot, whatever is there by the second."""
    control.tap(trial=True)
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # The taps carry their own times, so a busy machine cannot stretch the gap between them.
    devtools, start = page.context.new_cdp_session(page), time.time()
    for at in (start, start + gap_ms / 1000):
        time.sleep(max(at - time.time(), 0))
        for kind, points in [("touchStart", [{"x": spot[0], "y": spot[1]}]), ("touchEnd", [])]:
            touch = {"type": kind, "touchPoints": points, "timestamp": at}
            devtools.send("Input.dispatchTouchEvent", touch)
