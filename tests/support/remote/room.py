"""What belongs to the whole room."""

from msgspec import msgpack

from tables.accounts.first_admin import setup_path
from tables.accounts.models import Player
from tables.engine.blackjack.counting.indices import indices_key
from tables.engine.blackjack.rules import Rules
from tables.models import StoredAnalysis
from tables.room.models.settings import RoomSettings
from tests.support.odds import indices_of


def change_room(**fields):
    room = RoomSettings.current()
    for name, value in fields.items():
        setattr(room, name, value)
    room.save()


def set_up_path_without_an_admin():
    Player.objects.update(is_superuser=False)
    return setup_path()


def store_indices():
    """Those of the default rules, which the room would work out at low priority."""
    StoredAnalysis.objects.create(
        key=indices_key(Rules()), data=msgpack.encode(indices_of(Rules()))
    )
