"""What a host may set, at each kind of table."""

import re
from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tables.engine.blackjack.rule_spec import Group
from tables.engine.blackjack.rules import SPECS, rules_in
from tables.engine.chips import CHIP
from tables.engine.default_names import LONGEST_TITLE
from tables.engine.table.mode import Mode
from tables.engine.text import AllOf, Text, msg, nmsg
from tables.engine.typed_numbers import Unit
from tables.forms.fields import OneLineField
from tables.language.words import language_for, say, say_later
from tables.live.models.table import Table
from tables.room.models.settings import MOST_STARTING_CHIPS
from tables.rules_form.fields import NumberField, field_for
from tables.rules_form.form import RulesForm

SETTINGS = ["name", "pace", "bots", "clocks", *SPECS]
ENTRY_ID = re.compile("[0-9]{1,18}")
SAVE_AGAIN = _("Nothing is saved yet. Save again to go on.")
RULES_ARE_FIXED = _(
    "This table plays for balances, so only an admin can change its rules and limits."
)
NAME_TOO_LONG = nmsg(
    "A table’s name can be at most %(count)s character.",
    "A table’s name can be at most %(count)s characters.",
    LONGEST_TITLE,
)


class TitleField(OneLineField):
    """A default name is shown translated. Sent back in any language, it counts as unchanged."""

    defaults: Sequence[str] = ()

    def prepare_value(self, value: Any) -> Any:
        return next((say(name) for name in self.defaults if name == value), value)

    def to_python(self, value: Any) -> str:
        tidy = super().to_python
        sent = tidy(value)
        for name in self.defaults:
            if any(sent == tidy(language_for(code).say(name)) for code, _ in settings.LANGUAGES):
                return str(name)
        return sent


class SettingsForm(RulesForm):
    """It may be posted with `opened`, the table's entry in History when the form was drawn."""

    also_in = {Group.STAKES: ["bots"], Group.PACE: ["clocks"]}
    settings = SETTINGS

    name = TitleField(
        label=_("Table name"),
        max_length=LONGEST_TITLE,
        error_messages={"max_length": say_later(NAME_TOO_LONG)},
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    pace = field_for(
        "pace",
        widget=forms.RadioSelect,
        help_text=_("How quickly the dealer and bots play. With friends, instant becomes fast."),
    )
    bots = field_for("bots")
    clocks = field_for("clocks")

    def __init__(self, table: Table, data: QueryDict | None = None) -> None:
        initial = {name: getattr(table, name) for name in self.settings}
        super().__init__(data, initial=initial, auto_id="setting-%s")
        for name in self.fixed:  # these keep their values, whatever is posted
            self.fields[name].disabled = True
        self.table = table
        self.opened = table.history.values_list("pk", flat=True).first()
        self.why_stale = ""
        cast(TitleField, self.fields["name"]).defaults = self._default_names()
        # A repeat finds the table as it asks for it, and can do no harm.
        if data is not None and any(self._differs(*setting) for setting in initial.items()):
            self._catch_up(data)

    @property
    def edits(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def clean(self) -> None:
        super().clean()
        if self.why_stale:
            self.add_error(None, self.why_stale)
        people = self.table.seat_rows.seated().filter(player__is_bot=False).count()
        if self._is_edited("seat_count") and self.cleaned_data["seat_count"] < people:
            reason = nmsg(
                "%(count)s person is seated. Keep a seat for each, or remove someone first.",
                "%(count)s people are seated. Keep a seat for each, or remove someone first.",
                people,
            )
            self.add_error("seat_count", say(reason))

    def _default_names(self) -> list[str]:
        """The table's, and the one that it had when the form was drawn."""
        names = [self.table.default_name]
        if ENTRY_ID.fullmatch(opened := self.data.get("opened", "")):
            names += self.table.history.filter(pk=opened).values_list("default_name", flat=True)
        return [name for name in names if name]

    def _catch_up(self, data: QueryDict) -> None:
        """Take in what has changed since the form was drawn, except where the host has typed."""
        if not (opened := data.get("opened")):
            return
        entries = self.table.history.values(*self.settings)
        then = entries.filter(pk=opened).first() if ENTRY_ID.fullmatch(opened) else None
        if then is None:
            self._refuse_as_stale(msg("This form is out of date."))
            return
        if newer := [name for name in self.settings if then[name] != self.initial[name]]:
            labels = AllOf(tuple(str(self.fields[name].label) for name in newer))
            self._refuse_as_stale(
                msg("The settings changed after you opened this form: %(labels)s.", labels=labels)
            )
        untouched = [name for name in newer if not self._differs(name, then[name])]
        self.data = data.dict() | {name: self.initial[name] for name in untouched}

    def _refuse_as_stale(self, reason: Text) -> None:
        self.why_stale = f"{say(reason)} {SAVE_AGAIN}"

    def _differs(self, name: str, value: object) -> bool:
        return self.fields[name].has_changed(value, self[name].data)

    def _is_edited(self, name: str) -> bool:
        return name in self.cleaned_data and name in self.changed_data


class HostedSettingsForm(SettingsForm):
    """Balances are played for here, so whatever decides a payout stays as an admin chose it."""

    fixed = tuple(name for name in SPECS if name not in ("seat_count", *rules_in(Group.PACE)))

    def clean(self) -> None:
        super().clean()
        sent = {key.partition(".")[0] for key in self.data}  # a pay table has many boxes
        if any(self._asks_to_change(name) for name in self.fixed if name in sent):
            self.add_error(None, RULES_ARE_FIXED)

    def _asks_to_change(self, name: str) -> bool:
        return field_for(name).has_changed(self.initial[name], self[name].data)


class FriendsSettingsForm(SettingsForm):
    settings = [*SETTINGS, "starting_stack"]

    starting_stack = NumberField(
        label=_("Starting stack"),
        within=(1, MOST_STARTING_CHIPS),
        unit=Unit.CHIPS,
        help_text=_(
            "The same for everyone, and what a refill tops up to."
            " Once play has begun it can only be raised, which adds to every stack."
        ),
    )

    def clean_starting_stack(self) -> int:
        stack: int = self.cleaned_data["starting_stack"]
        before = self.table.options.refill // CHIP
        played = self.table.rounds.filter(number__gt=self.table.last_balance_round)
        if stack < before and played.exists():
            # Translators: "it" is the starting stack.
            reason = msg("Play has begun, so it cannot go below %(stack)s.", stack=before)
            raise ValidationError(say(reason))
        return stack

    def clean(self) -> None:
        super().clean()
        stack, minimum = (self.cleaned_data.get(name) for name in ("starting_stack", "min_bet"))
        if stack and minimum and stack < minimum:
            reason = msg(
                "A starting stack of %(stack)s cannot cover a minimum bet of %(minimum)s.",
                stack=stack,
                minimum=minimum,
            )
            self.add_error(
                "min_bet" if self._is_edited("min_bet") else "starting_stack", say(reason)
            )


class PracticeSettingsForm(SettingsForm):
    """A practice table has no clocks, and chips of its own."""

    also_in = {}
    fixed = ("clocks", *rules_in(Group.PACE))

    def clean(self) -> None:
        super().clean()
        most = self.table.options.refill // CHIP
        if self._is_edited("min_bet") and self.cleaned_data["min_bet"] > most:
            reason = nmsg(
                "You practise with %(count)s chip, so that is the most.",
                "You practise with %(count)s chips, so that is the most.",
                most,
            )
            self.add_error("min_bet", say(reason))


def form_for(mode: Mode) -> type[SettingsForm]:
    if not mode.host_sets_rules:
        return HostedSettingsForm
    return FriendsSettingsForm if mode.keeps_stacks else PracticeSettingsForm
