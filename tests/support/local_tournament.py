"""A tournament driven through a runtime's own writer, with no server and no clock."""

from msgspec.structs import replace

from tables.accounts.models import Player
from tables.engine.table import commands
from tables.engine.table.stored import STATES
from tables.engine.tournament.state import TOURNAMENT_RULES
from tables.engine.tournament.stored import TOURNAMENTS
from tables.live.models.timestamps import now_ms
from tables.models import LiveState, Table, Tournament
from tables.tournaments import boards, changes, deadlines, hosting
from tests.support.remote.states import expire_countdown


def make_guest(name="Ann"):
    return Player.objects.create_user(f"guest:{Player.objects.count()}", name=name, is_guest=True)


def make_tournament(host, rules=None, **fields):
    tournament = Tournament(**fields)
    tournament.rules = replace(TOURNAMENT_RULES, **rules or {})
    return hosting.create(tournament, host)


class LocalTournament:
    def __init__(self, writer, entrants=0, **fields):
        self.writer, self.host = writer, make_guest("Host")
        self.row = make_tournament(self.host, **{"pace": "instant", **fields})
        self.players = [self.join(f"P{number}") for number in range(entrants)]

    @classmethod
    def of(cls, writer, row):
        """For one that a page has made."""
        cup = cls.__new__(cls)
        cup.writer, cup.host, cup.row = writer, row.host, row
        return cup

    def join(self, name):
        player = make_guest(name).pk
        changes.join(self.row, player)
        return player

    def start(self, address=""):
        changes.start(self.row, self.host.pk, address)
        self.tick()
        return self

    @property
    def board(self):
        return boards.board(self.row)

    @property
    def tables(self):
        return list(self.row.tables.filter(number__gt=0).values_list("pk", flat=True))

    def standing(self, player):
        return next(each for each in self.board.standings if each.player == player)

    def view(self, table):
        return LiveState.objects.get(pk=table).view()

    def do(self, table, command):
        return self.writer.submit(table, command).result(20)

    def tick(self):
        """What the clocks would do, if every card had landed."""
        for live in LiveState.objects.filter(pk__in=self.tables, revision__gt=0, damaged=False):
            state = replace(STATES.decode(live.state), busy_until=0)
            live.state, live.revision = STATES.encode(state), live.revision + 1
            live.save()
        for table in LiveState.objects.filter(pk__in=self.tables, damaged=False):
            self.do(table.pk, commands.Tick())
        for tournament in deadlines.due_tournaments(now_ms()):
            changes.advance(tournament)

    def bet(self, table):
        """Everyone who is awaited bets the minimum."""
        while (view := self.view(table)).phase == "betting" and view.awaited:
            seat = next(seat for seat in view.seats if seat.seat == view.awaited[0])
            self.do(table, commands.PlaceBet(seat.player, view.round, view.rules.min_bet * 100))
            if self.view(table).round > view.round:
                return

    def play_round(self, table):
        self.bet(table)
        while (view := self.view(table)).dealer:
            if view.tournament.showdown:
                expire_countdown(Table.objects.get(pk=table).slug)
                self.do(table, commands.Tick())
                continue
            seat = next(seat for seat in view.seats if seat.actions)
            action = next(each for each in seat.actions if each in ("stand", "decline"))
            self.do(table, commands.Act(seat.player, view.decision, action))

    def play_stage(self):
        self.tick()
        for table in self.tables:
            while not self.view(table).tournament.over:
                self.play_round(table)
        self.tick()

    def let_pass(self, monkeypatch, seconds):
        """With the room up: one long jump, or a slow computer, would be taken for an outage."""
        began = TOURNAMENTS.decode(Tournament.objects.get(pk=self.row.pk).state).check_at
        for passed in (*range(0, seconds, 4), seconds):
            later = began + passed * 1000
            monkeypatch.setattr("tables.tournaments.storing.now_ms", lambda later=later: later)
            changes.advance(self.row.pk)
