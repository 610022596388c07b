"""The socket of a night's open tables: when its scores change, and who could use company."""

from collections.abc import Collection

from django.db.models import Max

from tables.access import rules
from tables.accounts.models import Player
from tables.clubs.models import Night
from tables.clubs.nights import tables
from tables.history.models import Round
from tables.live.sockets.identity import Identity
from tables.live.sockets.parts_feed import Parts, PartsConsumer


def night_parts(night_id: int) -> Parts:
    night = Night.objects.select_related("club").get(pk=night_id)
    rows = tables.of_night(night).filter(is_open=True).values_list("pk", "slug", "seat_count")
    still_open = {pk: (slug, seats) for pk, slug, seats in rows}
    seated = tables.people_at(still_open)
    return {"revision": revision_of(night, still_open, seated), "moves": _moves(still_open, seated)}


def revision_of(night: Night, still_open: Collection[int], seated: dict[int, int]) -> str:
    """It changes whenever the night's page would. Read it before the scores that the page shows."""
    last = Round.objects.filter(table__in=still_open).aggregate(last=Max("pk"))["last"]
    seating = hash((*still_open, *seated.items()))  # of numbers, so every process agrees
    return f"{night.club.revision} {last} {seating}"


def _moves(still_open: dict[int, tuple[str, int]], seated: dict[int, int]) -> Parts:
    """By the slug of a table: where its people could go, so that nobody sits alone.

    Someone alone is shown a free seat beside others. If there is none, others are shown theirs.
    """
    people: dict[int, list[int]] = {}
    for player, table in seated.items():
        people.setdefault(table, []).append(player)
    with_room = [table for table in sorted(people) if len(people[table]) < still_open[table][1]]
    alone = next((table for table in reversed(with_room) if len(people[table]) == 1), None)
    if alone is None:
        return {}
    slug = still_open[alone][0]
    if others := [table for table in with_room if table != alone]:
        return {slug: {"to": still_open[others[0]][0]}}
    spare = [still_open[table][0] for table in people if len(people[table]) > 2]
    return {each: {"to": slug, "alone": _name(people[alone][0])} for each in spare}


def _name(player: int) -> str:
    return Player.objects.values_list("name", flat=True).get(pk=player)


class NightConsumer(PartsConsumer):
    route = "night-socket"

    def find(self, who: Identity, in_address: rules.Arguments) -> int | None:
        nights = Night.objects.filter(tables__table__slug=in_address["slug"])
        return nights.values_list("pk", flat=True).first()
