"""What a club's views share. The access rules have already said who may reach each."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from tables.clubs.models import Club, ClubMember, at_link
from tables.engine.refusal import Refusal
from tables.language.words import say

Action = TypeVar("Action", bound=Callable[..., HttpResponse | None])


def club_at(slug: str) -> Club:
    return get_object_or_404(at_link(slug))


def membership(request: HttpRequest, club: Club) -> ClubMember | None:
    theirs = club.present_members.filter(player=request.user.pk or 0)
    return theirs.select_related("claims__player").first()


def button(then: str = "club") -> Callable[[Action], Callable[..., HttpResponse]]:
    """Makes a view of `action(request, club)`, which goes on to that page with any refusal."""

    def decorate(action: Action) -> Callable[..., HttpResponse]:
        @never_cache
        @wraps(action)
        def view(request: HttpRequest, slug: str, **in_address: int) -> HttpResponse:
            club = club_at(slug)
            try:
                if request.method == "POST" and (answer := action(request, club, **in_address)):
                    return answer
            except Refusal as refusal:
                messages.error(request, say(refusal.text))
            return redirect(then, club.slug, *in_address.values())

        return view

    return decorate


def hidden(request: HttpRequest, name: str, field: forms.Field | None = None) -> Any:
    """A value that the page itself put in the form: a whole number, unless `field` is given."""
    try:
        return (field or forms.IntegerField()).clean(request.POST.get(name))
    except forms.ValidationError as error:
        raise BadRequest(f"{name}: {error.messages[0]}") from error
