"""The one path by which stored states, events and records are read."""

import json
from typing import get_type_hints

import pytest
from msgspec import Struct

from tables.engine.blackjack.round import Hand, Round, Spot
from tables.engine.blackjack.step import HandChanges, RoundChanges, SpotChanges
from tables.engine.formats import StoredFormat, Unreadable
from tables.engine.table.state import Backer, CommittedShoe, Player, Seat, State
from tables.engine.table.step import (
    BackerChanges,
    PlayerChanges,
    SeatChanges,
    ShoeChanges,
    StateChanges,
)
from tables.engine.table.stored import EVENTS, RECORDS, STATES
from tests.support.engine import Felt


class Stack(Struct):
    format: int
    hundredths: int


def rename(value):
    return {"amount": value["chips"]}


def scale(value):
    return {"hundredths": value["amount"] * 100}


STACKS = StoredFormat(Stack, [rename, scale])


@pytest.mark.parametrize(
    "stored",
    [{"format": 1, "chips": 5}, {"format": 2, "amount": 5}, {"format": 3, "hundredths": 500}],
)
def test_an_older_format_goes_through_each_later_upgrade(stored):
    assert STACKS.decode(json.dumps(stored)) == Stack(3, 500)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 4, "anything": []}', "format 4, from a newer release"),
        ('{"format": 0}', "no format 0"),
        ('{"format": 1}', "not valid in format 1"),
        ('{"format": 3, "hundredths": "AS KD"}', "not valid"),
        ('{"format": 3', "not valid"),
    ],
)
def test_what_cannot_be_read_says_why_without_quoting_it(text, cause):
    with pytest.raises(Unreadable, match=cause) as error:
        STACKS.decode(text)
    assert "AS KD" not in str(error.value)


def test_what_a_table_stores_is_read_back_and_a_newer_format_is_refused():
    felt = Felt(cards="KS 9C QS 9D")
    felt.bet(1)
    step = felt.act(1, "stand")
    assert (step.state.format, step.record.format) == (STATES.number, RECORDS.number)
    for stored, value in [(STATES, step.state), (RECORDS, step.record), (EVENTS, step.events)]:
        assert stored.decode(stored.encode(value), stored.number) == value
        with pytest.raises(Unreadable, match="newer release"):
            stored.decode(stored.encode(value), stored.number + 1)


@pytest.mark.parametrize(
    ("changes", "struct"),
    [
        (StateChanges, State),
        (SeatChanges, Seat),
        (PlayerChanges, Player),
        (BackerChanges, Backer),
        (ShoeChanges, CommittedShoe),
        (RoundChanges, Round),
        (SpotChanges, Spot),
        (HandChanges, Hand),
    ],
)
def test_the_changes_that_mypy_checks_have_their_fields_own_types(changes, struct):
    assert get_type_hints(changes).items() <= get_type_hints(struct).items()
