"""The count at a practice table: what the page is told, how answers are marked, and the review."""

import re

import pytest

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.odds.analyser import house_edge_pct
from tables.engine.table import commands
from tables.engine.text import chips
from tables.models import LiveState, RoundMistake
from tables.stats.grading import grade_batch
from tests.practice.test_own_table import practise
from tests.support.people import Visitor, guest, lobby_table
from tests.support.remote.shoes import bring_cut_card, stack_shoe
from tests.support.services import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
SMALL_CARDS = "2S 3S 4S 5S  6S 4H"  # standing on 6, to the dealer's 18: a Hi-Lo count of +6


class Learner:
    def __init__(self, runtime, system="hi-lo", **rules):
        lobby_table(**rules)
        self.browser, self._writer = guest(), runtime.writer
        self.table = practise(self.browser)
        self.url = self.table.get_absolute_url()
        self.do(commands.Sit(self.table.host_id))
        self.browser.post(f"{self.url}count/system/", {"system": system})

    @property
    def view(self):
        return LiveState.objects.get(pk=self.table.pk).view()

    def do(self, command):
        self._writer.submit(self.table.pk, command).result(20)

    def deal(self, cards, chips=10, last=False):
        stack_shoe(self.table.slug, cards)
        if last:
            bring_cut_card(self.table.slug)
        self.do(commands.PlaceBet(self.table.host_id, self.view.round, chips * 100))

    def act(self, action=Action.STAND):
        self.do(commands.Act(self.table.host_id, self.view.decision, action))

    def play(self, cards, **how):
        self.deal(cards, **how)
        self.act()

    def get(self, path):
        return self.browser.get(self.url + path).json()

    def once_known(self, path, again):
        wait_until(lambda: not again(self.get(path)), "the worker")
        return self.get(path)

    def answer(self, **fields):
        return self.browser.post(f"{self.url}count/check/", {"round": self.view.round, **fields})


def test_the_count_is_of_finished_rounds_and_says_nothing_of_the_hole_card(runtime):
    ann = Learner(runtime)
    ann.play(SMALL_CARDS)
    before = ann.get("count/")
    assert (before["running"], before["unseen"], before["tags"]["K"]) == (6, 306, -1)
    ann.deal("10S 9S 9H KD")
    assert ann.get("count/") == before
    ann.act()
    assert ann.get("count/")["running"] == 4


def test_ko_starts_below_zero_and_turning_counting_off_leaves_no_count(runtime):
    ann = Learner(runtime, "ko")
    assert (ann.get("count/")["running"], ann.get("count/")["balanced"]) == (-20, False)
    ann.browser.post(f"{ann.url}count/system/", {"system": ""})
    assert ann.get("count/?edge") == {"shoe": 1, "round": 1, "system": None}
    refused = ann.browser.post(f"{ann.url}count/system/", {"system": "red-7"})
    assert (refused.status_code, "hi-opt-ii" in refused.text) == (400, True)


def test_only_a_practice_tables_own_learner_is_given_a_count(runtime):
    ann = Learner(runtime)
    private = ann.browser.post("/play/friends/").url.partition("#")[0]
    for visitor, url in [(guest("Bo"), ann.url), (Visitor(), ann.url), (ann.browser, private)]:
        assert visitor.get(f"{url}count/").status_code == 404
        assert visitor.post(f"{url}count/system/", {"system": "zen"}).status_code == 404


def test_the_edge_before_a_bet_is_that_of_the_unseen_cards(runtime):
    ann = Learner(runtime)
    ann.play(SMALL_CARDS)
    edge = ann.once_known("count/?edge", lambda count: count["edge"]["again"])["edge"]
    exact = -house_edge_pct(ann.view.rules, (24, 23, 23, 22, 23, 23, 24, 24, 24, 96))
    assert (edge["progress"], edge["exact_pct"]) == ("ready", pytest.approx(exact))
    assert edge["estimate_pct"] == pytest.approx(exact, abs=0.15)


def test_the_coach_and_the_history_go_by_the_count_only_while_it_is_on(runtime):
    ann, sixteen = Learner(runtime), "10S KS 6H 7D"
    ann.play(SMALL_CARDS)
    ann.deal(sixteen)
    advice = ann.get("coach/")
    assert (advice["best"], advice["index"]) == ("stand", "stand at 0 or more")
    ann.act()
    ann.browser.post(f"{ann.url}count/system/", {"system": ""})
    ann.deal(sixteen)
    assert ann.get("coach/")["best"] == "hit"
    ann.act()
    grade_batch(runtime.analyses)
    assert sorted(RoundMistake.objects.values_list("round__number", flat=True)) == [1, 3]


@pytest.mark.parametrize("chosen", [Action.HIT, Action.DOUBLE])
def test_a_missed_index_has_one_action_and_one_cost_everywhere(runtime, chosen):
    ann = Learner(runtime)
    ann.play("2S 3S 4S 5S  6S 4H")
    ann.play("2H 3H 4D 5H  6H 4C")
    ann.deal("10S KS 6H 7D  QS", chips=100)
    before = ann.once_known("coach/", lambda advice: "error" in advice)
    ann.act(chosen)
    (after,) = ann.get("coach/?made")["made"]
    assert before.pop("text") == "Coach: stand. Index: stand at 0 or more."
    assert after.pop("text").startswith(
        f"Coach, on 16 v 10: stand at 0 or more. Your {chosen} cost"
    )
    assert after | {"decision": before["decision"]} == before | {"chosen": chosen}
    assert (before["chart"], before["verdicts"][chosen]) == ("stand", "mistake")

    grade_batch(runtime.analyses)
    cost = str(chips(before["costs"][chosen]))
    assert f"Stand was better, by {cost} chips" in ann.browser.get("/history/").text
    habits = ann.browser.get("/me/").context["habits"]
    (habit,) = (each for each in habits if str(each.name).endswith("10, despite the Hi-Lo count"))
    assert str(habit.advice) == "Better: Stand"
    assert habit.cost == pytest.approx(before["costs"][chosen], abs=5)
    assert len(ann.browser.get(f"/history/?habit={habit.slug}").context["rows"]) == 1
    for drill in (f"habit={habit.slug}", "topic=indices"):
        card = ann.browser.get(f"/drills/?{drill}").context["start"]["cards"][0]
        assert card["fact"] == "hi-lo-hard-16-10-hit-0-stand"


def test_a_round_keeps_the_system_that_its_first_decision_was_made_by(runtime):
    ann = Learner(runtime)
    ann.play(SMALL_CARDS)
    ann.deal("10S KS 2H 7D  4S")
    ann.act(Action.HIT)
    ann.browser.post(f"{ann.url}count/system/", {"system": ""})
    (hit,) = ann.once_known("coach/?made", lambda answer: "error" in answer)["made"]
    assert (hit["hand"], hit["counting"]) == ("12 v 10", "hi-lo")
    assert ann.get("coach/")["counting"] == "hi-lo"
    ann.act()
    ann.deal("10S KS 6H 7D")
    assert "counting" not in ann.get("coach/")


@pytest.mark.slow
def test_an_answer_is_marked_even_after_its_round_has_been_played(runtime):
    ann = Learner(runtime, decks=2)
    ann.play(SMALL_CARDS)
    marks = ann.answer(running=6, true=1).json()
    assert (marks["running_right"], marks["true_right"]) == (True, False)
    assert marks["true"] == 3.2
    ann.play("10S 9S 9H KD")
    assert ann.answer(round=2, running=6, true=4).json()["true_right"]
    assert "whole number" in ann.answer(running="1.5").text
    assert ann.answer(round=9, running=0).status_code == 404


@pytest.mark.slow
def test_a_shoes_review_says_how_the_bets_followed_the_edge(runtime):
    ann = Learner(runtime, decks=2)
    assert "No shoe has ended" in ann.get("count/review/")["html"]
    ann.play(SMALL_CARDS)
    ann.answer(running=5, true=3)
    ann.answer(running=6, true=3)  # after being told
    ann.play("2H 3H 4D 5H  6H 4C", chips=40)
    ann.play("10S 9S 9H KD", chips=80, last=True)
    html = ann.once_known("count/review/", lambda review: review["again"])["html"]
    words = " ".join(re.sub("<[^>]+>", "", html).split())
    assert "Your bets followed the edge closely." in words
    assert "You had the edge in 2 of 3 rounds" in words
    assert "Hi-Lo was right about who had the edge in 3 of 3" in words
    assert "running count was right 0 of 1 time. Your true count was right 1 of 1 time." in words
    assert "running count ended at +10, with 88 cards unseen: a true count of +5.9" in words
    assert (ann.get("count/")["running"], ann.get("count/")["last_shoe"]) == (0, 10)
    assert html.count("review__bet--favourable") == 2
