"""What a tournament tells each table of the stage that is being played."""

from collections.abc import Mapping

from tables.engine.default_names import REMOVED_PLAYER
from tables.engine.table.commands import AssignedPlayer, Assignment
from tables.engine.table.scoresheet import Exit
from tables.engine.tournament.state import DrawnTable, TournamentState


def assignment_for(
    state: TournamentState, table: DrawnTable, slug: str, names: Mapping[int, str]
) -> Assignment:
    *earlier, stage = state.stages
    last_scorecards = earlier[-1].scorecards if earlier else {}
    entries = {player: state.entries[player] for player in table.players}
    only_bots = all(entry.bot or entry.exit for entry in entries.values())
    former_guests = (guest for entry in state.entries.values() for guest in entry.formerly)
    players = tuple(
        AssignedPlayer(
            player,
            # A seat is not freed until its hand has been played, but the name goes at once.
            REMOVED_PLAYER if entry.exit is Exit.REMOVED else names[player],
            entry.bot,
            entry.exit,
            absent=player in last_scorecards and last_scorecards[player].absent,
            formerly=entry.formerly,
        )
        for player, entry in entries.items()
    )
    return Assignment(
        tournament=slug,
        stage=stage.format,
        players=players,
        button=table.button,
        gone=(*filter(state.has_removed, state.entries), *former_guests),
        paused=state.paused_at is not None or (state.bots_wait and only_bots),
        stopped=state.is_finished or (state.time_up and not stage.format.final),
        at_once=state.is_finished,
        no_final=len(state.plan.stages(len(state.entries))) == 1,
    )
