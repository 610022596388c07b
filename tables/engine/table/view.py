"""The one public view of a table, the same for everyone.

The hole card, the burn card, the undealt shoe and the live seed stop here.
"""

from collections.abc import Callable

from msgspec import Struct

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.bets import Bet
from tables.engine.blackjack.legal import cost, is_even_money, legal_actions
from tables.engine.blackjack.results import RoundResult, SideResult
from tables.engine.blackjack.round import Round, Spot
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.view import HandView, dealer_view, hand_view
from tables.engine.blackjack.words import Wording, wording
from tables.engine.cards import DECK
from tables.engine.chips import CHIP
from tables.engine.table import backers, purses, rebuys, showdown
from tables.engine.table.mode import Mode
from tables.engine.table.modes import mode_of
from tables.engine.table.presence import watching
from tables.engine.table.rebet import wants_seed
from tables.engine.table.rounds import can_stand_ahead
from tables.engine.table.scoresheet import Scoresheet
from tables.engine.table.seats import has_room_for_a_spot
from tables.engine.table.stacks import can_refill
from tables.engine.table.state import (
    CommittedShoe,
    Options,
    Pace,
    Phase,
    Player,
    Purse,
    Seat,
    State,
)


class SeatView(Struct, frozen=True, omit_defaults=True):
    seat: int
    player: int
    name: str
    bot: bool
    stack: int
    bet: Bet | None
    last_bet: Bet | None
    hands: list[HandView]
    insurance: int
    side_results: tuple[SideResult, ...]
    actions: tuple[Action, ...]
    can_refill: bool
    can_stand_ahead: bool
    stand_ahead: bool
    sitting_out: bool
    leaving: bool
    away: bool
    costs: dict[Action, int] = {}  # of those `actions` that have one
    even_money: bool = False
    absent: bool = False
    frees_at: int | None = None
    net: int = 0
    auto_rebet: bool = False
    rebet_at: int | None = None
    wants_seed: bool = False
    spot_of: int | None = None  # on an extra spot: its player's own seat
    can_add_spot: bool = False
    can_drop_spot: bool = False


class WaiterView(Struct, frozen=True, omit_defaults=True):
    player: int
    name: str
    away: bool = False


class PlayerView(Struct, frozen=True, kw_only=True):
    """Someone who has sat at a table that keeps stacks."""

    player: int
    name: str
    chips: int
    net: int
    refills: int


class ShoeView(Struct, frozen=True, kw_only=True):
    number: int
    commitment: str
    player_seeds: tuple[str, ...] | None
    size: int
    remaining: int
    cut: int


class TurnView(Struct, frozen=True):
    seat: int
    hand: int


class ClockView(Struct, frozen=True):
    starts: int
    ends: int


class TournamentView(Struct, frozen=True, kw_only=True, omit_defaults=True):
    slug: str
    final: bool
    round: int  # being bet on or played; void ones are not counted
    rounds: int
    played: int
    button: int
    paused: bool
    over: bool
    bets_in_turn: bool
    next_minimum: int | None = None  # in the round before a rise
    knock_out: bool = False  # this round ends in one
    may_rebuy: list[int] = []  # players
    awaits_rebuy: list[int] = []  # those of them whose answer the table is waiting for
    showdown: bool = False  # every player has acted, and the dealer's cards come one at a time
    shown_at: int = 0  # when the last card of this view will have landed on the players' screens


class View(Struct, frozen=True, omit_defaults=True):
    phase: Phase
    round: int
    decision: int
    rules: Rules
    next_rules: Rules | None
    wording: Wording
    options: Options
    shoe: ShoeView
    dealer: HandView | None
    seats: list[SeatView]
    turn: TurnView | None
    awaited: list[int]  # the seats whose bet or decision the table is waiting for
    clock: ClockView | None
    watching: int
    last: RoundResult | None
    pace: Pace = Pace.NORMAL
    line: list[WaiterView] = []
    players: list[PlayerView] = []
    tournament: TournamentView | None = None
    can_bet_behind: bool = False


class _Question(Struct, frozen=True):
    """What a seat is being asked."""

    actions: tuple[Action, ...]
    costs: dict[Action, int]
    even_money: bool


_NO_QUESTION = _Question((), {}, even_money=False)


def seat_view(
    seat: Seat,
    player: Player,
    stack: int,
    spot: Spot | None,
    question: _Question,
    may_refill: bool,
    may_stand_ahead: bool,
    needs_seed: bool,
    may_add: bool,
    may_drop: bool,
) -> SeatView:
    """It is given no state, so the same arguments always give the same view."""
    # Python passes this many keywords through a dictionary, which doubles the cost.
    return SeatView(
        seat.number,
        seat.player,
        player.name,
        player.bot,
        stack,
        spot.bet if spot else seat.bet,
        seat.last_bet,
        [hand_view(spot, hand) for hand in spot.hands] if spot else [],
        spot.insurance if spot else 0,
        spot.side_results if spot else (),
        question.actions,
        may_refill,
        may_stand_ahead,
        seat.stand_ahead,
        player.sitting_out,
        player.leaving is not None,
        player.away,
        question.costs,
        question.even_money,
        player.absent,
        player.frees_at,
        player.net,
        player.auto_rebet,
        player.rebet_at,
        needs_seed,
        None if player.seat == seat.number else player.seat,
        may_add,
        may_drop,
    )


def view(state: State, show_seat: Callable[..., SeatView] = seat_view) -> View:
    """`show_seat` may be a `seat_view` that remembers its answers."""
    round_, clock, mode = state.round, state.countdown, mode_of(state.options)
    awaited = round_.awaited if round_ else [seat.number for seat in mode.yet_to_bet(state)]
    return View(
        state.phase,
        state.round_number,
        state.decision,
        state.rules,
        state.next_rules,
        wording(state.rules, state.next_rules),
        state.options,
        _shoe_view(state.shoe),
        dealer=dealer_view(round_) if round_ else None,
        seats=_seat_views(state, mode, awaited, show_seat),
        turn=TurnView(*round_.turn) if round_ and round_.turn else None,
        awaited=awaited,
        clock=ClockView(clock.starts, clock.ends) if clock and clock.shown else None,
        watching=watching(state),
        last=state.last,
        pace=state.pace,
        line=[WaiterView(each.player, each.name, bool(each.away_since)) for each in state.line],
        players=[_player_view(state, purse) for purse in state.purses.values() if purse.has_sat],
        tournament=_tournament_view(state, state.scoresheet) if state.scoresheet else None,
        can_bet_behind=backers.are_welcome(state, mode),
    )


def _player_view(state: State, purse: Purse) -> PlayerView:
    return PlayerView(
        player=purse.player,
        name=purse.name,
        chips=purses.chips_in(state, purse),
        net=purses.net_of(state, purse),
        refills=purse.refills,
    )


def _tournament_view(state: State, sheet: Scoresheet) -> TournamentView:
    over = sheet.is_decided and state.round is None
    coming = sheet.minimum_after(sheet.played + 1)
    return TournamentView(
        slug=sheet.tournament,
        final=sheet.stage.final,
        round=sheet.played if over else sheet.played + 1,
        rounds=sheet.stage.rounds,
        played=sheet.played,
        button=sheet.button,
        paused=sheet.paused,
        over=over,
        bets_in_turn=sheet.stage.final,
        next_minimum=coming if coming > state.rules.min_bet * CHIP and not over else None,
        knock_out=sheet.ends_in_a_knock_out and not over,
        may_rebuy=rebuys.who_may(state),
        awaits_rebuy=list(sheet.awaits_rebuy),
        showdown=showdown.is_on(state),
        shown_at=state.busy_until,
    )


def _seat_views(
    state: State, mode: Mode, awaited: list[int], show: Callable[..., SeatView]
) -> list[SeatView]:
    views, round_, shuffled = [], state.round, state.shoe.shuffled
    most, has_extras = state.rules.max_spots, len(state.seats) > len(state.players)
    has_room = most > 1 and has_room_for_a_spot(state)
    holders = [seat.player for seat in state.seats.values()] if has_extras else []
    for number, seat in state.seats.items():
        player, held = state.players[seat.player], holders.count(seat.player) if holders else 1
        needs_seed = not shuffled and wants_seed(state, player)
        may_add = has_room and held < most and not (player.leaving or player.bot)
        if round_ and (spot := round_.spots.get(number)):
            stack, may_refill, may_drop = round_.stacks[spot.player], False, False
            question = _question(state.rules, round_, spot) if number in awaited else _NO_QUESTION
            ahead = can_stand_ahead(state, seat)
        else:
            stack = round_.stacks.get(player.id, player.stack) if round_ else player.stack
            may_refill, may_drop = mode.refills and can_refill(state, player), held > 1
            spot, question, ahead = None, _NO_QUESTION, False
        views.append(
            show(
                seat,
                player,
                stack,
                spot,
                question,
                may_refill,
                ahead,
                needs_seed,
                may_add,
                may_drop,
            )
        )
    return views


def _question(rules: Rules, round_: Round, spot: Spot) -> _Question:
    actions = legal_actions(rules, round_, spot.seat)
    hand = spot.hands[round_.hand_in_play(spot.seat)]
    costs = {action: amount for action in actions if (amount := cost(action, hand))}
    return _Question(actions, costs, Action.INSURE in actions and is_even_money(rules, spot))


def _shoe_view(shoe: CommittedShoe) -> ShoeView:
    size = shoe.decks * len(DECK)
    return ShoeView(
        number=shoe.number,
        commitment=shoe.commitment,
        player_seeds=shoe.player_seeds,
        size=size,
        remaining=shoe.order.cards_left if shoe.shuffled else size,
        cut=shoe.cut,
    )
