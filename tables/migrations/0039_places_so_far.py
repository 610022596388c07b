"""Gives each entrant of a tournament that has already finished their place in it."""

from contextlib import suppress
from typing import Any

from django.db import migrations

from tables.engine.formats import Unreadable
from tables.engine.tournament.result import final_standings
from tables.engine.tournament.stored import TOURNAMENTS


def save_places(apps: Any, schema_editor: Any) -> None:
    finished = apps.get_model("tables", "Tournament").objects.filter(status="finished")
    entrants = apps.get_model("tables", "Entrant").objects
    for pk, text in finished.values_list("pk", "state"):
        with suppress(Unreadable):  # a damaged one must not stop the upgrade
            for each in final_standings(TOURNAMENTS.decode(text)):
                entrants.filter(tournament=pk, player=each.player).update(place=each.place)


class Migration(migrations.Migration):
    dependencies = [("tables", "0038_nights_and_places")]

    operations = [migrations.RunPython(save_places, migrations.RunPython.noop)]
