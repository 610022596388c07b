"""A database field for each rule, made from its declaration."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from tables.engine.blackjack.rules import RULE_TYPES, SPECS, Rules
from tables.engine.blackjack.side_bets import SIDE_GAMES
from tables.engine.blackjack.side_pays import SidePays
from tables.language.words import say_later

_LARGEST_SMALL_INTEGER = 32_767
_PROPER_NAMES = ("Charlie", *(str(game.title) for game in SIDE_GAMES.values()))


class RuleFields(models.Model):
    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return Rules(**{name: getattr(self, name) for name in SPECS})

    @rules.setter
    def rules(self, rules: Rules) -> None:
        for name in SPECS:
            setattr(self, name, _plain(getattr(rules, name)))


def _plain(value: object) -> object:
    return getattr(value, "value", value)


def _field(name: str) -> "models.Field[Any, Any]":
    spec, kind = SPECS[name], RULE_TYPES[name]
    options: dict[str, Any] = {
        "default": _plain(getattr(Rules(), name)),
        "help_text": say_later(spec.help),
    }
    # Migrations hold this name, in English. A form takes its label from the declaration instead.
    label = str(spec.label)
    verbose_name = label if label in _PROPER_NAMES else label.lower()
    if verbose_name != name.replace("_", " "):  # Django's own default
        options["verbose_name"] = verbose_name
    choices = {value: say_later(words) for value, words in spec.choices.items()}
    if kind is SidePays:
        return models.JSONField(
            default=dict, blank=True, help_text=options["help_text"], verbose_name=verbose_name
        )
    if kind is bool:
        return models.BooleanField(**options)
    if kind is int and spec.choices:
        numbers = {int(value): words for value, words in choices.items()}
        return models.PositiveSmallIntegerField(choices=numbers, **options)
    if spec.range is None:
        return models.CharField(
            max_length=max(8, *map(len, spec.choices)), choices=choices, **options
        )
    low, high = spec.range
    options["validators"] = [MinValueValidator(low), MaxValueValidator(high)]
    if kind is float:
        return models.FloatField(**options)
    if high > _LARGEST_SMALL_INTEGER:
        return models.PositiveIntegerField(**options)
    return models.PositiveSmallIntegerField(**options)


for _name in SPECS:
    _field(_name).contribute_to_class(RuleFields, _name)
