"""The ramp and the bankroll, as typed at a practice table."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from tables.engine.blackjack.counting.ramp import InvalidRamp, Ramp
from tables.engine.blackjack.counting.systems import HI_LO
from tables.engine.chips import CHIP
from tables.engine.table.view import View
from tables.engine.text import msg
from tables.engine.typed_numbers import Unit
from tables.language.words import say
from tables.live.models.table import Table
from tables.odds.counts import system_at
from tables.play.host_views import refuse
from tables.practice.counting.choosing import choose_counting
from tables.practice.counting.table_views import with_table_and_view
from tables.room.models.settings import MOST_STARTING_CHIPS
from tables.rules_form.fields import NumberField

# Translators: All the money that a card counter has set aside to play with.
BANKROLL = _("Bankroll")


class RampField(forms.CharField):
    """A `Ramp`, or None if it is left empty."""

    def clean(self, value: Any) -> Ramp | None:
        typed = super().clean(value)
        try:
            return Ramp.parse(typed) if typed else None
        except InvalidRamp as error:
            raise forms.ValidationError(say(error.text)) from None


class TablePlanForm(forms.Form):
    ramp = RampField(required=False)

    def __init__(self, data: Any, min_bet: int) -> None:
        super().__init__(data)
        empty = say(msg("“%(label)s” cannot be left empty.", label=str(BANKROLL)))
        self.fields["bankroll"] = NumberField(
            label=BANKROLL,
            within=(min_bet, MOST_STARTING_CHIPS),
            unit=Unit.CHIPS,
            error_messages={"required": empty},
        )


@require_POST
@with_table_and_view
def choose_plan(request: HttpRequest, table: Table, view: View) -> HttpResponse:
    """The bankroll is what resetting the chips gives. The page resets them if it has changed."""
    form = TablePlanForm(request.POST, table.rules.min_bet)
    if not form.is_valid():
        return refuse(form)
    ramp, bankroll = form.cleaned_data["ramp"], form.cleaned_data["bankroll"]
    system = system_at(table.pk)
    if system or ramp:
        choose_counting(table, (system or HI_LO).key, ramp)
    if bankroll * CHIP != table.options.refill:
        table.change(by=request.user, why="Chose a bankroll", starting_stack=bankroll)
    return JsonResponse({"bankroll": bankroll * CHIP})
