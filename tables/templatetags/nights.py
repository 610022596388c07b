"""What a page shows of a club's nights."""

from django import template
from django.utils.html import json_script

from tables.clubs import founding
from tables.clubs.models import Club, Night, reigning_champions
from tables.clubs.nights import starting, tables, tournaments
from tables.engine.tournament.named_formats import LEADING
from tables.live.models.table import Table
from tables.tournaments.models import Tournament

register = template.Library()

register.filter("night_name", starting.name_of)
register.filter("why_not_found", founding.why_not_found)


@register.filter
def first_open_table(night: Night) -> Table | None:
    return tables.of_night(night).filter(is_open=True).first()


@register.filter
def first_format(club: Club) -> str:
    """A club's first tournament is the one that the form leads with. Later ones repeat the last."""
    return "" if tournaments.last_of(club) else LEADING


@register.simple_tag
def champions_at(tournament: Tournament | str, table: Table | str) -> str:
    """On a club night's pages: who won the season before, for static/js/emblems.js to mark."""
    if isinstance(tournament, Tournament):
        nights = Night.objects.filter(tournament=tournament)
    elif isinstance(table, Table) and table.mode.shares_stacks:
        nights = Night.objects.filter(tables=table.pk)
    else:
        return ""
    night = nights.select_related("season").first()
    return json_script(reigning_champions(night.season), "champions") if night else ""
