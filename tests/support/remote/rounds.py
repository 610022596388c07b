"""Finished rounds: copying them to make a long history, and grading them."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.db.models import Sum

from tables.models import Career, Round, RoundSeat, Standing, TableTally
from tables.odds.cache import AnalysisCache
from tables.stats.grading import grade_batch
from tables.stats.leaderboard_views import MINIMUM_DECISIONS, MINIMUM_ROUNDS


def copy_round(slug, numbers):
    """Store the table's only round again under each of these numbers, ungraded."""
    fields = Round.objects.values("table_id", "shoe_number", "ended_at", "record_json")
    played = fields.get(table__slug=slug)
    return Round.objects.bulk_create(Round(number=number, **played) for number in numbers)


def delete_rounds(slug, from_number):
    Round.objects.filter(table__slug=slug, number__gte=from_number).delete()


def grade_copies_in_a_race(slug, first_number, copies):
    """Four threads compete with the servers to grade the copies. Gives the rounds counted."""
    analyses = AnalysisCache()

    def grade_all(_):
        while Round.objects.filter(graded=False).exists():
            grade_batch(analyses)
        connection.close()

    copy_round(slug, range(first_number, first_number + copies))
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(grade_all, range(4)))
    return TableTally.objects.get(table__slug=slug).rounds


def rounds_and_net(players):
    careers = Career.objects.filter(player__in=players).order_by("pk")
    return list(careers.values_list("rounds", "net"))


def nets_at(slugs):
    """Each player at these tables, with what their rounds there won."""
    seats = RoundSeat.objects.filter(round__table__slug__in=slugs)
    return [(player, int(net)) for player, net in seats.values_list("player").annotate(Sum("net"))]


def all_are_graded(slug):
    return not Round.objects.filter(table__slug=slug, graded=False).exists()


def qualify_for_the_leaderboard(player):
    Standing.objects.filter(player=player).update(
        rounds=MINIMUM_ROUNDS, decisions=MINIMUM_DECISIONS
    )
