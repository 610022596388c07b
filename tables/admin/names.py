"""Naming players and tables in the admin."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html

from tables.accounts.models import Player
from tables.accounts.names import isolate, tell_apart
from tables.clubs.models import Club
from tables.live.models.table import Table
from tables.tournaments.models import Tournament


def named(target: Player | Table | Tournament | Club) -> str:
    """For a title or a message. Nothing there tells two Sams apart, so a player's id is given."""
    if isinstance(target, Player):
        return f"{isolate(target.name)} #{target.pk}"
    # "Sam's table" is English, even if its host's name runs right to left.
    return f"\N{LEFT-TO-RIGHT ISOLATE}{target.name}\N{POP DIRECTIONAL ISOLATE}"


def labels_for(names: Iterable[tuple[int, str]]) -> dict[tuple[int, str], str]:
    """Like `tell_apart`, for a list that may show one player under several names."""
    namesakes = defaultdict(set)
    for player, name in names:
        namesakes[Player.normalize_username(name)].add((player, name))
    return {
        (player, name): tell_apart([*group, (player, name)])[player]
        for group in namesakes.values()
        for player, name in group
    }


def label_of(target: Model) -> str:
    """A list sets `label` on the players that it shows."""
    return getattr(target, "label", str(target))


def admin_url(target: Model) -> str:
    name = f"admin:{target._meta.app_label}_{target._meta.model_name}_change"
    return reverse(name, args=[target.pk])


def admin_link(target: Model | None, label: str | None = None) -> str | None:
    if target is None:
        return None
    name = '<bdi dir="ltr">{}</bdi>' if isinstance(target, Table) else "<bdi>{}</bdi>"
    return format_html(f'<a href="{{}}">{name}</a>', admin_url(target), label or label_of(target))
