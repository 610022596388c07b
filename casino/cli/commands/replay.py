"""`soft17 replay`: play the rounds in a round file."""

import argparse
import io
import json
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any

from casino.cli.input_files import FILE_HELP, read_input
from tables.engine.blackjack import words
from tables.engine.blackjack.replay import replay_round
from tables.engine.blackjack.results import RoundRecord, SeatResult
from tables.engine.blackjack.round_file import in_chips
from tables.engine.blackjack.side_bets import SIDE_GAMES
from tables.engine.files import BadJson, read_json_leniently
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import chips
from tables.forms.text import one_line

LONGEST_TEXT = 300


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"a round file, {FILE_HELP}")
    parser.add_argument("--json", action="store_true", help="print one line of JSON per round")


def run(arguments: argparse.Namespace) -> int:
    documents = read_json_leniently(read_input(arguments.file))
    first = next(documents, BadJson("The file holds no rounds."))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may be in any script
    refused = False
    for number, document in enumerate(chain([first], documents), 1):
        outcome = _play(document)
        refused |= isinstance(outcome, Refusal)
        if arguments.json:
            print(json.dumps(_as_json(outcome, document)))
        else:
            print(f"Round {number}", *_account(outcome), sep="\n  ", end="\n\n")
    return int(refused)


def _play(document: object) -> RoundRecord | Refusal:
    if isinstance(document, BadJson):
        return Refusal(ErrorCode.BAD_INPUT, str(document))
    try:
        return replay_round(document)
    except Refusal as refusal:
        return refusal


def _as_json(outcome: RoundRecord | Refusal, document: Any) -> dict[str, Any]:
    if isinstance(outcome, Refusal):
        return {"error": {"code": outcome.code, "message": outcome.message}}
    result = outcome.result
    # A file with no seat numbers, where a name is only a note, gives just what `expect` holds.
    labelled = any("seat" in seat for seat in document["seats"]) and any(
        seat.name or seat.seat != place for place, seat in enumerate(result.seats, 1)
    )
    seats = [
        {"hands": [hand.cards for hand in seat.hands], "net": in_chips(seat.net)}
        | ({} if written.get("behind") is None else {"behind": _nets_behind(outcome, seat)})
        | ({"seat": seat.seat, "name": seat.name} if labelled else {})
        for seat, written in zip(result.seats, document["seats"], strict=True)
    ]
    void = {} if result.void is None else {"void": result.void}
    return {"dealer": result.dealer, "seats": seats, **void}


def _nets_behind(record: RoundRecord, seat: SeatResult) -> list[dict[str, int | float]]:
    return [{"net": in_chips(each.net)} for each in record.behind if each.seat == seat.seat]


def _account(outcome: RoundRecord | Refusal) -> Iterator[str]:
    if isinstance(outcome, Refusal):
        yield f"Refused ({outcome.code}). {outcome.message}"
        return
    result = outcome.result
    who = {seat.seat: _who(seat) for seat in result.seats}
    upcard = f" The upcard is {result.dealer[0]}." if result.dealer else ""
    yield f"{'. '.join(map(str, words.headline(outcome.rules)))}.{upcard}"
    for decision in outcome.decisions:
        yield f"{who[decision.seat]} holds {' '.join(decision.cards)}: {decision.action}"
    if result.void is None:
        yield f"The dealer ends on {' '.join(result.dealer)} ({result.dealer_total})."
    else:
        yield f"The round is void, and every stake is returned. {_printable(result.void)}".strip()
    for seat in result.seats:
        owner = "" if seat.player == seat.seat else f", a spot of seat {seat.player},"
        yield f"{who[seat.seat]}{owner} bet {chips(seat.bet)}, net {_net(seat.net)}"
        for hand in seat.hands:
            yield f"  {' '.join(hand.cards) or 'No cards'}: {hand.why}, {_net(hand.net)}"
        if seat.insurance:
            yield f"  Insurance: {_net(seat.insurance_net)}"
        for side in seat.side_results:
            title = SIDE_GAMES[side.side_bet].title
            yield f"  {title}: {side.hand.replace('_', ' ')}, {_net(side.net)}"
        backers = [each for each in outcome.behind if each.seat == seat.seat]
        for place, backer in enumerate(backers, 1):
            name = _printable(backer.name) or f"Backer {place}"
            stakes = " and ".join(str(chips(stake)) for stake in backer.stakes)
            yield f"  {name} had {stakes} behind, net {_net(backer.net)}"


def _who(seat: SeatResult) -> str:
    name = _printable(seat.name)
    return f"Seat {seat.seat} ({name})" if name else f"Seat {seat.seat}"


def _printable(text: str) -> str:
    """Files are passed around, so their text must not be able to control the terminal."""
    return one_line(text[:LONGEST_TEXT])


def _net(amount: int) -> str:
    return str(chips(amount, signed=True))
