"""Everything there is to know about a table, secrets included. `view` decides what is shown.

Amounts are hundredths of a chip. Times are milliseconds since the epoch.
"""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field

from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.results import RoundResult
from tables.engine.blackjack.round import Round
from tables.engine.blackjack.rules import Rules
from tables.engine.chips import STARTING_CHIPS
from tables.engine.facts import as_fact
from tables.engine.shoe import Shoe
from tables.engine.table.scoresheet import Scoresheet
from tables.engine.text import Fact

NO_NAME = as_fact("")


class Phase(StrEnum):
    BETTING = "betting"
    INSURANCE = "insurance"
    PLAYING = "playing"
    CLOSED = "closed"


class LeaveReason(StrEnum):
    LEFT = "left"
    IDLE = "idle"
    REMOVED = "removed"
    NO_ROOM = "no_room"
    CLOSED = "closed"
    OUT = "out"  # of a tournament, for want of chips
    FINISHED = "finished"  # their tournament table has played its rounds


class RetireReason(StrEnum):
    CUT_CARD = "cut_card"
    RULES_CHANGED = "rules_changed"
    TABLE_EMPTIED = "table_emptied"
    TABLE_CLOSED = "table_closed"
    ROUND_VOID = "round_void"
    RESTORED = "restored"
    RESTARTED = "restarted"


class NoticeKind(StrEnum):
    """A player keeps only the latest notice of each kind."""

    TIMED_OUT = "timed_out"
    VOID = "void"
    UNSEATED = "unseated"
    CHIPS = "chips"
    HOST = "host"
    REBET = "rebet"
    LINE = "line"
    MISSED = "missed"
    RULES = "rules"
    CHAT = "chat"
    COACH = "coach"
    SPOT = "spot"
    BEHIND = "behind"


class Pace(StrEnum):
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"  # for someone alone


class TableKind(StrEnum):
    """What is stored to say which mode a table is in; see `modes/`."""

    ORDINARY = "ordinary"
    FRIENDS = "friends"
    NIGHT = "night"
    PRACTICE = "practice"
    TOURNAMENT = "tournament"


class Options(Struct, frozen=True, kw_only=True):
    """Settings that are not rules of the game, and so change at once."""

    name: Fact = NO_NAME
    kind: TableKind = TableKind.ORDINARY  # only `own_chips.py` changes it
    open: bool = True
    clocks: bool = True
    pace: Pace = Pace.NORMAL
    chat: bool = True
    coach: bool = True
    bots: int = 0
    host: int | None = None
    locked: bool = False  # to those who have been here already
    refill: int = STARTING_CHIPS  # what a refill tops up to, and a table's own starting stack


class Seat(Struct, frozen=True, omit_defaults=True):
    """A place on the felt that someone has taken. When it is dealt in, it is a round's `Spot`."""

    number: int
    player: int
    bet: Bet | None = None  # on the next deal
    last_bet: Bet | None = None
    stand_ahead: bool = False


class Player(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Someone who is seated, with one stack for all their seats."""

    id: int = field(name="player")  # stored so, because erasing finds every name by this key
    name: str
    seat: int  # their own; any other that they have is an extra spot, which a newcomer may take
    bot: bool = False
    stack: int = 0  # `Round.stacks` holds it while they have a stake in the round
    seed: str | None = None
    ready: bool = False  # they have made all their bets, though a seat of theirs may have none
    sitting_out: bool = False
    leaving: LeaveReason | None = None
    rounds_missed: int = 0
    idle_since: int = 0  # the player's last sign of life
    break_until: int = 0  # the seat is kept at least this long
    frees_at: int | None = None  # set once the player has been warned
    absent: bool = False  # they let a clock run out, and have done nothing since
    away: bool = False  # not connected
    net: int = 0  # won or lost since sitting down
    auto_rebet: bool = False
    rebet_at: int | None = None  # when the table will bet for them on the coming round
    notices: tuple[NoticeKind, ...] = ()  # those to withdraw when they stop being true
    known_rules: Rules | None = None  # from a change of rules until their next bet: the old ones


class Backing(Struct, frozen=True, omit_defaults=True):
    """A bet behind a seat, on the coming deal."""

    seat: int
    amount: int
    repeat: bool = False  # and on every deal after it


class Backed(Struct, frozen=True):
    """A bet behind that has been settled."""

    round: int
    seat: int
    amount: int
    net: int
    nets: tuple[int, ...]  # on each of the seat's hands


class Backer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Someone with a stack at the table and no seat."""

    id: int = field(name="player")
    name: str
    stack: int = 0  # `Round.stacks` holds it while they have a stake in the round
    net: int = 0  # won or lost since they came
    bet: Backing | None = None  # during a round, it is not staked until that round has ended
    last: Backed | None = None
    leaving: LeaveReason | None = None
    away_since: int | None = None


class Waiter(Struct, frozen=True, omit_defaults=True):
    """Someone in line for a seat. They need bring no chips until they get it."""

    player: int
    name: str
    away_since: int | None = None


class Purse(Struct, frozen=True, omit_defaults=True):
    """What a table has given one person, and the stack that it keeps while they are not there."""

    player: int
    name: str
    start: int = 0  # the starting stack that they were given
    refills: int = 0
    refilled: int = 0  # by all of those together
    kept: int = 0
    has_sat: bool = True  # or else they have only bet behind


class Chips(NamedTuple):
    stack: int
    staked: int
    arriving: int  # granted mid-round, and kept out of it so that the round still replays


class CommittedShoe(Struct, frozen=True, kw_only=True):
    """A shoe whose seed is promised. It has no cards until its first round's bets close."""

    number: int
    decks: int
    cut: int  # how many cards lie before the cut card
    server_seed: bytes
    commitment: str
    player_seeds: tuple[str, ...] | None = None
    order: Shoe = Shoe(())  # its cards, and how many have been dealt
    discards_reshuffled: int = 0
    retired: RetireReason | None = None  # on a table's own shoe: it deals no further round

    @property
    def shuffled(self) -> bool:
        return self.player_seeds is not None

    @property
    def cut_card_out(self) -> bool:
        return self.shuffled and self.order.position >= self.cut


class Countdown(Struct, frozen=True):
    """The time allowed for the bets or the decision that the table is waiting for."""

    starts: int
    ends: int
    shown: bool  # a table with its clocks off still has a long, hidden one
    shortened_from: int | None = None  # its usual end, while only absent players are awaited
    hidden_ends: int | None = None  # if it is shown in place of the hidden one, that one's end


class Lease(Struct, frozen=True):
    """Who is connected to one server. It expires, because a server that dies cannot say so."""

    players: frozenset[int]
    strangers: int  # not signed in
    until: int


class State(Struct, frozen=True, kw_only=True):
    format: int = 3  # of the stored JSON; see stored.py
    version: int = 0  # counts the changes that anyone could see
    rules: Rules
    next_rules: Rules | None = None
    options: Options
    shoe: CommittedShoe
    seats: dict[int, Seat] = {}  # by number, in order
    players: dict[int, Player] = {}  # by id, in the order of their own seats
    backers: dict[int, Backer] = {}  # by id
    line: tuple[Waiter, ...] = ()
    purses: dict[int, Purse] = {}  # by player, at a table that keeps stacks
    round_number: int = 1  # being bet on or played
    round: Round | None = None
    decision: int = 0  # counts the questions asked, so that an answer can name one
    last: RoundResult | None = None  # on the felt until the next deal
    countdown: Countdown | None = None
    busy_until: int = 0  # when the last card will have landed on every screen
    grace_until: int = 0  # after an outage, nothing times out before this
    leases: dict[str, Lease] = {}  # by server
    barred: frozenset[int] = frozenset()
    host_away_since: int | None = None
    scoresheet: Scoresheet | None = None  # at a tournament's table

    @property
    def phase(self) -> Phase:
        if self.round:
            return Phase.INSURANCE if self.round.asked_insurance else Phase.PLAYING
        return Phase.BETTING if self.options.open else Phase.CLOSED

    @property
    def bettors(self) -> list[Seat]:
        """The seats that are in the round or, between rounds, have bet on the next."""
        if self.round:
            return [self.seats[number] for number in self.round.spots]
        return [seat for seat in self.seats.values() if seat.bet]

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players.values() if not player.bot]

    @property
    def connected(self) -> frozenset[int]:
        players: frozenset[int] = frozenset()
        for lease in self.leases.values():
            players = players | lease.players if players else lease.players  # one needs no copy
        return players

    @property
    def pace(self) -> Pace:
        """The pace in force.

        People need time to follow each other's cards, and bots alone would play flat out.
        """
        pace = self.options.pace
        if pace is Pace.INSTANT and (len(self.people) > 1 or (self.seats and not self.people)):
            return Pace.FAST
        return pace

    @property
    def awaited(self) -> list[Seat]:
        """The seats that owe a decision."""
        return [self.seats[number] for number in self.round.awaited] if self.round else []

    def players_at(self, seats: list[Seat]) -> list[Player]:
        """Each of them once."""
        return list({seat.player: self.players[seat.player] for seat in seats}.values())

    def seats_of(self, player: int) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.player == player]

    def has_bet(self, player: int) -> bool:
        """On the next deal, from any of their seats."""
        return any(seat.bet for seat in self.seats_of(player))

    def stakeholder(self, player: int) -> Player | Backer | None:
        return self.players.get(player) or self.backers.get(player)

    def is_dealt_in(self, seat: int) -> bool:
        return self.round is not None and seat in self.round.spots

    def is_in_round(self, player: int) -> bool:
        """With a stake or, if they signed in during the round, playing the hands of their guest."""
        if self.round is None:
            return False
        return player in self.round.stacks or any(
            self.seats[number].player == player for number in self.round.spots
        )

    def chips_of(self, player: int) -> Chips:
        holder = self.stakeholder(player)
        stack = holder.stack if holder else 0
        if self.round and player in self.round.stacks:
            return Chips(self.round.stacks[player], self.round.staked_by(player), arriving=stack)
        if isinstance(holder, Backer):
            return Chips(stack, holder.bet.amount if holder.bet and not self.round else 0, 0)
        return Chips(stack, sum(seat.bet.total for seat in self.seats_of(player) if seat.bet), 0)
