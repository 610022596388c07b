"""`soft17 restored`: void the rounds in progress, after a restore that the room cannot detect."""

import argparse

from casino.cli.django_setup import set_up_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Run it before the room opens. Rounds in progress are void, and every stake is returned."
        " It is not needed after soft17 restore, or for a file made by soft17 backup."
    )


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    from casino.cli.database import using_database
    from casino.cli.restore import retire_shoes
    from casino.cli.start_up import upgrade_existing_room

    with using_database():
        upgrade_existing_room()
        print(retire_shoes())
    return 0
