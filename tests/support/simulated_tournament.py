"""A whole tournament in the pure engine, on a clock that jumps to whatever happens next."""

import random

from msgspec.structs import replace

from tables.engine.blackjack.bots import choose_action
from tables.engine.table import bots, clocks, commands
from tables.engine.table.apply import apply, open_table
from tables.engine.table.modes import mode_of
from tables.engine.table.state import Options, Pace, TableKind
from tables.engine.table.view import view
from tables.engine.tournament import entries, stages
from tables.engine.tournament.assignments import assignment_for
from tables.engine.tournament.reports import TableReport
from tables.engine.tournament.scoreboard import Labels, scoreboard
from tables.engine.tournament.state import TOURNAMENT_RULES, Format, Status, TournamentState


class SimulatedTournament:
    """Players are numbered from 1. Each takes `think_ms` over a move, unless they are `asleep`.

    In a field with bots, those who are awake are also reported as connected.
    """

    def __init__(self, entrants, seed=0, rules=TOURNAMENT_RULES, pace=Pace.FAST, bots=0, **plan):
        self.random, self.rules, self.pace = random.Random(seed), rules, pace
        self.now, self.think_ms, self.asleep = 1_000_000, 3000, set()
        self.state = TournamentState(plan=Format(**plan), since=self.now)
        self.tables, self.steps, self._assignments = {}, {}, {}
        self.made_a_move, self.bots = set(), set(range(entrants + 1, entrants + bots + 1))
        for player in range(1, entrants + bots + 1):
            self.join(player, bot=player > entrants)

    @classmethod
    def of(cls, settings, entrants, seed):
        """With a named format's settings."""
        plan = dict(settings)
        rules = replace(TOURNAMENT_RULES, min_bet=plan.pop("min_bet"), max_bet=plan.pop("max_bet"))
        return cls(entrants, seed, rules, **plan)

    @property
    def reports(self):
        in_play = self.state.tables if self.state.is_running else ()
        return {drawn.number: TableReport.of(self.tables[drawn.number]) for drawn in in_play}

    @property
    def drawn_tables(self):
        return [table for stage in self.state.stages for table in stage.tables]

    def board(self, now=None):
        names = {player: f"P{player}" for player in self.state.entries}
        slugs = {number: f"table-{number}" for number in self.tables}
        labels = Labels(slug="cup", name="Cup", host=1, players=names, tables=slugs)
        return scoreboard(self.state, self.reports, labels, now)

    def records(self, number):
        return [step.record for step in self.steps[number] if step.record]

    def become(self, state):
        self.state, names = state, {player: f"P{player}" for player in state.entries}
        for drawn in state.tables:
            number, told = drawn.number, assignment_for(state, drawn, "cup", names)
            if number not in self.tables:
                options = Options(kind=TableKind.TOURNAMENT, pace=self.pace)
                self.tables[number] = open_table(self.rules, self.random.randbytes(32), options)
                self.steps[number] = []
            if told != self._assignments.get(number):
                self._assignments[number] = told
                self.do(number, told)

    def join(self, player, bot=False):
        self.become(entries.join(self.state, self.reports, player, bot))

    def start(self):
        self.become(stages.start(self.state, self.now, self.random.randrange))
        return self

    def advance(self):
        if self.state.check_at is not None:
            self._report_presence()
        self.become(stages.advance(self.state, self.reports, self.now, self.random.randrange))

    def do(self, number, command):
        step = apply(self.tables[number], command, self.now, self.random.randbytes(32))
        if isinstance(command, commands.PlaceBet | commands.Act):
            self.made_a_move.add(command.player)
        self.tables[number] = step.state
        self.steps[number].append(step)
        return step

    def play_until(self, condition):
        while not condition():
            assert self.play_one(), "Nothing more will happen."

    def play_out(self):
        self.play_until(lambda: self.state.is_finished)
        self.play_until(lambda: not any(table.options.open for table in self.tables.values()))
        return self

    def play_one(self):
        """Do the next thing that anyone or any clock would. False if there is none."""
        all_closed = not any(table.options.open for table in self.tables.values())
        if all_closed and self.state.status in (Status.QUALIFYING, Status.FINAL):
            self.advance()
            return True
        due = [(at, n, player) for n in self.tables for at, player in self._due(self.tables[n])]
        if (at := stages.due_at(self.state)) is not None:
            due.append((at, 0, 0))
        if not due:
            return False
        at, number, player = min(due)
        self.now = max(self.now, at)
        if number:
            self.do(number, self._move(self.tables[number], player) if player else commands.Tick())
        else:
            self.advance()
        return True

    def choose_bet(self, view, seat, chance):
        least = view.rules.min_bet
        most = min(seat.stack // 100, self.rules.max_bet, self.rules.min_bet * 10)
        return chance.randint(least, max(least, most)) * 100

    def _report_presence(self):
        for number, table in self.tables.items():
            awake = frozenset(each.id for each in table.people) - self.asleep
            if awake != table.connected:
                self.do(number, commands.Attend("server", awake, 0))

    def _due(self, table):
        if (at := clocks.due_at(table)) is not None:
            yield at, 0
        yield from ((at, player) for player, at in bots.move_times(table).items())
        if table.countdown:
            for player in set(table.scoresheet.awaits_rebuy) - self.asleep:
                yield table.countdown.starts + self.think_ms, player
            for seat in table.awaited if table.round else mode_of(table.options).yet_to_bet(table):
                if not table.players[seat.player].bot and seat.player not in self.asleep:
                    yield table.countdown.starts + self.think_ms, seat.player

    def _move(self, table, player):
        if player not in table.players:
            return commands.Rebuy(player, f"P{player}")
        shown = view(table)
        seat = next(seat for seat in shown.seats if seat.player == player)
        if seat.bot:
            return bots.next_command(shown, seat, None)
        if table.round is None:
            return commands.PlaceBet(player, shown.round, self.choose_bet(shown, seat, self.random))
        cards = seat.hands[shown.turn.hand if shown.turn else 0].cards
        action = choose_action(None, cards, shown.dealer.cards[0], seat.actions, len(seat.hands))
        return commands.Act(player, shown.decision, action)
