"""Clubs: who is in them, closing one, and naming an organiser."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict

from tables.accounts.models import Player
from tables.accounts.names import tell_apart
from tables.admin.changes import HistoryAdmin
from tables.admin.confirmations import Confirmation, ConfirmingAdmin, ReasonForm, with_reason
from tables.admin.lists import KindFilter, LongListAdmin
from tables.admin.names import named
from tables.admin.search import containing, words_in
from tables.clubs import members
from tables.clubs.locking import changing
from tables.clubs.models import Club, Membership
from tables.clubs.nights import ending
from tables.engine.refusal import ErrorCode, Refusal
from tables.forms.fields import posted
from tables.players.roles import MODERATE


class OrganiserForm(forms.Form):
    def __init__(self, data: QueryDict | None, names: dict[int, str]) -> None:
        super().__init__(data)
        choices = sorted(names.items(), key=lambda each: each[1].casefold())
        self.fields["player"] = forms.ChoiceField(label="Member", choices=choices)


class ClubKindFilter(KindFilter):
    kinds = {"Open": Q(is_open=True), "Closed": Q(is_open=False)}


@admin.register(Club)
class ClubAdmin(ConfirmingAdmin[Club], HistoryAdmin[Club], LongListAdmin[Club]):
    list_display = ["name", "is_open", "size", "created_at"]
    list_filter = [ClubKindFilter]
    fields = readonly_fields = ("is_open", "created_at")
    confirmations = {"close": "close", "reopen": "reopen", "organiser": "name_organiser"}
    for_moderators = ("close", "name_organiser")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        present = Q(members__status=Membership.PRESENT)
        return Club.objects.annotate(member_count=Count("members", filter=present))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Club], search_term: str
    ) -> tuple[QuerySet[Club], bool]:
        for word in words_in(search_term):
            queryset = queryset.filter(containing(word, "name", "slug"))
        return queryset, False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return obj is None and super().has_change_permission(request)  # only by its confirmations

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return request.user.has_perm(MODERATE) or super().has_view_permission(request, obj)

    @admin.display(description="members")
    def size(self, club: Any) -> int:
        return int(club.member_count)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        club = context["original"]
        season = context["season"] = club.season
        standings = {row.member_id: row for row in season.standings.all()}
        listed = club.members.exclude(status=Membership.LEFT).select_related("player")
        context["members"] = [(each, standings.get(each.pk)) for each in listed.order_by("pk")]
        return super().render_change_form(request, context, *args, **kwargs)

    def close(self, request: HttpRequest, club: Club) -> Confirmation:
        if not club.is_open:
            raise Refusal(ErrorCode.STALE, f"{named(club)} is already closed.")
        form = ReasonForm.of(request)

        def do() -> str:
            _set_open(club, False)
            if night := club.night:
                ending.end(night)
            return with_reason(f"Closed {named(club)}", form.cleaned_data["reason"])

        consequence = "Its link stops working, and any night that is on ends. Its results are kept."
        question = f"Close {named(club)}?"
        return Confirmation(question, consequence, "Close the club", do, form, could_undo=True)

    def reopen(self, request: HttpRequest, club: Club) -> Confirmation:
        if club.is_open or not club.present_members.exists():
            raise Refusal(ErrorCode.STALE, "Only a closed club with members can be reopened.")

        def do() -> str:
            _set_open(club, True)
            return f"Reopened {named(club)}."

        question, consequence = f"Reopen {named(club)}?", "Its link works again."
        return Confirmation(question, consequence, "Reopen the club", do, could_undo=True)

    def name_organiser(self, request: HttpRequest, club: Club) -> Confirmation:
        others = club.present_members.filter(is_organiser=False)
        if not (names := tell_apart(others.values_list("player", "player__name"))):
            raise Refusal(ErrorCode.STALE, "Every member is already an organiser.")
        form = OrganiserForm(posted(request), names)

        def do() -> str:
            player = Player.objects.get(pk=form.cleaned_data["player"])
            members.appoint(club, player.pk, is_organiser=True)
            return f"Made {named(player)} an organiser of {named(club)}."

        question = f"Who else should organise {named(club)}?"
        consequence = "They get the organisers’ tools, and can remove any other organiser."
        return Confirmation(question, consequence, "Make them an organiser", do, form)


def _set_open(club: Club, is_open: bool) -> None:
    with changing(club.pk):
        Club.objects.filter(pk=club.pk).update(is_open=is_open)
