"""Whether a round in a shoe's record could have been played and paid as it is shown."""

from collections.abc import Iterator, Sequence
from typing import Any

from tables.engine.blackjack.dealer import dealer_draws
from tables.engine.blackjack.dealt_round import DealtRound, DealtSeat, Payout
from tables.engine.blackjack.hand import POINTS, may_be_natural, score
from tables.engine.blackjack.replay import replay_round
from tables.engine.blackjack.round import in_order_from
from tables.engine.blackjack.rule_values import DealerRule, HoleCard
from tables.engine.blackjack.rules import CHARLIE_SIZES, MOST_HANDS, MOST_SEATS
from tables.engine.cards import Card
from tables.engine.refusal import Refusal


def first_fault(round_: DealtRound, decks: int) -> str | None:
    """In words, or None if the round is legal."""
    fault = next(_faults_under_any_rules(round_), None)
    if fault is None and round_.round_file is not None:
        return _fault_in_replay(round_, decks)
    return fault


def fault_in_button(before: DealtRound, round_: DealtRound) -> str | None:
    """A room that could choose where each deal starts could choose who gets which cards."""
    stayed = {(s.seat, s.player) for s in before.seats} & {(s.seat, s.player) for s in round_.seats}
    from_seat = before.first_seat if before.void else before.first_seat + 1
    # Of those who played both rounds, it may have passed nobody.
    due = in_order_from(from_seat, {round_.first_seat, *(seat for seat, _ in stayed)})[0]
    if due != round_.first_seat:
        return f"it was dealt from seat {round_.first_seat}, but the button was due at seat {due}."
    return None


def _fault_in_replay(round_: DealtRound, decks: int) -> str | None:
    try:
        record = replay_round(round_.round_file)
    except Refusal as refusal:
        return f"its round file is refused. {refusal}"
    if record.rules.decks != decks:
        return f"its rules say {record.rules.decks} for decks, but the shoe has {decks}."
    again = DealtRound.of(record)
    shown, played = _facts(round_), _facts(again)
    if round_.payouts is not None:
        shown |= _payout_facts(round_.payouts)
        played |= _payout_facts(again.payouts or ())
    for what in shown:
        if shown[what] != played.get(what):
            return f"its rules and decisions give {played[what]} for {what}, not {shown[what]}."
    return None


def _facts(round_: DealtRound) -> dict[str, Any]:
    """The seats come first, so two rounds that agree on them have the same keys."""
    facts: dict[str, Any] = {"the seats": [seat.seat for seat in round_.seats]}
    for seat in round_.seats:
        facts[f"seat {seat.seat}"] = " / ".join(" ".join(hand) for hand in seat.hands)
        facts[f"seat {seat.seat}'s splits"] = sorted(seat.splits)
    return facts | {
        "the dealer": " ".join(round_.dealer),
        "the hole card": round_.hole_card,
        "the first seat": round_.first_seat,
        "the ending": "a result" if round_.void is None else "a void",
    }


def _payout_facts(payouts: Sequence[Payout]) -> dict[str, Any]:
    def signed(chips: float) -> str:
        return f"{chips:+}".removesuffix(".0") if chips else "0"

    facts: dict[str, Any] = {"the seats paid": [payout.seat for payout in payouts]}
    for payout in payouts:
        sides = [f"{name} {signed(net)}" for name, net in sorted(payout.side_bets.items())]
        facts |= {
            f"seat {payout.seat}'s payout": signed(payout.net),
            f"the payout on seat {payout.seat}'s hands": " / ".join(map(signed, payout.hands)),
            f"the payout on seat {payout.seat}'s insurance": signed(payout.insurance),
            f"the payout on seat {payout.seat}'s side bets": ", ".join(sides) or "none",
            f"the payout to seat {payout.seat}'s backers": (
                ", ".join(map(signed, payout.behind)) or "none"
            ),
        }
    return facts


def _faults_under_any_rules(round_: DealtRound) -> Iterator[str]:
    """These need only the cards. A void round may stop anywhere, but is legal up to there.

    They cover the order of the deal and the button, splits, cards after a bust, and the dealer's
    peeking, drawing and standing.
    """
    numbers = [seat.seat for seat in round_.seats]
    if not numbers or numbers != [n for n in range(1, MOST_SEATS + 1) if n in numbers]:
        yield f"its seats, {numbers}, are not some of 1 to {MOST_SEATS} in order."
    for seat in round_.seats:
        yield from _faults_of_seat(seat, finished=round_.void is None)
    yield from _dealer_drew_too_much(round_)
    if round_.void is None:
        yield from _dealer_stopped_too_soon(round_)


def _faults_of_seat(seat: DealtSeat, finished: bool) -> Iterator[str]:
    who = f"seat {seat.seat}"
    if len(seat.hands) > MOST_HANDS:
        yield f"{who} split to {len(seat.hands)} hands."
    if seat.splits and len({POINTS[hand[0]] for hand in seat.hands}) > 1:
        split = " and ".join(hand[0] for hand in seat.hands)
        yield f"{who} split {split}, which differ in value."
    for hand in seat.hands:
        if finished and len(hand) < 2:
            yield f"{who} has a hand of fewer than two cards."
        for held in range(2, len(hand)):
            total, soft, _ = score(hand[:held])
            for_a_charlie = soft and held + 1 == len(hand) and len(hand) in CHARLIE_SIZES
            if total >= 21 and not for_a_charlie:
                yield f"{who} took a card on {_described(hand[:held])}."


def _dealer_drew_too_much(round_: DealtRound) -> Iterator[str]:
    dealer = round_.dealer
    for held in range(2, len(dealer)):
        if not dealer_draws(DealerRule.H17, *score(dealer[:held])[:2]):
            yield f"the dealer drew on {_described(dealer[:held])}."
    if _dealer_played(round_) and not _hands_to_beat(round_):
        yield "the dealer drew with no hand to beat."
    if round_.hole_card is HoleCard.PEEK and score(dealer).natural:
        for seat in round_.seats:
            if seat.splits or len(seat.hands[0]) > 2:
                yield f"seat {seat.seat} played on after the dealer peeked at a natural."


def _dealer_stopped_too_soon(round_: DealtRound) -> Iterator[str]:
    dealer = round_.dealer
    if len(dealer) < _fewest_dealer_cards(round_):
        yield "the dealer is a card short."
    must_play = any(
        not (_may_be_surrendered(seat) or _may_be_charlie(round_, hand))
        for seat, hand in _hands_to_beat(round_)
    )
    if (must_play or _dealer_played(round_)) and dealer_draws(DealerRule.S17, *score(dealer)[:2]):
        yield f"the dealer stopped on {_described(dealer)}."


def _hands_to_beat(round_: DealtRound) -> list[tuple[DealtSeat, tuple[Card, ...]]]:
    return [
        (seat, hand)
        for seat in round_.seats
        for hand in seat.hands
        if not score(hand).bust and (seat.splits or not score(hand).natural)
    ]


def _may_be_surrendered(seat: DealtSeat) -> bool:
    return not seat.splits and len(seat.hands[0]) == 2 and not score(seat.hands[0]).natural


def _may_be_charlie(round_: DealtRound, hand: Sequence[Card]) -> bool:
    longest = max(len(other) for seat in round_.seats for other in seat.hands)
    return len(hand) == longest and longest in CHARLIE_SIZES


def _fewest_dealer_cards(round_: DealtRound) -> int:
    if round_.hole_card is HoleCard.PEEK:
        return 2
    in_play = [seat for seat in round_.seats if not _may_be_surrendered(seat)]
    standing = any(not score(hand).bust for seat in in_play for hand in seat.hands)
    return 2 if standing and round_.dealer and may_be_natural(round_.dealer[0]) else 1


def _dealer_played(round_: DealtRound) -> bool:
    """Whether the dealer has more cards than it takes to look for a natural."""
    if len(round_.dealer) != 2:
        return len(round_.dealer) > 2
    if round_.hole_card is HoleCard.PEEK:
        return False
    return not any(_natural_may_matter(seat, round_.dealer[0]) for seat in round_.seats)


def _natural_may_matter(seat: DealtSeat, upcard: Card) -> bool:
    hand = seat.hands[0]
    may_be_insured = POINTS[upcard] == 1
    may_have_added_to_bet = bool(seat.splits) or len(hand) == 3
    return may_be_natural(upcard) and (
        may_be_insured or may_have_added_to_bet or not score(hand).bust
    )


def _described(cards: Sequence[Card]) -> str:
    return f"{score(cards).total} ({' '.join(cards)})"
