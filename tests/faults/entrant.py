"""A client in a tournament. It asks the standings where to play, and goes there."""

import httpx

from tests.faults.client import Client
from tests.faults.frame_checker import FrameChecker
from tests.support.pages import Pages

MIN_BET = 10_00  # only the clock bets this, which is how its bets are told from the clients'


class Entrant(Client):
    """One who `quits` leaves after their first round."""

    def __init__(self, field, account, home, seed, quits=False):
        super().__init__(field, None, account, home, seed)
        self.quits = quits

    def _play_on(self, server):
        if self.pending is None:  # or it stays, to learn what became of that command
            try:
                standings = Pages(server.url).get(f"{self.crowd.path}standings.json").json()
            except httpx.TransportError as error:
                raise ConnectionError from error
            mine = [each for each in standings["standings"] if each["player"] == self.player]
            if not (mine and mine[0]["table"]):
                return
            if mine[0]["table"] != self.table:
                self.table, self.view, self.version = mine[0]["table"], None, 0
        super()._play_on(server)

    def _choose(self):
        view = self.view
        seat = next((seat for seat in view["seats"] if seat["player"] == self.player), None)
        if seat is None:
            raise ConnectionAbortedError
        if seat["actions"]:
            action = self.random.choice(seat["actions"])
            return {"type": "act", "decision": view["decision"], "action": action}
        if view["phase"] != "betting" or seat["seat"] not in view["awaited"]:
            return None
        if self.quits and seat["last_bet"]:
            return {"type": "leave"}
        amount = min(self.random.randint(11, 60), seat["stack"] // 100) * 100
        return {"type": "bet", "round": view["round"], "amount": amount}


class TournamentChecker(FrameChecker):
    """Nobody asks to be seated in a tournament, and its clock bets and its bots play unasked."""

    def __init__(self):
        super().__init__()
        self.people = set()

    def _check_commands(self):
        acked = {(command.table, version) for command in self.commands for version in command.acks}
        self._unexplained = {
            key: (player, kind, detail)
            for key, (player, kind, detail) in self._unexplained.items()
            if key in acked or (player in self.people and detail not in (None, MIN_BET))
        }
        super()._check_commands()
