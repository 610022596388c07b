"""Default names were stored only in English. Now each has its fact too, for other languages."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from django.apps.registry import Apps
from django.db import migrations

from tables.engine import default_names
from tables.engine.facts import read_fact
from tables.engine.text import Fact
from tables.live.models.fact_field import FactField
from tables.live.models.ledger_reasons import ReasonField

STARTERS = {
    "green-room": default_names.GREEN_ROOM,
    "downtown": default_names.DOWNTOWN,
    "monte-carlo": default_names.MONTE_CARLO,
}
HOSTS = re.compile("(.+)’s (?:table|tournament)")


def named_after(name: str, usual: Callable[[str], Fact]) -> Fact | None:
    return usual(found[1]) if (found := HOSTS.fullmatch(name)) else None


def mark_tournaments(apps: Apps) -> None:
    """Those that are named after a name of the player who named them."""
    tournaments = apps.get_model("tables", "Tournament").objects
    played = apps.get_model("tables", "PlayedName").objects
    for pk, name, author, called in tournaments.values_list(
        "pk", "name", "named_by", "named_by__name"
    ):
        names = {called, *played.filter(player=author).values_list("name", flat=True)}
        usual = named_after(name, default_names.hosts_tournament)
        if usual == name and name.lstrip("\u200e").removesuffix("’s tournament") in names:
            tournaments.filter(pk=pk).update(default_name=usual)


def mark_tables(apps: Apps) -> None:
    tables = apps.get_model("tables", "Table").objects
    edits = apps.get_model("tables", "HistoricalTable").objects
    # Nobody types the name that a private table is made with.
    made = edits.filter(history_type="+", host__isnull=False)
    defaults = {
        pk: named_after(name, default_names.hosts_table)
        for pk, name in made.values_list("id", "name")
    }
    for pk, tournament, usual, number, is_final in apps.get_model(
        "tables", "TournamentTable"
    ).objects.values_list(
        "pk", "tournament__name", "tournament__default_name", "number", "is_final"
    ):
        defaults[pk] = default_names.tournament_table(usual or tournament, number, is_final)
    for pk, name, slug, kind in list(tables.values_list("pk", "name", "slug", "kind")):
        usual = default_names.PRACTICE if kind == "practice" else defaults.get(pk)
        if (usual := usual or STARTERS.get(slug)) and usual == name:
            tables.filter(pk=pk).update(default_name=usual)
            edits.filter(id=pk, name=name).update(default_name=usual)
            name_in_state(apps, pk, name, msgspec.Raw(usual.stored))


def name_in_state(apps: Apps, table: int, english: str, stored: Any) -> None:
    """A state that is damaged, or that has not yet been given this name, is left alone."""
    live = apps.get_model("tables", "LiveState").objects.filter(pk=table)
    with suppress(msgspec.DecodeError, ValueError, LookupError, TypeError):
        state = msgspec.json.decode(live.values_list("state", flat=True)[0])
        if read_fact(msgspec.json.encode(state["options"]["name"])) == english:
            state["options"]["name"] = stored
            live.update(state=msgspec.json.encode(state).decode())


def mark_defaults(apps: Apps, _: object) -> None:
    mark_tournaments(apps)
    mark_tables(apps)


def store_english(apps: Apps, _: object) -> None:
    for pk, name in list(apps.get_model("tables", "Table").objects.values_list("pk", "name")):
        name_in_state(apps, pk, name, name)


class Migration(migrations.Migration):
    dependencies = [("tables", "0031_notices_as_facts")]

    operations = [
        *(
            migrations.AddField(model, "default_name", FactField(default="", editable=False))
            for model in ("table", "historicaltable", "tournament")
        ),
        # The column's own type is unchanged, and so are its rows.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("ledgerentry", "reason", ReasonField())]
        ),
        migrations.RunPython(mark_defaults, store_english),
    ]
