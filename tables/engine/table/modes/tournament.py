"""A tournament's table: it seats whom it is assigned, deals a set number of rounds, and closes.

Everyone bets every round, and the clock plays for anyone who is missing. A table has no scoresheet
until its first `Assignment`, and does nothing until then. Its backers are the tournament's fans.
"""

from msgspec.structs import replace

from tables.engine.blackjack.events import RoundEnded
from tables.engine.blackjack.round import Round
from tables.engine.chips import CHIP
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table import (
    backers,
    betting,
    button,
    commands,
    events,
    notice_facts,
    notices,
    presence,
    pressure,
    rebet,
    rebuys,
    rounds,
    showdown,
)
from tables.engine.table.mode import Mode, Wait
from tables.engine.table.scoresheet import Exit, ForcedOut
from tables.engine.table.seats import unseat
from tables.engine.table.state import LeaveReason, NoticeKind, Player, Seat, State
from tables.engine.table.step import Step
from tables.engine.text import Text, msg

_OWN_MOVES = (commands.PlaceBet, commands.PlaceBets, commands.Act, commands.StandAhead)
STILL_IN = msg("Fan chips are for entrants who are out, or not in the final.")


class TournamentMode(Mode):
    chips_apart = True
    chips_name = msg("Tournament chips")
    refills = False  # but for fans
    has_backers = True
    assigned = True
    waits_for_absent = True
    plays_without_people = True

    def check(self, state: State, command: commands.Command) -> None:
        in_turn = state.scoresheet is not None and state.scoresheet.stage.final
        match command:
            case commands.Refill(id_) | commands.WithdrawBet(id_) if id_ in state.backers:
                pass
            case commands.StandBehind(player=id_) if id_ not in state.players:
                _check_fan(state, id_)
            case commands.Refill() | commands.Grant() | commands.TakeBack():
                raise Refusal(
                    ErrorCode.NOT_ALLOWED, msg("In a tournament, chips are only won and lost.")
                )
            case commands.SitOut(on=True):
                raise _illegal(msg("In a tournament, everyone plays every round."))
            case commands.WithdrawBet() if in_turn:
                raise _illegal(msg("A bet in the final cannot be taken back."))
            case commands.AutoRebet(on=True) if in_turn:
                raise _illegal(msg("In the final, each bet is made in its turn."))
            case commands.PlaceBet(id_, round_) | commands.PlaceBets(id_, round_) if (
                id_ in state.players
            ):
                seat = state.seats[state.players[id_].seat]
                betting.check_open(state, round_)
                if _is_over(state):
                    raise Refusal(ErrorCode.STALE, msg("This table has played its last round."))
                if in_turn and seat.bet:
                    raise _illegal(msg("A bet in the final cannot be changed."))
                if in_turn and seat not in self.yet_to_bet(state):
                    raise Refusal(ErrorCode.NOT_YOUR_TURN, msg("It is not your turn to bet."))

    def sit(self, step: Step, command: commands.Sit) -> None:
        """A client may ask for the seat that it already has, which only marks it as present."""
        if command.player not in step.state.players:
            raise Refusal(
                ErrorCode.NOT_ALLOWED, msg("The tournament gives out this table’s seats.")
            )
        if command.server:
            presence.arrive(step, command.player, command.server)

    def reason_for_leaving(self, state: State) -> LeaveReason:
        """A player who has played every round forfeits nothing by standing up."""
        return LeaveReason.FINISHED if _is_over(state) else LeaveReason.LEFT

    def after_leaving(self, step: Step, player: Player, reason: LeaveReason) -> None:
        scorecard = step.scoresheet.scorecards[player.id]
        if reason is LeaveReason.FINISHED:
            scorecard = replace(scorecard, absent=player.absent)
        else:
            scorecard = replace(scorecard, exit=Exit(reason))
        step.update(scoresheet=step.scoresheet.with_scorecard(player.id, scorecard))
        button.put_at(step, step.scoresheet.button)

    def yet_to_bet(self, state: State) -> list[Seat]:
        if state.scoresheet is None or state.scoresheet.is_decided:
            return []
        seats = [seat for seat in button.seats_in_order(state) if not seat.bet]
        return seats[:1] if state.scoresheet.stage.final else seats

    def deal_if_ready(self, step: Step) -> None:
        state, sheet = step.state, step.state.scoresheet
        if sheet is None:
            return
        for player in sheet.awaits_rebuy:
            if player in state.backers:  # that is an answer too
                rebuys.stop_waiting(step, player)
        sheet = step.scoresheet
        awaited = [seat.number for seat in self.yet_to_bet(state)]
        if sheet.stage.final and awaited != [seat.number for seat in self.yet_to_bet(step.before)]:
            step.update(countdown=None)  # each player has their own time to bet
        if sheet.is_decided:
            betting.return_bets(step, state.bettors)
        elif state.bettors and not (sheet.paused or awaited or sheet.awaits_rebuy):
            rounds.deal(step)

    def close_bets(self, step: Step) -> None:
        state = step.state
        minimum = state.rules.min_bet * CHIP
        for undecided in step.scoresheet.awaits_rebuy:
            rebuys.stop_waiting(step, undecided)
        for player in state.players_at(self.yet_to_bet(state)):
            # The player's browser will look for any seed that it sent, even with a withdrawn bet.
            bet = commands.PlaceBet(player.id, state.round_number, minimum, seed=player.seed)
            betting.place_bet(step, bet)
            step.update_player(player.id, absent=not player.bot)
            notices.tell(step, player, NoticeKind.TIMED_OUT, notice_facts.BET_FOR_YOU)

    def between_rounds(self, step: Step) -> None:
        if step.state.scoresheet is None:
            return
        out: dict[int, ForcedOut | None] = {}
        if step.record and not step.record.result.void:
            out = pressure.going_out(step.state, {})
            step.update(scoresheet=step.scoresheet.with_round(step.record.result, step.now))
            button.put_at(step, step.scoresheet.button + 1)
        for player in step.state.players.values():
            if player.leaving:
                unseat(step, player, player.leaving)
            elif player.id in out or (
                not step.state.seats[player.seat].bet
                and player.stack < step.state.rules.min_bet * CHIP
            ):
                _put_out(step, player, out.get(player.id))
        rebuys.seat_those_who_asked(step)
        if _is_over(step.state):
            _close_when_shown(step)
        else:
            _raise_minimum(step)

    def wait(self, state: State) -> Wait | None:
        """The time to bet starts at once, without waiting for a first bet."""
        sheet = state.scoresheet
        if sheet is None or (state.round is None and (sheet.paused or sheet.is_decided)):
            return None
        if state.round and showdown.is_on(state):
            return Wait(showdown.seconds_to_next_card(state, state.round), shown=False)

        def is_missing(seat: Seat) -> bool:
            still_arriving = state.round is None and not sheet.scorecards[seat.player].rounds
            player = state.players[seat.player]
            return player.absent or (player.away and not still_arriving)

        return Wait(
            state.rules.decision_seconds if state.round else state.rules.bet_seconds,
            not_before=sheet.opens_at,
            only_for_absent=not sheet.awaits_rebuy
            and all(map(is_missing, state.awaited or self.yet_to_bet(state))),
        )

    def stops_for_dealer(self, state: State, round_: Round) -> bool:
        return showdown.is_deciding(state, round_)

    def due_at(self, state: State) -> int | None:
        return state.busy_until if _is_over(state) and state.options.open else None

    def finish(self, step: Step, command: commands.Command) -> None:
        if isinstance(command, _OWN_MOVES):
            scorecard = step.scoresheet.scorecards[command.player]
            if scorecard.no_show:
                played = replace(scorecard, no_show=False)
                step.update(scoresheet=step.scoresheet.with_scorecard(command.player, played))
        _note_when_shown(step)


def _check_fan(state: State, player: int) -> None:
    """Whether someone from another table is out is for the store to say."""
    sheet = state.scoresheet
    if sheet is None or any(each.player == player for each in sheet.rebuyers):
        raise Refusal(ErrorCode.NOT_ALLOWED, STILL_IN)
    if sheet.is_decided or (state.round and sheet.played + 1 == sheet.stage.rounds):
        raise Refusal(ErrorCode.STALE, msg("No more rounds will be dealt at this table."))


def _put_out(step: Step, player: Player, forced_out: ForcedOut | None) -> None:
    scorecard = replace(step.scoresheet.scorecards[player.id], forced_out=forced_out)
    step.update(scoresheet=step.scoresheet.with_scorecard(player.id, scorecard))
    unseat(step, player, LeaveReason.OUT)
    rebuys.offer(step, player)


def _raise_minimum(step: Step) -> None:
    """The table's own rules change, so each round's file holds the minimum of that round."""
    minimum = step.scoresheet.minimum_after(step.scoresheet.played) // CHIP
    if minimum > step.state.rules.min_bet:
        step.update(rules=replace(step.state.rules, min_bet=minimum))
        step.emit(events.RulesChanged(step.state.rules))
        backers.lift_to_minimum(step)


def _note_when_shown(step: Step) -> None:
    """Note when the round's result appears, so that the standings do not show it sooner."""
    if step.record is None or step.record.result.void:
        return
    shown_for = sum(event.after for event in step.events if isinstance(event, RoundEnded))
    earlier = step.scoresheet.shown_at[:-1]
    shown_at = max(step.state.busy_until - shown_for, step.now, *earlier[-1:])
    step.update(scoresheet=replace(step.scoresheet, shown_at=(*earlier, shown_at)))


def _is_over(state: State) -> bool:
    return state.scoresheet is not None and state.scoresheet.is_decided and state.round is None


def _close_when_shown(step: Step) -> None:
    """The table stays open until its last results have been on the screens."""
    for player in step.state.players.values():
        rebet.turn_off(step, player)
    for fan in step.state.backers:
        betting.return_bet_behind(step, fan)
    if step.state.options.open and not step.record and step.now >= step.state.busy_until:
        for player in step.state.players.values():
            unseat(step, player, LeaveReason.FINISHED)
        step.update(options=replace(step.state.options, open=False))
        step.emit(events.OptionsChanged(step.state.options))


def _illegal(message: Text) -> Refusal:
    return Refusal(ErrorCode.ILLEGAL_ACTION, message)
