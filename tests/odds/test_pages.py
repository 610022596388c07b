import re

import pytest
from django.utils.html import strip_tags
from msgspec.structs import replace

from tables.engine.blackjack.rules import RULE_TYPES, Rules
from tables.engine.cards import DECK, parse_cards
from tables.engine.shoe import Shoe
from tables.engine.table import commands
from tables.engine.table.apply import apply, open_table
from tables.engine.table.stored import STATES
from tables.models import LiveState, Table
from tables.odds import views
from tables.odds.cache import visitors
from tables.odds.worker import AnalysisFailed

SEED = bytes(32)


@pytest.fixture(autouse=True)
def ready(runtime, monkeypatch, analysed):
    monkeypatch.setattr(
        runtime.analyses,
        "for_page",
        lambda rules, *_: analysed(**{name: getattr(rules, name) for name in RULE_TYPES}),
    )


@pytest.fixture
def table(db):
    return Table.objects.create(name="<Reno>", slug="reno")


@pytest.fixture
def deal(table, client, django_user_model):
    """Deals to a signed-in player who bets 100, and gives the coach's answer."""
    player = django_user_model.objects.create_user("ann", name="Ann")
    client.force_login(player)

    def deal(cards, actions="", stack=1000, **rules):
        state = open_table(Rules(**rules), SEED)
        shoe = replace(state.shoe, order=Shoe(parse_cards(cards) + DECK), player_seeds=())
        state = replace(state, shoe=shoe)
        state = apply(state, commands.Sit(player.pk, chips=stack * 100), 0, SEED).state
        state = apply(state, commands.PlaceBet(player.pk, 1, 100_00), 0, SEED).state
        for action in actions.split():
            state = apply(state, commands.Act(player.pk, state.decision, action), 0, SEED).state
        LiveState.objects.filter(table=table).update(state=STATES.encode(state))
        return client.get("/tables/reno/coach/").json()

    return deal


def test_the_coach_values_each_legal_action_in_chips(deal):
    advice = deal("10S KD 6H 9C")
    assert advice["best"] == "hit"
    assert advice["values"] == {"hit": -53_47, "stand": -54_10, "double": -106_94}


def test_the_coach_names_the_hand_and_judges_each_action_by_the_chart(deal):
    advice = deal("KS 4D 2H 9C")
    assert (advice["hand"], advice["cards"]) == ("12 v 4", "10,2 v 4")
    assert (advice["chart"], advice["best"]) == ("stand", "hit")
    assert advice["verdicts"] == {"hit": "best", "stand": "fine_point", "double": "mistake"}
    hit, stand, double = (advice["values"][action] for action in ("hit", "stand", "double"))
    assert advice["costs"] == {"hit": 0, "stand": hit - stand, "double": stand - double}
    assert deal("AS 6D AH 9C")["hand"] == "a pair of aces v 6"
    assert deal("AS AD 6H 9C", "decline")["hand"] == "soft 17 v A"


def test_where_the_cards_beat_the_chart_the_coach_gives_the_chart_first(deal):
    text = deal("KS 4D 2H 9C")["text"]
    assert text == "Coach: the chart says stand. Fine point: hit on 10,2 v 4."


@pytest.mark.parametrize(
    ("cards", "action", "remark"),
    [
        ("KS 4D 2H 9C 2S", "hit", ""),
        (
            "4S KD 5H 9C 7D 2S",
            "hit hit",
            "No mistake. Fine point: stand on 4,5,7 v 10. It gains 0.67 chips.",
        ),
        ("KS 6D KH 9C", "split", "Coach: stand on a pair of 10s v 6. Your split cost 25.37 chips."),
        ("10S AD 6H 9C", "insure", "Coach: never insure. It cost 3.88 chips on average."),
    ],
)
def test_the_coach_remarks_on_any_choice_but_the_best(deal, client, cards, action, remark):
    deal(cards, action)
    assert client.get("/tables/reno/coach/?made").json()["made"][-1]["text"] == remark


def test_the_chart_and_the_coach_write_numbers_in_each_readers_language(deal, client):
    deal("10S KD 6H 9C")
    for language, edge, loss in [
        ("de", "0,40\N{NO-BREAK SPACE}%", "53,47"),
        ("en", "0.40%", "53.47"),
    ]:
        headers = {"Accept-Language": language}
        assert edge in client.get("/tables/reno/strategy/", headers=headers).text
        assert loss in client.get("/tables/reno/coach/", headers=headers).json()["text"]


def test_a_right_to_left_name_cannot_reorder_the_charts_title(client, table):
    Table.objects.update(name="שרה")
    assert "chart · \u2068שרה\u2069 · Soft 17</title>" in client.get("/tables/reno/strategy/").text


def test_hidden_cards_change_nothing_that_the_coach_says(deal):
    assert deal("10S KD 6H  9C 5S") == deal("10S KD 6H  6C KS")
    assert deal("10S AD 6H  KC") == deal("10S AD 6H  6C")


def test_the_coach_declines_insurance(deal):
    advice = deal("10S AD 6H 9C")
    assert (advice["best"], advice["values"]["decline"]) == ("decline", 0)
    assert advice["values"]["insure"] == round(100_00 * (3 * 95 / 309 - 1) / 2)


def test_a_stack_too_short_to_double_gets_the_next_best_action(deal):
    assert deal("AS 6D 7H 9C")["best"] == "double"
    advice = deal("AS 6D 7H 9C", stack=150)
    assert (advice["best"], set(advice["values"])) == ("stand", {"hit", "stand"})


def test_after_a_split_the_coach_advises_on_the_hand_in_play(deal):
    cards = "8S 6D 8H 9C  KS 3D"
    assert deal(cards, "split")["best"] == "stand"
    assert deal(cards, "split stand")["best"] == "double"


def test_the_coach_keeps_to_the_rules_of_the_round_in_play(deal, table):
    Table.objects.update(dealer_rule="H17")  # at which 11 is doubled against an ace
    assert deal("6S AD 5H 9C", "decline")["best"] == "hit"


def test_the_coach_refuses_when_it_has_no_business_answering(deal, client):
    assert deal("10S KD 6H 9C", "stand")["error"]["code"] == "not_your_turn"
    deal("10S KD 6H 9C")
    client.logout()
    assert client.get("/tables/reno/coach/").json()["error"]["code"] == "not_seated"


def test_an_admin_can_turn_the_coach_off(deal):
    Table.objects.update(coach=False)
    assert deal("10S KD 6H 9C") == {
        "error": {"code": "not_allowed", "message": "The coach is off at this table."}
    }


def test_the_chart_and_the_edges_follow_the_tables_rules(client, table):
    def page():
        return client.get("/tables/reno/strategy/").text

    def eleven():
        return re.findall(r">(\w+)</td>", re.search(r'"row">11</th>.*', page())[0])

    assert eleven() == ["Dh"] * 9 + ["H"]
    assert "0.40%" in page()
    assert "&lt;Reno&gt;" in page()
    assert "Surrender, or else" not in page()
    assert "21+3" not in page()

    Table.objects.update(dealer_rule="H17", twenty_one_plus_three=True)
    assert eleven() == ["Dh"] * 10
    assert all(text in page() for text in ["0.62%", "4.62%", "Suited trips", "100 to 1"])
    assert client.get("/tables/reno/odds/?decks=1").json() == {
        "house_edge_pct": pytest.approx(0.62, abs=0.005),
        "side_bet_edges_pct": {"twenty_one_plus_three": pytest.approx(4.62, abs=0.005)},
    }


def test_pages_say_so_while_the_odds_cannot_be_had(client, table, deal, runtime, monkeypatch):
    def fail(rules):
        raise AnalysisFailed("The analysis was killed by signal 9.")

    monkeypatch.setattr(runtime.analyses, "for_page", fail)
    page = client.get("/tables/reno/strategy/")
    assert "still being worked out" in page.text
    assert page["Refresh"]
    assert deal("10S KD 6H 9C")["error"]["code"] == "unavailable"


def test_the_lobby_shows_an_edge_when_it_is_ready_and_never_waits(
    client, table, runtime, monkeypatch, analysed
):
    monkeypatch.setattr(runtime.analyses, "if_ready", lambda rules: None)
    assert '<house-edge data-url="/tables/reno/odds/">' in client.get("/").text
    monkeypatch.setattr(runtime.analyses, "if_ready", lambda rules: analysed())
    assert "House edge <b>0.40%</b>" in client.get("/").text


def words(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


def test_the_coach_weighs_early_surrender_against_playing_on_and_insurance(deal):
    early = {"surrender": "early", "max_hands": 1}
    advice = deal("10S AD 4H 9C", **early)
    values = advice["values"]
    assert (advice["hand"], advice["best"], advice["chart"]) == ("14 v A", "surrender", "surrender")
    assert values["surrender"] == -50_00 > values["decline"] > values["insure"]
    assert deal("10S AD 4H 9C", "decline", **early)["best"] == "hit"
    assert deal("10S KD 2H 9C", **early)["verdicts"] == {"surrender": "mistake", "decline": "best"}


def test_the_coach_counts_the_cards_on_the_way_to_a_charlie(deal):
    advice = deal("AS 10D 2H 10C 3D 5C", "hit hit", charlie=5, max_hands=1)
    assert (advice["hand"], advice["chart"]) == ("4-card soft 21 v 10", "hit")
    assert advice["values"]["hit"] == 100_00


def test_the_chart_says_what_early_surrender_and_a_charlie_change(client, table):
    Table.objects.update(surrender="early", max_hands=1)
    page = words(client.get("/tables/reno/strategy/").text)
    assert "Against a 10, surrender hard 14 to 16" in page
    assert "Against an ace, surrender hard 5 to 7; hard 12 to 17" in page
    in_chinese = client.get("/tables/reno/strategy/", headers={"Accept-Language": "zh-hans"}).text
    assert re.search("<dd>[^<;]*7；[^<;]*12", in_chinese)

    Table.objects.update(surrender="none", charlie=5)
    page = words(client.get("/tables/reno/strategy/").text)
    assert "Before the peek" not in page
    assert f"Soft 21{' H' * 10}" in page.split("With 4 cards")[1]


def test_a_chart_is_drawn_once_for_all_the_tables_with_its_rules(client, table, monkeypatch):
    Table.objects.create(name="Vegas", slug="vegas")
    client.get("/tables/reno/strategy/")
    monkeypatch.delattr(views, "printed_chart")
    page = words(client.get("/tables/vegas/strategy/").text)
    assert all(text in page for text in ("The best play at Vegas", "Hard totals", "0.40%"))


@pytest.fixture
def hosts(client, db, django_user_model):
    """Signs in as the host of a new private table, and gives a way to preview rules at it."""

    def host(name):
        player = django_user_model.objects.create_user(name, name=name)
        Table.objects.create(name=name, slug=name, host=player)
        client.force_login(player)
        return lambda **rules: client.get(f"/tables/{name}/odds/preview/", rules)

    return host


def test_only_a_tables_host_may_preview_its_rules(hosts):
    as_ann = hosts("ann")
    figures = words(as_ann(decks=1).json()["html"])
    assert figures == "House edge -0.18% It was 0.40%. These rules favour the player."
    assert "Max hands: Write a number from 1 to 4" in as_ann(max_hands=9).json()["html"]
    hosts("bo")
    assert as_ann(decks=1).status_code == 403


def test_new_rules_are_counted_by_player_and_not_by_their_address(
    hosts, client, table, runtime, monkeypatch
):
    monkeypatch.setattr(visitors, "PER_PLAYER", 2)
    monkeypatch.setattr(visitors, "PER_ADDRESS", 1)
    monkeypatch.setattr(runtime.analyses, "knows", lambda rules: rules.decks == 1)
    as_ann = hosts("ann")
    assert [as_ann().status_code for _ in range(4)] == [200, 200, 429, 429]
    assert "Try again in a minute" in as_ann().json()["html"]
    assert as_ann(decks=1).status_code == 200
    as_bo = hosts("bo")
    assert [as_bo().status_code for _ in range(3)] == [200, 200, 429]
    assert client.get("/tables/bo/strategy/").status_code == 202
    assert client.get("/tables/reno/strategy/").status_code == 200


def test_the_chart_and_the_edges_show_the_tables_own_pays(client, table):
    table.change(by=None, why="", perfect_pairs=True)
    assert "25 to 1" in client.get("/tables/reno/strategy/").text
    table.change(by=None, why="", side_pays={"perfect_pairs": {"perfect_pair": 30}})
    page = client.get("/tables/reno/strategy/").text
    assert ("30 to 1" in page, "-1.93%" in page, "25 to 1" in page) == (True, True, False)
    edges = client.get("/tables/reno/odds/").json()["side_bet_edges_pct"]
    assert edges == {"perfect_pairs": pytest.approx(-600 / 311)}
