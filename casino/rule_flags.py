"""A flag for each rule, for the commands that work out odds."""

import argparse
import os
from enum import StrEnum

from msgspec.structs import asdict

from casino.cli import CommandError, set_up_django
from tables.analyst import ONE_THREAD
from tables.engine.blackjack.rules import RANGES, RULE_TYPES, InvalidRule, Rules
from tables.engine.odds.analysis import Analysis


def add_rule_flags(parser: argparse.ArgumentParser, **help_texts: str) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument(
        "--table", metavar="SLUG", help="start from this table's rules instead of the defaults"
    )
    for name, default in asdict(Rules()).items():
        kind, help_text = RULE_TYPES[name], f"default: {default}"
        if kind is bool:
            help_text = f"default: {'yes' if default else 'no'}"
            group.add_argument(_flag(name), action=argparse.BooleanOptionalAction, help=help_text)
        elif issubclass(kind, StrEnum):
            group.add_argument(_flag(name), metavar="|".join(kind), help=help_text)
        else:
            low, high = RANGES[name]
            help_text = help_texts.get(name, f"{low:,} to {high:,}; {help_text}")
            group.add_argument(_flag(name), metavar="N", help=help_text)


def read_rules(arguments: argparse.Namespace) -> Rules:
    base = Rules() if arguments.table is None else _table_rules(arguments.table)
    given = {name: value for name in RULE_TYPES if (value := getattr(arguments, name)) is not None}
    try:
        return Rules.parse(asdict(base) | given)
    except InvalidRule as error:
        raise CommandError(str(error).replace(error.rule, _flag(error.rule), 1)) from error


def analyse_here(rules: Rules) -> Analysis:
    """A command has no tables to hold up, so it needs neither a child process nor the cache."""
    os.environ.update(ONE_THREAD)  # read when numpy is imported
    from tables.engine.odds.analyser import analyse

    return analyse(rules)


def _flag(rule: str) -> str:
    return "--" + rule.replace("_", "-")


def _table_rules(slug: str) -> Rules:
    set_up_django()
    from casino.database import require_current_database, using_database
    from tables.models import Table

    with using_database():
        require_current_database()
        if table := Table.objects.filter(slug=slug).first():
            return table.rules
        listed = ", ".join(Table.objects.filter(host=None).values_list("slug", flat=True))
    raise CommandError(f"There is no table {slug!r}. The lobby has: {listed or 'none'}.")
