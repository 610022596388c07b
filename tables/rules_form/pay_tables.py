"""The form field for `side_pays`: a box for each winning hand of each side bet."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.engine.blackjack.side_bets import SIDE_GAMES
from tables.engine.blackjack.side_pays import (
    PAY_BOXES,
    InvalidPays,
    SidePays,
    read_side_pays,
    typed_pays,
)
from tables.language.words import current_language, say
from tables.rules_form.number_input import NumberInput, TypedText


class PayTablesInput(forms.Widget):
    use_fieldset = True

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        """None if no box was sent."""
        if isinstance(data.get(name), Mapping):  # the saved value, put back by the form itself
            return data[name]
        if self.value_omitted_from_data(data, files, name):
            return None
        boxes = {box: NumberInput().value_from_datadict(data, files, box) for box in PAY_BOXES}
        return typed_pays(boxes)

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return not any(box in data for box in PAY_BOXES)

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        tables: dict[str, Any] = {
            side_bet: {"title": game.title, "boxes": []} for side_bet, game in SIDE_GAMES.items()
        }
        for box, (side_bet, key) in PAY_BOXES.items():
            hand = SIDE_GAMES[side_bet].hands[key]
            pays = (value or {}).get(side_bet, {}).get(key, hand.pays)
            shown = NumberInput().format_value(pays)
            tables[side_bet]["boxes"].append({"name": box, "hand": hand, "value": shown})
        return render_to_string("rules_form/pay_tables.html", {"tables": tables})


class PayTablesField(forms.Field):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "widget": PayTablesInput(), "required": False})

    def to_python(self, value: Any) -> SidePays:
        boxes = (text for hands in (value or {}).values() for text in hands.values())
        languages = (text.language for text in boxes if isinstance(text, TypedText))
        try:
            return read_side_pays(value or {}, next(languages, current_language()))
        except InvalidPays as error:
            raise ValidationError(say(error.text)) from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        return data is not None and super().has_changed(initial or {}, data)
