"""What a club's pages show of it. Its own page reads a bounded number of rows, however large."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from tables.accounts.names import tell_apart
from tables.clubs.dates import next_date
from tables.clubs.models import Club, ClubMember, Night, NightResult, Season, titles
from tables.engine.season import FEWEST_PEOPLE

MOST_ROWS = 16  # of the table, and of those who are coming
MOST_NIGHTS = 5
MOST_TITLES = 6


class PastNight(NamedTuple):
    night: Night
    players: int
    winners: list[ClubMember]

    @property
    def counts(self) -> bool:
        return self.players >= FEWEST_PEOPLE and not self.night.left_out


def summary(club: Club, me: ClubMember) -> dict[str, Any]:
    season, date = club.season, next_date(club)
    table = season.standings.select_related("member__player")
    top = list(table[: MOST_ROWS + 1])
    rows, has_more = top[:MOST_ROWS], len(top) > MOST_ROWS
    is_below = has_more and all(row.member_id != me.pk for row in rows)
    own_row = table.filter(member=me).first() if is_below else None
    coming = club.present_members.filter(coming_to=date) if date else club.members.none()
    shown_coming = list(coming.select_related("player").order_by("pk")[:MOST_ROWS])
    won = titles().filter(season__club=club).select_related("season", "member__player")
    champions = list(won.order_by("-season__number", "member_id")[:MOST_TITLES])
    nights = past_nights(played(club.nights.select_related("season"))[:MOST_NIGHTS])
    claims = club.members.filter(claims__isnull=False).select_related("player", "claims__player")
    label(
        *(row.member for row in [*rows, *champions, *filter(None, [own_row])]),
        *(winner for night in nights for winner in night.winners),
        *shown_coming,
    )
    return {
        "season": season,
        "rows": rows,
        "own_row": own_row,
        "has_more": has_more,
        "coming": shown_coming,
        "coming_count": coming.count(),
        "nights": nights,
        "champions": champions,
        "reigning": [row for row in champions if row.season.number == season.number - 1],
        "claims": claims.order_by("pk") if me.is_organiser else [],
    }


def played(nights: QuerySet[Night]) -> QuerySet[Night]:
    """Those that have a result, latest first."""
    return nights.filter(Exists(NightResult.objects.filter(night=OuterRef("pk")))).order_by("-pk")


def past_nights(nights: Iterable[Night]) -> list[PastNight]:
    nights = list(nights)
    results = NightResult.objects.filter(night__in=nights)
    sizes = dict(results.values_list("night").annotate(Count("place")))
    firsts = list(results.filter(place=1).select_related("member__player").order_by("member_id"))
    return [
        PastNight(
            night, sizes[night.pk], [each.member for each in firsts if each.night_id == night.pk]
        )
        for night in nights
    ]


def whole_table(season: Season) -> Sequence[Any]:
    rows = list(season.standings.select_related("member__player"))
    label(*(row.member for row in rows))
    return rows


def label(*members: ClubMember) -> None:
    """Gives each a `label`: their name, with a number if another of these has the same."""
    labels = tell_apart((member.player_id, member.player.name) for member in members)
    for member in members:
        member.label = labels[member.player_id]
