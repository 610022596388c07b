"""What a host may set, and what the people at the table would make of it."""

import re
from typing import Any

from django import forms
from django.http import QueryDict

from tables.accounts.names import isolate, tell_apart
from tables.chips.means import most_to_bet
from tables.engine.blackjack.rule_spec import Group
from tables.engine.blackjack.rules import SPECS, rules_in
from tables.engine.chips import CHIP
from tables.forms.fields import OneLineField
from tables.live.models.table import Table
from tables.rules_form.fields import field_for
from tables.rules_form.form import RulesForm, Section

SETTINGS = ["name", "pace", "bots", "clocks", *SPECS]
NAME_LENGTH = 40
ENTRY_ID = re.compile("[0-9]{1,18}")
SAVE_AGAIN = "Nothing is saved yet. Save again to go on."


class SettingsForm(RulesForm):
    """It is posted with `opened`, the table's entry in History when the form was drawn, and
    `warned`, the warning that it showed. Both may be left out."""

    also_in = {Group.STAKES: ["bots"], Group.PACE: ["clocks"]}
    fixed: tuple[str, ...] = ()  # these keep their values, whatever is posted

    name = OneLineField(
        label="Table name",
        max_length=NAME_LENGTH,
        error_messages={"max_length": f"A table’s name can be at most {NAME_LENGTH} characters."},
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    pace = field_for(
        "pace",
        widget=forms.RadioSelect,
        help_text="How quickly the dealer and bots play. With friends, instant becomes fast.",
    )
    bots = field_for("bots")
    clocks = field_for("clocks")

    def __init__(self, table: Table, data: QueryDict | None = None) -> None:
        initial = {name: getattr(table, name) for name in SETTINGS}
        super().__init__(data, initial=initial, auto_id="setting-%s")
        for name in self.fixed:
            self.fields[name].disabled = True
        self.table = table
        self.opened = table.history.values_list("pk", flat=True).first()
        self.warning = self.why_stale = ""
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
        seats = self.table.seat_rows.filter(player__is_bot=False)
        people = tell_apart(seats.values_list("player", "player__name"))
        if self._is_edited("seat_count") and self.cleaned_data["seat_count"] < len(people):
            advice = "Keep a seat for each, or remove someone first."
            self.add_error("seat_count", f"{len(people)} people are seated. {advice}")
        if self._is_edited("min_bet"):
            self._check_minimum(self.cleaned_data["min_bet"], people)

    def _check_minimum(self, minimum: int, people: dict[int, str]) -> None:
        means = {player: most_to_bet(player) for player in {*people, self.table.host_id or 0}}
        if minimum > (most := max(means.values())):
            self.add_error("min_bet", f"Nobody here could bet that. The most is {most:,}.")
        short = [isolate(name) for player, name in people.items() if means[player] < minimum]
        if short and not self.errors:
            self.warning = f"{', '.join(short)} cannot cover a minimum bet of {minimum:,}."
            if self.data.get("warned") != self.warning:
                self.add_error(None, f"{self.warning} {SAVE_AGAIN}")

    def _catch_up(self, data: QueryDict) -> None:
        """Take in what has changed since the form was drawn, except where the host has typed."""
        if not (opened := data.get("opened")):
            return
        entries = self.table.history.values(*SETTINGS)
        then = entries.filter(pk=opened).first() if ENTRY_ID.fullmatch(opened) else None
        if then is None:
            self.why_stale = f"This form is out of date. {SAVE_AGAIN}"
            return
        if newer := [name for name in SETTINGS if then[name] != self.initial[name]]:
            labels = ", ".join(str(self.fields[name].label) for name in newer)
            self.why_stale = f"{labels} changed after you opened this form. {SAVE_AGAIN}"
        untouched = [name for name in newer if not self._differs(name, then[name])]
        self.data = data.dict() | {name: self.initial[name] for name in untouched}

    def _differs(self, name: str, value: object) -> bool:
        return self.fields[name].has_changed(value, self[name].data)

    def _is_edited(self, name: str) -> bool:
        return name in self.cleaned_data and name in self.changed_data


class PracticeSettingsForm(SettingsForm):
    """A practice table has no clocks, and chips of its own."""

    also_in = {}
    fixed = ("clocks", *rules_in(Group.PACE))

    @property
    def sections(self) -> list[Section]:
        return [each for each in super().sections if each.fields[0].name not in self.fixed]

    def _check_minimum(self, minimum: int, people: dict[int, str]) -> None:
        if minimum > (most := self.table.options.refill // CHIP):
            self.add_error("min_bet", f"You practise with {most:,} chips, so that is the most.")
