"""A club's night of open tables, and then its season, ended while the room is killed."""

from collections import Counter

from tables.history.models import RoundSeat
from tests.support.clubs import club_at
from tests.support.pages import Pages


def results(path):
    """For each night: whether it has ended, and each player's place."""
    return [
        (bool(night.ended_at), list(night.results.values_list("member__player", "place")))
        for night in club_at(path).nights.order_by("pk")
    ]


def night_on(path):
    return club_at(path).night.pk


def nets_at(slug):
    return list(RoundSeat.objects.filter(round__table__slug=slug).values_list("player", "net"))


def points_for(scores):
    """From each player's score, where higher is better."""
    if len(scores) < 3:
        return {}
    return {
        player: 0.5 + sum(1 if other < own else 0.5 * (other == own) for other in scores.values())
        for player, own in scores.items()
    }


def end_a_table_night(field):
    """With a hand in play at the kill. Gives what each player won."""
    room, pages = field.room, Pages(field.room.url, field.host)
    slug = pages.post(f"{field.club}tables/").headers["Location"].split("/")[2]
    players = [room.seat(slug, name) for name in ("Ann", "Bo", "Cy")]
    room.stack_shoe(slug, "KS KH KD 9C QS 9H 8D KC")
    for each in players:
        each.bet(each.view["rules"]["min_bet"])
    night = room.call(night_on, field.club)
    field.press_under_fire(f"{field.club}end-night/", "at a night's end", night=night)
    for each in players:
        each.reconnect()
        each.act("stand")
    field.wait(lambda: room.call(results, field.club)[-1][0], "the night's result")
    room.close_sockets()
    nets = dict(room.call(nets_at, slug))
    assert [nets[each.player] > 0 for each in players] == [True, False, False]
    return nets


def check_club(field, places):
    """`places` are those of the people who played in its tournament."""
    pages = Pages(field.room.url, field.host)
    expected = Counter(points_for({player: -place for player, place in places.items()}))
    expected.update(points_for(end_a_table_night(field)))
    field.press_under_fire(f"{field.club}end-season/", "at a season's end", season=1)
    assert pages.get(f"{field.club}standings.json").json() == {"season": 2, "standings": []}
    ended = pages.get(f"{field.club}standings.json", season=1).json()["standings"]
    assert {row["player"]: row["points"] for row in ended} == expected
    nights = field.room.call(results, field.club)
    assert [(is_over, len(rows)) for is_over, rows in nights] == [(True, len(places)), (True, 3)]
