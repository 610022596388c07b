"""Who is up or down at a night's open tables, from the rounds that they played."""

from collections import Counter

from django.db.models import Sum

from tables.chips.models import LedgerEntry
from tables.clubs.models import ClubMember, Night
from tables.clubs.results import Finish
from tables.engine.chips import Account
from tables.engine.season import without_gaps
from tables.engine.table.purses import REFILL
from tables.history.models import RoundSeat
from tables.live.models.members import FormerGuest


def scores(night: Night) -> list[Finish]:
    """Best first. Rounds add up to the last stack, less the starting stack and every refill.

    Someone who played under two ids has both added together, so a new browser wipes out no loss.
    """
    tables = list(night.tables.values_list("pk", flat=True))
    seats = RoundSeat.objects.filter(round__table__in=tables, player__is_bot=False)
    won = dict(seats.values_list("player").annotate(Sum("net")))
    now_known_as = _now_known_as(night, list(won))
    nets = Counter[int]()
    for player, net in won.items():
        nets[now_known_as[player]] += int(net)
    refilled = LedgerEntry.objects.filter(
        player__in=won, source=Account.ISSUER.value, table__in=tables, reason=REFILL
    )
    refills = Counter(now_known_as[each] for each in refilled.values_list("player", flat=True))
    places = without_gaps({player: -net for player, net in nets.items()})
    finishes = (Finish(each, places[each], nets[each], refills[each]) for each in nets)
    return sorted(finishes, key=lambda each: (each.place, each.player))


def _now_known_as(night: Night, players: list[int]) -> dict[int, int]:
    signed_in = dict(FormerGuest.objects.filter(guest__in=players).values_list("guest", "player"))
    moved = ClubMember.objects.filter(club=night.club_id, became__isnull=False)
    claimed = dict(moved.values_list("player", "became__player"))
    accounts = {player: signed_in.get(player, player) for player in players}
    return {player: claimed.get(account, account) for player, account in accounts.items()}
