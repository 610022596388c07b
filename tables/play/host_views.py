"""What a private table's host may do with it."""

from collections.abc import Callable
from functools import wraps

from django import forms
from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from casino.accounts.models import Player
from tables.models import Table
from tables.models.table import MAX_BOTS
from tables.players import hosts


def _checkbox(name: str) -> forms.Field:
    # Not a BooleanField, which would take "off" for true.
    refusal = {"invalid_choice": f'{name} must be "on", or left out.'}
    return forms.ChoiceField(choices=[("on", "on")], required=False, error_messages=refusal)


class LockForm(forms.Form):
    locked = _checkbox("locked")


class HandOverForm(forms.Form):
    player = forms.ModelChoiceField(
        Player.objects.none(),
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"],
            "The new host must be someone who has been to this table, and is still welcome.",
        ),
    )

    def __init__(self, data: QueryDict, table: Table) -> None:
        super().__init__(data)
        welcome = table.members.filter(removed=False, player__is_active=True).values("player")
        field = self.fields["player"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Player.objects.filter(pk__in=welcome)


class HostSettingsForm(forms.Form):
    clocks = _checkbox("clocks")
    bots = forms.IntegerField(
        min_value=0,
        max_value=MAX_BOTS,
        error_messages=dict.fromkeys(
            ["required", "invalid", "min_value", "max_value"],
            f"bots must be a whole number from 0 to {MAX_BOTS}.",
        ),
    )


def host_only(
    verb: str,
) -> Callable[[Callable[[HttpRequest, Table], HttpResponse]], Callable[..., HttpResponse]]:
    """Gives the view its table, and refuses anyone but that table's host."""

    def decorate(view: Callable[[HttpRequest, Table], HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str) -> HttpResponse:
            table = get_object_or_404(Table, slug=slug)
            if not table.is_hosted_by(request.user.pk):
                return plain(f"Only the table’s host can {verb}.", 403)
            return view(request, table)

        return guarded

    return decorate


@require_POST
@host_only("change it")
def host(request: HttpRequest, table: Table) -> HttpResponse:
    form = HostSettingsForm({"bots": table.bots, **request.POST.dict()})
    if not form.is_valid():
        return refuse(form)
    clocks, bots = bool(form.cleaned_data["clocks"]), form.cleaned_data["bots"]
    if (table.clocks, table.bots) != (clocks, bots):
        table.change(by=request.user, why="Set by its host", clocks=clocks, bots=bots)
    return HttpResponse(status=204)


@never_cache
@require_safe
@host_only("see who has been to it")
def members(request: HttpRequest, table: Table) -> HttpResponse:
    rows = table.members.order_by("pk").values("player", "removed", name=F("player__name"))
    return JsonResponse({"members": list(rows)})


@require_POST
@host_only("lock it")
def lock(request: HttpRequest, table: Table) -> HttpResponse:
    form = LockForm(request.POST)
    if not form.is_valid():
        return refuse(form)
    locked = bool(form.cleaned_data["locked"])
    if table.locked != locked:
        why = "Locked by its host" if locked else "Unlocked by its host"
        table.change(by=request.user, why=why, locked=locked)
    return HttpResponse(status=204)


@require_POST
@host_only("choose its next host")
def hand_over(request: HttpRequest, table: Table) -> HttpResponse:
    form = HandOverForm(request.POST, table)
    if not form.is_valid():
        return refuse(form)
    successor = form.cleaned_data["player"].pk
    if not hosts.hand_over(table, successor, "Handed over by its host", by=table.host):
        return plain("Someone else has just become the host.", 409)
    return HttpResponse(status=204)


@require_POST
@host_only("close it")
def close(request: HttpRequest, table: Table) -> HttpResponse:
    if table.is_open:
        table.change(by=request.user, why="Closed by its host", is_open=False)
    messages.success(request, "Your table is closed. Everyone keeps their chips.")
    return redirect("lobby")


def refuse(form: forms.Form) -> HttpResponse:
    return plain(" ".join(str(errors[0]) for errors in form.errors.values()), 400)


def plain(reason: str, status: int) -> HttpResponse:
    return HttpResponse(reason, "text/plain; charset=utf-8", status)
