"""The way to a practice table."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tables.lobby.start_views import with_a_player
from tables.practice.own_table import open_practice_table

# Nobody sees a name at a practice table, so a stranger need not think of one.
# Translators: The name of a guest who went to practise without giving one. At most 24 letters.
UNNAMED = _("Learner")


@partial(with_a_player, unnamed=UNNAMED)
def practise(request: HttpRequest, player: int) -> HttpResponse:
    """The table's page takes the seat and bets, so that the shoe has the browser's seed."""
    return redirect(reverse("table", args=[open_practice_table(player).slug], fragment="deal"))
