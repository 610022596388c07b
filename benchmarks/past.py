"""Gives a new database a year of play: `past ROUNDS PLAYERS`.

The cards are a few thousand real rounds, used over and over with other players in the seats. It
prints the sessions of the player who has played most and of an admin, and what grading costs.
"""

import json
import random
import statistics
import sys
import time
from collections.abc import Sequence
from itertools import islice
from typing import Any

from django.db import connection, transaction
from msgspec.structs import replace

from benchmarks.dealt import deal_rounds
from benchmarks.populate import make_guests, sign_in  # sets Django up, before the models
from tables.accounts.models import Player
from tables.engine.blackjack.odds.grades import grade_round
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.rules import Rules
from tables.engine.chips import STARTING_CHIPS
from tables.engine.table.stored import RECORDS
from tables.live.models.timestamps import now_ms, to_datetime
from tables.models import LedgerEntry, Table
from tables.odds.cache import AnalysisCache
from tables.stats.grading import grade_batch
from tables.stats.totals import Totals

YEAR_MS = 365 * 24 * 60 * 60 * 1000
SITTING = 1000  # rounds, among a few of the players
PLAYERS_PER_SITTING = 20
FULL_ROUNDS = 1600

_ROUNDS = "tables_round (id, table_id, number, shoe_number, ended_at, graded, record_json)"
_SEATS = "tables_roundseat (round_id, player_id, number, net)"
_LEDGER = "tables_ledgerentry (at, table_id, player_id, source, target, amount, reason, round)"


class Past:
    def __init__(self, rounds: int) -> None:
        self.rounds, self.made = rounds, 0
        self.analyses = AnalysisCache()
        self.start = now_ms() - YEAR_MS
        self.table = Table.objects.earliest("pk").pk
        self.chips: dict[int, int] = {}
        self.rows: dict[str, list[Sequence[Any]]] = {_ROUNDS: [], _SEATS: [], _LEDGER: []}

    def add(self, dealt: RoundRecord, players: Sequence[int], graded: bool) -> RoundRecord:
        self.made = number = self.made + 1
        now = self.start + YEAR_MS * min(number, self.rounds) // self.rounds
        at, seats = str(to_datetime(now).replace(tzinfo=None)), []
        for seat, player in zip(dealt.result.seats, players, strict=True):
            chips, net, staked = self.chips.get(player, STARTING_CHIPS), seat.net, seat.staked
            moves = [
                ("issuer", "stack", STARTING_CHIPS - chips if chips < staked else 0, "refill"),
                ("stack", "stake", staked, "bet"),
                ("house", "stake", net, "won"),
                ("stake", "house", -net, "lost"),
                ("stake", "stack", staked + net, "paid"),
            ]
            self.rows[_LEDGER] += [(at, self.table, player, *m, number) for m in moves if m[2] > 0]
            self.rows[_SEATS].append((number, player, seat.seat, net))
            seats.append(replace(seat, player=player, stack_before=chips + moves[0][2]))
            self.chips[player] = seats[-1].stack_before + net
        result = replace(dealt.result, round=number, seats=tuple(seats))
        record = replace(dealt, started_at=now, ended_at=now, result=result)
        text = RECORDS.encode(record)
        self.rows[_ROUNDS].append((number, self.table, number, number // 25, at, graded, text))
        return record

    def save(self, totals: Totals) -> None:
        with transaction.atomic():
            for into, rows in self.rows.items():
                marks = ", ".join("?" * len(rows[0]))
                connection.connection.executemany(f"INSERT INTO {into} VALUES ({marks})", rows)
                rows.clear()
            totals.save()


def play_the_year(past: Past, regular: int, players: list[int]) -> None:
    """Two seats a round, with the regular in a third of them. Grading's own code sums them."""
    chance, analysis = random.Random(17), past.analyses.wait_for(Rules())
    dealt = islice(deal_rounds(Rules(), analysis, [25, 10], slips=0.1), 3000)
    pool = [(record, grade_round(record, analysis)) for record in dealt]
    for sitting in range(past.rounds // SITTING):
        present = [
            players[(sitting * PLAYERS_PER_SITTING + n) % len(players)]
            for n in range(PLAYERS_PER_SITTING)
        ]
        totals = Totals()
        for number in range(SITTING):
            record, grade = chance.choice(pool)
            first, second = chance.sample(present, 2)
            record = past.add(record, [first if number % 3 else regular, second], graded=True)
            seats = zip(grade.seats, record.result.seats, strict=True)
            grade = grade._replace(seats=[seat._replace(result=own) for seat, own in seats])
            totals.add(grade, past.table, True, record.started_at, record.ended_at)
            totals.add_mistakes(grade, past.made, record.started_at)
        past.save(totals)


def time_grading(past: Past, players: list[int]) -> dict[str, float]:
    """Full tables, with nobody twice in a batch if the room has players enough."""
    dealt = deal_rounds(Rules(), past.analyses.wait_for(Rules()), [10] * 7, slips=0.1)
    seated = players[:: max(len(players) // 350, 1)]
    for number, record in enumerate(islice(dealt, FULL_ROUNDS)):
        past.add(record, [seated[(7 * number + n) % len(seated)] for n in range(7)], graded=False)
    past.save(Totals())
    connection.close()  # back to the room's own settings
    start, batches = time.process_time(), []
    while True:
        before = time.perf_counter()
        if not grade_batch(past.analyses):
            break
        batches.append(time.perf_counter() - before)
    busy = time.process_time()
    for _ in range(1000):
        grade_batch(past.analyses)
    return {
        "grading_cpu_per_round_ms": 1000 * (busy - start) / FULL_ROUNDS,
        "grading_batch_ms": 1000 * statistics.median(batches),
        "grading_idle_cpu_ms": time.process_time() - busy,
    }


def main(rounds: int, player_count: int) -> None:
    connection.cursor().execute("PRAGMA synchronous=OFF").execute("PRAGMA cache_size=-200000")
    past = Past(rounds)
    regular, admin, *others = make_guests(2 + player_count)
    players = [player.pk for player in others]
    LedgerEntry.objects.update(at=to_datetime(past.start))
    Player.objects.filter(pk=admin.pk).update(is_guest=False, is_staff=True, is_superuser=True)
    Player.objects.filter(pk__in=players[::10]).update(is_active=False)  # banned or pruned
    sessions = {"regular": sign_in(regular), "admin": sign_in(admin)}
    for session in sessions.values():
        session.save()
    play_the_year(past, regular.pk, players)
    made = {who: session.pk for who, session in sessions.items()}
    print(json.dumps({**made, "grading": time_grading(past, players)}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
