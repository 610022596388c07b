"""The form that sets up a night of open tables."""

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tables.engine.blackjack.rule_spec import Group
from tables.engine.blackjack.rules import SPECS
from tables.engine.text import msg
from tables.engine.typed_numbers import Unit
from tables.language.words import say
from tables.live.models.table import Table
from tables.room.models.settings import MOST_STARTING_CHIPS
from tables.rules_form.fields import NumberField, field_for
from tables.rules_form.form import RulesForm

_SETTINGS = ["starting_stack", "pace", "bots", "clocks"]


class TablesForm(RulesForm):
    """It starts from `game`, an unsaved table, and changes that when it is valid."""

    also_in = {Group.STAKES: ["bots"], Group.PACE: ["pace", "clocks"]}

    starting_stack = NumberField(
        label=_("Starting stack"),
        within=(1, MOST_STARTING_CHIPS),
        unit=Unit.CHIPS,
        help_text=_("The same for everyone, and what a refill tops up to."),
    )
    pace = field_for("pace", help_text=_("Of the dealer and any bots."))
    bots = field_for("bots")
    clocks = field_for("clocks")

    def __init__(self, game: Table, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={name: getattr(game, name) for name in [*_SETTINGS, *SPECS]})
        self.game = game

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        stack, rules = self.cleaned_data["starting_stack"], self.cleaned_data["rules"]
        if stack < rules.min_bet:
            reason = msg(
                "A starting stack of %(stack)s cannot cover a minimum bet of %(minimum)s.",
                stack=stack,
                minimum=rules.min_bet,
            )
            self.add_error("starting_stack", say(reason))
            return
        self.game.rules = rules
        for name in _SETTINGS:
            setattr(self.game, name, self.cleaned_data[name])
