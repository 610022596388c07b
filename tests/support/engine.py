"""The engine at a table of the tests' own, with a clock that they wind by hand."""

import hashlib

import pytest
from msgspec.structs import replace

from tables.engine import DECK, Action, Refusal, Rules, Shoe, parse_cards
from tables.engine.table import commands, line
from tables.engine.table.apply import apply, open_table
from tables.engine.table.clocks import due_at
from tables.engine.table.events import NoticeGiven, NoticeWithdrawn
from tables.engine.table.state import Options
from tables.engine.table.view import view


class Felt:
    """Players are numbered like the seats they start in. Amounts given to it are in chips."""

    def __init__(self, players=1, cards=None, options=None, salt=0, **rules):
        self.now = 1_000_000
        self.steps = []
        self.salt = salt
        self.state = open_table(Rules(**rules), self.seed(), options or Options())
        for player in range(1, players + 1):
            self.sit(player)
        if cards:
            self.stack(cards)

    def seed(self):
        return hashlib.sha256(f"{self.salt}:{len(self.steps)}".encode()).digest()

    def do(self, command):
        step = apply(self.state, command, self.now, hashlib.sha256(self.seed()).digest())
        self.state = step.state
        self.steps.append(step)
        return step

    def seat_the_line(self):
        """As the room does after every command, here with 1,000 chips each."""
        while sit := line.next_up(self.state):
            self.do(replace(sit, chips=1000_00))

    def refusal(self, command):
        with pytest.raises(Refusal) as caught:
            self.do(command)
        return caught.value.code

    def stack(self, cards):
        shoe = Shoe(parse_cards(cards) + DECK * 4)
        stacked = replace(self.state.shoe, order=shoe, player_seeds=(), cut=1000)
        self.state = replace(self.state, shoe=stacked)

    def sit(self, player, chips=1000, **fields):
        return self.do(commands.Sit(player, f"P{player}", chips * 100, **fields))

    def bet(self, *players, chips=10, **fields):
        for player in players:
            step = self.do(commands.PlaceBet(player, self.view.round, chips * 100, **fields))
        return step

    def act(self, player, *actions):
        for action in actions:
            step = self.do(commands.Act(player, self.view.decision, Action(action)))
        return step

    def configure(self, options=None, **rules):
        rules = replace(self.state.rules, **rules)
        return self.do(commands.Configure(rules, options or self.state.options))

    def wait(self, seconds=None):
        """Let time pass, by default until the next thing is due."""
        self.now = self.now + seconds * 1000 if seconds else max(self.now, due_at(self.state))
        return self.do(commands.Tick())

    def stand_out_the_round(self):
        while self.state.awaited:
            seat = self.state.awaited[0]
            self.act(seat.player, "stand" if self.view.turn else "decline")
        while self.state.round:  # it has stopped for the dealer
            self.wait()

    @property
    def view(self):
        return view(self.state)

    def seat(self, player):
        return next((seat for seat in self.view.seats if seat.player == player), None)

    def told(self, player, kind):
        given = self.events(NoticeGiven)
        return [each.text for each in given if (each.player, each.kind) == (player, kind)]

    def notices(self, player):
        """The latest of each kind that has not been withdrawn, as the player would find them."""
        theirs = [e for e in self.events(NoticeGiven | NoticeWithdrawn) if e.player == player]
        latest = {event.kind: event for event in theirs}
        return {kind: e.text for kind, e in latest.items() if isinstance(e, NoticeGiven)}

    def events(self, kind):
        return [event for step in self.steps for event in step.events if isinstance(event, kind)]
