"""A round's page shows what was recorded, and says so if the rules give another result."""

import pytest
from django.utils import timezone
from msgspec.structs import replace

from tables.engine import parse_cards, replay_round
from tables.engine.table.stored import RECORDS
from tables.models import Round
from tests.support.people import lobby_table
from tests.support.random_play import page_data

PLAYED = replay_round({"seats": [{"bet": 10}], "cards": "KS 6D 8S AD", "actions": ["1 stand"]})


def paid(net):
    [seat] = PLAYED.result.seats
    seat = replace(seat, net=net, hands=(replace(seat.hands[0], net=net),))
    return replace(PLAYED, result=replace(PLAYED.result, seats=(seat,)))


def with_dealer(cards):
    return replace(PLAYED, result=replace(PLAYED.result, dealer=parse_cards(cards)))


@pytest.fixture
def page_of(client, db):
    def page_of(record):
        text = RECORDS.encode(record)
        table = lobby_table()
        stored = Round.objects.create(
            table=table, number=1, shoe_number=1, ended_at=timezone.now(), record_json=text
        )
        return client.get(stored.get_absolute_url())

    return page_of


def test_a_round_that_plays_the_same_again_is_shown_card_by_card(page_of):
    page = page_of(PLAYED)
    dealt = [e["card"] for e in page_data(page, "replay-data")["events"] if e["type"] == "dealt"]
    assert dealt == ["KS", "6D", "8S", None]
    assert "is wrong" not in page.text


@pytest.mark.parametrize(
    "record",
    [paid(7_00), with_dealer("6D AD 4C"), replace(PLAYED, decisions=())],
    ids=["another payout", "the dealer drew on", "a decision is missing"],
)
def test_a_round_that_would_go_otherwise_is_called_wrong_and_shown_as_recorded(page_of, record):
    page = page_of(record)
    replay = page_data(page, "replay-data")
    assert replay["start"]["dealer"]["cards"] == list(record.result.dealer)
    assert [event["result"]["net"] for event in replay["events"]] == [record.result.seats[0].net]
    assert "The record of round 1 is wrong" in page.text


def test_a_wrong_payout_is_shown_beside_the_right_one(page_of):
    assert "Seat 1 is recorded as -5, but was due +10." in page_of(paid(-5_00)).text


def test_two_seats_with_one_name_are_told_apart_on_the_felt_and_below_it(page_of):
    seats = [{"bet": 10, "name": name} for name in ("Sam", "sam", "Bo")]
    page = page_of(replay_round({"seats": seats, "cards": "2S 3S 4S KD 5S 6S 7S AD"}))
    replay, labels = page_data(page, "replay-data"), ["Sam #1", "sam #2", "Bo"]
    assert [seat["name"] for seat in replay["start"]["seats"]] == labels
    assert all(f"<bdi>{label}</bdi>" in page.text for label in labels)
    assert replay["card_by_card"]
