"""A shoe's rounds must be legal: by their own rules and decisions, or else under any rules."""

import random

import pytest
from msgspec.structs import replace

from tables.engine import DECK, Action, Refusal, parse_cards, replay_round
from tables.engine.blackjack.dealt_round import DealtRound, DealtSeat
from tables.engine.blackjack.round_check import first_fault
from tables.engine.blackjack.rule_values import HoleCard


def shown(hands, dealer, hole_card="peek", void=None, seats=(1,)):
    """Split hands have a slash between them."""
    hands = tuple(map(parse_cards, hands.split("/")))
    splits = (0,) * (len(hands) - 1)
    return DealtRound(
        round=1,
        hole_card=HoleCard(hole_card),
        dealer=parse_cards(dealer),
        seats=tuple(
            DealtSeat(seat=n, player=n, name="", hands=hands, splits=splits) for n in seats
        ),
        void=void,
    )


@pytest.mark.parametrize(
    ("round_", "fault"),
    [
        (shown("2S 3S 9S", "4D 3D"), "the dealer stopped on 7 (4D 3D)"),
        (shown("KS 9S", "4D 3D 5D"), "the dealer stopped on 12"),
        (shown("KS 9S", "4D 3D", "none"), "the dealer stopped on 7"),
        (shown("AS KS / AH KH", "4D 3D"), "the dealer stopped on 7"),
        (shown("KS 9S", "KD 7D 2D"), "the dealer drew on 17"),
        (shown("KS 9S", "AD 7D 2D", void="Stop"), "the dealer drew on 18"),
        (shown("KS 9S 5S", "KD 2D 9D"), "no hand to beat"),
        (shown("KS AS", "9D 9H", "none"), "no hand to beat"),
        (shown("KS 2S 7S 5S", "KD 9H", "none"), "no hand to beat"),
        (shown("AS 2S 8S 5S", "KD 7D"), "seat 1 took a card on 21"),
        (shown("4S 4H 5S 8S 2D", "KD 7D"), "seat 1 took a card on 21"),
        (shown("AS 2S 3S 5S 2D 2H", "KD 7D"), "seat 1 took a card on 21"),
        (shown("2S 2H 3S 3H 4D / 2D 2C 3D 3C 4S 4H", "KD 2D"), "the dealer stopped on 12"),
        (shown("KS AS", "KD", "none"), "a card short"),
        (shown("KS 9S", ""), "a card short"),
        (shown("KS AS 2S", "KD 7D"), "seat 1 took a card on 21"),
        (shown("KS 9S 5S 2S", "KD 7D", void="Stop"), "seat 1 took a card on 24"),
        (shown("KS", "KD 7D"), "fewer than two cards"),
        (shown("KS 9S / 9H 9C", "KD 7D"), "split KS and 9H, which differ"),
        (shown("/".join(["KS 9S"] * 5), "KD 7D"), "split to 5 hands"),
        (shown("2S 3S 9S", "KD AD"), "after the dealer peeked"),
        (shown("KS 9S", "KD 7D", seats=(2, 1)), "in order"),
        (shown("KS 9S", "KD 7D", seats=(8,)), "1 to 7"),
        (shown("KS 9S", "KD 7D", seats=()), "1 to 7"),
    ],
)
def test_what_no_rules_allow_is_found_from_the_cards_alone(round_, fault):
    assert fault in first_fault(round_, decks=6)


PLAYED = {"seats": [{"bet": 10}], "cards": "KS AD 8S 6D 4D", "actions": ["1 decline", "1 stand"]}
H17 = {**PLAYED, "rules": {"dealer_rule": "H17"}}
BUST_DOUBLE = {
    **PLAYED,
    "rules": {"hole_card": "none"},
    "cards": "KS KD 9S 5S 9H",
    "actions": ["1 double"],
}
FIVE_CARDS = {**PLAYED, "cards": "2S KD 3S 2D 2H 3H 4D 5D", "actions": ["1 hit"] * 3 + ["1 stand"]}


@pytest.mark.parametrize(
    ("round_", "file", "fault"),
    [
        (shown("KS 8S", "AD 6D 4D"), PLAYED, "give AD 6D for the dealer, not AD 6D 4D"),
        (shown("KS 8S 4D", "AD 6D"), H17, "give KS 8S for seat 1, not KS 8S 4D"),
        (shown("KS 8S", "AD 6D"), {**H17, "cards": "KS AD 8S 6D"}, "needs more than"),
        (shown("KS 8S", "AD 6D", void="Stop"), {**PLAYED, "void": "Stop"}, "not a void"),
        (shown("KS 8S", "AD 6D", seats=(2,)), PLAYED, "give [1] for the seats, not [2]"),
        (shown("KS 8S", "AD 6D", "none"), PLAYED, "give peek for the hole card"),
        (shown("KS 8S", "AD 6D"), {**PLAYED, "rules": {"decks": 1}}, "the shoe has 6"),
        (shown("KS 9S 5S", "KD 9H", "none"), BUST_DOUBLE, "give KD for the dealer, not KD 9H"),
        (shown("2S 3S 2H 3H 4D", "KD 2D"), FIVE_CARDS, "give KD 2D 5D for the dealer"),
        (shown("KS 8S", "AD 6D"), {}, "A round needs 'seats'"),
    ],
)
def test_what_some_rules_allow_must_follow_from_the_rounds_own(round_, file, fault):
    assert first_fault(round_, decks=6) is None
    assert fault in first_fault(replace(round_, round_file=file), decks=6)


ACTIONS = [*Action, "split", "hit", "hit", "hit"]


@pytest.mark.slow
def test_a_round_that_runs_out_of_cards_anywhere_is_legal_as_a_void_one():
    dice, voids = random.Random(1), 0
    for _ in range(1500):
        file = {
            "rules": {
                "hole_card": dice.choice(["peek", "none"]),
                "natural_takes": dice.choice(["all", "original"]),
                "surrender": dice.choice(["late", "early"]),
                "charlie": dice.choice([0, 5]),
                "hit_split_aces": True,
            },
            "seats": [{"bet": 10}] * dice.randint(1, 2),
            "cards": dice.choices(dice.choice([DECK, DECK[7:13], DECK[:4]]), k=dice.randint(0, 12)),
            "actions": [],
            "void": "The cards ran out.",
        }
        for action in dice.choices(ACTIONS, k=6):
            longer = {**file, "actions": [*file["actions"], f"1 {action}"]}
            try:
                replay_round(longer)
            except Refusal:
                continue
            file = longer
        round_ = DealtRound.of(replay_round(file))
        assert first_fault(round_, decks=6) is None, file
        voids += round_.void is not None
    assert voids > 500
