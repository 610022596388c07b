"""`soft17 audit chips`: is every chip where the ledger says?"""

import argparse

from casino.cli.django_setup import set_up_django
from tables.engine.chips import Account
from tables.engine.text import chips

LABELS = {
    Account.ISSUER: "Issued",
    Account.BALANCE: "In balances",
    Account.STACK: "In stacks",
    Account.STAKE: "At stake",
    Account.HOUSE: "The house's net",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It is safe while the room is running. The exit status is 1 on any difference."


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    from casino.cli.database import require_current_database, using_database
    from tables.chips.audit import audit_chips

    with using_database():
        require_current_database()
        findings = audit_chips()

    for account, label in LABELS.items():
        print(f"{label:<16}{chips(findings.totals[account])!s:>18}")
    if findings.apart:
        print("\nApart from those, among friends, in tournaments and in practice:")
        for account, label in LABELS.items():
            if account != Account.BALANCE:
                print(f"{label:<16}{chips(findings.apart[account])!s:>18}")
    print()
    if findings.differences:
        print("The chips do not add up:", *findings.differences, sep="\n- ")
        return 1
    print(f"The chips add up, over {findings.entries:,} ledger entries.")
    return 0
