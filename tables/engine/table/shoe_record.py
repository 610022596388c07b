"""A retired shoe's record, and the check that its cards follow from its seeds and the rules."""

import json
import re
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from tables.engine import shuffle
from tables.engine.blackjack.dealt_round import DealtRound
from tables.engine.blackjack.round_check import fault_in_button, first_fault
from tables.engine.blackjack.rule_spec import InvalidRule
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import DECK, Card, InvalidCard, parse_cards
from tables.engine.shoe import MAX_DECKS, Shoe

_HEX_DIGEST = re.compile("[0-9a-f]{64}")
_HINTS = {"server_seed": "A shoe can be checked once it is retired and its seed is shown."}


class InvalidRecord(ValueError):
    """Not a shoe's record at all, so there is nothing to check."""


class ShoeRecord(Struct, frozen=True, kw_only=True):
    version: int
    decks: Annotated[int, Meta(ge=1, le=MAX_DECKS)]
    commitment: str
    server_seed: str
    player_seeds: tuple[str, ...]
    discards_reshuffled: Annotated[int, Meta(ge=0)] = 0
    dealt: tuple[Card, ...]
    rounds_dealt: tuple[DealtRound, ...] | None = None

    def __post_init__(self) -> None:
        for name in ("commitment", "server_seed"):
            if not _HEX_DIGEST.fullmatch(getattr(self, name)):
                raise InvalidRecord(f"{name} must be 64 hex digits (0 to 9, a to f)")
        for seed in self.player_seeds:
            if not shuffle.PLAYER_SEED.fullmatch(seed):
                raise InvalidRecord(f"the player seed {seed!a} is not 1 to 64 letters and digits")
        if self.discards_reshuffled > self.size:
            raise InvalidRecord(f"discards_reshuffled is more than the shoe's {self.size} cards")

    @property
    def size(self) -> int:
        return self.decks * len(DECK)

    def to_json(self) -> dict[str, Any]:
        return {**msgspec.to_builtins(self), "dealt": " ".join(self.dealt)}


def read_record(value: object) -> ShoeRecord:
    """Read a JSON value, ignoring keys that it does not know. Raises `InvalidRecord`."""
    if not isinstance(value, dict):
        raise InvalidRecord("A shoe's record is a JSON object, with its seeds and its cards.")
    fields = _without_nulls(value)
    for field in msgspec.structs.fields(ShoeRecord):
        if field.required and field.name not in fields:
            hint = _HINTS.get(field.name, "")
            raise InvalidRecord(f"The record has no {field.name}. {hint}".strip())
    if str(fields["version"]).strip().removesuffix(".0") != str(shuffle.SHUFFLE_VERSION):
        raise InvalidRecord(
            f"The record's version is {fields['version']!a}."
            f" This release checks version {shuffle.SHUFFLE_VERSION}."
        )
    for name in ("commitment", "server_seed"):
        if isinstance(fields[name], str):
            fields[name] = fields[name].strip().lower()
    fields["dealt"] = _read_cards(fields["dealt"], "dealt")
    if isinstance(rounds := fields.get("rounds_dealt"), list):
        fields["rounds_dealt"] = [_read_round(round_, place) for place, round_ in enumerate(rounds)]
    try:
        # By way of JSON, so that a Decimal such as 6.0 is read as the number that it is.
        text = json.dumps(fields, default=float)
        return msgspec.convert(json.loads(text), ShoeRecord, strict=False)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise InvalidRecord(f"The record is malformed: {error}.") from None


def _read_round(value: object, place: int) -> object:
    """Read its rule and its cards as round files do. `read_record` reports any other fault."""
    if not isinstance(value, dict):
        return value
    fields, where = _without_nulls(value), f"rounds_dealt[{place}]"
    try:
        fields["hole_card"] = Rules.parse({"hole_card": fields.get("hole_card")}).hole_card
    except InvalidRule as error:
        raise InvalidRecord(f"In {where}, {error}") from None
    fields["dealer"] = _read_cards(fields.get("dealer"), f"{where}.dealer")
    if isinstance(seats := fields.get("seats"), list):
        fields["seats"] = [_read_seat(seat, f"{where}.seats[{n}]") for n, seat in enumerate(seats)]
    return fields


def _read_seat(value: object, where: str) -> object:
    if not isinstance(value, dict):
        return value
    fields = _without_nulls(value)
    # Whoever shares a record may have put anything in place of a name or an id.
    for key, kind in (("name", str), ("player", int)):
        if type(fields.get(key)) is not kind:
            fields.pop(key, None)
    if isinstance(hands := fields.get("hands"), list):
        fields["hands"] = [_read_cards(hand, f"{where}.hands[{n}]") for n, hand in enumerate(hands)]
    return fields


def _read_cards(cards: object, where: str) -> tuple[Card, ...]:
    if not isinstance(cards, str | list) or not all(isinstance(card, str) for card in cards):
        raise InvalidRecord(f'{where} must be cards, like "AS 10H".')
    try:
        return parse_cards(cards)
    except InvalidCard as error:
        raise InvalidRecord(f"In {where}, {error}") from None


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    """A null is the same as a key left out."""
    return {key: field for key, field in fields.items() if field is not None}


def recompute(record: ShoeRecord) -> tuple[Card, ...]:
    """Every card that the record's seeds give, in dealing order."""
    key = shuffle.shoe_key(bytes.fromhex(record.server_seed), record.decks, record.player_seeds)
    cards = Shoe.of(record.decks).shuffle(shuffle.draws(key, 0)).cards
    return cards + shuffle.shuffled(cards[: record.discards_reshuffled], shuffle.draws(key, 1))


def first_mismatch(record: ShoeRecord) -> str | None:
    """The first thing that does not match, in words; None if everything does."""
    fingerprint = shuffle.commitment(bytes.fromhex(record.server_seed))
    if fingerprint != record.commitment:
        return (
            f"The commitment is {record.commitment},"
            f" but the SHA-256 of the server seed is {fingerprint}."
        )
    cards = recompute(record)
    for place, (dealt, due) in enumerate(zip(record.dealt, cards, strict=False), 1):
        if dealt != due:
            burn = " (the burn card)" if place == 1 else ""
            return f"Card {place}{burn} was dealt as {dealt}, but the seeds give {due}."
    if len(record.dealt) > len(cards):
        return f"Card {len(cards) + 1} was dealt, but the seeds give only {len(cards)} cards."
    fault = _mismatch_in_rounds(record) or first_illegal_round(record)
    return str(fault) if fault else None


class IllegalRound(NamedTuple):
    number: int
    fault: str  # in English, as the command line is

    def __str__(self) -> str:
        return f"Round {self.number} is not legal: {self.fault}"


def first_illegal_round(record: ShoeRecord) -> IllegalRound | None:
    rounds = record.rounds_dealt or ()
    for round_ in rounds:
        if fault := first_fault(round_, record.decks):
            return IllegalRound(round_.round, fault)
    if any(round_.first_seat != 1 for round_ in rounds):  # only a tournament has a button
        for before, round_ in pairwise(rounds):
            if fault := fault_in_button(before, round_):
                return IllegalRound(round_.round, fault)
    return None


def _mismatch_in_rounds(record: ShoeRecord) -> str | None:
    if record.rounds_dealt is None:
        return None
    place = 1
    for round_ in record.rounds_dealt:
        shown = round_.in_dealing_order()
        if place <= record.size < place + len(shown) and record.discards_reshuffled != place:
            return (
                f"Round {round_.round} had {place} discards before it,"
                f" but {record.discards_reshuffled} were reshuffled."
            )
        for card in shown:
            if place >= len(record.dealt):
                return f"Round {round_.round} showed {card}, after the last card that was dealt."
            if card != record.dealt[place]:
                return (
                    f"Round {round_.round} showed {card} as card {place + 1},"
                    f" but the seeds give {record.dealt[place]}."
                )
            place += 1
    if place < len(record.dealt):
        return f"Card {place + 1} left the shoe, but is in no round."
    return None
