"""Recording how a night ended, and deriving a season's table from its nights."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.utils import timezone

from tables.accounts.models import FORMER_PLAYERS, Player
from tables.clubs.locking import changing
from tables.clubs.models import (
    Club,
    ClubMember,
    Membership,
    Night,
    NightResult,
    Season,
    SeasonStanding,
)
from tables.engine.season import standings, without_gaps
from tables.live.models.members import FormerGuest


class Finish(NamedTuple):
    """How a person who played ended a night. Bots and no-shows have none."""

    player: int
    place: int  # lower is better, and equals are tied. Gaps are closed here
    chips: int
    refills: int = 0


def record_night(night: Night, finishes: Iterable[Finish]) -> None:
    """End the night with this result. Once it has ended, a repeat changes nothing.

    A stranger who played becomes a visitor. One who played under two ids keeps their better finish.
    """
    with changing(night.club_id) as club:
        if not Night.objects.filter(pk=night.pk, ended_at=None).update(ended_at=timezone.now()):
            return
        in_order = sorted(finishes, key=lambda each: each.place)
        members = _members_for(club, [finish.player for finish in in_order])
        best: dict[int, Finish] = {}
        for finish in in_order:
            best.setdefault(members[finish.player], finish)
        places = without_gaps({member: finish.place for member, finish in best.items()})
        NightResult.objects.bulk_create(
            NightResult(
                night=night,
                member_id=member,
                place=places[member],
                chips=finish.chips,
                refills=finish.refills,
            )
            for member, finish in best.items()
        )
        derive_standings(Season.objects.get(nights=night))


def _members_for(club: Club, players: list[int]) -> dict[int, int]:
    """By player. It follows a guest who has signed in, and a membership that has moved."""
    signed_in = dict(FormerGuest.objects.filter(guest__in=players).values_list("guest", "player"))
    people = {player: signed_in.get(player, player) for player in players}
    rows = club.members.filter(player__in=people.values()).values_list("player", "pk", "became")
    members = {person: became or pk for person, pk, became in rows}
    for person in people.values():
        if person not in members:
            members[person] = _new_visitor(club, person)
    return {player: members[person] for player, person in people.items()}


def _new_visitor(club: Club, player: int) -> int:
    is_erased = Player.objects.filter(FORMER_PLAYERS, pk=player).exists()
    status = Membership.LEFT if is_erased else Membership.VISITOR
    return club.members.create(player_id=player, status=status).pk


def derive_standings(season: Season) -> None:
    """Rewrite the season's table from its results. Call it whenever those or its members change.

    The running season lists members and visitors. One that has ended keeps those whom it listed.
    """
    results = NightResult.objects.filter(night__season=season, night__left_out=False)
    nights: dict[int, dict[int, int]] = defaultdict(dict)
    for night, member, place in results.values_list("night", "member", "place"):
        nights[night][member] = place
    if season.ended_at:
        rows = season.standings.values_list("member", "member__became")
        listed = {became or member for member, became in rows}
    else:
        scoring = ClubMember.objects.filter(status__in=[Membership.PRESENT, Membership.VISITOR])
        listed = set(scoring.filter(club=season.club_id).values_list("pk", flat=True))
    season.standings.all().delete()
    SeasonStanding.objects.bulk_create(
        SeasonStanding(
            season=season,
            member_id=each.person,
            place=each.place,
            half_points=each.half_points,
            nights=each.nights,
            wins=each.wins,
            moved=each.moved,
        )
        for each in standings([nights[night] for night in sorted(nights)], listed)
    )
