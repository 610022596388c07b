"""A box for a number, which is read in the language that the box was printed in."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tables.engine.text import Language
from tables.engine.typed_numbers import write_number
from tables.language.words import PRINTED_IN, current_language, language_of_numbers


class TypedText(str):
    """What was in a box, with the language of its page."""

    language: Language


class NumberInput(forms.TextInput):
    """A text box, because a browser's number box would itself guess at 1.000 or 2,50."""

    def __init__(self) -> None:
        # Left to right, or an Arabic page would show 1 000 as 000 1.
        super().__init__({"inputmode": "decimal", "size": 10, "autocomplete": "off", "dir": "ltr"})

    def format_value(self, value: Any) -> str | None:
        if isinstance(value, int | float):
            return write_number(value, current_language())
        return super().format_value(value)

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        hidden = '<input type="hidden" name="{}" value="{}">'
        return format_html(hidden, PRINTED_IN, translation.get_language()) + super().render(
            *args, **kwargs
        )

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        if not isinstance(value := data.get(name), str):
            return value
        typed = TypedText(value)
        typed.language = language_of_numbers(data)
        return typed
