"""Players in the admin: the list, and each one's page."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.html import format_html

from tables.accounts.carrying import link_to_show
from tables.accounts.models import FORMER_PLAYERS, Player
from tables.accounts.names import isolate
from tables.accounts.signals import name_changed
from tables.admin.changes import HistoryAdmin
from tables.admin.confirmations import is_admin, outranks, with_reason
from tables.admin.editing import EditAdmin
from tables.admin.lists import KindFilter, LongListAdmin
from tables.admin.names import admin_link, label_of, named
from tables.admin.search import containing, player_called, words_in
from tables.chips.bankroll import BANKROLL_RELATIONS, bankroll_in
from tables.chips.grants import grants_to, taken_back
from tables.engine.text import chips
from tables.history.models import PlayedName
from tables.live.models.actions import record_action
from tables.players.admin.actions import PlayerActions, why_no_link, why_no_password, why_not_erase
from tables.players.admin.form import ROLE_FIELDS, PlayerAndRoleForm, PlayerForm
from tables.players.roles import appoint, owner_id, role_of

GRANTS_SHOWN = 10

admin.site.unregister(Group)


class PlayerKindFilter(KindFilter):
    kinds = {
        "Registered": Q(is_guest=False, is_bot=False),
        "Guests": Q(is_guest=True, is_active=True),
        "Seated": Q(seat__number__isnull=False),
        "Admins": Q(is_superuser=True),
        "Moderators": Q(is_staff=True, is_superuser=False),
        "Banned": Q(is_active=False) & ~FORMER_PLAYERS,
        "Bots": Q(is_bot=True),
    }


@admin.register(Player)
class PlayerAdmin(PlayerActions, EditAdmin[Player], HistoryAdmin[Player], LongListAdmin[Player]):
    form = PlayerForm
    list_display = ["called", "account", "chips", "seated_at", "status", "last_visit"]
    list_filter = [PlayerKindFilter]
    search_help_text = "Search by name, a name they played under, username or #id."
    readonly_fields = ["account", "chips", "seated_at", "status", "date_joined", "last_visit"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).select_related(*BANKROLL_RELATIONS)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        for word in words_in(search_term):
            once_called = PlayedName.objects.filter(containing(word, "name")).values("player")
            found = player_called(word) | containing(word, "username") | Q(pk__in=once_called)
            queryset = queryset.filter(found)
        return queryset, False

    def players_in(self, row: Player) -> list[Player]:
        return [row]

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        out_of_reach = obj is not None and (obj.is_former or outranks(obj, request))
        return super().has_change_permission(request, obj) and not out_of_reach

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> Any:
        return ["name", *self.readonly_fields, *(ROLE_FIELDS if _may_appoint(request, obj) else ())]

    def get_form(
        self, request: HttpRequest, obj: Player | None = None, *args: Any, **more: Any
    ) -> Any:
        form = PlayerAndRoleForm if _may_appoint(request, obj) else PlayerForm
        return super().get_form(request, obj, *args, **more, form=form)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        by, reason = request.user.pk or 0, form.cleaned_data.get("reason", "")
        if "name" in form.changed_data:
            obj.save(update_fields=["name"])
            done = f"Changed name from {isolate(form.initial['name'])} to {isolate(obj.name)}"
            record_action(by, with_reason(done, reason), obj)
            transaction.on_commit(partial(name_changed.send, Player, request=request, player=obj))
        if isinstance(form, PlayerAndRoleForm) and form.role != form.old_role:
            appoint(obj, form.role)
            verb = "Demoted" if form.old_role == "admin" or form.role == "player" else "Promoted"
            done = f"{verb} {named(obj)} from {form.old_role} to {form.role}"
            record_action(by, with_reason(done, reason), obj)

    def construct_change_message(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []  # `save_model` has said more

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        player = context["original"]
        latest = list(grants_to(player.pk).order_by("-at")[:GRANTS_SHOWN])
        context |= {
            "grants": latest,
            "taken_back": taken_back(latest),
            "in_reach": not (player.is_former or outranks(player, request)),
            "is_moderators_own": player == request.user and not is_admin(request),
            "may_set_password": why_no_password(request, player) is None,
            "may_make_link": why_no_link(request, player) is None,
            "may_erase": why_not_erase(request, player) is None,
            "link": link_to_show(request, player),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description="name")
    def called(self, player: Player) -> str:
        return format_html("<bdi>{}</bdi>", label_of(player))

    def account(self, player: Player) -> str:
        return "(guest)" if player.is_guest else "(bot)" if player.is_bot else player.username

    def chips(self, player: Player) -> str:
        bankroll = bankroll_in(player.balance, getattr(player, "seat", None))
        if bankroll.arriving:
            arriving = chips(bankroll.arriving)
            return f"{chips(bankroll.total)} ({arriving} arriving after this round)"
        return str(chips(bankroll.total)) + ("" if bankroll.known else " and a damaged table's")

    def seated_at(self, player: Player) -> str | None:
        seat = getattr(player, "seat", None)
        return admin_link(seat.table) if seat else self.get_empty_value_display()

    def status(self, player: Player) -> str:
        if player.is_former:
            return "Pruned" if player.is_pruned else "Erased"
        if not player.is_active:
            return "Banned"
        if player.is_superuser and player.pk == owner_id():
            return "Admin and owner"
        return "Bot" if player.is_bot else role_of(player).capitalize()

    def last_visit(self, player: Player) -> str:
        visit = player.last_login
        return date_format(visit) if visit else self.get_empty_value_display()


def _may_appoint(request: HttpRequest, player: Player | None) -> bool:
    """Nobody demotes themselves or the owner, so the room always has an admin."""
    if not (player and player.is_registered and is_admin(request)) or player.is_former:
        return False
    return player.pk not in (request.user.pk, owner_id())
