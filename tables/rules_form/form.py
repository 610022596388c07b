"""Every rule as a form, for players. Draw it with rules_form/rules.html."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms

from tables.engine.blackjack.rule_spec import Group, InvalidRule
from tables.engine.blackjack.rules import SPECS, Rules, label_of, rules_in
from tables.engine.text import msg
from tables.language.words import say
from tables.odds.previews import PREVIEWED_FIELDS
from tables.rules_form.fields import field_for
from tables.rules_form.presets import preset_buttons, preset_fields

# The admin keeps the table's pace with its clocks. For players it has a place of its own.
_TITLES = {Group.PACE: msg("Clocks")}


@dataclass
class FormSection:
    title: str
    fields: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class RulesForm(forms.Form):
    """When it is valid, `cleaned_data["rules"]` is the `Rules`. Subclass it to ask for more."""

    # A subclass's own fields that belong under one of the rules' headings.
    also_in: ClassVar[Mapping[Group, list[str]]] = {}
    fixed: Sequence[str] = ()  # the rules that the form does not show
    presets, preset_fields = staticmethod(preset_buttons), staticmethod(preset_fields)
    odds_rules = PREVIEWED_FIELDS  # for odds/preview.html
    # A browser cannot point at an empty box in a closed section, so the server does.
    use_required_attribute = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {name: field_for(name) for name in SPECS}
        for field in self.fields.values():
            field.error_messages["required"] = say(
                msg("“%(label)s” cannot be left empty.", label=str(field.label))
            )

    @property
    def sections(self) -> list[FormSection]:
        return [
            FormSection(say(_TITLES.get(group, group.value)), fields)
            for group in Group
            if (fields := self._fields_in(group))
        ]

    def clean(self) -> None:
        if SPECS.keys() - self.cleaned_data.keys():
            return
        try:
            self.cleaned_data["rules"] = Rules(**{name: self.cleaned_data[name] for name in SPECS})
        except InvalidRule as error:
            self.add_error(error.rule, say(error.worded(label_of)))

    def _fields_in(self, group: Group) -> list[forms.BoundField]:
        names = [*rules_in(group), *self.also_in.get(group, [])]
        return [self[name] for name in names if name not in self.fixed]
