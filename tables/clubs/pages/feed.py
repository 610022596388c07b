"""A club's socket. It says only that the club has changed, and the page then fetches itself."""

from tables.access import rules
from tables.clubs.dates import next_date
from tables.clubs.models import Club, at_link
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import msg
from tables.live.sockets.identity import Identity
from tables.live.sockets.parts_feed import Parts, PartsConsumer


def club_parts(club_id: int) -> Parts:
    return {"revision": revision_of(Club.objects.get(pk=club_id))}


def revision_of(club: Club) -> str:
    return f"{club.revision} {next_date(club)}"  # a weekly date moves on by itself


class ClubConsumer(PartsConsumer):
    route = "club-socket"
    not_found = Refusal(ErrorCode.NOT_ALLOWED, msg("There is no such club."))

    def find(self, who: Identity, in_address: rules.Arguments) -> int | None:
        return at_link(in_address["slug"]).values_list("pk", flat=True).first()
