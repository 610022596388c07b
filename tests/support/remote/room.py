"""What belongs to the whole room."""

from datetime import timedelta

from django.utils import timezone
from msgspec import msgpack

from tables.accounts.first_admin import setup_path
from tables.accounts.models import Player
from tables.engine.blackjack.counting.indices import indices_key
from tables.engine.blackjack.rules import Rules
from tables.models import StoredAnalysis
from tables.odds.worker.run_order import RunOrder
from tables.room.models.settings import RoomSettings
from tests.support.odds import indices_of, run_of


def change_room(**fields):
    room = RoomSettings.current()
    for name, value in fields.items():
        setattr(room, name, value)
    room.save()


def begin_a_long_week():
    """The leaderboard's week runs on past next Monday, so it cannot end during a test."""
    now = timezone.now()
    monday = now.date() + timedelta(days=7 - now.weekday())
    change_room(kept_week=monday, kept_week_began_at=now)


def set_up_path_without_an_admin():
    Player.objects.update(is_superuser=False)
    return setup_path()


def store_run():
    """The planner's, for the default rules and Hi-Lo."""
    order = RunOrder(Rules(), indices_of(Rules())["hi-lo"])
    StoredAnalysis.objects.update_or_create({"data": msgpack.encode(run_of(order))}, key=order.key)


def store_indices():
    """Those of the default rules, which the room would take seconds to work out."""
    data = msgpack.encode(indices_of(Rules()))
    StoredAnalysis.objects.update_or_create({"data": data}, key=indices_key(Rules()))
