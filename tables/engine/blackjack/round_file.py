"""Round files: a stacked round, written down. docs/developers/files.md describes the format."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import msgspec

from tables.engine.blackjack.actions import Action, DecidedBy
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.results import RoundRecord, SeatResult
from tables.engine.blackjack.rule_spec import InvalidRule
from tables.engine.blackjack.rules import MOST_SEATS, Rules
from tables.engine.blackjack.side_bets import SideBet
from tables.engine.cards import Card, InvalidCard, parse_cards
from tables.engine.chips import CHIP, STARTING_CHIPS
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.typed_numbers import InvalidNumber, Unit, read_number, read_whole_number

_ROUND_KEYS = (
    "rules",
    "seats",
    "cards",
    "actions",
    "first_seat",
    "void",
    "void_in_showdown",
    "name",
    "expect",
)
_SEAT_KEYS = ("bet", "stack", "side_bets", "seat", "name", "spot_of", "behind")
_BACKER_KEYS = ("bet", "stack", "name")
_LARGEST_AMOUNT = 10**13
_DEFAULT_RULES = msgspec.to_builtins(Rules())


class StackedBacker(NamedTuple):
    stack: int
    bet: int
    player: int
    name: str = ""


class StackedSeat(NamedTuple):
    number: int
    stack: int  # its player's, before their bet on any spot
    bet: Bet
    player: int
    name: str = ""
    bot: bool = False
    behind: Sequence[StackedBacker] = ()


class StackedAction(NamedTuple):
    seat: int
    action: Action
    by: DecidedBy = DecidedBy.PLAYER


class StackedRound(NamedTuple):
    rules: Rules
    seats: list[StackedSeat]
    cards: tuple[Card, ...]
    actions: list[StackedAction]
    void: str | None = None  # why the round stops where its cards or actions do
    first_seat: int = 1
    void_in_showdown: bool = False  # so the dealer does not finish, whatever the cards allow


def read_round(document: object) -> StackedRound:
    """One of a file's JSON values. Raises `Refusal`."""
    fields = _object(document, "A round", _ROUND_KEYS)
    for key in ("seats", "cards"):
        if key not in fields:
            raise _bad(f"A round needs {key!r}.")
    try:
        rules = Rules.parse(_object(fields.get("rules", {}), "'rules'"))
        cards = parse_cards(_words(fields["cards"], "'cards'"))
    except (InvalidRule, InvalidCard) as error:
        raise _bad(str(error)) from None
    seats = read_seats(fields["seats"], rules)
    actions = _words(fields.get("actions", []), "'actions'")
    if isinstance(actions, str):
        actions = [action for action in actions.split(",") if action.strip()]
    if not isinstance(void := fields.get("void"), str | None):
        raise _bad("'void' must be text: the reason why the round was stopped.")
    in_showdown = fields.get("void_in_showdown", False)
    if not isinstance(in_showdown, bool) or (in_showdown and void is None):
        raise _bad("'void_in_showdown' must be true or false, and true only in a 'void' round.")
    numbers = [seat.number for seat in seats]
    decisions = [_read_action(action, numbers) for action in actions]
    first_seat = _read_first_seat(fields.get("first_seat", 1), numbers)
    return StackedRound(rules, seats, cards, decisions, void, first_seat, in_showdown)


def read_seats(listed: object, rules: Rules) -> list[StackedSeat]:
    """Raises `Refusal`."""
    if not isinstance(listed, list) or not 1 <= len(listed) <= rules.seat_count:
        raise _bad(f"'seats' must be a list of 1 to {rules.seat_count} seats.")
    seats: list[StackedSeat] = []
    backer_ids = count(MOST_SEATS + 1)  # a seat's player has its number
    for seat in listed:
        seats.append(_read_seat(seat, seats[-1].number if seats else 0, backer_ids))
    return [_with_its_player(seat, seats) for seat in seats]


def to_round_file(record: RoundRecord) -> dict[str, Any]:
    """A live round, ready for `json.dumps`."""
    rules, void = msgspec.to_builtins(record.rules), record.result.void
    fields: dict[str, Any] = {
        "rules": {name: value for name, value in rules.items() if value != _DEFAULT_RULES[name]},
        "seats": [_write_seat(record, seat) for seat in record.result.seats],
        "cards": " ".join(record.cards),
        "actions": [f"{choice.seat} {choice.action}" for choice in record.decisions],
    }
    if record.first_seat != 1:
        fields["first_seat"] = record.first_seat
    if record.void_in_showdown:
        fields["void_in_showdown"] = True
    return fields if void is None else {**fields, "void": str(void)}


def in_chips(amount: int) -> int | float:
    """For JSON, whose shortest spelling of a float gives back the hundredths exactly."""
    return amount / CHIP if amount % CHIP else amount // CHIP


def _write_seat(record: RoundRecord, seat: SeatResult) -> dict[str, Any]:
    first = next(each.seat for each in record.result.seats if each.player == seat.player)
    fields: dict[str, Any] = {"seat": seat.seat, "name": seat.name, "bet": in_chips(seat.bet)}
    fields |= {"stack": in_chips(seat.stack_before)} if first == seat.seat else {"spot_of": first}
    if sides := {side.side_bet.value: in_chips(side.stake) for side in seat.side_results}:
        fields["side_bets"] = sides
    if backers := [each for each in record.behind if each.seat == seat.seat]:
        fields["behind"] = [
            {"name": each.name, "bet": in_chips(each.bet), "stack": in_chips(each.stack_before)}
            for each in backers
        ]
    return fields


def _read_seat(document: object, after: int, backer_ids: Iterator[int]) -> StackedSeat:
    """Its `player` is the seat that it is a spot of, or else its own number."""
    fields = _object(document, f"Seat {after + 1}", _SEAT_KEYS)
    try:
        number = read_whole_number(fields.get("seat", after + 1), within=(1, MOST_SEATS))
    except InvalidNumber as error:
        raise _bad(f"A seat's number: {error}") from None
    what = f"Seat {number}"
    if number <= after:
        raise _bad(f"{what} comes after seat {after}. List each seat once, from the lowest up.")
    stack, amount, name = _read_stakeholder(fields, what)
    sides = _object(fields.get("side_bets", {}), f"{what}'s 'side_bets'", list(SideBet))
    bet = Bet.of(
        amount,
        {SideBet(k): _amount(v, f"{what}'s {k} bet", ErrorCode.BAD_BET) for k, v in sides.items()},
    )
    player = _read_spot_of(fields, number) if "spot_of" in fields else number
    if not isinstance(listed := fields.get("behind", []), list):
        raise _bad(f"{what}'s 'behind' must be a list of backers.")
    behind = [
        _read_backer(backer, f"{what}'s backer {place}", next(backer_ids))
        for place, backer in enumerate(listed, start=1)
    ]
    return StackedSeat(number, stack, bet, player, name, behind=behind)


def _read_backer(document: object, what: str, player: int) -> StackedBacker:
    stack, bet, name = _read_stakeholder(_object(document, what, _BACKER_KEYS), what)
    return StackedBacker(stack, bet, player, name)


def _read_stakeholder(fields: dict[str, Any], what: str) -> tuple[int, int, str]:
    """The stack, the bet and the name of a seat or a backer."""
    if "bet" not in fields:
        raise _bad(f"{what} needs a 'bet'.")
    stack = STARTING_CHIPS
    if "stack" in fields:
        stack = _amount(fields["stack"], f"{what}'s stack", ErrorCode.BAD_INPUT)
    bet = _amount(fields["bet"], f"{what}'s bet", ErrorCode.BAD_BET)
    name = fields.get("name")  # any note is allowed here, but only text is a name
    return stack, bet, name if isinstance(name, str) else ""


def _read_spot_of(fields: dict[str, Any], number: int) -> int:
    try:
        other = read_whole_number(fields["spot_of"], within=(1, MOST_SEATS))
    except InvalidNumber as error:
        raise _bad(f"Seat {number}'s 'spot_of': {error}") from None
    if other == number:
        raise _bad(f"Seat {number} cannot be a spot of itself.")
    if "stack" in fields:
        raise _bad(f"Seat {number} is a spot of seat {other}, so it has no 'stack' of its own.")
    return other


def _with_its_player(seat: StackedSeat, seats: list[StackedSeat]) -> StackedSeat:
    """Follow `spot_of` to the seat that has the stack."""
    by_number, owner = {each.number: each for each in seats}, seat
    for _ in seats:
        if owner.player == owner.number:
            return seat._replace(
                player=owner.player, stack=owner.stack, name=seat.name or owner.name
            )
        if owner.player not in by_number:
            raise _bad(
                f"Seat {owner.number} is a spot of seat {owner.player}, which is not listed."
            )
        owner = by_number[owner.player]
    raise _bad(f"Seat {seat.number}'s 'spot_of' goes in a circle. One spot must have the stack.")


def _read_first_seat(value: object, seats: list[int]) -> int:
    try:
        number = read_whole_number(value, within=(1, MOST_SEATS))
    except InvalidNumber as error:
        raise _bad(f"'first_seat': {error}") from None
    if number not in (1, *seats):
        listed = ", ".join(map(str, seats))
        raise _bad(f"'first_seat' is {number}, but the round's seats are: {listed}.")
    return number


def _read_action(text: str, seats: list[int]) -> StackedAction:
    try:
        seat, word = text.lower().split()
        number, action = int(seat), Action(word)
    except ValueError:
        raise _bad(
            f"{text!r} is not an action. Write a seat's number, then {', '.join(Action)}."
        ) from None
    if number not in seats:
        listed = ", ".join(map(str, seats))
        raise _bad(f"{text!r} names seat {number}, but the round's seats are: {listed}.")
    return StackedAction(number, action)


def _amount(value: object, what: str, out_of_range: ErrorCode) -> int:
    try:
        chips = read_number(value, Unit.CHIPS)
    except InvalidNumber as error:
        raise _bad(f"{what}: {error}") from None
    if abs(chips) >= _LARGEST_AMOUNT or chips != round(chips, 2):
        raise Refusal(out_of_range, f"{what} cannot be {chips} chips.")
    return int(chips * CHIP)


def _object(value: object, what: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    """A JSON object's fields. A null is the same as a key left out."""
    if not isinstance(value, dict):
        raise _bad(f"{what} must be a JSON object.")
    for key in value:
        if keys is not None and key not in keys:
            raise _bad(f"{what} has an unknown key, {key!r}. It may have {', '.join(keys)}.")
    return {key: field for key, field in value.items() if field is not None or keys is None}


def _words(value: object, what: str) -> str | list[str]:
    if isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        return value
    raise _bad(f"{what} must be text, or a list of texts.")


def _bad(message: str) -> Refusal:
    return Refusal(ErrorCode.BAD_INPUT, message)
