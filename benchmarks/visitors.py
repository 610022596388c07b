"""People who use the room's pages: `visitors KIND PORT SECONDS TURN SESSION`.

It prints a line as it begins, and at the end how many of them did what they came for.
"""

import json
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from websockets.sync.client import connect

from benchmarks.browser import Browser
from benchmarks.moves import SEATS
from benchmarks.wire import BrokenRun

ARRIVALS_PER_SECOND = 5
SIGN_INS_AT_ONCE = 10
STRATEGY_READERS = 4
USERNAME, PASSWORD = "regular", "a password for the benchmark"


@dataclass
class Spell:
    port: int
    seconds: int
    turn: int
    session: str  # of the player with a long history

    def repeat(self, at_once: int, errand: Callable[[], object]) -> int:
        end = time.monotonic() + self.seconds

        def keep_on(_: int) -> int:
            done = 0
            while time.monotonic() < end:
                errand()
                done += 1
            return done

        with ThreadPoolExecutor(at_once) as threads:
            return sum(threads.map(keep_on, range(at_once)))


def arrivals(spell: Spell) -> int:
    """Each has an empty cache, watches, gives a name, sits down and stays."""
    count, start = ARRIVALS_PER_SECOND * spell.seconds, time.monotonic()

    def arrive(index: int) -> None:
        number = spell.turn * count + index
        path = f"/tables/empty-{number // SEATS}/"
        url = f"ws://127.0.0.1:{spell.port}/ws{path}"
        time.sleep(max(start + index / ARRIVALS_PER_SECOND - time.monotonic(), 0))
        with Browser(spell.port, f"10.1.{spell.turn}.{index}") as browser:
            page = browser.visit(path)
            with connect(url, additional_headers=browser.headers, proxy=None) as socket:
                socket.recv(60)
                browser.submit(page, "/account/guest/", name=f"Guest {number}", next=path)
            browser.visit(path)
            with connect(url, additional_headers=browser.headers, proxy=None) as socket:
                socket.recv(60)
                socket.send('{"type": "sit", "id": "sit"}')
                while (answer := json.loads(socket.recv(60)))["type"] != "ack":
                    if answer["type"] == "error":
                        raise BrokenRun(f"A guest could not sit: {answer}")
                time.sleep(max(start + spell.seconds - time.monotonic(), 0))

    with ThreadPoolExecutor(count) as threads:
        return len(list(threads.map(arrive, range(count))))


def sign_ins(spell: Spell) -> int:
    def sign_in() -> None:
        with Browser(spell.port, f"10.2.0.{spell.turn}") as browser:
            path = "/account/sign-in/"
            browser.submit(browser.get(path), path, username=USERNAME, password=PASSWORD)

    return spell.repeat(SIGN_INS_AT_ONCE, sign_in)


def exports(spell: Spell) -> int:
    with Browser(spell.port, session=spell.session) as browser:
        return spell.repeat(1, lambda: browser.get("/history/export.csv"))


def strategy_pages(spell: Spell) -> int:
    def read() -> None:
        with Browser(spell.port) as browser:
            browser.get("/tables/empty-0/strategy/")

    return spell.repeat(STRATEGY_READERS, read)


KINDS = {kind.__name__: kind for kind in (arrivals, sign_ins, exports, strategy_pages)}

if __name__ == "__main__":
    kind, port, seconds, turn, session = sys.argv[1:]
    print("begun", flush=True)
    print(KINDS[kind](Spell(int(port), int(seconds), int(turn), session)))
