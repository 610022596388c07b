"""Working out a tournament table's scoresheet from its rounds, when its state cannot be read."""

from itertools import chain

from msgspec.structs import replace

from tables.chips.models import LedgerEntry
from tables.engine.blackjack.actions import DecidedBy
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.round import in_order_from
from tables.engine.chips import CHIP
from tables.engine.table.commands import Assignment
from tables.engine.table.scoresheet import (
    LEFT_BY_KNOCK_OUTS,
    Exit,
    ForcedOut,
    Scorecard,
    Scoresheet,
)
from tables.engine.table.stored import ASSIGNMENTS
from tables.live.models.table import Table


def rebuild_scoresheet(table: Table) -> Scoresheet:
    assignment, closed = (
        ASSIGNMENTS.decode(table.in_tournament.assignment),
        table.in_tournament.closed,
    )
    known_as = _ids_at(table, assignment)
    sheet = Scoresheet(
        tournament=assignment.tournament,
        stage=assignment.stage,
        paused=assignment.paused,
        stopped=assignment.stopped,
        minimums=assignment.stage.minimums(table.rules),
        no_final=assignment.no_final,
        scorecards=dict.fromkeys(known_as.values(), Scorecard((assignment.stage.chips,))),
    )
    seated = {row.player_id: row.number for row in table.seat_rows if row.number}
    came = {known_as.get(each.player) for each in assignment.players if each.bot}
    timed_out: set[int] = set()
    for round_ in table.rounds.order_by("number"):
        record, button = round_.record, round_.record.first_seat
        came.update(known_as[player] for player in _who_played(record))
        timed_out.update(known_as[player] for player in _who_timed_out(record))
        if not record.result.void:
            seats = tuple(replace(s, player=known_as[s.player]) for s in record.result.seats)
            for seat in seats:
                if seat.stack_before != sheet.scorecards[seat.player].chips:
                    sheet = _with_rebuy(sheet, seat.player)
            sheet = sheet.with_round(replace(record.result, seats=seats), record.ended_at)
            button += 1
        sheet = replace(sheet, button=next(iter(in_order_from(button, seated.values())), button))
    if sheet.stage.rebuy_chips:  # someone who is seated without the chips for it has just rebought
        for player in seated:
            if _is_short(sheet, sheet.scorecards[player]):
                sheet = _with_rebuy(sheet, player)
    for player, scorecard in sheet.scorecards.items():
        # Someone whose hands needed no decision, as with a natural, has the benefit of the doubt.
        has_played = player in came or (scorecard.rounds > 0 and player not in timed_out)
        scorecard = replace(scorecard, no_show=not (has_played or sheet.stage.final))
        if scorecard.chips < table.rules.min_bet * CHIP:
            scorecard = replace(scorecard, exit=Exit.SHORT)
        elif player not in seated and (forced_out := _why_forced_out(sheet, player)):
            scorecard = replace(scorecard, exit=Exit.SHORT, forced_out=forced_out)
        elif player not in seated and (not closed or scorecard.last_round < sheet.played):
            scorecard = replace(scorecard, exit=Exit.LEFT)
        sheet = sheet.with_scorecard(player, scorecard)
    return sheet


def _with_rebuy(sheet: Scoresheet, player: int) -> Scoresheet:
    """A stack that changed between two rounds shows a rebuy, since nothing else changes it."""
    scorecard = sheet.scorecards[player].after_rebuy(sheet.stage.rebuy_chips, sheet.played)
    return sheet.with_scorecard(player, scorecard)


def _is_short(sheet: Scoresheet, scorecard: Scorecard) -> bool:
    return scorecard.chips < sheet.minimum_after(scorecard.last_round)


def _why_forced_out(sheet: Scoresheet, player: int) -> ForcedOut | None:
    """Of someone who has chips and no seat."""
    scorecard = sheet.scorecards[player]
    if _is_short(sheet, scorecard):
        return ForcedOut.MINIMUM
    round_ = scorecard.last_round
    others = [
        each.stack_after(round_)
        for each in sheet.scorecards.values()
        if each is not scorecard and each.last_round >= round_
    ]
    was_smallest = len(others) >= LEFT_BY_KNOCK_OUTS and scorecard.chips < min(others)
    return ForcedOut.KNOCK_OUT if was_smallest and sheet.stage.knocks_out_after(round_) else None


def _who_played(record: RoundRecord) -> list[int]:
    """A record does not say who placed a bet, so a bet of the minimum is taken for the clock's."""
    decided = {each.seat for each in record.decisions if each.by is DecidedBy.PLAYER}
    minimum = record.rules.min_bet * CHIP
    return [s.player for s in record.result.seats if s.seat in decided or s.bet > minimum]


def _who_timed_out(record: RoundRecord) -> list[int]:
    decided = {each.seat for each in record.decisions if each.by is DecidedBy.CLOCK}
    return [s.player for s in record.result.seats if s.seat in decided]


def _ids_at(table: Table, assignment: Assignment) -> dict[int, int]:
    """For each id that was given chips at the table, the last one that its owner used there."""
    people = [(*assigned.formerly, assigned.player) for assigned in assignment.players]
    issued = LedgerEntry.objects.filter(player__in=chain(*people), table=table, source="issuer")
    given_chips = set(issued.values_list("player", flat=True))
    known_as: dict[int, int] = {}
    for ids in people:
        used = [each for each in ids if each in given_chips]
        known_as |= dict.fromkeys(used, used[-1])
    return known_as
