"""Rounds over real sockets, on both databases."""

import json

from tables.models import Round, Shoe
from tests.support.remote.players import balance_of


def first_shoe_and_cards_dealt(slug):
    shoe = Shoe.objects.filter(table__slug=slug, number=1).values().get()
    return shoe, Round.objects.get(table__slug=slug).record.cards


def cards(seat):
    return [hand["cards"] for hand in seat["hands"]]


def test_two_players_share_a_round_with_a_split_and_a_double(any_room):
    table = any_room.make_table()
    ann, bo = any_room.seat(table, "Ann"), any_room.seat(table, "Bo", server=-1)
    any_room.stack_shoe(table, "8S 6H 9C 8D 5H 9S  10S 2C  KH")
    ann.bet(10)
    bo.bet(25)
    for action in ("split", "stand", "stand"):
        ann.act(action)
    bo.act("double")
    ann.catch_up(bo)

    assert ann.view["last"] == bo.view["last"]
    assert [cards(seat) for seat in ann.view["last"]["seats"]] == [
        [["8S", "10S"], ["8D", "2C"]],
        [["6H", "5H", "KH"]],
    ]
    assert (ann.seat["stack"], bo.seat["stack"]) == (990_00, 1050_00)


def test_a_watcher_sees_every_card_in_turn_but_not_the_hole_card(any_room):
    table = any_room.make_table()
    watcher, ann = any_room.connect(table, server=-1), any_room.seat(table)
    any_room.stack_shoe(table, "KS 5C QS 7D  2H 9H")
    ann.bet()
    assert watcher.until(lambda view: view["turn"])["dealer"]["cards"] == ["5C", None]
    assert "7D" not in json.dumps(watcher.messages)

    ann.act("stand")
    watcher.until(lambda view: view["last"])
    shown = [event["card"] for event in watcher.events() if "card" in event]
    assert shown == ["KS", "5C", "QS", None, "7D", "2H", "9H"]
    assert watcher.ask("sit")["code"] == "not_signed_in"


def test_a_second_tab_or_a_new_connection_has_the_same_seat_cards_and_stake(any_room):
    table = any_room.make_table()
    ann = any_room.seat(table, seat=4)
    any_room.stack_shoe(table, "KS 9C 6S 9D 4H")
    ann.bet(25)
    ann.close()
    again = any_room.connect(table, ann.account, server=-1)
    assert again.seat == ann.seat
    assert (again.seat["seat"], cards(again.seat)) == (4, [["KS", "6S"]])
    again.act("hit")
    again.act("stand")
    assert again.seat["stack"] == 1025_00


def test_sitting_moves_the_balance_to_the_stack_and_leaving_moves_it_back(any_room):
    table, other = any_room.make_table(), any_room.make_table()
    ann = any_room.seat(table)
    assert any_room.call(balance_of, ann.player) == 0
    elsewhere = any_room.connect(other, ann.account, server=-1)
    assert elsewhere.ask("sit")["code"] == "seated_elsewhere"

    any_room.stack_shoe(table, "AS 9C KS 9D")
    ann.bet(5)
    ann.do("leave")
    assert any_room.call(balance_of, ann.player) == 1007_50
    elsewhere.do("sit")
    assert elsewhere.seat["stack"] == 1007_50


def test_a_command_sent_twice_acts_once(any_room):
    table = any_room.make_table()
    ann = any_room.seat(table)
    any_room.stack_shoe(table, "2S 9C 3S 9D 4H 5H")
    ann.bet()
    hit = {"decision": ann.view["decision"], "action": "hit"}
    first = ann.do("act", id="hit-1", **hit)
    other_tab = any_room.connect(table, ann.account, server=-1)

    assert other_tab.answer_to(other_tab.send("act", id="hit-1", **hit)) == first
    assert ann.ask("act", **hit)["code"] == "stale"
    assert cards(ann.seat) == [["2S", "3S", "4H"]]


def test_a_refused_command_names_the_cause_and_changes_nothing(any_room):
    table = any_room.make_table(max_bet=5000)
    ann, bo = any_room.seat(table, "Ann"), any_room.seat(table, "Bo")
    any_room.stack_shoe(table, "KS KH 9C 6S QH 9D")

    def refusal(socket, kind, **fields):
        answer = socket.ask(kind, **fields)
        return f"{answer['code']}: {answer['message']}"

    assert refusal(ann, "bet", round=1, amount=1001_00) == (
        "not_enough_chips: That bet comes to 1,001, and you have 1,000."
    )
    assert refusal(ann, "bet", round=1, amount=100).startswith("bad_bet: Bets at this table are 5")
    assert refusal(ann, "bet", round=1, amount="ten").startswith("bad_input")
    assert "player" in refusal(ann, "leave", player=bo.player)
    ann.bet()
    bo.bet()
    ann.catch_up(bo)
    before, decision = ann.view, ann.view["decision"]
    assert refusal(bo, "act", decision=decision, action="hit").startswith("not_your_turn")
    assert refusal(ann, "act", decision=decision, action="split") == (
        "illegal_action: You can only split two cards of equal value."
    )
    assert refusal(ann, "bet", round=1, amount=10_00).startswith("stale")
    assert any_room.connect(table, ann.account).view == before
    ann.act("stand")


def test_nobody_can_stall_a_table_by_going_away(any_room):
    table = any_room.make_table(decision_seconds=1, pace="fast")
    ann, bo, cy = (any_room.seat(table, name, server=-1) for name in ("Ann", "Bo", "Cy"))
    any_room.stack_shoe(table, "KS AH 9C QS KH 9D")
    ann.bet()
    ann.close()
    cy.close()
    bo.bet()
    view = bo.until(lambda view: view["last"])
    assert [(event["seat"], event["by"]) for event in bo.events("acted")] == [(1, "clock")]
    assert [seat["away"] for seat in view["seats"]] == [True, False, True]


def test_a_round_and_its_shoe_are_on_file_when_its_result_is_shown(any_room):
    table = any_room.make_table(decks=1, penetration=0, insurance=False)
    ann = any_room.seat(table)
    promised = ann.view["shoe"]["commitment"]
    ann.bet(seed="lucky7")
    if ann.view["turn"]:
        ann.act("stand")
    shoe, dealt = any_room.call(first_shoe_and_cards_dealt, table)
    assert (shoe["commitment"], shoe["player_seeds"]) == (promised, ["lucky7"])
    assert shoe["server_seed"] == ann.events("shoe_retired")[0]["server_seed"]
    assert shoe["cards"].split()[1 : shoe["dealt_count"]] == dealt


def test_chat_reaches_everyone_and_whoever_comes_later(any_room):
    table = any_room.make_table()
    ann = any_room.seat(table, "アン")
    ann.do("say", text=" <b>'; --\x00\n hello ")
    ann.do("react", reaction="cheers")
    said = [(line["name"], line["text"]) for line in any_room.connect(table).snapshot["chat"]]
    assert said == [("アン", "<b>'; -- hello"), ("アン", "cheers")]
    any_room.edit_table(table, chat=False)
    assert ann.ask("say", text="hello?")["code"] == "not_allowed"
