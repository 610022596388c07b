"""What the account pages' forms and the admin's have in common."""

from typing import Any

from django import forms
from django.http import HttpRequest

from tables.forms.text import MOST_SHRINKAGE, one_line


class OneLineField(forms.CharField):
    """Text for others to read. If nothing in it could be seen, it counts as empty."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        if self.max_length and len(text) > self.max_length * MOST_SHRINKAGE:
            return text  # it is refused as too long, without the cost of tidying it
        return one_line(text)


def posted(request: HttpRequest) -> Any:
    """A form's data, or None so that a GET shows it unbound."""
    return request.POST if request.method == "POST" else None
