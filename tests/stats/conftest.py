from itertools import count

import msgspec
import pytest
from django.utils.html import strip_tags

from tables.engine.blackjack.replay import replay_round
from tables.engine.table.stored import RECORDS
from tables.live.models.timestamps import now_ms, to_datetime
from tables.models import Round, RoundSeat, Table
from tables.stats import grading
from tests.support.odds import analysis_of
from tests.support.people import Visitor
from tests.support.wall_clock import set_to_midweek


class Archive:
    """Stores rounds that the engine has played, for the grader to find."""

    def __init__(self, users, analyses):
        self.analyses = analyses
        self.users = users
        self.numbers = count(1)
        self.table = Table.objects.create(name="Main", slug="main")
        self.stacks = {}

    def player(self, name, **fields):
        return self.users.create_user(f"user{next(self.numbers)}", name=name, **fields)

    def play(self, player, cards, *actions, bet=10, times=1, rules=None, side_bets=None, **where):
        """One seat. `cards` go player, upcard, player, hole card, and then as drawn."""
        for _ in range(times):
            seat = {
                "bet": bet,
                "stack": self.stacks.get(player.pk, 1000),
                "side_bets": side_bets or {},
            }
            moves = [f"1 {action}" for action in actions]
            record = replay_round(
                {"rules": rules or {}, "seats": [seat], "cards": cards, "actions": moves}
            )
            self.stacks[player.pk] = seat["stack"] + record.result.seats[0].net // 100
            stored = self.store(record, [player], **where)
        return stored

    def win(self, player, **options):
        return self.play(player, "KS 9H QS 9D", "stand", **options)

    def lose(self, player, **options):
        return self.play(player, "KS 9H 7S 9D", "stand", **options)

    def blunder(self, player, **options):
        """Stand on 12 against a 9, and lose."""
        return self.play(player, "KS 9H 2S 9D", "stand", **options)

    def store(self, record, players, table=None, days_ago=0, backers=()):
        """`players` has one for each spot."""
        replace = msgspec.structs.replace
        at = now_ms() - days_ago * 86_400_000
        seats = tuple(
            replace(seat, player=player.pk, name=player.name, bot=player.is_bot)
            for seat, player in zip(record.result.seats, players, strict=True)
        )
        result = replace(record.result, seats=seats)
        behind = tuple(
            replace(bet, player=backer.pk, name=backer.name)
            for bet, backer in zip(record.behind, backers, strict=True)
        )
        record = replace(record, started_at=at, ended_at=at, result=result, behind=behind)
        stored = Round.objects.create(
            table=table or self.table,
            number=next(self.numbers),
            shoe_number=1,
            ended_at=to_datetime(at),
            record_json=RECORDS.encode(record),
        )
        RoundSeat.objects.bulk_create(
            RoundSeat(round=stored, player=player, number=seat.seat, net=seat.net)
            for seat, player in zip(seats, players, strict=True)
            if not player._state.adding
        )
        RoundSeat.objects.bulk_create(
            RoundSeat(round=stored, player_id=bet.player, number=bet.seat, net=bet.net, behind=True)
            for bet in behind
        )
        return stored

    def grade(self):
        while grading.grade_batch(self.analyses):
            pass


@pytest.fixture
def client():
    """Django's own client signs in under a cookie name that is not the room's."""
    return Visitor()


@pytest.fixture
def archive(db, django_user_model, runtime, monkeypatch):
    def ready(rules, *_):
        return analysis_of(rules)

    set_to_midweek(monkeypatch)
    # The real cache reads the database on another thread, outside a test's transaction.
    monkeypatch.setattr(runtime.analyses, "wait_for", ready)
    monkeypatch.setattr(runtime.analyses, "for_page", ready)
    monkeypatch.setattr(runtime.analyses, "if_ready", ready)
    return Archive(django_user_model.objects, runtime.analyses)


@pytest.fixture
def see(client, archive):
    def see(path, player=None):
        archive.grade()
        if player:
            client.force_login(player, "django.contrib.auth.backends.ModelBackend")
        response = client.get(path)
        assert response.status_code == 200
        response.words = " ".join(strip_tags(response.text.replace("<", " <")).split())
        return response

    return see
