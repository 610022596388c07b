import pytest

from tables.practice.counting.review import Point, summary
from tables.practice.counting.review_chart import chart_of
from tables.templatetags.counting import edge_pct


def points(bets, exact=(-1.0, 1.0, 3.0), estimates=(-0.5, -0.5, 2.0)):
    return [Point(1, *each) for each in zip(bets, [0] * 3, estimates, exact, strict=True)]


def test_bets_are_weighed_against_betting_the_same_every_round():
    found = summary(points([10, 10, 80]))
    assert (found.flat_pct, found.weighted_pct) == pytest.approx((1, 2.4))
    assert (found.favourable, found.called) == (2, 2)


@pytest.mark.parametrize(
    ("bets", "words"),
    [
        ([10, 40, 80], "closely"),
        ([10, 80, 50], "loosely"),
        ([10, 80, 10], "did not follow"),
        ([80, 40, 10], "against"),
        ([10, 10, 10], "the same"),
    ],
)
def test_the_verdict_is_in_words(bets, words):
    assert words in str(summary(points(bets)).verdict)


def test_a_round_with_no_exact_edge_goes_by_the_estimate_and_breaks_the_line():
    found = summary(points([5, 5, 100], exact=(-1.0, 0.0, None)))
    assert (str(found.verdict), found.rounds) == ("Your bets followed the edge closely.", 3)
    assert (found.favourable, found.called, found.exact_rounds) == (1, 2, 2)
    assert chart_of(points([10] * 3, exact=(-1.0, None, 3.0))).exact.count("M") == 2


def test_bets_that_varied_are_never_called_the_same():
    assert str(summary(points([5, 5, 100], exact=[1.0] * 3)).verdict).startswith(
        "The edge was the same"
    )


def test_the_chart_holds_the_wildest_edges():
    chart = chart_of(points([10] * 3, exact=(-23.0, 0.0, 31.0)))
    labels = [edge_pct(edge, 0) for _, edge in chart.grid]
    assert (labels[0], "0%" in labels, labels[-1]) == ("−33%", True, "+33%")
