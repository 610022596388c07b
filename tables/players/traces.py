"""Where former players have been, and what they were called. `scrubbing.py` removes it."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from django.contrib.admin.models import LogEntry as HistoryEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet

from tables import models as m
from tables.accounts.models import FORMER_PLAYERS, Erasure, Player
from tables.accounts.names import left_to_right
from tables.engine.default_names import (
    LONGEST_TITLE,
    hosts_table,
    hosts_tournament,
    tournament_table,
)
from tables.live.models.table import PRIVATE
from tables.players.batches import batches
from tables.players.history_messages import names_changed_in, reason_in, target_of
from tables.players.mentions import BLANK, Mentions

_NAMED_PLAYER = re.compile(r'"player":(\d+),"name":')


class Traces:
    """Make it before their own rows are deleted, because those say where to look."""

    def __init__(self, erasures: Sequence[Erasure]) -> None:
        self.new_names = {each.player_id: each.player.name for each in erasures}
        self.players = list(self.new_names)
        self.since = min(each.player.date_joined for each in erasures)
        self._old_names = self._find_names(erasures)
        self.own_names = Mentions(name for names in self._old_names.values() for name in names)
        # For what others typed, which has no ids. A pruned Max must not blank every "max bet".
        asked = [each.player_id for each in erasures if not each.player.is_pruned]
        names = [name for player in asked for name in self._old_names[player]]
        self.mentions = Mentions(filter(_has_no_namesake, names), spare_words=True)
        deeds = HistoryEntry.objects.filter(user__in=self.players)
        self.acted_on = {target_of(entry) for entry in deeds}
        self.reasons_given = {reason_in(entry.change_message) for entry in deeds} - {""}
        self.tournament_titles = self._find_tournaments()
        self.clubs = m.Club.objects.filter(members__player__in=asked).in_bulk()
        self.tables = self._find_tables()
        self._tournament_tables = {
            row.pk: tournament_table(
                self.tournament_titles[row.tournament_id], row.number, row.is_final
            )
            for row in m.TournamentTable.objects.filter(tournament__in=self.tournament_titles)
        }
        self._private_tables = self._find_private_titles()

    def table_title(self, table: int, title: str) -> str:
        """What should stand in place of a name that this table has, or once had."""
        new = self._tournament_tables.get(table) or self._private_tables.get((table, title), title)
        return title if new == title else new

    def club_title(self, club: int, title: str) -> str:
        """A name that this club has, or once had, is the group's to keep unless it holds theirs."""
        if club not in self.clubs:
            return title
        # What they typed may hold it inside a word, as in "Zeldas Runde".
        typed_by = self._old_names.get(self.clubs[club].named_by_id or 0, ())
        is_inside = any(name.casefold() in title.casefold() for name in typed_by)
        return BLANK if is_inside or self.mentions.are_in(title) else title

    def reword_void(self, table: int, text: str) -> str:
        """The reason for a void round at this table, or a notice that ends with it."""
        if (m.Table, table) in self.acted_on:
            for reason in self.reasons_given:
                if text == reason or text.endswith(f". {reason}"):
                    return text.removesuffix(reason) + BLANK
        return self.mentions.blank_out(text)

    def once_called(self, name: str) -> bool:
        return any(name in names for names in self._old_names.values())

    def _find_names(self, erasures: Sequence[Erasure]) -> dict[int, set[str]]:
        names = {each.player_id: set(each.names) for each in erasures}
        for model in (m.PlayedName, m.ChatMessage):
            rows = model.objects.filter(player__in=self.players).values_list("player", "name")
            for player, name in rows.distinct():
                names[player].add(name)
        about_them = HistoryEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(Player),
            object_id__in=[str(player) for player in self.players],
        )
        for entry in about_them:
            _, player = target_of(entry)
            names[player] |= {entry.object_repr, *names_changed_in(entry.change_message)}
        return {player: found - {self.new_names[player], BLANK} for player, found in names.items()}

    def _find_tournaments(self) -> dict[int, str]:
        """Those that they had a part in, each with the name that it should have."""
        entered = m.Entrant.objects.filter(player__in=self.players).values("tournament")
        theirs = Q(named_by__in=self.players) | Q(host__in=self.players) | Q(pk__in=entered)
        # Before `named_by` was kept, a host could hand one over and leave only their name on it.
        usual = [
            str(hosts_tournament(left_to_right(name)))
            for names in self._old_names.values()
            for name in names
        ]
        found = m.Tournament.objects.filter(theirs | Q(name__in=usual, created_at__gte=self.since))
        return {
            row.pk: self._retitle(row.title, row.named_by, hosts_tournament)
            for row in found.select_related("named_by").defer("state")
        }

    def _find_tables(self) -> set[int]:
        """Every table where they have sat, spoken, visited or acted as staff."""
        own = (m.LedgerEntry, m.ChatMessage, m.Member, m.Seat, m.SeatApart)
        sources: list[QuerySet[Any, Any]] = [
            *(model.objects.filter(player__in=self.players).values_list("table") for model in own),
            m.Table.history.filter(history_user__in=self.players).values_list("id"),
            m.TournamentTable.objects.filter(tournament__in=self.tournament_titles).values_list(
                "table"
            ),
        ]
        found = {table for rows in sources for (table,) in rows.order_by().distinct() if table}
        found |= {pk for model, pk in self.acted_on if model is m.Table}
        naming = m.LogEntry.objects.filter(events__contains='"name":"')
        for keys in batches(naming):  # someone with no chips can sit down without a ledger entry
            for table, events in naming.filter(pk__in=keys).values_list("table", "events"):
                if any(int(player) in self.new_names for player in _NAMED_PLAYER.findall(events)):
                    found.add(table)
        return found

    def _find_private_titles(self) -> dict[tuple[int, str], str]:
        """A private table's name belongs to whoever gave it. A lobby table's is the room's."""
        private = m.Table.objects.filter(PRIVATE, pk__in=self.tables)
        edits = m.Table.history.filter(id__in=private.values("pk")).order_by("history_id")
        titles: dict[tuple[int, str], str] = {}
        for edit in edits.select_related("history_user"):
            if (edit.id, edit.name) not in titles:
                titles[edit.id, edit.name] = self._retitle(
                    edit.name, edit.history_user, hosts_table
                )
        return titles

    def _retitle(self, title: str, author: Player | None, usual: Callable[[str], str]) -> str:
        if author and author.pk in self.new_names:
            return usual(self.new_names[author.pk])
        blanked = self.mentions.blank_out(title)[:LONGEST_TITLE]
        return title if blanked == title else blanked  # a default name stays one


def _has_no_namesake(name: str) -> bool:
    """Otherwise nothing says which of the two somebody meant."""
    others = Player.objects.exclude(FORMER_PLAYERS).values_list("name", flat=True)
    return not any(map(Mentions([name]).are_in, others.distinct()))
