"""People at practice tables: `learners PORT COUNT SECONDS TURN`.

Each counts Hi-Lo with the edge and the coach showing, asks the room what the page would, and takes
a second over each move. It prints a line once all are seated, and at the end how many exact edges
they were shown.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from typing import Any

from websockets.sync.client import ClientConnection, connect

from benchmarks.browser import Browser
from benchmarks.wire import BrokenRun

MOVE_SECONDS = 1


def practise(port: int, address: str, seconds: float, seated: Barrier) -> int:
    with Browser(port, address) as browser:
        path = browser.submit(browser.get("/"), "/practice/").partition("#")[0]
        url = f"ws://127.0.0.1:{port}/ws{path}"
        with connect(url, additional_headers=browser.headers, proxy=None) as socket:
            view = _do(socket, {"type": "sit", "id": "sit"})
            browser.submit(browser.get(path), f"{path}count/system/", system="hi-lo")
            while json.loads(browser.get(f"{path}count/?edge"))["edge"]["estimate_pct"] is None:
                time.sleep(2)  # a new room is working out the indices
            seated.wait(120)
            time.sleep(int(address.rpartition(".")[2]) / seated.parties * MOVE_SECONDS)
            end, edges = time.monotonic() + seconds, 0
            while (moves_at := time.monotonic() + MOVE_SECONDS) < end + MOVE_SECONDS:
                if view["phase"] == "betting":
                    if _sees_edge(browser, path, moves_at):
                        edges += 1
                    move = {"type": "bet", "round": view["round"], "amount": 5_00}
                else:
                    best = json.loads(browser.get(f"{path}coach/"))["best"]
                    move = {"type": "act", "decision": view["decision"], "action": best}
                time.sleep(max(moves_at - time.monotonic(), 0))
                view = _do(socket, {"id": f"{view['round']}-{view['decision']}", **move})
    return edges


def _sees_edge(browser: Browser, path: str, by: float) -> bool:
    while True:
        edge = json.loads(browser.get(f"{path}count/?edge"))["edge"]
        if not edge["again"] or time.monotonic() + edge["again"] > by:
            return edge["exact_pct"] is not None
        time.sleep(edge["again"])


def _do(socket: ClientConnection, command: dict[str, Any]) -> dict[str, Any]:
    """Gives the view that follows."""
    socket.send(json.dumps(command))
    view: dict[str, Any] = {}
    while (message := json.loads(socket.recv(60)))["type"] != "ack":
        if message["type"] == "error":
            raise BrokenRun(f"A learner was refused: {message}")
        view = message.get("view", view)
    return view


if __name__ == "__main__":
    port, count, seconds, turn = map(int, sys.argv[1:])
    seated = Barrier(count, lambda: print("begun", flush=True))
    with ThreadPoolExecutor(count) as threads:
        shown = threads.map(
            lambda number: practise(port, f"10.3.{turn}.{number}", seconds, seated), range(count)
        )
        print(sum(shown))
