"""A player takes a copy of their data, or has it erased."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts import guesses
from tables.accounts.models import Player
from tables.engine.default_names import FORMER_PLAYER, player_name
from tables.engine.refusal import Refusal
from tables.forms.fields import posted
from tables.language.words import say
from tables.live.runtime import runtime_of
from tables.players import erasing
from tables.players.download import document_of


class EraseForm(forms.Form):
    """It asks for an account's password, since its browser may have been left signed in."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, player: Player) -> None:
        super().__init__(posted(request))
        self._request, self._player = request, player
        if player.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        guess = guesses.of_password(self._request, self._player.username)
        if not self._player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
        guess.was_right()


@require_safe
@never_cache
def download(request: HttpRequest) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": 'attachment; filename="soft17-my-data.json"',
        # Gzip would take many pieces in one go, and a table plays between pieces.
        "Content-Encoding": "identity",
    }
    pieces = document_of(cast(Player, request.user).pk)
    return StreamingHttpResponse(pieces, "application/json", headers=headers)


@never_cache
def erase(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    form, obstacle = EraseForm(request, player), erasing.why_not(player)
    # The page names its player, in case this browser has become someone else since it was opened.
    if request.method == "POST" and request.POST.get("player") != str(player.pk):
        messages.error(request, _("That page was for another player. Nobody was erased."))
        return redirect("account")
    if not obstacle and form.is_valid():
        try:
            erasing.erase(runtime_of(request).writer, player)
        except Refusal as refusal:
            messages.error(request, say(refusal.text))
            return redirect("lobby")
        logout(request)
        messages.success(request, _("You are erased from this room, and signed out."))
        return redirect("lobby")
    context = {"form": form, "obstacle": obstacle, "former_name": say(player_name(FORMER_PLAYER))}
    return render(request, "accounts/erase.html", context)
