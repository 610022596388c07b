"""The `soft17` command."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured

from casino.cli.errors import CommandError

# Each is a module of casino.cli.commands, imported only when it is run: several need no Django.
COMMANDS = {
    "serve": "run the room",
    "replay": "play the rounds in a round file",
    "verify": "check that a shoe was dealt as it was promised",
    "audit": "measure the shuffle, or check the chips",
    "odds": "print the exact house edge and strategy chart for a set of rules",
    "simulate": "play a strategy for millions of rounds, and measure what it wins and risks",
    "backup": "copy a SQLite room and its secret key to a file, even while it runs",
    "restore": "put a backup in the place of a SQLite room",
    "restored": "void the rounds in progress, after restoring a room in any other way",
    "prune": "remove old guests and chat",
    "erase": "remove a player's names and words from the room, for good",
    "link": "print a one-time sign-in link for an admin who cannot get in",
    "manage": "run one of Django's commands, such as changepassword",
}


def main(argv: Sequence[str] | None = None) -> int:
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    # With Python's default, migrating takes a quarter longer, and a room of 2,000 sockets pauses
    # for a fifth of a second at a time.
    gc.set_threshold(20_000, 20, 100)
    if isinstance(sys.stdout, io.TextIOWrapper) and "PYTHONIOENCODING" not in os.environ:
        # Windows writes to files and pipes in a code page, which lacks the suits and most names.
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="soft17", description="A blackjack room, for play money.")
    parser.add_argument("--version", action="version", version=f"soft17 {version('soft17')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = import_module(f"casino.cli.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments))
    except (CommandError, ImproperlyConfigured) as error:
        print(f"soft17: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The pipe was closed, as by `head`. Without this, Python fails again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
