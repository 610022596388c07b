"""When bots sit, leave and move. They see only the public view, and send ordinary commands."""

from tables.engine.blackjack.bots import choose_action, choose_bet, choose_tournament_bet
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.table import commands
from tables.engine.table.modes import mode_of
from tables.engine.table.pacing import TIMINGS
from tables.engine.table.state import State
from tables.engine.table.view import SeatView, View

# Milliseconds, at the normal pace. Bets are quicker, as the whole table is waiting for them.
TO_BET = range(300, 900)
TO_DECIDE = range(600, 1400)
# Spread out, so that whoever comes next can sit between them.
FAVOURITE_SEATS = (3, 5, 6, 2, 7, 4, 1)


def due_at(state: State) -> int | None:
    """When a bot will next want to do something."""
    if not state.options.bots and len(state.people) == len(state.players):
        return None  # as at most tables, after every command
    if shortfall(state):
        return state.busy_until
    return min(move_times(state).values(), default=None)


def shortfall(state: State) -> int:
    """How many bots should sit down now or, if negative, stand up."""
    if state.round or mode_of(state.options).assigned or not state.options.open:
        return 0
    bots = len(state.players) - len(state.people)
    wanted = min(state.options.bots, state.rules.seat_count - max(len(state.seats) - bots, 1))
    return wanted - bots


def free_seat(view: View) -> int:
    taken = {seat.seat for seat in view.seats}
    return next(n for n in FAVOURITE_SEATS if n <= view.rules.seat_count and n not in taken)


def move_times(state: State) -> dict[int, int]:
    """When each bot that is being waited for will have made up its mind, by player."""
    clock = state.countdown
    if clock is None:  # no person has bet
        return {}
    if state.round:
        seats, pause = state.awaited, TO_DECIDE
    else:
        seats, pause = mode_of(state.options).yet_to_bet(state), TO_BET
    # The pause varies, but is the same in every process and ends before the countdown.
    longest, percent = (clock.ends - clock.starts) // 2, TIMINGS[state.pace].percent
    return {
        seat.player: clock.starts
        + min(pause[hash((state.decision, seat.number)) % len(pause)] * percent // 100, longest)
        for seat in seats
        if state.players[seat.player].bot
    }


def next_command(view: View, seat: SeatView, analysis: Analysis | None) -> commands.Command:
    """A bot's next command. Without an analysis it plays by rule of thumb."""
    if view.dealer is None:
        if seat.can_refill:
            return commands.Refill(seat.player)
        return commands.PlaceBet(seat.player, view.round, _bet(view, seat))
    upcard = view.dealer.cards[0]
    assert upcard is not None
    cards = [card for card in seat.hands[view.turn.hand if view.turn else 0].cards if card]
    action = choose_action(analysis, cards, upcard, seat.actions, len(seat.hands))
    return commands.Act(seat.player, view.decision, action)


def _bet(view: View, seat: SeatView) -> int:
    if view.tournament is None:
        return choose_bet(view.rules)
    stacks = sorted(each.stack + (each.bet.total if each.bet else 0) for each in view.seats)
    target, rounds_left = stacks[-1], view.tournament.rounds - view.tournament.played
    if view.tournament.knock_out and seat.stack == stacks[0]:
        target, rounds_left = stacks[1], 1
    mood = hash((seat.player, view.round))
    return choose_tournament_bet(view.rules, seat.stack, target - seat.stack, rounds_left, mood)
