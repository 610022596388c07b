"""`soft17 erase`: remove a player's names and words from the room, even while it runs."""

import argparse
import re
from typing import TYPE_CHECKING

from casino.cli.django_setup import set_up_django
from casino.cli.errors import CommandError
from tables.engine.refusal import Refusal

if TYPE_CHECKING:
    from tables.accounts.models import Player


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("player", metavar="PLAYER", help="an id, as in the admin, or a username")
    parser.add_argument("--yes", action="store_true", help="do not ask first")


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    from casino.cli.database import require_current_database, using_database
    from tables.live.metrics import Metrics
    from tables.live.store.writer import Writer
    from tables.players import erasing

    with using_database():
        require_current_database()
        player = _find(arguments.player)
        if obstacle := erasing.why_not(player):
            raise CommandError(obstacle)
        if not arguments.yes:
            _confirm(player)
        writer = Writer(Metrics())
        writer.distrust_shoes()  # freeing a seat can start a round, and this room may be a copy
        try:
            erasing.erase(writer, player)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
    print(f"Erased player #{player.pk}.")
    return 0


def _find(typed: str) -> "Player":
    from tables.accounts.models import Player

    # Bytes that are not UTF-8 arrive as surrogates, which no database takes.
    typed = typed.strip().encode(errors="replace").decode()
    players = Player.objects.filter(username=Player.normalize_username(typed))
    if number := re.fullmatch(r"#?([0-9]{1,18})", typed):
        players |= Player.objects.filter(pk=int(number[1]))
    match list(players.order_by("pk")):
        case [player]:
            return player
        case []:
            raise CommandError(
                f"No player has the id or username {typed!r}. A guest has only an id, which the"
                " admin's list of players shows."
            )
        case both:
            choices = " or ".join(f"'#{each.pk}' for {_described(each)}" for each in both)
            raise CommandError(f"{typed} is both an id and a username. Give {choices}.")


def _confirm(player: "Player") -> None:
    try:
        answer = input(f"Erase #{player.pk}, {_described(player)}? It cannot be undone. [y/N] ")
    except EOFError:
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise CommandError("Nobody was erased. Answer y, or give --yes.")


def _described(player: "Player") -> str:
    return f"{player.name} ({'a guest' if player.is_guest else f'username {player.username}'})"
