"""Admin pages that do one thing to one object, after asking.

Unlike a change form's, their POST is not in a transaction, so it may wait for the writer.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from tables.engine.blackjack.refusal import Refusal
from tables.forms import OneLineField

M = TypeVar("M", bound=Model)


class Deed(NamedTuple):
    question: str
    consequence: str
    button: str
    do: Callable[[], str]  # says what was done, or raises `Refusal`
    form: forms.BaseForm | None = None


class ReasonField(OneLineField):
    def __init__(self, help_text: str) -> None:
        super().__init__(max_length=200, help_text=help_text, widget=forms.TextInput({"size": 50}))


class DeedsAdmin(admin.ModelAdmin[M]):
    """`deeds` maps the end of an address to the name of a method that gives a `Deed`."""

    deeds: dict[str, str] = {}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._deed_view)
        return [
            path(f"<int:pk>/{route}/", view, {"deed": name}, name=self._url_name(name))
            for route, name in self.deeds.items()
        ] + super().get_urls()

    def _url_name(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"

    def _deed_view(self, request: HttpRequest, pk: int, deed: str, **more: Any) -> HttpResponse:
        target = self.get_object(request, str(pk))
        if target is None:
            raise Http404
        if not self.has_change_permission(request, target):
            raise PermissionDenied
        back = redirect(f"admin:{self._url_name('change')}", pk)
        try:
            asked: Deed = getattr(self, deed)(request, target, **more)
            if request.method == "POST" and (asked.form is None or asked.form.is_valid()):
                done = asked.do()
                self.log_change(request, target, done)
                messages.success(request, done)
                return back
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return back
        context = {"title": asked.question, "deed": asked, "original": target, "opts": self.opts}
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/deed.html", context)
