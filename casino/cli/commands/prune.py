"""`soft17 prune`: remove old guests and chat, even while people play."""

import argparse
from datetime import timedelta

from casino.cli.django_setup import set_up_django
from casino.cli.rule_flags import whole_number
from tables.engine.text import chips

MOST_DAYS = 36_500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--guest-days",
        type=whole_number((1, MOST_DAYS)),
        default=90,
        metavar="N",
        help="remove guests who have not visited or played for N days (default: %(default)s)",
    )
    parser.add_argument(
        "--chat-days",
        type=whole_number((1, MOST_DAYS)),
        default=30,
        metavar="N",
        help="remove chat that is over N days old (default: %(default)s)",
    )
    parser.add_argument("--dry-run", action="store_true", help="only count; change nothing")


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    from casino.cli.database import require_current_database, using_database
    from tables.players.pruning import prune

    ages = timedelta(days=arguments.guest_days), timedelta(days=arguments.chat_days)
    with using_database():
        require_current_database()
        pruned = prune(*ages, dry_run=arguments.dry_run)
    print("Would remove:" if arguments.dry_run else "Removed:")
    print(f"  guests: {pruned.guests:,}, holding {chips(pruned.chips)} chips")
    print(f"  chat messages: {pruned.messages:,}")
    return 0
