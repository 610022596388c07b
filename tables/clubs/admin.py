"""Clubs: who is in them, closing one, and naming an organiser."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from tables.accounts.models import Player
from tables.accounts.names import tell_apart
from tables.admin.confirmations import Confirmation, ReasonForm, with_reason
from tables.admin.lists import KindFilter
from tables.admin.moderated import ChoosePlayerForm, ModeratedAdmin
from tables.admin.names import named
from tables.clubs import members
from tables.clubs.locking import changing
from tables.clubs.models import Club, Membership
from tables.clubs.nights import ending
from tables.engine.refusal import ErrorCode, Refusal
from tables.forms.fields import posted


class ClubKindFilter(KindFilter):
    kinds = {"Open": Q(is_open=True), "Closed": Q(is_open=False)}


@admin.register(Club)
class ClubAdmin(ModeratedAdmin[Club]):
    list_display = ["name", "is_open", "size", "created_at"]
    list_filter = [ClubKindFilter]
    searched = ("name", "slug")
    fields = readonly_fields = ("is_open", "created_at")
    confirmations = {"close": "close", "reopen": "reopen", "organiser": "name_organiser"}
    for_moderators = ("close", "name_organiser")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        present = Q(members__status=Membership.PRESENT)
        return Club.objects.annotate(member_count=Count("members", filter=present))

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
        form = ChoosePlayerForm(posted(request), "Member", names)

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
