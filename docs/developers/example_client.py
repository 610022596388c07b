"""Plays by the chart at a table, or through a tournament, as a new guest.

    .venv/bin/python docs/developers/example_client.py LINK NAME [--rounds N] [--passcode WORD]

It needs httpx and websockets. It stops if the connection is lost: see docs/developers/protocol.md
for reconnecting.
"""

import argparse
import json
import re
import sys
import time
from typing import Any
from uuid import uuid4

import httpx
from websockets.sync.client import connect
from websockets.typing import Origin

from tables.engine import Rules, chart_play

Json = dict[str, Any]


def post(site: httpx.Client, form_page: str, action: str, **fields: str) -> None:
    """Send a form as a browser would, with the token from its page."""
    page = site.get(form_page).raise_for_status()
    if page.history and page.url.path == "/door/":
        sys.exit("This room has a passcode. Give it with --passcode.")
    if not (token := re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)):
        sys.exit(f"{form_page} has no form.")
    if not site.post(action, data={"csrfmiddlewaretoken": token[1], **fields}).history:
        sys.exit(f"{action} did not accept {fields}.")  # an accepted form redirects


def choose(view: Json, seat: Json) -> Json:
    """The strategy: the smallest bet, and the chart's play."""
    rules = Rules.parse(view["rules"])
    if view["phase"] == "betting":
        if seat["can_refill"]:
            return {"type": "refill"}
        return {"type": "bet", "round": view["round"], "amount": 100 * rules.min_bet}
    hand = seat["hands"][view["turn"]["hand"] if view["turn"] else 0]
    action = chart_play(rules, hand["cards"], view["dealer"]["cards"][0], seat["actions"])
    return {"type": "act", "decision": view["decision"], "action": action}


def play_table(site: httpx.Client, slug: str, rounds: int | None = None) -> None:
    """Until the table closes, or for this many rounds."""
    origin = Origin(str(site.base_url).rstrip("/"))
    cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in site.cookies.items())}
    address = f"{origin.replace('http', 'ws', 1)}/ws/tables/{slug}/"
    with connect(address, origin=origin, additional_headers=cookies) as socket:

        def send(command: Json) -> None:
            socket.send(json.dumps({"id": uuid4().hex, **command}))

        if (snapshot := json.loads(socket.recv()))["type"] == "error":
            sys.exit(snapshot["message"])
        me, view, played = snapshot["you"]["player"], snapshot["view"], 0
        unanswered = "tournament" not in view  # a tournament seats its players itself
        if unanswered:
            send({"type": "join"})
        while unanswered or view["phase"] != "closed":
            seats = [s for s in view["seats"] if s["player"] == me and s["seat"] in view["awaited"]]
            if seats and not unanswered:
                send(choose(view, seats[0]))
                unanswered = True
            message = json.loads(socket.recv())
            view = message.get("view", view)
            unanswered &= message["type"] not in ("ack", "error")
            if message["type"] == "error" and message["code"] == "too_fast":
                time.sleep(1)
            elif message["type"] == "error" and message["code"] != "stale":
                sys.exit(message["message"])
            for event in message.get("events", []):
                if event["type"] == "settled" and event["result"]["player"] == me:
                    played += 1
                    print(f"Round {played}: {event['result']['net'] / 100:+g}", flush=True)
            if played == rounds:
                send({"type": "leave"})
                while json.loads(socket.recv())["type"] not in ("ack", "error"):
                    pass
                return


def play_tournament(site: httpx.Client, path: str) -> None:
    post(site, path, f"{path}join/")
    tables: set[str] = set()
    me = None
    while (board := site.get(f"{path}standings.json").json())["state"] != "finished":
        table = next((row["table"] for row in board["standings"] if row["table"]), None)
        if table and not me:
            me = site.get(f"/tables/{table}/visitor/").json()["player"]
        mine = {row["table"] for row in board["standings"] if row["player"] == me and row["table"]}
        for slug in mine - tables:
            tables.add(slug)
            play_table(site, slug)
        time.sleep(0.5)
    if not (place := next((row["place"] for row in board["standings"] if row["player"] == me), 0)):
        sys.exit("The tournament ended without this player.")
    print(f"Place {place} of {len(board['standings'])}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Play by the chart.")
    parser.add_argument("link", type=httpx.URL, help="of a table or a tournament")
    parser.add_argument("name")
    parser.add_argument("--rounds", type=int, default=10, help="at a table")
    parser.add_argument("--passcode", help="if the room has one")
    arguments = parser.parse_args()
    if not (place := re.match(r"/(tables|tournaments)/([^/]+)", arguments.link.path)):
        sys.exit("Give the link of a table or a tournament.")
    origin = f"{arguments.link.scheme}://{arguments.link.netloc.decode()}"
    headers = {"Origin": origin}
    with httpx.Client(base_url=origin, headers=headers, follow_redirects=True, timeout=30) as site:
        if arguments.passcode:
            post(site, "/door/", "/door/", passcode=arguments.passcode)
        post(site, "/account/guest/", "/account/guest/", name=arguments.name)
        if place[1] == "tables":
            play_table(site, place[2], arguments.rounds)
        else:
            play_tournament(site, f"{place[0]}/")


if __name__ == "__main__":
    try:
        main()
    except httpx.HTTPError as error:
        sys.exit(f"{error.request.url}: {error}")
