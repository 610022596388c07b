"""The rules that a route can have. Each gives its reason to refuse a visitor, or None."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from django.core.validators import slug_re
from django.db import connection
from django.db.models import QuerySet

from tables.access import passes
from tables.access.visitor import Visitor
from tables.accounts import forms
from tables.clubs.models import Membership, at_link
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.mode import Mode
from tables.engine.table.modes import mode_for
from tables.engine.table.state import TableKind
from tables.engine.text import Text, msg
from tables.history.models import Round
from tables.live.models.members import ids_of
from tables.live.models.table import Table
from tables.room.models.settings import RoomSettings
from tables.tournaments.models import Tournament

Arguments = Mapping[str, Any]  # a posted form's fields, and the parts of the address, like `slug`
Rule = Callable[[Visitor, Arguments], Refusal | None]


def _because(reason: Text) -> Refusal:
    return Refusal(ErrorCode.NOT_ALLOWED, reason)


OUTSIDE = _because(msg("This room has a passcode. Open one of its pages first."))
BANNED = _because(forms.BANNED)
NOT_FOUND = _because(msg("There is no such table or tournament."))
NOT_SIGNED_IN = Refusal(ErrorCode.NOT_SIGNED_IN, msg("Give a name or sign in first."))
NOT_STAFF = _because(msg("Only admins and moderators can do that."))
REMOVED = _because(msg("The host has removed you from this table."))
LOCKED = _because(msg("The host has locked this table, so nobody new can join."))
NOT_YOURS = _because(msg("This is someone else’s practice table."))
NOT_HOST = _because(msg("Only the table’s host can do that."))
NOT_HOST_OF_SETTINGS = _because(msg("Only the table’s host can change its settings."))
ADMINS_CHOOSE_RULES = _because(msg("In this room, only an admin can change a table’s settings."))
NOT_TOURNAMENT_HOST = _because(msg("Only the tournament’s host can do that."))
CLUB_CLOSED = _because(msg("This club has been closed."))
REMOVED_FROM_CLUB = _because(msg("An organiser has removed you from this club."))
NOT_CLUB_MEMBER = _because(msg("Only the club’s members can do that."))
NOT_ORGANISER = _because(msg("Only the club’s organisers can do that."))


def outsiders(visitors: Collection[Visitor]) -> set[Visitor]:
    """Those whom the room's passcode keeps out. It takes a few queries for any number of them."""
    if not RoomSettings.objects.exclude(passcode="").exists():
        return set()
    players = {each.player for each in visitors if each.player}
    banned_since = set(passes.banned_players().filter(pk__in=players).values_list("pk", flat=True))
    codes = {each.pass_code for each in visitors if each.pass_code}
    valid_codes = codes - passes.revoked(codes)

    def is_inside(visitor: Visitor) -> bool:
        if visitor.is_banned or visitor.player in banned_since:
            return False
        return bool(visitor.player) or visitor.is_invited or visitor.pass_code in valid_codes

    return {each for each in visitors if not is_inside(each)}


def anyone(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    """Anyone who is inside the room, even without a name."""
    return None


def signed_in(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    return None if visitor.player else NOT_SIGNED_IN


def staff(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    """Django's permissions then say which of the admin's pages a moderator may use."""
    return None if visitor.is_staff else NOT_STAFF


def welcome(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    """Whoever may watch the table."""
    table = _visit(visitor, arguments)
    if table is None:
        return NOT_FOUND
    if table.is_host:
        return None
    if table.mode.host_only:
        return NOT_YOURS
    if table.is_removed:
        return REMOVED
    return LOCKED if table.is_locked and not table.is_member else None


def why_frame_shuts_out(
    player: int | None, barred: Collection[int], locked: bool
) -> Refusal | None:
    """`welcome` for a socket that is already open, and so is a member's if it has a player."""
    if player in barred:
        return REMOVED
    return LOCKED if locked and player is None else None


def welcome_or_staff(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    return None if visitor.is_staff else welcome(visitor, arguments)


def welcome_or_played_in(number_is: str | None = None) -> Rule:
    """Someone who is shut out keeps what they played in: the table, or one round or shoe of it."""

    def rule(visitor: Visitor, arguments: Arguments) -> Refusal | None:
        refusal = welcome_or_staff(visitor, arguments)
        if refusal is None:
            return None
        played = _rounds_played(visitor, arguments["slug"])
        if number_is:
            played = played.filter(**{number_is: arguments["number"]})
        return None if played.exists() else refusal

    return rule


def is_shut_out(visitor: Visitor, table: Table) -> bool:
    return welcome_or_staff(visitor, {"slug": table.slug}) is not None


def rounds_open_to(visitor: Visitor, table: Table) -> QuerySet[Round]:
    """For a page that shows several of a table's rounds."""
    if is_shut_out(visitor, table):
        return _rounds_played(visitor, table.slug)
    return table.rounds.all()


def host(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    table = _visit(visitor, arguments)
    if table is None:
        return NOT_FOUND
    return None if table.is_host else NOT_HOST


def host_who_chooses_rules(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    table = _visit(visitor, arguments)
    if table is None:
        return NOT_FOUND
    if not table.is_host:
        return NOT_HOST_OF_SETTINGS
    may_choose = table.mode.host_only or RoomSettings.current().hosts_choose_rules
    return None if may_choose else ADMINS_CHOOSE_RULES


def learner(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    """Only a practice table has a count, and only for its own player."""
    table = _visit(visitor, arguments)
    return None if table and table.mode.teaches and table.is_host else NOT_FOUND


def tournament_host(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    host_id = _tournament_host_id(arguments)
    if host_id is None:
        return NOT_FOUND
    return None if host_id == visitor.player else NOT_TOURNAMENT_HOST


def tournament_host_or_repeat(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    """Handing a tournament to its present host changes nothing, so a former host may repeat it."""
    if visitor.player and arguments.get("player") == str(_tournament_host_id(arguments)):
        return None
    return tournament_host(visitor, arguments)


def _tournament_host_id(arguments: Arguments) -> int | None:
    return Tournament.objects.filter(slug=arguments["slug"]).values_list("host", flat=True).first()


def club_visitor(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    """Whoever has its link, and may join."""
    refusal = club_member(visitor, arguments)
    return None if refusal is NOT_CLUB_MEMBER else refusal


def club_member(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    refusal = club_organiser(visitor, arguments)
    return None if refusal is NOT_ORGANISER else refusal


def club_organiser(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    """A link that has been replaced works only for members."""
    if (club := at_link(arguments["slug"]).first()) is None:
        return NOT_FOUND
    member = club.members.filter(player=visitor.player or 0).first()
    if club.slug != arguments["slug"] and not (member and member.is_present):
        return NOT_FOUND
    if not club.is_open:
        return CLUB_CLOSED
    if member and member.status == Membership.REMOVED:
        return REMOVED_FROM_CLUB
    if not (member and member.is_present):
        return NOT_CLUB_MEMBER
    return None if member.is_organiser else NOT_ORGANISER


def organiser_of_any_club_named(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    if not (club := arguments.get("club")):
        return None
    return club_organiser(visitor, {"slug": club}) if slug_re.match(club) else NOT_FOUND


def welcome_and_signed_in(visitor: Visitor, arguments: Arguments) -> Refusal | None:
    return welcome(visitor, arguments) or signed_in(visitor, arguments)


class _Visit(NamedTuple):
    """A table, and what one visitor is to it."""

    mode: Mode
    is_locked: bool
    is_host: bool
    is_member: bool
    is_removed: bool


def _visit(visitor: Visitor, arguments: Arguments) -> _Visit | None:
    """In SQL, because a whole room's sockets may open at once."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT kind, locked, host_id, removed FROM tables_table t LEFT JOIN tables_member"
            " ON table_id = t.id AND player_id = %s WHERE slug = %s",
            [visitor.player or 0, arguments["slug"]],
        )
        row = cursor.fetchone()
    if row is None:
        return None
    kind, locked, host_id, removed = row
    return _Visit(
        mode=mode_for(TableKind(kind), host_id),
        is_locked=bool(locked),
        is_host=host_id is not None and host_id == visitor.player,
        is_member=removed is not None,
        is_removed=bool(removed),
    )


def _rounds_played(visitor: Visitor, slug: str) -> QuerySet[Round]:
    players = ids_of(visitor.player) if visitor.player else []
    return Round.objects.filter(table__slug=slug, seats__player__in=players)
