"""Who is in a club, and who organises it. Each change is safe to repeat, or raises `Refusal`."""

from tables.access.rules import REMOVED_FROM_CLUB
from tables.clubs.emblems import settle_emblems
from tables.clubs.limits import MOST_MEMBERS
from tables.clubs.locking import changing
from tables.clubs.models import Club, ClubMember, Membership
from tables.clubs.results import derive_standings
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg, nmsg

GONE = msg("That person is no longer in the club.")
LAST_ORGANISER = msg("A club needs an organiser. Appoint another first.")
FULL = nmsg(
    "This club is full, with %(count)s member.",
    "This club is full, with %(count)s members.",
    MOST_MEMBERS,
)


def join(club: Club, player: int) -> None:
    with changing(club.pk):
        enrol(club, player, is_full=is_full(club))


def is_full(club: Club) -> bool:
    return club.present_members.count() >= MOST_MEMBERS


def enrol(club: Club, player: int, *, is_full: bool = False) -> ClubMember:
    """Call it inside `changing`."""
    member = club.members.filter(player=player).first() or ClubMember(club=club, player_id=player)
    if member.status == Membership.REMOVED:
        raise Refusal(ErrorCode.NOT_ALLOWED, REMOVED_FROM_CLUB.text)
    if not (member.pk and member.is_present):
        if is_full:
            raise Refusal(ErrorCode.NOT_ALLOWED, FULL)
        member.status, member.became = Membership.PRESENT, None
        member.save()
        settle_emblems(club, [player])
        if member.results.exists():
            derive_standings(club.season)
    return member


def leave(club: Club, player: int) -> None:
    """The last member to leave closes the club."""
    with changing(club.pk):
        if member := club.present_members.filter(player=player).first():
            others = club.present_members.exclude(pk=member.pk)
            if others.exists() and not others.filter(is_organiser=True).exists():
                raise Refusal(ErrorCode.NOT_ALLOWED, LAST_ORGANISER)
            take_out(member, Membership.LEFT)


def remove(club: Club, player: int) -> None:
    with changing(club.pk):
        if member := club.members.filter(player=player).first():
            _check_another_organises(club, player)
            take_out(member, Membership.REMOVED)


def let_in(club: Club, player: int) -> None:
    """Make a member of a visitor, or of someone who was removed."""
    with changing(club.pk):
        outside = club.members.filter(status__in=[Membership.VISITOR, Membership.REMOVED])
        if outside.filter(player=player).update(status=Membership.LEFT):
            enrol(club, player, is_full=is_full(club))


def appoint(club: Club, player: int, is_organiser: bool) -> None:
    with changing(club.pk):
        if not is_organiser:
            _check_another_organises(club, player)
        if not club.present_members.filter(player=player).update(is_organiser=is_organiser):
            raise Refusal(ErrorCode.STALE, GONE)


def part_with(player: int) -> None:
    """For someone who is being erased. Their results stay, since others' points depend on them."""
    for theirs in ClubMember.objects.filter(player=player).exclude(status=Membership.LEFT):
        with changing(theirs.club_id):
            take_out(theirs, Membership.LEFT)


def show_new_name(player: int) -> None:
    for club_id in ClubMember.objects.filter(player=player).values_list("club", flat=True):
        with changing(club_id):
            pass


def take_out(member: ClubMember, status: Membership) -> None:
    """Call it inside `changing`."""
    club = member.club
    club.members.filter(pk=member.pk).update(
        status=status, is_organiser=False, coming_to=None, claims=None
    )
    club.members.filter(claims=member).update(claims=None)
    derive_standings(club.season)
    keep_an_organiser(club)


def keep_an_organiser(club: Club) -> None:
    """The longest-standing member takes over a club that has none. With nobody left, it closes."""
    if club.members.filter(is_organiser=True).exists():
        return
    if successor := club.present_members.order_by("-player__is_active", "pk").first():
        club.members.filter(pk=successor.pk).update(is_organiser=True)
    else:
        Club.objects.filter(pk=club.pk).update(is_open=False)


def _check_another_organises(club: Club, player: int) -> None:
    if not club.members.filter(is_organiser=True).exclude(player=player).exists():
        raise Refusal(ErrorCode.NOT_ALLOWED, LAST_ORGANISER)
