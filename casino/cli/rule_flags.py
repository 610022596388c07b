"""Flags that take a number, and a flag for each rule for the commands that work out odds."""

import argparse
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict

from casino.cli.django_setup import set_up_django
from casino.cli.errors import CommandError
from tables.engine.blackjack.counting.indices import Indices
from tables.engine.blackjack.counting.systems import System
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.rule_spec import InvalidRule
from tables.engine.blackjack.rules import RULE_TYPES, SPECS, Rules
from tables.engine.blackjack.side_pays import changed_by
from tables.engine.typed_numbers import InvalidNumber, Range, Unit, read_number, read_whole_number
from tables.odds.worker import ONE_THREAD

_Number = TypeVar("_Number", int, float)
_PLAIN_RULES = [name for name in SPECS if name != "side_pays"]


def whole_number(within: Range | None = None) -> Callable[[str], int]:
    """A flag's `type`."""
    return _flag_type(lambda text: read_whole_number(text, within=within))


def number(within: Range, unit: Unit = Unit.NONE) -> Callable[[str], float]:
    """A flag's `type`."""
    return _flag_type(lambda text: float(read_number(text, unit, within)))


def _flag_type(reader: Callable[[str], _Number]) -> Callable[[str], _Number]:
    def read(text: str) -> _Number:
        try:
            return reader(text)
        except InvalidNumber as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def add_rule_flags(parser: argparse.ArgumentParser, **help_texts: str) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument(
        "--table", metavar="SLUG", help="start from this table's rules instead of the defaults"
    )
    group.add_argument(
        "--side-pays",
        metavar="BET.HAND=N",
        action="append",
        help="what one hand of a side bet pays to 1, as in lucky_lucky.suited_21=10 (repeatable)",
    )
    for name in _PLAIN_RULES:
        spec, kind, default = SPECS[name], RULE_TYPES[name], getattr(Rules(), name)
        options: dict[str, Any] = {"metavar": "|".join(spec.choices) or "N"}
        if kind is bool:
            options, default = (
                {"action": argparse.BooleanOptionalAction},
                "yes" if default else "no",
            )
        help_text = help_texts.get(name, f"{spec.help} (default: {default})")
        group.add_argument(_flag(name), help=help_text.replace("%", "%%"), **options)


def read_rules(arguments: argparse.Namespace) -> Rules:
    base = Rules() if arguments.table is None else _table_rules(arguments.table)
    given = {
        name: value for name in _PLAIN_RULES if (value := getattr(arguments, name)) is not None
    }
    given["side_pays"] = changed_by(base.side_pays, dict(map(_pay_line, arguments.side_pays or ())))
    try:
        return Rules.parse(asdict(base) | given)
    except InvalidRule as error:
        raise CommandError(str(error.worded(_flag))) from error


def analyse_here(rules: Rules, shoe: Sequence[int] = ()) -> Analysis:
    """A command has no tables to hold up, so it needs neither a child process nor the cache."""
    os.environ.update(ONE_THREAD)  # read when numpy is imported
    from tables.engine.blackjack.odds.analyser import analyse, analyse_shoe

    return analyse_shoe(rules, shoe) if shoe else analyse(rules)


def find_indices_here(rules: Rules, system: System) -> Indices:
    os.environ.update(ONE_THREAD)
    from tables.engine.blackjack.counting.indexer import find_indices

    return find_indices(rules, [system])[system.key]


def _pay_line(typed: str) -> tuple[str, str]:
    line, equals, pays = typed.partition("=")
    if not equals or "." not in line:
        raise CommandError(f"--side-pays: Write it like lucky_lucky.suited_21=10, not {typed!r}.")
    return line, pays


def _flag(rule: str) -> str:
    return "--" + rule.replace("_", "-")


def _table_rules(slug: str) -> Rules:
    set_up_django()
    from casino.cli.database import require_current_database, using_database
    from tables.live.models.table import IN_LOBBY, Table

    with using_database():
        require_current_database()
        if table := Table.objects.filter(slug=slug).first():
            return table.rules
        listed = ", ".join(Table.objects.filter(IN_LOBBY).values_list("slug", flat=True))
    raise CommandError(f"There is no table {slug!r}. The lobby has: {listed or 'none'}.")
