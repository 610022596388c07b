"""The named formats on the form, and how long they last."""

from statistics import mean

import pytest

from tables.engine.tournament import estimate
from tables.engine.tournament.named_formats import NAMED_FORMATS
from tables.engine.tournament.state import Format
from tables.tournaments.pages.forms import TournamentForm
from tests.support.simulated_tournament import SimulatedTournament


def format_from(sent):
    form = TournamentForm(sent)
    assert form.is_valid(), form.errors
    return form.tournament.format


@pytest.mark.django_db
def test_a_post_has_pressure_only_if_it_asks_for_it():
    assert format_from({}) == format_from({"whole_form": "1"}) == Format()
    assert format_from({"format": "quick"}) == NAMED_FORMATS["quick"].format
    assert format_from({"format": "party", "rebuys": "0"}).rebuys == 0
    assert format_from({"knock_outs": "on"}) == Format(knock_outs=True)
    assert TournamentForm({"rebuys": "2", "format": "x"}).errors.keys() == {"rebuys", "format"}


@pytest.mark.django_db
def test_the_form_opens_on_party():
    form = TournamentForm()
    assert [key for key, _, is_chosen in form.formats if is_chosen] == ["party"]
    party = NAMED_FORMATS["party"]
    assert (form.tournament.format, form.tournament.rules) == (party.format, party.rules)


@pytest.mark.django_db
def test_a_format_sets_the_limits_unless_the_post_does():
    limits = []
    for sent in ({}, {"format": "party"}, {"format": "party", "min_bet": "25"}):
        form = TournamentForm(sent)
        assert form.is_valid()
        limits.append((form.tournament.min_bet, form.tournament.max_bet))
    assert limits == [(10, 500), (5, 1000), (25, 1000)]


@pytest.mark.parametrize("key", ["party", "knock_out", "quick"])
@pytest.mark.parametrize("people", [5, 25])
def test_each_format_lasts_as_estimated_and_about_a_quarter_of_an_hour_at_most(key, people):
    cups = [SimulatedTournament.of(NAMED_FORMATS[key].settings, people, seed) for seed in range(2)]
    seconds = mean(-cup.now + cup.start().play_out().now for cup in cups) / 1000
    expected = estimate.seconds(people, cups[0].state.plan, cups[0].rules, cups[0].pace)
    assert expected == pytest.approx(seconds, rel=0.2)
    assert seconds < 16 * 60
