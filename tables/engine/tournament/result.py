"""How a tournament ended, for the records that are kept of it."""

from collections import defaultdict

from tables.engine.tournament.scoreboard import Labels, ScoreboardRow, scoreboard
from tables.engine.tournament.state import TournamentState


def final_standings(state: TournamentState) -> list[ScoreboardRow]:
    """Of a finished tournament, without names. There are none if no round was played."""
    blank = Labels(slug="", name="", host=0, players=defaultdict(str), tables=defaultdict(str))
    standings = scoreboard(state, {}, blank).standings
    return standings if any(each.rounds for each in standings) else []


def people_who_played(state: TournamentState) -> list[ScoreboardRow]:
    """The final standings without bots, or anyone for whom the clock played every round."""
    return [
        each
        for each in final_standings(state)
        if each.rounds and not (each.bot or state.stages[0].scorecards[each.player].no_show)
    ]
