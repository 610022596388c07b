"""A club's whole tournament, played by clients while the room's processes are killed."""

import threading
import time
from collections import Counter
from contextlib import closing, suppress

import httpx

from tables.engine import replay_round
from tables.engine.table.events import Left
from tables.models import LedgerEntry, LogEntry, SeatApart, Tournament
from tables.tournaments import boards
from tests.faults import faults
from tests.faults.club import check_club
from tests.faults.entrant import MIN_BET, Entrant
from tests.support.clubs import make_club
from tests.support.pages import Pages
from tests.support.remote.players import audit_differences
from tests.support.services import wait_until
from tests.support.tournament_check import out_of, places, stacks_from

TIMEOUT_SECONDS = 180
CHIPS = 150
REBUY = CHIPS * 100 // 2


def progress(slug):
    """Its status, and whether every one of its tables has closed."""
    tournament = Tournament.objects.get(slug=slug)
    return tournament.status, not tournament.tables.filter(closed=False).exists()


def stored_tables(slug):
    tables = []
    for row in Tournament.objects.get(slug=slug).tables.filter(number__gt=0):
        given = LedgerEntry.objects.filter(table=row.table, source="issuer", reason="sat down")
        rounds = row.table.rounds.order_by("number")
        tables.append(
            {
                "slug": row.table.slug,
                "final": row.is_final,
                "given_chips": list(given.exclude(amount=REBUY).values_list("player", flat=True)),
                "rebought": list(given.filter(amount=REBUY).values_list("player", flat=True)),
                "played_to_the_end": _played_to_the_end(row.table),
                "seated": SeatApart.objects.filter(table=row.table).count(),
                "rounds": [
                    (
                        round_.number,
                        list(round_.seats.filter(behind=False).values_list("number", "player")),
                    )
                    for round_ in rounds
                ],
            }
        )
    return tables


def _played_to_the_end(table):
    log = LogEntry.objects.filter(table=table)
    left = (event for entry in log for event in entry.decoded_events() if isinstance(event, Left))
    return [event.player for event in left if event.reason == "finished"]


def best_fans(slug):
    fans = boards.board(Tournament.objects.get(slug=slug)).best_fans
    return [(fan.name, fan.net) for fan in fans]


class Field:
    """Stands for a `Crowd`, to its clients and to `faults.kill`."""

    def __init__(self, room, checker, random, people, **plan):
        self.room, self.checker, self.random = room, checker, random
        self.playing, self.closed, self.episode = True, False, 0
        self.max_think_seconds, self.network_fault_rate = 0.1, 0.02
        self.sent_to = {server: threading.Event() for server in room.servers}
        self.plan, self.host = plan, room.make_player("Host")
        self.club = room.call(make_club, self.host["player"])
        club = self.club.split("/")[2]
        made = Pages(room.url, self.host).post("/tournaments/new/", club=club, chips=CHIPS, **plan)
        self.path = made.headers["Location"]
        self.slug = self.path.split("/")[-2]
        self.clients, self.won_behind = [], Counter()
        for number in range(people):
            self.enter(quits=number == 0 and plan["rounds"] > 1, reckless=number == 1)

    def close(self):
        self.closed = True
        for client in self.clients:
            client.join(15)

    def enter(self, **habits):
        account = self.room.make_player(f"Player {len(self.clients)}")
        assert self.post(account, "join").status_code == 302
        home = self.room.servers[len(self.clients) % len(self.room.servers)]
        self.clients.append(Entrant(self, account, home, self.random.getrandbits(32), **habits))
        self.checker.people.add(account["player"])

    def post(self, account, action):
        server = self.random.choice(self.room.servers)
        return Pages(server.url, account).post(f"{self.path}{action}/")

    def wait(self, condition, what):
        def holds():
            assert not self.checker.problems, "\n".join(self.checker.problems[:10])
            return condition()

        return wait_until(holds, what, TIMEOUT_SECONDS)

    def kill_all(self, within, moment):
        time.sleep(self.random.uniform(0, within))
        for server in self.room.servers:
            server.kill()
        status, _ = self.room.call(progress, self.slug)
        self.checker.count(f"kills of every process {moment}, which left it {status}")
        self.checker.count("kills", len(self.room.servers))
        for server in self.room.servers:
            server.launch()
        for server in self.room.servers:
            self.wait(server.is_open, "the restart")

    def press_under_fire(self, path, moment, **fields):
        """The host presses a button at every process, which all die, and then presses it again."""

        def press(server):
            with suppress(httpx.TransportError):
                Pages(server.url, self.host).post(path, **fields)

        presses = [threading.Thread(target=press, args=[each]) for each in self.room.servers]
        for thread in presses:
            thread.start()
        self.kill_all(within=self.random.choice([0.05, 0.1, 0.5]), moment=moment)
        for thread in presses:
            thread.join()
        assert Pages(self.room.url, self.host).post(path, **fields).status_code == 302

    def start_under_fire(self):
        self.press_under_fire(f"{self.path}start/", "at the start")
        self.enter()  # late
        for client in self.clients:
            client.start()

    def finish_stage(self, stage, moment, kills):
        """With these many kills in play, and one in the moments when its last table has closed."""
        for _ in range(kills):
            faults.kill_one(self)
        self.wait(lambda: self.room.call(progress, self.slug) != [stage, False], f"{stage} to end")
        self.kill_all(within=0.5, moment=moment)
        self.wait(lambda: self.room.call(progress, self.slug)[0] != stage, moment)

    def check(self):
        file = Pages(self.room.url).get(f"{self.path}standings.json").json()
        standings = {each["player"]: each for each in file["standings"]}
        assert file["state"] == "finished"
        assert len(standings) == len(self.clients) + self.plan.get("bots", 0)
        tables = self.room.call(stored_tables, self.slug)
        assert sum(table["final"] for table in tables) <= 1
        quit = {client.player for client in self.clients if _sent(client, "leave")}
        # A kill may hold up a Leave until the clock has played their last round.
        quit -= {player for table in tables for player in table["played_to_the_end"]}
        no_shows = {client.player for client in self.clients if not _sent(client, "bet", "act")}
        qualifying, final = {}, {}
        for table in tables:
            (final if table["final"] else qualifying).update(self._check_table(table, quit))
        out = self._out_of(qualifying, False, quit), self._out_of(final, True, quit)
        best = max(self.won_behind.values(), default=None)
        fans = sorted([name, net] for name, net in self.won_behind.items() if net == best)
        assert sorted(map(list, self.room.call(best_fans, self.slug))) == fans

        seated = Counter(p for table in tables if not table["final"] for p in table["given_chips"])
        assert seated == dict.fromkeys(standings, 1), "Someone was seated twice, or left out."
        expected = places(qualifying, final, MIN_BET, quit, no_shows, out)
        assert {player: each["place"] for player, each in standings.items()} == expected
        self._check_cut(qualifying, final, quit | no_shows | out[0])
        self.checker.check(self.room, [table["slug"] for table in tables])
        people = {client.player for client in self.clients} - no_shows
        check_club(self, {p: expected[p] for p in people if standings[p]["rounds"]})
        assert self.checker.problems + self.room.call(audit_differences) == []
        for server in self.room.servers:
            assert "Traceback" not in server.output, server.output
        self.checker.count("tournaments")

    def _check_table(self, table, quit):
        pages, given = Pages(self.room.url), table["given_chips"]
        files = [pages.get(f"/tables/{table['slug']}/rounds/{n}.json") for n, _ in table["rounds"]]
        players = [dict(seats) for _, seats in table["rounds"]]
        stacks = stacks_from([file.json() for file in files], players, REBUY)
        rebought = [player for player, (_, theirs) in stacks.items() if theirs[0] == REBUY]
        assert sorted(table["rebought"]) == sorted(rebought)
        self.checker.count("rebuys", len(rebought))
        for paid in (each for file in files for each in replay_round(file.json()).behind):
            self.won_behind[paid.name] += paid.net
        stacks = dict.fromkeys(given, (0, [CHIPS * 100])) | stacks
        assert (sorted(given), table["seated"]) == (sorted(stacks), 0)
        rounds = self.plan["final_rounds" if table["final"] else "rounds"]
        out = self._out_of(stacks, table["final"], quit)
        self.checker.count("finalists out" if table["final"] else "out in qualifying", len(out))
        still_in = stacks.keys() - out - quit
        if len(still_in) >= (2 if table["final"] else 1):
            assert len(files) == rounds
            assert {stacks[player][0] for player in still_in} == {rounds}
        assert len(files) <= rounds
        return stacks

    def _out_of(self, stage, is_final, quit):
        rounds = self.plan["final_rounds" if is_final else "rounds"]
        knock_outs = is_final and self.plan.get("knock_outs")
        return out_of(stage, rounds, self.plan.get("min_doubles_every", 0), knock_outs, quit)

    def _check_cut(self, qualifying, final, gone):
        still_in = qualifying.keys() - gone
        seats = min(self.plan["final_seats"], len(still_in))
        assert len(final) == (seats if seats > 1 else 0)
        best = sorted((qualifying[player][1][-1] for player in still_in), reverse=True)
        through = sorted((qualifying[player][1][-1] for player in final), reverse=True)
        assert through == best[: len(final)]


def _sent(client, *kinds):
    return any(each.message["type"] in kinds and each.acks for each in client.commands.values())


def play_tournament(room, checker, random, people, kills_in_play, **plan):
    with closing(Field(room, checker, random, people, **plan)) as field:
        field.start_under_fire()
        field.finish_stage("qualifying", "at the cut", kills_in_play)
        field.finish_stage("final", "at the finish", kills_in_play // 2)
        field.wait(lambda: not any(client.pending for client in field.clients), "the last answers")
        field.check()
