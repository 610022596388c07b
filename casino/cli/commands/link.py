"""`soft17 link`: let in an admin who has lost their password, or whom a guesser keeps waiting."""

import argparse

from django.conf import settings
from django.urls import reverse

from casino.cli.django_setup import set_up_django
from casino.cli.errors import CommandError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("username", metavar="USERNAME", help="an admin's")


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    from casino.cli.database import require_current_database, using_database
    from tables.accounts.carrying import LINK_MINUTES, new_token
    from tables.accounts.links import INVITE
    from tables.accounts.models import Player
    from tables.live.models.actions import record_action
    from tables.room.door import invite_code
    from tables.room.models.settings import RoomSettings

    with using_database():
        require_current_database()
        admins = {each.username: each for each in Player.objects.filter(is_superuser=True)}
        admin = admins.get(Player.normalize_username(arguments.username.strip()))
        if admin is None:
            known = ", ".join(sorted(admins)) or "none yet; soft17 serve prints a link to make one"
            raise CommandError(
                f"No admin has the username {arguments.username!r}. Admins: {known}."
            )
        path = reverse("carry-here", args=[new_token(admin, admin)])
        record_action(admin.pk, "Made a sign-in link with soft17 link", admin)
        if passcode := RoomSettings.current().passcode:
            path += f"?{INVITE}={invite_code(passcode)}"
    print(f"This link works once, within {LINK_MINUTES} minutes.")
    if not settings.PUBLIC_URL:
        print("Put the room's address in front of it, such as http://127.0.0.1:8000")
    print(f"  {settings.PUBLIC_URL}{path}")
    return 0
