"""How a tournament ended, for the records that are kept of it."""

from collections import defaultdict

from tables.engine.tournament.scoreboard import Labels, Scoreboard, ScoreboardRow, scoreboard
from tables.engine.tournament.state import TournamentState


def final_standings(state: TournamentState) -> list[ScoreboardRow]:
    """Of a finished tournament, without names. There are none if no round was played."""
    standings = _without_names(state).standings
    return standings if any(each.rounds for each in standings) else []


def people_who_played(state: TournamentState) -> list[ScoreboardRow]:
    """The final standings without bots, or anyone for whom the clock played every round."""
    board = _without_names(state)
    return [each for each in board.standings if each.player in board.played]


def _without_names(state: TournamentState) -> Scoreboard:
    blank = Labels(slug="", name="", host=0, players=defaultdict(str), tables=defaultdict(str))
    return scoreboard(state, {}, blank)
