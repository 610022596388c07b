"""What a table's rules cost its players: in the list, and on the form before it is saved."""

from http import HTTPStatus
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.forms import Script
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse

from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.cut_card import cut_card_effect
from tables.engine.blackjack.rule_spec import InvalidRule
from tables.engine.blackjack.rules import Rules, label_of
from tables.engine.blackjack.side_bets import SIDE_GAMES
from tables.language.words import language_of_numbers, say
from tables.live.models.table import Table
from tables.odds.cache import analyses_of
from tables.odds.previews import PREVIEWED_FIELDS, as_changed, changes_in, side_edges, side_warning
from tables.odds.worker import AnalysisFailed


class OddsAdmin(admin.ModelAdmin[Table]):
    """Gives the column `house_edge`, and the context of admin/tables/table/odds.html."""

    class Media:
        css = {"all": ["odds/preview.css", "rules_form/pay-tables.css"]}
        js = [Script(f"odds/{name}.js", type="module") for name in ("house-edge", "preview")]

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        # A column's method is not given the request, so the edges are looked up here.
        changelist = super().get_changelist_instance(request)
        for table in changelist.result_list:
            table.house_edge_pct = analyses_of(request).edge_if_ready(table.rules)
        return changelist

    def house_edge(self, table: Any) -> str:
        context = {"edge": table.house_edge_pct, "slug": table.slug}
        return render_to_string("odds/edge.html", context)

    def get_urls(self) -> list[URLPattern]:
        preview = self.admin_site.admin_view(self.preview_odds)
        return [
            path("add/odds/", preview, name="tables_table_odds"),
            path("<int:pk>/odds/", preview, name="tables_table_odds"),
            *super().get_urls(),
        ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        table = context["original"]
        context["odds_url"] = reverse("admin:tables_table_odds", args=[table.pk] if table else [])
        context["odds_rules"] = PREVIEWED_FIELDS
        if request.method == "GET":  # after a failed POST, the form's script fetches the odds
            rules = table.rules if table else Rules()
            if analysis := analyses_of(request).if_ready(rules):
                context["odds"] = _odds(rules, analysis, analysis if table else None)
        return super().render_change_form(request, context, *args, **kwargs)

    def preview_odds(self, request: HttpRequest, pk: int | None = None) -> HttpResponse:
        """The odds of the saved rules as changed by the query."""
        changes = changes_in(request.GET)
        may_edit = self.has_change_permission(request) or self.has_add_permission(request)
        if not (may_edit or (self.has_view_permission(request) and not changes)):
            raise PermissionDenied
        saved = None if pk is None else get_object_or_404(Table, pk=pk).rules
        try:
            rules = as_changed(saved or Rules(), changes, language_of_numbers(request.GET))
            before = analyses_of(request).for_page(saved) if saved else None
            analysis = analyses_of(request).for_page(rules)
        except InvalidRule as error:
            return _figures({"problem": say(error.worded(label_of))})
        except AnalysisFailed as error:
            return _figures({"problem": error})
        if analysis is None or (saved and before is None):
            return JsonResponse({}, status=HTTPStatus.SERVICE_UNAVAILABLE)
        return _figures(
            {"odds": _odds(rules, analysis, before)}, side_edges=side_edges(rules, analysis)
        )


def _odds(rules: Rules, analysis: Analysis, saved: Analysis | None) -> dict[str, Any]:
    change = analysis.house_edge_pct - saved.house_edge_pct if saved else 0
    return {
        "edge": analysis.house_edge_pct,
        "saved": saved,
        "change": abs(change),
        "is_higher": change > 0,
        "cut_card": cut_card_effect(rules),
        "decks": rules.decks,
        "side_warning": side_warning(rules, analysis),
        "side_bets": {
            say(game.title): analysis.side_edge_pct(bet, rules.side_pays)
            for bet, game in SIDE_GAMES.items()
        },
    }


def _figures(context: dict[str, Any], **more: object) -> HttpResponse:
    html = render_to_string("admin/tables/table/odds_figures.html", context)
    return JsonResponse({"html": html, **more})
