"""A night that is a tournament. Its result is saved in the transaction that finishes it."""

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver

from tables.accounts.models import Player
from tables.clubs import founding
from tables.clubs.limits import MOST_MEMBERS
from tables.clubs.locking import changing
from tables.clubs.models import Club, ClubMember, Membership, Night, NightKind
from tables.clubs.nights import starting
from tables.clubs.results import Finish, record_night
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg
from tables.engine.tournament.result import people_who_played
from tables.engine.tournament.state import TournamentState
from tables.engine.tournament.stored import TOURNAMENTS
from tables.tournaments import changes, hosting, signals, storing
from tables.tournaments.bots import bots_for_a_field
from tables.tournaments.models import Tournament


def last_of(club: Club) -> Tournament | None:
    return Tournament.objects.filter(night__club=club).defer("state").order_by("-night").first()


def start(club: Club, tournament: Tournament, organiser: Player) -> Tournament:
    """Save one that a form has filled in, as the club's night. Raises `Refusal`."""
    is_named = bool(tournament.name)
    bots_for_a_field(tournament.bots)  # any that are new are made outside the transaction
    with transaction.atomic():
        hosting.create(tournament, organiser)
        _attach(club.pk, tournament, keep_name=is_named)
    return tournament


def _attach(club_id: int, tournament: Tournament, keep_name: bool = False) -> None:
    with changing(club_id) as club:
        night = starting.begin(club, NightKind.TOURNAMENT, tournament)
        if not keep_name:
            storing.rename(tournament, starting.name_of(night), named_by=None)
        removed = club.members.filter(status=Membership.REMOVED)
        changes.bar(tournament, list(removed.values_list("player", flat=True)))


@receiver(signals.played_again)
def _follow_on(old: Tournament, new: Tournament, **_: object) -> None:
    """It is the club's next night, if its host may start one."""
    organising = ClubMember.objects.filter(player=new.host_id, is_organiser=True)
    if host := organising.filter(club__nights__tournament=old, club__is_open=True).first():
        _attach(host.club_id, new)
    elif old.named_by_id is None and hasattr(old, "night"):
        storing.rename(new, storing.usual_name(new.host), new.host_id)  # it is no numbered night


@receiver(signals.finished)
def _record(tournament: Tournament, state: TournamentState, **_: object) -> None:
    if night := Night.objects.filter(tournament=tournament).first():
        played = people_who_played(state)
        record_night(
            night, (Finish(row.player, row.place, row.chips, row.rebuys) for row in played)
        )


@receiver(signals.amended)
def _keep_result(
    tournament: Tournament, before: TournamentState, after: TournamentState, **_: object
) -> None:
    """Removing someone who played would give the tournament other places than its club has."""
    is_night = Night.objects.filter(tournament=tournament).exists()
    if is_night and len(people_who_played(after)) < len(people_who_played(before)):
        reason = msg("This result counts for a club. An organiser can leave the night out.")
        raise Refusal(ErrorCode.NOT_ALLOWED, reason)


@transaction.atomic
def make_club(tournament: Tournament, name: str, host: Player) -> Club:
    """Its people are the members, and it is their first night. A repeat gives the same club."""
    row = Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)
    if made := Club.objects.filter(nights__tournament=row).first():
        return made
    state = TOURNAMENTS.decode(row.state)
    if not state.is_finished:
        raise Refusal(ErrorCode.STALE, msg("This tournament has not finished yet."))
    people = row.entrants.filter(player__is_bot=False, player__is_active=True).exclude(place=None)
    others = people.exclude(player=host).order_by("place").values_list("player", flat=True)
    club = founding.found(name, host, others[: MOST_MEMBERS - 1])
    club.nights.create(
        season=club.season, kind=NightKind.TOURNAMENT, tournament=row, started_at=row.created_at
    )
    _record(row, state)
    Tournament.objects.filter(pk=row.pk).update(revision=F("revision") + 1)  # for its open pages
    return club
