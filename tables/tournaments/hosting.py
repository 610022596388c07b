"""Making a tournament, and who may."""

import re
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from tables.accounts.models import Player
from tables.engine.default_names import LONGEST_TITLE
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import Text, msg, nmsg
from tables.engine.tournament import stages
from tables.engine.tournament.state import (
    FIXED_RULES,
    TOURNAMENT_RULES,
    Entry,
    Status,
    TournamentState,
)
from tables.engine.tournament.stored import TOURNAMENTS
from tables.live.models.table import new_slug
from tables.live.models.timestamps import now_ms
from tables.room.models.settings import Hosts, RoomSettings
from tables.tournaments import boards, presence, signals
from tables.tournaments.bots import bots_for_a_field
from tables.tournaments.codes import new_code
from tables.tournaments.models import UNFINISHED, Entrant, Tournament
from tables.tournaments.storing import make_waiting_room, usual_name

MADE_PER_HOUR = 30
# Such as the 1 in "week 1" or "第1周", but not a year, an ordinal or a part of a date or a time.
_COUNTER = re.compile(r"(?<![A-Za-z\d])\d{1,3}(?![A-Za-z\d])")


def why_not_host(player: Player | None) -> Text | None:
    """`None` stands for a visitor who would give a name, and so be a guest."""
    room = RoomSettings.current()
    if player and player.is_staff:
        return None
    if room.tournament_hosts == Hosts.ADMINS or not room.tournaments_per_player:
        return msg("Only admins can host tournaments in this room.")
    if room.tournament_hosts == Hosts.REGISTERED and not (player and player.is_registered):
        return msg("Only players with an account can host tournaments in this room.")
    if player is None:
        return None
    hosted, most = player.hosted_tournaments, room.tournaments_per_player
    if hosted.filter(UNFINISHED).count() >= most:
        return nmsg(
            "You can host %(count)s tournament at once. End one to make another.",
            "You can host %(count)s tournaments at once. End one to make another.",
            most,
        )
    if hosted.filter(created_at__gt=timezone.now() - timedelta(hours=1)).count() >= MADE_PER_HOUR:
        return nmsg(
            "You can make %(count)s tournament an hour. Try again later.",
            "You can make %(count)s tournaments an hour. Try again later.",
            MADE_PER_HOUR,
        )
    return None


def create(tournament: Tournament, host: Player) -> Tournament:
    """Save one that a form has filled in, or raise `Refusal`. Its host is not entered."""
    _check_may_host(host)
    bots = bots_for_a_field(tournament.bots)
    with transaction.atomic():
        return _save_new(tournament, host, bots)


def play_again(old: Tournament, by: Player) -> Tournament:
    """The one tournament that follows `old`, with the same settings, code and removals.

    Only those who are still there are entered, so that nobody is dealt to an empty chair.
    """
    bots = bots_for_a_field(old.bots)
    with transaction.atomic():
        old = Tournament.objects.select_for_update(no_key=True).get(pk=old.pk)
        if old.next:
            return old.next
        if old.host_id != by.pk:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, msg("Only the host can set up the next tournament.")
            )
        if old.status != Status.FINISHED:
            raise Refusal(ErrorCode.STALE, msg("This tournament has not finished yet."))
        new = old.unsaved_copy()
        new.name = old.name if old.default_name else counted_on(old.name)
        new.default_name, new.named_by_id = old.default_name, old.named_by_id
        new.code = old.code
        Tournament.objects.filter(pk=old.pk).update(code=None)
        removed = frozenset(boards.board(old).removed) - set(bots)
        here = [player for player in presence.entrants_here(old.pk) if player not in removed]
        _save_new(new, by, bots, people=here, barred=removed)
        Tournament.objects.filter(pk=old.pk).update(next=new, revision=F("revision") + 1)
        signals.played_again.send(Tournament, old=old, new=new)
    return new


def counted_on(name: str) -> str:
    """After "week 1" comes "week 2". A name with no such number, or with several, stays."""
    if len(re.findall(r"\d+", name)) > 1:
        return name
    following = _COUNTER.sub(lambda found: f"{int(found[0]) + 1:0{len(found[0])}}", name)
    return following if len(following) <= LONGEST_TITLE else name


def listed() -> QuerySet[Tournament]:
    return Tournament.objects.filter(UNFINISHED, listed=True).defer("state")


def _check_may_host(host: Player) -> None:
    if reason := why_not_host(host):
        raise Refusal(ErrorCode.NOT_ALLOWED, reason)


def _save_new(
    row: Tournament,
    host: Player,
    bots: list[int],
    people: Sequence[int] = (),
    barred: frozenset[int] = frozenset(),
) -> Tournament:
    # The lock makes a second request wait here, and then count the first one's tournament.
    _check_may_host(Player.objects.select_for_update(no_key=True).get(pk=host.pk))
    entries = dict.fromkeys(bots, Entry(bot=True)) | dict.fromkeys(people, Entry())
    state = TournamentState(plan=row.format, since=now_ms(), entries=entries, barred=barred)
    row.rules = replace(
        row.rules, **{name: getattr(TOURNAMENT_RULES, name) for name in FIXED_RULES}
    )
    if not row.name:
        row.name = row.default_name = usual_name(host)
    row.named_by_id = row.named_by_id or host.pk
    row.host, row.slug, row.code = host, new_slug(), row.code or new_code()
    row.host_here_until = now_ms()
    row.state, row.due_at = TOURNAMENTS.encode(state), stages.due_at(state)
    row.save()
    if row.chat:
        make_waiting_room(row)
    Entrant.objects.bulk_create([Entrant(tournament=row, player_id=each) for each in entries])
    return row
