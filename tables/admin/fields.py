"""The fields that the admin's forms share."""

from django import forms

from tables.forms.fields import OneLineField


class WhyField(OneLineField):
    def __init__(self, help_text: str, *, required: bool = True) -> None:
        widget = forms.TextInput({"size": 50, "dir": "auto"})
        super().__init__(max_length=200, required=required, help_text=help_text, widget=widget)
