"""What a private table's host may do with it."""

from django import forms
from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.accounts.emblems import emblems_of
from tables.accounts.models import Player
from tables.live.models.state import LiveState
from tables.live.models.table import MAX_BOTS, Table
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
            gettext_lazy(
                "The new host must be someone who has been to this table, and is still welcome."
            ),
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


@require_POST
def host(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    form = HostSettingsForm({"bots": table.bots, **request.POST.dict()})
    if not form.is_valid():
        return refuse(form)
    clocks, bots = bool(form.cleaned_data["clocks"]), form.cleaned_data["bots"]
    if (table.clocks, table.bots) != (clocks, bots):
        table.change(by=request.user, why="Set by its host", clocks=clocks, bots=bots)
    return HttpResponse(status=204)


@never_cache
@require_safe
def members(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    rows = table.members.order_by("pk").values("player", "removed", name=F("player__name"))
    emblems = emblems_of([row["player"] for row in rows])
    return JsonResponse({"members": list(rows), "emblems": emblems})


@require_POST
def lock(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    form = LockForm(request.POST)
    if not form.is_valid():
        return refuse(form)
    locked = bool(form.cleaned_data["locked"])
    if table.locked != locked:
        why = "Locked by its host" if locked else "Unlocked by its host"
        table.change(by=request.user, why=why, locked=locked)
    return HttpResponse(status=204)


@require_POST
def hand_over(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    form = HandOverForm(request.POST, table)
    if not form.is_valid():
        return refuse(form)
    if not hosts.can_come_back(table, form.cleaned_data["player"]):
        return plain(_("That guest has signed out for good, so they cannot be the host."), 400)
    successor = form.cleaned_data["player"].pk
    why = "Handed over by its host"
    is_still_host = table.is_hosted_by(request.user.pk)
    if not (is_still_host and hosts.hand_over(table, successor, why, by=table.host)):
        return plain(_("Someone else has just become the host."), 409)
    return HttpResponse(status=204)


@require_POST
def close(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    if table.is_open:
        table.change(by=request.user, why="Closed by its host", is_open=False)
    # Asked after closing, since no round can begin from then on.
    if _is_playing_a_hand(table, request.user.pk):
        messages.success(request, _("Your table closes after this round. Finish your hand."))
        return redirect(table)
    if table.mode.chips_apart:
        messages.success(request, _("Your table is closed. No balance has changed."))
    else:
        messages.success(request, _("Your table is closed. Everyone keeps their chips."))
    return redirect("lobby")


def _is_playing_a_hand(table: Table, player: int | None) -> bool:
    view = LiveState.objects.get(table=table).view()
    return view is not None and any(seat.player == player and seat.hands for seat in view.seats)


def refuse(form: forms.Form) -> HttpResponse:
    return plain(" ".join(str(errors[0]) for errors in form.errors.values()), 400)


def plain(reason: str, status: int) -> HttpResponse:
    return HttpResponse(reason, "text/plain; charset=utf-8", status)
