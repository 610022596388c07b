"""What the planner asks, besides the rules and the system."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.engine.blackjack.counting.ramp import MOST_COUNT, Ramp
from tables.engine.blackjack.counting.suggestion import ramp_of
from tables.engine.blackjack.counting.words import signed
from tables.engine.text import Number, msg
from tables.language.words import say, say_later
from tables.practice.counting.plan_views import BANKROLL
from tables.practice.planner.terms import Terms
from tables.room.models.settings import MOST_STARTING_CHIPS
from tables.rules_form.fields import NumberField

BETS = (1, 1_000_000)  # as at a table
RISKS_PCT = (1, 2, 5, 10, 20)
MOST_TYPED_BETS = 40
_BET_BOXES = {f"bet_{count}": count for count in range(-MOST_COUNT, MOST_COUNT + 1)}


class PlanForm(forms.Form):
    bankroll = NumberField(
        label=BANKROLL,
        within=(1, MOST_STARTING_CHIPS),
        help_text=_("All that you could afford to lose."),
    )
    risk_pct = forms.TypedChoiceField(
        # Translators: The chance of losing the whole bankroll that the player will put up with.
        label=_("Risk you accept"),
        coerce=int,
        choices=[(pct, say_later(Number(pct / 100, share=True))) for pct in RISKS_PCT],
        help_text=_("The chance of ever losing it all."),
    )
    min_bet = NumberField(label=_("Smallest bet"), within=BETS, help_text=_("The table’s minimum."))
    max_bet = NumberField(
        label=_("Largest bet"), within=BETS, help_text=_("The most that you will bet.")
    )
    rounds_per_hour = NumberField(
        label=_("Rounds an hour"),
        within=(1, 1000),
        help_text=_("About 60 at a full table, and 200 alone."),
    )
    hours = NumberField(label=_("Hours of play"), within=(1, 10_000), help_text=_("On this trip."))

    use_required_attribute = False

    def __init__(self, sent: dict[str, str], usual: Terms) -> None:
        """What was not sent is as `usual`. There is a box such as `bet_3` for each typed bet."""
        super().__init__(usual._asdict() | {name: _no_currency(sent[name]) for name in sent})
        boxes = [name for name in _BET_BOXES if name in sent][:MOST_TYPED_BETS]
        for name in boxes:
            label = say(msg("Bet at a count of %(at)s", at=signed(_BET_BOXES[name])))
            self.fields[name] = NumberField(label=label, within=BETS)
        self._boxes = boxes
        for field in self.fields.values():
            field.error_messages["required"] = say(
                msg("“%(label)s” cannot be left empty.", label=str(field.label))
            )

    def clean(self) -> dict[str, Any]:
        typed = dict(self.cleaned_data)
        low, high = typed.get("min_bet"), typed.get("max_bet")
        if not (low and high):
            return self.cleaned_data
        for name in ("max_bet", "bankroll"):
            if typed.get(name, low) < low:
                problem = msg(
                    "%(high)s is below the minimum bet of %(low)s.", high=typed[name], low=low
                )
                self.add_error(name, say(problem))
        for name in self._boxes:
            if not low <= typed.get(name, low) <= high:
                problem = msg("Each bet must be from %(low)s to %(high)s.", low=low, high=high)
                self.add_error(name, say(problem))
        return self.cleaned_data

    @property
    def questions(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in Terms._fields]

    @property
    def terms(self) -> Terms:
        return Terms(**{name: self.cleaned_data[name] for name in Terms._fields})

    @property
    def typed_ramp(self) -> Ramp | None:
        if not self._boxes:
            return None
        typed = self.cleaned_data
        return ramp_of((_BET_BOXES[box], typed[box] / typed["min_bet"]) for box in self._boxes)


def _no_currency(typed: str) -> str:
    """The planner works in any currency, so a sign such as $ or € changes nothing."""
    return "".join(each for each in typed if unicodedata.category(each) != "Sc")
