"""A client in a tournament. It asks the standings where to play, and goes there."""

import httpx

from tests.faults.client import Client
from tests.faults.frame_checker import FrameChecker
from tests.support.pages import Pages

MIN_BET = 10_00
# Only the clock need bet these, which is how its bets are told from the clients'.
MINIMUMS = [MIN_BET * 2**doublings for doublings in range(6)]
_WHEN_OUT = ("rebuy", "bet_behind", "refill")


class Entrant(Client):
    """One who `quits` leaves after their first round. One who is `reckless` tries to lose it.

    Whoever is out takes a rebuy if there is one, and otherwise bets behind.
    """

    def __init__(self, field, account, home, seed, quits=False, reckless=False):
        super().__init__(field, None, account, home, seed)
        self.quits, self.reckless = quits, reckless
        self.tried = None

    def _play_on(self, server):
        if self.pending is None:  # or it stays, to learn what became of that command
            try:
                standings = Pages(server.url).get(f"{self.crowd.path}standings.json").json()
            except httpx.TransportError as error:
                raise ConnectionError from error
            tables = {each["player"]: each["table"] for each in standings["standings"]}
            stays = self.view and not self.view["tournament"]["over"]
            to_watch = self.table if stays else next(filter(None, tables.values()), None)
            if not (table := tables.get(self.player) or to_watch):
                return
            if table != self.table:
                self.table, self.view, self.version = table, None, 0
                self.server = None  # so that it makes no move before the snapshot
        super()._play_on(server)

    def _choose(self):
        view = self.view
        seat = next((seat for seat in view["seats"] if seat["player"] == self.player), None)
        if seat is None:
            return self._choose_when_out(view)
        is_reckless = self.reckless and view["round"] == 1 and not view["tournament"]["final"]
        if is_reckless and "hit" in seat["actions"]:
            return {"type": "act", "decision": view["decision"], "action": "hit"}
        if seat["actions"]:
            action = self.random.choice(seat["actions"])
            return {"type": "act", "decision": view["decision"], "action": action}
        if view["phase"] != "betting" or seat["seat"] not in view["awaited"]:
            return None
        if self.quits and seat["last_bet"] and not view["tournament"]["final"]:
            return {"type": "leave"}
        wanted = view["rules"]["min_bet"] + self.random.randrange(1, 50, 2)
        amount = min(view["rules"]["max_bet"] if is_reckless else wanted, seat["stack"] // 100)
        return {"type": "bet", "round": view["round"], "amount": amount * 100}

    def _choose_when_out(self, view):
        """One try for each round, since someone whose own table has only finished is refused."""
        if view["tournament"]["over"]:
            raise ConnectionAbortedError
        round_ = view["round"] + (0 if view["phase"] == "betting" else 1)
        if self.player in view["tournament"].get("may_rebuy", ()):
            return {"type": "rebuy"}
        if self.backers.get(self.player, {}).get("can_refill"):
            return {"type": "refill"}
        if self.tried == (self.table, round_) or not view["seats"]:
            return None
        self.tried = self.table, round_
        seat, chips = self.random.choice(view["seats"])["seat"], self.random.choice([50, 150])
        return {"type": "bet_behind", "round": round_, "seat": seat, "amount": chips * 100}


class TournamentChecker(FrameChecker):
    """Nobody asks to be seated in a tournament, and its clock bets and its bots play unasked."""

    def __init__(self):
        super().__init__()
        self.people = set()

    def _check_commands(self):
        """Rebuys and fans' chips are checked against the ledger and the round files instead."""
        self.commands[:] = [c for c in self.commands if c.message["type"] not in _WHEN_OUT]
        acked = {(command.table, version) for command in self.commands for version in command.acks}
        self._unexplained = {
            key: (player, kind, detail)
            for key, (player, kind, detail) in self._unexplained.items()
            if key in acked
            or (player in self.people and kind not in _WHEN_OUT and detail not in (None, *MINIMUMS))
        }
        super()._check_commands()
