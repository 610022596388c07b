"""The rules that a drill is for. They are in its address, so that it can be kept or shared."""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from tables.engine.blackjack.odds.analysis import ODDS_RULES
from tables.engine.blackjack.presets import PRESET_NAMES, PRESETS
from tables.engine.blackjack.rules import RULE_TYPES, SPECS, Rules
from tables.engine.text import Number, msg
from tables.language.words import say
from tables.live.models.table import IN_LOBBY, Table
from tables.practice.own_table import first_rules, practice_table_of
from tables.stats.models import Habit, RoundMistake

DRILLED_RULES = (*ODDS_RULES, "insurance", "penetration")
USUAL_CUTS = (0.0, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85)
MOST_LOBBY_TABLES = 8


class RuleMenu(NamedTuple):
    name: str
    label: str
    choices: dict[str, str]
    chosen: str


def rules_asked_for(request: HttpRequest, habit: Habit | None) -> Rules:
    """Those named, or a table's, or those of a habit's last round. Raises `InvalidRule`."""
    if named := {name: request.GET[name] for name in DRILLED_RULES if name in request.GET}:
        return Rules.parse(named)
    if slug := request.GET.get("table", "").replace("\0", ""):
        return _drilled(get_object_or_404(Table, slug=slug).rules)
    if habit:
        mistakes = RoundMistake.objects.filter(player=request.user.pk or 0, habit=habit.slug)
        if latest := mistakes.order_by("-round_id").first():
            return _drilled(latest.round.record.rules)
    table = practice_table_of(request.user.pk)
    return _drilled(table.rules if table else first_rules())


def as_query(rules: Rules) -> dict[str, str]:
    """The decks, and whatever differs from the defaults."""
    usual = Rules()
    differ = (name for name in DRILLED_RULES if getattr(rules, name) != getattr(usual, name))
    return {name: _text(getattr(rules, name)) for name in ("decks", *differ)}


def as_menu_values(rules: Rules) -> dict[str, str]:
    return {name: _text(getattr(rules, name)) for name in DRILLED_RULES}


def well_known_rules(player: int | None) -> Iterator[tuple[str, Rules]]:
    if table := practice_table_of(player):
        yield _("My practice table"), _drilled(table.rules)
    lobby = Table.objects.filter(IN_LOBBY, is_open=True)[:MOST_LOBBY_TABLES]
    named = {say(table.title): table.rules for table in lobby}
    presets = {say(PRESET_NAMES[key]): rules for key, rules in PRESETS.items()}
    for name, rules in (named | presets | named).items():
        yield name, _drilled(rules)


def rule_menus(rules: Rules) -> list[RuleMenu]:
    return [
        RuleMenu(name, say(SPECS[name].label), _choices(name, rules), chosen)
        for name, chosen in as_menu_values(rules).items()
    ]


def _choices(name: str, rules: Rules) -> dict[str, str]:
    spec = SPECS[name]
    if name == "penetration":
        return {_text(cut): _cut_words(cut) for cut in sorted({*USUAL_CUTS, rules.penetration})}
    if RULE_TYPES[name] is bool:
        return {"true": _("Yes"), "false": _("No")}
    if spec.range and not spec.choices:
        low, high = map(int, spec.range)
        return {str(number): str(number) for number in range(low, high + 1)}
    return {value: say(words) for value, words in spec.choices.items()}


def _cut_words(cut: float) -> str:
    if not cut:
        return _("Shuffled after every round")
    return say(msg("%(share)s of the shoe is dealt", share=Number(cut, share=True)))


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _drilled(rules: Rules) -> Rules:
    return Rules(**{name: getattr(rules, name) for name in DRILLED_RULES})
