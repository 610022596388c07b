"""Admin pages that do one thing to one object, after asking.

Unlike a change form's, their POST is not in a transaction, so it may wait for the writer.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from tables.accounts.models import Player
from tables.accounts.names import isolate
from tables.admin.changes import changes_to
from tables.admin.fields import WhyField
from tables.admin.names import admin_url, named
from tables.engine.refusal import ErrorCode, Refusal
from tables.forms.fields import posted
from tables.live.models.actions import record_action
from tables.players.roles import MODERATE

M = TypeVar("M", bound=Model)


class Confirmation(NamedTuple):
    question: str
    consequence: str
    button: str
    do: Callable[[], str]  # says what was done, or raises `Refusal`
    form: forms.BaseForm | None = None
    histories: Sequence[Model] = ()  # that record it, if not just the page's own object's
    could_undo: bool = False  # someone's newer decision, so an old page asks again


class ReasonForm(forms.Form):
    reason = WhyField("Optional. It is kept in History, with your name.", required=False)

    @classmethod
    def of(cls, request: HttpRequest) -> "ReasonForm":
        return cls(posted(request))


def with_reason(done: str, reason: str) -> str:
    return f"{done}: {isolate(reason)}" if reason else f"{done}."


def check_rank(request: HttpRequest, player: Player) -> None:
    if outranks(player, request):
        raise Refusal(ErrorCode.NOT_ALLOWED, "Only an admin can do that to an admin or moderator.")


def outranks(player: Player, request: HttpRequest) -> bool:
    """Whether this player is out of the reach of whoever is asking."""
    return player.is_staff and player != request.user and not is_admin(request)


def is_admin(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and request.user.is_superuser


class ConfirmingAdmin(admin.ModelAdmin[M]):
    """`confirmations` maps the end of an address to a method that gives a `Confirmation`."""

    confirmations: dict[str, str] = {}
    for_moderators: Sequence[str] = ()  # the methods that need no permission to change the object

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._confirmation_view)
        return [
            path(f"<int:pk>/{route}/", view, {"confirmation": name}, name=self._url_name(name))
            for route, name in self.confirmations.items()
        ] + super().get_urls()

    def may_confirm(self, request: HttpRequest, confirmation: str) -> bool:
        as_moderator = confirmation in self.for_moderators and request.user.has_perm(MODERATE)
        return as_moderator or self.has_change_permission(request)

    def check_target(self, target: M) -> None:
        """Raises `Refusal` if nothing at all may be done to it."""

    def page_after(self, target: M) -> str:
        return admin_url(target)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        names = self.confirmations.values()
        context["may"] = {name: self.may_confirm(request, name) for name in names}
        return super().render_change_form(request, context, *args, **kwargs)

    def _url_name(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"

    def _confirmation_view(
        self, request: HttpRequest, pk: int, confirmation: str, **more: Any
    ) -> HttpResponse:
        if not self.may_confirm(request, confirmation):
            raise PermissionDenied
        target = self.get_object(request, str(pk))
        if target is None:
            messages.error(request, f"That {self.opts.verbose_name} no longer exists.")
            return redirect(f"admin:{self._url_name('changelist')}")
        back = self.page_after(target)
        try:
            self.check_target(target)
            asked: Confirmation = getattr(self, confirmation)(request, target, **more)
            seen, news = _news(request, target) if asked.could_undo else (None, None)
            valid = asked.form is None or asked.form.is_valid()
            if request.method == "POST" and valid and not news:
                done = asked.do()
                record_action(request.user.pk or 0, done, *(asked.histories or [target]))
                messages.success(request, done)
                return redirect(back)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(back)
        context = {
            **self.admin_site.each_context(request),
            "title": asked.question,
            "confirmation": asked,
            "original": target,
            "opts": self.opts,
            "back": back,
            "seen": seen,
            "news": news,
        }
        return TemplateResponse(request, "admin/confirmation.html", context)


def _news(request: HttpRequest, target: Model) -> tuple[str, str | None]:
    """The length of its history, and the latest entry if the posted page did not know of it."""
    changes = changes_to(target)
    seen = str(len(changes))
    if not changes or request.POST.get("seen", seen) == seen:
        return seen, None
    latest = changes[0]
    who = named(latest.who) if latest.who else "the room"
    return seen, f"This has happened since you opened the page, by {who}. {latest.what}"
