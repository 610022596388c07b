"""Messages on a table's socket. docs/developers/protocol.md describes them."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from tables.accounts.emblems import Emblem
from tables.engine.blackjack import bets
from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.side_bets import SideBet
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import commands
from tables.engine.table.state import State
from tables.engine.table.view import view
from tables.engine.text import nmsg
from tables.forms.text import one_line
from tables.live.encoding import encode as encode
from tables.live.encoding import unworded, worded
from tables.live.table_encoder import TableEncoder

LONGEST_MESSAGE = 4096
DEEPEST_MESSAGE = 8
LONGEST_CHAT = 200


class Close(IntEnum):
    SIGNED_OUT = 4401
    SHUT_OUT = 4403
    NO_SUCH_TABLE = 4404
    OVER_LIMIT = 4429
    TRY_AGAIN = 4503


class Frame(NamedTuple):
    """One change to a table, encoded once for everyone."""

    table_id: int
    since: int
    version: int
    unworded: bytes  # see encoding.py
    barred: Sequence[int] = ()  # the players who may see nothing after it
    locked: bool = False  # if so, neither may anyone who has not given a name
    urgent_for: Sequence[int] | None = None  # those seated; None if only backers have changed

    def message(self, language: str) -> bytes:
        return worded(self.unworded, language)


def frame(
    table_id: int,
    since: int,
    state: State,
    now: int,
    events: bytes,
    encoder: TableEncoder,
    *,
    urgent: bool = True,
    emblems: Mapping[int, Emblem] | None = None,
) -> Frame:
    """`events` are unworded."""
    message = {
        "type": "frame",
        "version": state.version,
        "since": since,
        "now": now,
        **({"emblems": emblems} if emblems else {}),
        "events": msgspec.Raw(events),
        "view": encoder.unworded_view(view(state, encoder.seat_view)),
    }
    return Frame(
        table_id,
        since,
        state.version,
        unworded(message),
        tuple(state.barred),
        state.options.locked,
        tuple(state.players) if urgent else None,
    )


def joined(frames: Sequence[Frame]) -> Frame:
    """Frames that follow one another, as one: all their events and emblems, and the last view."""
    first, last = frames[0], frames[-1]
    if first is last:
        return last
    # No text can hold these keys, since its quotes would be escaped.
    parts = [frame.unworded.partition(b'],"view":') for frame in frames]
    openings = [part[0].partition(b',"events":[') for part in parts]
    heads = [msgspec.json.decode(opening[0] + b"}") for opening in openings]
    head = heads[-1] | {"since": first.since}
    if emblems := dict(pair for each in heads for pair in each.get("emblems", {}).items()):
        head["emblems"] = emblems
    events = b",".join(filter(None, (opening[2] for opening in openings)))
    message = b'%b,"events":[%b],"view":%b' % (encode(head)[:-1], events, parts[-1][2])
    return last._replace(since=first.since, unworded=message)


def ack(command_id: str, version: int) -> bytes:
    return encode({"type": "ack", "id": command_id, "version": version})


def error(command_id: str | None, refusal: Refusal, language: str) -> bytes:
    message = {"type": "error", "id": command_id, "code": refusal.code, "message": refusal.text}
    return encode(message, language)


def heartbeat(version: int, now: int, paused: bool) -> bytes:
    return encode({"type": "heartbeat", "version": version, "now": now, "paused": paused})


CommandId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
Number = Annotated[int, Meta(ge=-(2**53), le=2**53)]


class Ping(Struct, tag="ping"):
    pass


class Request(Struct, tag_field="type", forbid_unknown_fields=True):
    id: CommandId


class Sit(Request, tag="sit"):
    seat: Number | None = None
    move: bool = False


class Join(Request, tag="join"):
    move: bool = False


class Leave(Request, tag="leave"):
    pass


class LeaveLine(Request, tag="leave_line"):
    pass


class AddSpot(Request, tag="add_spot"):
    seat: Number | None = None


class DropSpot(Request, tag="drop_spot"):
    seat: Number


class SitOut(Request, tag="sit_out"):
    on: bool


class Refill(Request, tag="refill"):
    pass


class Rebuy(Request, tag="rebuy"):
    pass


class ResetChips(Request, tag="reset_chips"):
    pass


class PlaceBet(Request, tag="bet"):
    round: Number
    amount: Number
    side_bets: dict[SideBet, Number] = {}
    seed: str | None = None
    seat: Number | None = None


class SpotBet(Struct, forbid_unknown_fields=True):
    seat: Number
    amount: Number
    side_bets: dict[SideBet, Number] = {}


class PlaceBets(Request, tag="bets"):
    round: Number
    bets: list[SpotBet]
    seed: str | None = None


class StandBehind(Request, tag="stand_behind"):
    move: bool = False


class BetBehind(Request, tag="bet_behind"):
    round: Number
    seat: Number
    amount: Number
    repeat: bool = False
    move: bool = False


class Withdraw(Request, tag="withdraw"):
    round: Number
    seat: Number | None = None


class AutoRebet(Request, tag="auto_rebet"):
    on: bool


class HoldRebet(Request, tag="hold_rebet"):
    round: Number


class SeedRebet(Request, tag="rebet_seed"):
    round: Number
    seed: str


class Act(Request, tag="act"):
    decision: Number
    action: Action
    seat: Number | None = None


class StandAhead(Request, tag="stand_ahead"):
    round: Number
    on: bool
    seat: Number | None = None


class Say(Request, tag="say"):
    text: str


class React(Request, tag="react"):
    reaction: Literal["thumbs_up", "cheers", "laugh", "wow", "ouch", "good_luck"]


class Remove(Request, tag="remove"):
    player: Number


class LetBack(Request, tag="let_back"):
    player: Number


class Here(Request, tag="here"):
    pass


class Dismiss(Request, tag="dismiss"):
    up_to: Number


AnyRequest = (
    Sit
    | Join
    | Leave
    | LeaveLine
    | AddSpot
    | DropSpot
    | SitOut
    | Refill
    | Rebuy
    | ResetChips
    | PlaceBet
    | PlaceBets
    | StandBehind
    | BetBehind
    | Withdraw
    | AutoRebet
    | HoldRebet
    | SeedRebet
    | Act
    | StandAhead
    | Say
    | React
    | Remove
    | LetBack
    | Here
    | Dismiss
)
_DECODER = msgspec.json.Decoder(AnyRequest | Ping)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_BRACKETS = {"{": 1, "[": 1, "}": -1, "]": -1}


class _Identified(Struct):
    id: CommandId


def decode(text: str | None) -> AnyRequest | Ping:
    if text is None:
        raise Refusal(ErrorCode.BAD_INPUT, "Messages are text, not binary.")
    if len(text) > LONGEST_MESSAGE:
        raise Refusal(ErrorCode.BAD_INPUT, f"A message is at most {LONGEST_MESSAGE} characters.")
    if text.count("{") + text.count("[") > DEEPEST_MESSAGE and _depth(text) > DEEPEST_MESSAGE:
        raise Refusal(ErrorCode.BAD_INPUT, f"A message is nested at most {DEEPEST_MESSAGE} deep.")
    try:
        message: AnyRequest | Ping = _DECODER.decode(text)
    except msgspec.DecodeError as fault:
        raise Refusal(ErrorCode.BAD_INPUT, f"That is not a command: {fault}") from None
    return message


def _depth(text: str) -> int:
    steps = (_BRACKETS.get(character, 0) for character in _STRING.sub("", text))
    return max(accumulate(steps, initial=0))


def id_in(text: str | None) -> str | None:
    """The id of a message that was refused unread, if it has one."""
    try:
        return msgspec.json.decode(text or "", type=_Identified).id
    except (msgspec.DecodeError, RecursionError):
        return None


# The requests whose fields, apart from the id, are their command's own.
_PLAIN: dict[type[Request], Callable[..., commands.Command]] = {
    Act: commands.Act,
    PlaceBet: commands.PlaceBet,
    Withdraw: commands.WithdrawBet,
    AutoRebet: commands.AutoRebet,
    HoldRebet: commands.HoldRebet,
    SeedRebet: commands.SeedRebet,
    StandAhead: commands.StandAhead,
    Leave: commands.Leave,
    LeaveLine: commands.LeaveLine,
    AddSpot: commands.AddSpot,
    DropSpot: commands.DropSpot,
    SitOut: commands.SitOut,
    Refill: commands.Refill,
    Rebuy: commands.Rebuy,
    ResetChips: commands.ResetChips,
    Here: commands.Here,
    Dismiss: commands.Dismiss,
}


def to_command(request: AnyRequest, player: int, server: str) -> commands.Command:
    """The sender comes from the session, never from the message."""
    match request:
        case Sit():
            return commands.Sit(player, seat=request.seat, server=server, move=request.move)
        case Join():
            return commands.Sit(player, server=server, move=request.move, wait=True)
        case PlaceBets():
            return commands.PlaceBets(player, request.round, _by_seat(request.bets), request.seed)
        case Say():
            return commands.Say(player, _chat_line(request.text))
        case React():
            return commands.Say(player, request.reaction, reaction=True)
        case Remove():
            return commands.Remove(request.player, by=player)
        case LetBack():
            return commands.LetBack(request.player, by=player)
    fields = msgspec.structs.asdict(request)
    del fields["id"]
    if isinstance(request, StandBehind | BetBehind):
        kind = commands.BetBehind if isinstance(request, BetBehind) else commands.StandBehind
        return kind(player=player, server=server, **fields)
    return _PLAIN[type(request)](player, **fields)


def _by_seat(listed: list[SpotBet]) -> dict[int, bets.Bet]:
    by_seat = {each.seat: bets.Bet.of(each.amount, each.side_bets) for each in listed}
    if len(by_seat) < len(listed):
        raise Refusal(ErrorCode.BAD_INPUT, "`bets` names a seat twice.")
    return by_seat


def _chat_line(text: str) -> str:
    line = one_line(text)
    if not 1 <= len(line) <= LONGEST_CHAT:
        limit = nmsg(
            "A chat message is 1 to %(count)s character.",
            "A chat message is 1 to %(count)s characters.",
            LONGEST_CHAT,
        )
        raise Refusal(ErrorCode.BAD_INPUT, limit)
    return line
