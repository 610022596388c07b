"""Tournaments: how they stand, ending one, and listing one in the lobby."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join

from tables.accounts.models import Player
from tables.admin.confirmations import Confirmation, ReasonForm, with_reason
from tables.admin.lists import KindFilter
from tables.admin.moderated import ChoosePlayerForm, ModeratedAdmin
from tables.admin.names import admin_link, named
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.tournament.state import Status
from tables.forms.fields import posted
from tables.tournaments import boards, changes, codes
from tables.tournaments.models import UNFINISHED, Entrant, Tournament


class TournamentKindFilter(KindFilter):
    kinds = {"Unfinished": UNFINISHED, "Finished": ~UNFINISHED, "In the lobby": Q(listed=True)}


@admin.register(Tournament)
class TournamentAdmin(ModeratedAdmin[Tournament]):
    list_display = ["name", "status", "hosted_by", "winner", "players", "listed", "created_at"]
    list_filter = [TournamentKindFilter]
    searched = ("name", "slug", "code", "host__name")
    fields = readonly_fields = (
        *("status", "hosted_by", "short_code", "listed", "created_at"),
        *("starting_chips", "bets", "rounds", "final_rounds", "final_seats", "time_limit"),
        *("min_doubles_every", "knock_outs", "rebuys"),
    )
    confirmations = {
        "end": "end",
        "resume": "resume",
        "host": "name_host",
        "list": "list_in_lobby",
        "unlist": "unlist",
    }
    for_moderators = ("end", "resume", "name_host", "unlist")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        tournaments = Tournament.objects.select_related("host").defer("state")
        first = Entrant.objects.filter(place=1).select_related("player").order_by("pk")
        winners = Prefetch("entrants", first, to_attr="winners")
        return tournaments.annotate(entered=Count("entrants")).prefetch_related(winners)

    def players_in(self, row: Any) -> list[Any]:
        return [row.host, *(each.player for each in row.winners)]

    @admin.display(description="host")
    def hosted_by(self, tournament: Tournament) -> str | None:
        return admin_link(tournament.host)

    def winner(self, tournament: Any) -> str | None:
        links = ((admin_link(each.player),) for each in tournament.winners)
        return format_html_join(", ", "{}", links) or None

    def players(self, tournament: Any) -> int:
        return int(tournament.entered)

    @admin.display(description="code")
    def short_code(self, tournament: Tournament) -> str:
        return codes.spaced(tournament.code or "") if codes.works(tournament) else "It has ended."

    def starting_chips(self, tournament: Tournament) -> str:
        return f"{tournament.chips:,}"

    def bets(self, tournament: Tournament) -> str:
        return f"{tournament.rules.min_bet:,} to {tournament.rules.max_bet:,}"

    def time_limit(self, tournament: Tournament) -> str:
        return f"{tournament.minutes} min" if tournament.minutes else "None"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        tournament = context["original"]
        context["board"] = boards.board(tournament)
        context["tables"] = tournament.tables.select_related("table__live").defer(
            "table__live__state", "assignment"
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def end(self, request: HttpRequest, tournament: Tournament) -> Confirmation:
        _check_unfinished(tournament)
        form = ReasonForm.of(request)

        def do() -> str:
            changes.end_as_admin(tournament)
            return with_reason(f"Ended {named(tournament)}", form.cleaned_data["reason"])

        consequence = "The ranking stands as it is now, and rounds in play are void. It is final."
        return Confirmation(
            f"End {named(tournament)}?", consequence, "End the tournament", do, form
        )

    def resume(self, request: HttpRequest, tournament: Tournament) -> Confirmation:
        if tournament.status != Status.PAUSED:
            raise Refusal(ErrorCode.STALE, f"{named(tournament)} is not paused.")

        def do() -> str:
            changes.resume_as_admin(tournament)
            return f"Resumed {named(tournament)}."

        consequence = "Its tables deal again at once, and play for anyone who is not there."
        return Confirmation(f"Resume {named(tournament)}?", consequence, "Resume play", do)

    def name_host(self, request: HttpRequest, tournament: Tournament) -> Confirmation:
        people = [each for each in boards.board(tournament).standings if not each.bot]
        names = {each.player: each.name for each in people if each.player != tournament.host_id}
        if not names:
            raise Refusal(ErrorCode.STALE, "Only an entrant can be made host, and there is none.")
        form = ChoosePlayerForm(posted(request), "Entrant", names)

        def do() -> str:
            player = Player.objects.get(pk=form.cleaned_data["player"])
            changes.name_host_as_admin(tournament, player.pk)
            return f"Made {named(player)} the host of {named(tournament)}."

        question = f"Who should host {named(tournament)}?"
        consequence = f"They get the host’s controls, and {named(tournament.host)} loses them."
        return Confirmation(question, consequence, "Make them the host", do, form)

    def list_in_lobby(self, request: HttpRequest, tournament: Tournament) -> Confirmation:
        _check_unfinished(tournament)

        def do() -> str:
            Tournament.objects.filter(pk=tournament.pk).update(listed=True)
            return f"Listed {named(tournament)} in the lobby."

        question = f"List {named(tournament)} in the lobby?"
        consequence = "Until it finishes, anyone in the room can find it, and join or watch."
        return Confirmation(question, consequence, "List the tournament", do, could_undo=True)

    def unlist(self, request: HttpRequest, tournament: Tournament) -> Confirmation:
        def do() -> str:
            Tournament.objects.filter(pk=tournament.pk).update(listed=False)
            return f"Took {named(tournament)} out of the lobby."

        question = f"Take {named(tournament)} out of the lobby?"
        consequence = "Its link and its code go on working."
        return Confirmation(question, consequence, "Take it out", do, could_undo=True)


def _check_unfinished(tournament: Tournament) -> None:
    if tournament.status == Status.FINISHED:
        raise Refusal(ErrorCode.STALE, f"{named(tournament)} has already finished.")
