"""The form in a host's "Table settings" dialog."""

from datetime import timedelta
from http import HTTPStatus

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.engine.text import nmsg
from tables.language.words import say
from tables.live.models.table import Table
from tables.odds.cache.visitors import TOO_OFTEN, may_ask
from tables.play.host_views import plain
from tables.play.settings_form import SettingsForm, form_for

CHANGES_PER_MINUTE = 20
WHY = "Changed by its host"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug)
    form_class = form_for(table.mode)
    if request.method != "POST":
        return _draw(request, form_class(table), HTTPStatus.OK)
    if _changes_lately(request) >= CHANGES_PER_MINUTE:
        reason = nmsg(
            "You can save %(count)s change a minute. Try again in a moment.",
            "You can save %(count)s changes a minute. Try again in a moment.",
            CHANGES_PER_MINUTE,
        )
        return plain(say(reason), HTTPStatus.TOO_MANY_REQUESTS)
    with transaction.atomic():
        # Locked, so that no change can come between the form's checks and the save.
        table.refresh_from_db(from_queryset=Table.objects.select_for_update(no_key=True))
        if not table.is_hosted_by(request.user.pk):
            return plain(_("Someone else has just become the host."), HTTPStatus.CONFLICT)
        if not table.is_open:
            return plain(_("This table is closed."), HTTPStatus.CONFLICT)
        form = form_class(table, request.POST)
        # Saved rules are analysed, for the bots and the coach.
        if form.is_valid() and not may_ask(request, form.cleaned_data["rules"]):
            form.add_error(None, TOO_OFTEN)
        if form.is_valid():
            if form.edits:
                table.change(by=request.user, why=WHY, **form.edits)
            return redirect(table)
    return _draw(request, form, HTTPStatus.CONFLICT if form.why_stale else HTTPStatus.BAD_REQUEST)


def _changes_lately(request: HttpRequest) -> int:
    """At any table, and through any process."""
    theirs = Table.history.filter(history_user=request.user, history_change_reason=WHY)
    count: int = theirs.filter(history_date__gt=timezone.now() - timedelta(minutes=1)).count()
    return count


def _draw(request: HttpRequest, form: SettingsForm, status: HTTPStatus) -> HttpResponse:
    return render(request, "play/settings_form.html", {"form": form}, status=status)
