"""Random rounds at a live table, over real sockets, and the pages that they leave behind."""

import json
import re

from tests.support.pages import Pages
from tests.support.remote.states import expire_countdown
from tests.support.remote.tables import void_round
from tests.support.services import wait_until


def fetch(room, path, account=None):
    return Pages(room.url, account).get(path)


def page_data(response, name):
    """The data that a page embeds with Django's `json_script` filter."""
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', response.text)[1])


def random_rules(random):
    flags = ("double_after_split", "resplit_aces", "hit_split_aces")
    return {
        "decks": random.choice([1, 2, 6]),
        "penetration": random.choice([0.2, 0.85]),
        "dealer_rule": random.choice(["S17", "H17"]),
        "blackjack_pays": random.choice(["3:2", "6:5", "7:5", "1:1", "2:1"]),
        "double_on": random.choice(["any", "9-11", "10-11"]),
        "max_hands": random.randint(2, 4),
        "surrender": random.choice(["none", "late", "early", "early_no_ace"]),
        "natural_takes": random.choice(["all", "original"]),
        "charlie": random.choice([0, 0, 5, 6, 7]),
        "hole_card": random.choice(["peek", "none"]),
        "perfect_pairs": random.random() < 0.7,
        "twenty_one_plus_three": random.random() < 0.7,
        **{flag: random.random() < 0.5 for flag in flags},
    }


class LiveTable:
    """Players in the given seats. `self.lead` is whichever socket has seen the most."""

    def __init__(self, room, seats=(1,), names=("Ann", "Bo", "Cy", "Di", "Ed"), **table):
        self.room, self.slug = room, room.make_table(**table)
        self.url = f"/tables/{self.slug}/"
        self.players = [
            room.seat(self.slug, name, seat=seat) for seat, name in zip(seats, names, strict=False)
        ]
        self.results = {}

    @property
    def lead(self):
        return max(self.players, key=lambda player: player.version)

    def do(self, player, kind, **fields):
        """Send a command until it is accepted: a test plays faster than the rate limit allows."""

        def accepted():
            answer = player.ask(kind, **fields)
            assert answer.get("code") in (None, "too_fast"), answer
            return answer["type"] == "ack"

        wait_until(accepted, kind)

    def bet(self, random=None):
        for player in self.players:
            player.catch_up(self.lead)
            if player.seat is None:
                self.do(player, "sit")
        for player in self.players:
            view = self.lead.view
            fields = {"amount": 1000, "seed": f"seedOf{player.player}"}
            if random:
                sides = [n for n in ("perfect_pairs", "twenty_one_plus_three") if view["rules"][n]]
                fields["amount"] = random.randint(5, 25) * 100
                fields["side_bets"] = {name: random.randint(0, 3) * 100 for name in sides}
            self.do(player, "bet", round=view["round"], **fields)

    def play_round(self, random=None, forced=None):
        """Everyone stands, or plays at `random`. `forced` ("clock" or "leaving") is how the first
        decision is made."""
        self.bet(random)
        while (view := self.lead.view)["phase"] != "betting":
            seat = next(seat for seat in view["seats"] if seat["actions"])
            player = next(each for each in self.players if each.player == seat["player"])
            if forced == "clock":
                self.run_the_clock_out()
            elif forced == "leaving":
                self.do(player, "leave")
            else:
                action = _choose(seat["actions"], random)
                self.do(player, "act", decision=view["decision"], action=action)
            forced = None
        self.results[view["last"]["round"]] = view["last"]
        return view["last"]

    def run_the_clock_out(self):
        lead, decision = self.lead, self.lead.view["decision"]
        self.room.call(expire_countdown, self.slug)
        lead.until(lambda view: view["decision"] != decision)

    def start_a_round(self):
        """Deal until a round waits for a decision."""
        while self.lead.view["phase"] == "betting":
            self.bet()

    def void_a_round(self):
        self.start_a_round()
        number = self.lead.view["round"]
        assert self.room.call(void_round, self.slug, "A spilled drink.") is None
        self.lead.until(lambda view: view["round"] > number)
        return number

    def empty(self):
        """Everyone leaves, which retires the shoe."""
        for player in self.players:
            player.catch_up(self.lead)
            if player.seat:
                self.do(player, "leave")


def _choose(actions, random):
    if random is None:
        return "stand" if "stand" in actions else "decline"
    return "split" if "split" in actions else random.choice(actions)
