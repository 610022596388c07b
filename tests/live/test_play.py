"""Rounds over real sockets, on both databases."""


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
