"""Files that are named on the command line."""

import sys
from contextlib import nullcontext
from pathlib import Path

from casino.cli.errors import CommandError

# A file is read whole, and its JSON takes several times as much memory.
LARGEST_FILE_MB = 64
FILE_HELP = f"or - for standard input; at most {LARGEST_FILE_MB} MB"


def read_input(name: str) -> bytes:
    """The name - means standard input."""
    largest = LARGEST_FILE_MB * 2**20
    what = "standard input" if name == "-" else name
    if name == "-" and sys.stdin is None:
        raise CommandError("Cannot read standard input: it is closed.")
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {what}: {error.strerror}.") from error
    if len(data) > largest:
        raise CommandError(
            f"Cannot read {what}: it is over the limit of {LARGEST_FILE_MB} MB."
            " Split it into smaller files."
        )
    return data
