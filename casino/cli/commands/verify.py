"""`soft17 verify`: check a shoe's record, with no database and no network."""

import argparse
from collections.abc import Iterator

from casino.cli.errors import CommandError
from casino.cli.input_files import FILE_HELP, read_input
from tables.engine.files import BadJson, read_json_documents
from tables.engine.table.shoe_record import InvalidRecord, ShoeRecord, first_mismatch, read_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"a shoe's record, {FILE_HELP}")


def run(arguments: argparse.Namespace) -> int:
    try:
        documents = list(read_json_documents(read_input(arguments.file)))
    except BadJson as error:
        raise CommandError(error) from error
    if not documents:
        raise CommandError("The file holds no shoe's record.")
    for number, document in enumerate(documents, start=1):
        which = f"Record {number} of {len(documents)}: " if len(documents) > 1 else ""
        try:
            record = read_record(document)
        except InvalidRecord as error:
            raise CommandError(f"{which}{error}") from error
        if mismatch := first_mismatch(record):
            print(f"{which}MISMATCH. {mismatch}")
            return 1
        cards = f"every card dealt ({len(record.dealt)})" if record.dealt else ""
        rounds = f" and every round ({len(record.rounds_dealt)})" if record.rounds_dealt else ""
        found = f"The seeds give {cards}{rounds}." if cards else "No card was dealt."
        print(f"{which}OK. The server seed matches the commitment. {found}")
        if record.rounds_dealt:
            for line in _how_rounds_were_checked(record):
                print(f"  {line}")
    return 0


def _how_rounds_were_checked(record: ShoeRecord) -> Iterator[str]:
    rounds = record.rounds_dealt or ()
    replayed = [round_ for round_ in rounds if round_.round_file is not None]
    bare = len(rounds) - len(replayed)
    unpaid = sum(round_.payouts is None for round_ in replayed)
    if bare:
        yield (
            f"Rounds with no rules or decisions on record ({bare}) were checked"
            " only for what holds under any rules, and not for their payouts."
        )
    else:
        yield "Every round plays again as shown, by its own rules and decisions."
    if unpaid:
        yield f"Rounds with no payouts on record ({unpaid}) were not checked for them."
    elif replayed:
        yield f"Every round that was played again ({len(replayed)}) was paid as its rules say."
