"""The bots that fill a field. Their chips are apart, so each can be in many tournaments at once."""

from tables.accounts.models import Player
from tables.live.timers.bots import NAMES


def bots_for_a_field(count: int) -> list[int]:
    """Call it outside any transaction: the room's first big field has to make its bots."""
    usernames = [f"bot:field:{number}" for number in range(count)]
    known = dict(Player.objects.filter(username__in=usernames).values_list("username", "pk"))
    return [known.get(name) or _make(number, name) for number, name in enumerate(usernames)]


def _make(number: int, username: str) -> int:
    lap, index = divmod(number, len(NAMES))
    name = f"{NAMES[index]} {lap + 1}" if lap else NAMES[index]
    defaults = {"name": name, "is_bot": True, "password": "!"}  # "!" matches no password
    return Player.objects.get_or_create(username=username, defaults=defaults)[0].pk
