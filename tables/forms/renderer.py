"""Draws every form's fields, the admin's too."""

from typing import Any

from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest


class WithoutMaxLength(DjangoTemplates):
    """Given `maxlength`, a browser cuts pasted text without a word. The server refuses instead."""

    def render(
        self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None
    ) -> str:
        if "widget" in context:
            context["widget"]["attrs"].pop("maxlength", None)
        return super().render(template_name, context, request)
