"""Moving a membership to another player: by "That's me", or because a guest has signed in."""

from tables.clubs import members
from tables.clubs.limits import MOST_CLAIMS, MOST_MEMBERS
from tables.clubs.locking import changing
from tables.clubs.models import Club, ClubMember, Membership, NightResult, Season
from tables.clubs.results import derive_standings
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.season import without_gaps
from tables.engine.text import msg


def claim(club: Club, player: int, claimed: int) -> None:
    """`player` says that they are `claimed`. Even a full club lets them play while they wait."""
    with changing(club.pk):
        old = club.present_members.filter(player=claimed).exclude(player=player).first()
        if old is None:
            raise Refusal(ErrorCode.STALE, members.GONE)
        others = club.present_members.exclude(player=player)
        waiting = others.filter(claims__isnull=False).count()
        if waiting >= MOST_CLAIMS or others.count() >= MOST_MEMBERS + MOST_CLAIMS:
            reason = msg("Too many people are waiting for an organiser’s answer. Try again later.")
            raise Refusal(ErrorCode.NOT_ALLOWED, reason)
        club.members.filter(pk=members.enrol(club, player).pk).update(claims=old)


def drop(club: Club, player: int) -> None:
    """Forget the player's claim. They stay as a new member, if the club has space."""
    with changing(club.pk):
        if member := club.members.filter(player=player, claims__isnull=False).first():
            club.members.filter(pk=member.pk).update(claims=None)
            if club.present_members.filter(claims=None).count() > MOST_MEMBERS:
                members.take_out(member, Membership.LEFT)


def confirm(club: Club, player: int, claimed: int, by: int) -> None:
    """Takes both players, so that an old page cannot confirm a claim that has changed since.

    An organiser may confirm a claim to their own membership, and only then does the role move.
    """
    with changing(club.pk):
        if new := club.members.filter(player=player, claims__player=claimed).first():
            _move(club.members.get(player=claimed), new, with_role=by == claimed)
        elif not club.members.filter(player=claimed, became__player=player).exists():
            raise Refusal(ErrorCode.STALE, msg("That request is no longer waiting."))


def carry_over(guest: int, player: int) -> None:
    """A removed guest stays removed after signing in, unless the account is already a member."""
    for club_id in ClubMember.objects.filter(player=guest).values_list("club", flat=True):
        with changing(club_id) as club:
            if (old := club.members.filter(player=guest).first()) is None:
                continue
            if (new := club.members.filter(player=player).first()) is None:
                club.members.filter(pk=old.pk).update(player=player)
                continue
            if new.status in (Membership.LEFT, Membership.VISITOR):
                new.status = new.status if old.status == Membership.LEFT else old.status
            _move(old, new, with_role=True)


def _move(old: ClubMember, new: ClubMember, *, with_role: bool) -> None:
    club = old.club
    seasons = list(Season.objects.filter(nights__results__member__in=[old, new]).distinct())
    for twice in old.results.filter(night__results__member=new):
        _keep_better_finish(twice.night_id, [old, new])
    old.results.update(member=new)
    club.members.filter(pk=new.pk).update(
        status=new.status,
        is_organiser=new.is_present and (new.is_organiser or (with_role and old.is_organiser)),
        coming_to=new.coming_to or old.coming_to,
        became=None,
    )
    club.members.filter(claims=old).update(claims=None)
    club.members.filter(became=old).update(became=new)
    club.members.filter(pk=old.pk).update(
        status=Membership.LEFT, is_organiser=False, coming_to=None, claims=None, became=new
    )
    for season in seasons:
        derive_standings(season)
    members.keep_an_organiser(club)


def _keep_better_finish(night: int, both: list[ClubMember]) -> None:
    """One person played a night under two ids, and counts once."""
    results = NightResult.objects.filter(night=night)
    results.filter(member__in=both).order_by("place", "pk")[1].delete()
    for pk, place in without_gaps(dict(results.values_list("pk", "place"))).items():
        results.filter(pk=pk).update(place=place)
