"""A player's stats, and a table's results in admin."""

from django.utils import timezone

from tables.chips.grants import issue_chips
from tables.engine.chips import Account
from tables.models import LedgerEntry, Milestone


def test_stats_with_no_rounds_lead_to_a_table(see, archive):
    assert "Find a table" in see("/me/").words
    assert "Find a table" in see("/me/", archive.player("Ann")).words


def test_the_stats_tell_mistakes_from_luck_and_the_parts_add_up(see, archive):
    ann = archive.player("Ann")
    archive.play(ann, "6S 6H 5S 10D KD", "stand", times=2)
    archive.blunder(ann, times=3)
    archive.win(ann, times=5)
    page = see("/me/", ann)

    assert "50% You played rightly in 5 of 10 decisions." in page.words
    first = page.words.index("Standing on 11 against a 6 2 times, cost 16.7 chips Better: Double")
    assert "Standing on 12 against a 9 3 times, cost 6 chips Better: Hit" in page.words[first:]
    assert page.context["breakdown"][:6] == (40_00, -40, -22_70, 0, 0, 63_10)
    assert "Your luck has been ordinary" in page.words

    archive.win(ann, times=10)
    assert "You have been unusually lucky" in see("/me/", ann).words


def date_the_last_entry():
    """By the archive's clock, so that it falls between the rounds."""
    LedgerEntry.objects.filter(pk=LedgerEntry.objects.latest("pk").pk).update(at=timezone.now())


def test_refills_and_grants_are_on_the_chart_but_are_not_winnings(see, archive):
    def give(chips, reason):
        issue_chips(ann.pk, chips * 100, reason)
        date_the_last_entry()
        archive.stacks[ann.pk] += chips

    ann = archive.player("Ann")
    archive.lose(ann, bet=500, times=2)
    give(1000, "refill")
    archive.win(ann)
    give(250, "A birthday")
    page = see("/me/", ann)

    assert [(*row.point[:2], row.refilled, row.granted) for row in page.context["chart"].rows] == [
        (0, 1000_00, 0, 0),
        (1, 500_00, 0, 0),
        (2, 0, 0, 0),
        (3, 1010_00, 1000_00, 0),
        (3, 1260_00, 0, 250_00),
    ]
    assert "Net winnings -990" in page.words
    assert "1 refill: 1,000 chips 1 grant from an admin: 250 chips" in page.words
    assert see("/leaderboard/").context["own"].net == -990_00


def test_chips_taken_back_are_on_the_chart_but_are_not_losses(see, archive):
    def take(chips, source):
        LedgerEntry.objects.create(
            player=ann, source=source, target=Account.ISSUER, amount=chips * 100, reason="A slip"
        )
        date_the_last_entry()
        archive.stacks[ann.pk] -= chips

    ann = archive.player("Ann")
    archive.win(ann)
    take(300, Account.STACK)
    archive.win(ann)
    take(20, Account.BALANCE)
    page = see("/me/", ann)
    chart = page.context["chart"]

    assert [(row.point.chips, row.taken) for row in chart.rows] == [
        (1000_00, 0),
        (1010_00, 0),
        (720_00, -300_00),
        (700_00, -20_00),
    ]
    assert (chart.played_line.count("L"), chart.adjusted_line.count("L")) == (1, 2)
    assert "Net winnings +20" in page.words
    assert "Taken back by an admin: 320 chips" in page.words


def test_a_habit_is_listed_once_whether_or_not_a_double_was_allowed(see, archive):
    ann = archive.player("Ann")
    archive.play(ann, "6S 6H 5S 10D KD", "stand")
    archive.play(ann, "2S 6H 4S 10D 5C KD", "hit", "stand")
    page = see("/me/", ann)

    cost = -page.context["breakdown"].mistakes
    [habit] = page.context["habits"]
    assert (str(habit.name), habit.slug) == ("Standing on 11 against a 6", "stand-hard-11-6")
    assert (habit.times, habit.cost) == (2, cost)
    assert "Better: Double or Hit" in page.words


def test_the_charts_play_is_no_mistake_and_its_fine_point_is_not_put_down_to_luck(see, archive):
    ann = archive.player("Ann")
    archive.play(ann, "10S 4H 2S 10D KD", "stand", bet=500)
    page = see("/me/", ann)
    net, *parts, _ = breakdown = page.context["breakdown"]

    assert "100% You played rightly in 1 of 1 decision. Not one mistake so far." in page.words
    assert (breakdown.mistakes, breakdown.fine_points, sum(parts)) == (0, -40, net)
    assert "could have beaten the chart -0.4" in page.words
    assert see("/leaderboard/").context["own"].accuracy == 1


def test_the_pages_say_so_while_old_rounds_are_being_counted(see, archive, client):
    archive.win(archive.player("Ann"), days_ago=1)
    for path in ("/me/", "/leaderboard/"):
        assert "are still being counted" in client.get(path).text
    archive.grade()
    archive.win(archive.player("Bo"))
    assert "are still being counted" not in client.get("/leaderboard/").text


def test_a_long_history_is_charted_from_evenly_spaced_rounds(see, archive):
    ann = archive.player("Ann")
    archive.win(ann, times=301)
    points = [row.point for row in see("/me/", ann).context["chart"].rows]

    assert [point.rounds for point in points] == [*range(0, 301, 4), 301]
    assert all(point.chips == 1000_00 + 10_00 * point.rounds for point in points)
    assert Milestone.objects.count() == 128 + 64 + 11


def test_admin_judges_each_round_by_the_rules_of_its_time(see, archive):
    admin = archive.player("Admin", is_staff=True, is_superuser=True)
    path = f"/admin/tables/table/{archive.table.pk}/change/"
    assert "No rounds have been played here yet." in see(path, admin).words

    archive.blunder(archive.player("Ann"), bet=500)
    archive.lose(archive.player("Bot", is_bot=True), bet=500, rules={"blackjack_pays": "6:5"})
    words = see(path).words

    # 0.43% of the first bet, with the cut card, and 1.79% of the second.
    assert "Expected against perfect play +11.1 From players’ mistakes +100" in words
    assert "Actual result +1,000 That is within what chance allows." in words
