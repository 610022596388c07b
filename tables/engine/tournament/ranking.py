"""The order of the field, and the cut for the next stage."""

from collections.abc import Mapping

from tables.engine.shuffle import DrawBelow, shuffled
from tables.engine.table.scoresheet import Scorecard
from tables.engine.tournament.state import TieBreak

Scorecards = Mapping[int, Scorecard]  # by player


def rank(*stages: Scorecards) -> list[tuple[int, int]]:
    """Each player with their place, best first. `stages` are in the order of play.

    Reaching a later stage beats any result in an earlier one. Players who are level share a place,
    and are listed in the order in which the cut would take them.
    """
    places: dict[int, int] = {}
    for stage in reversed(stages):
        unplaced = {player: each for player, each in stage.items() if player not in places}
        place, result_above = 0, None
        for player in _best_first(unplaced):
            result = unplaced[player].result
            if result != result_above:
                place, result_above = len(places) + 1, result
            places[player] = place
    return list(places.items())


def cut(scorecards: Scorecards, seats: int, draw: DrawBelow) -> dict[int, TieBreak | None]:
    """Who goes through, each with the tie-break that took them there, if one did."""
    still_in = [player for player, each in scorecards.items() if each.is_contending]
    order = _best_first({player: scorecards[player] for player in shuffled(still_in, draw)})
    through: dict[int, TieBreak | None] = dict.fromkeys(order[:seats])
    if len(order) > seats:
        first_out, rounds = scorecards[order[seats]], _most_rounds(scorecards)
        for player in through:
            if _countback(scorecards[player], rounds) == _countback(first_out, rounds):
                through[player] = TieBreak.DRAW
            elif scorecards[player].chips == first_out.chips:
                through[player] = TieBreak.RECENT
    return through


def _best_first(scorecards: Scorecards) -> list[int]:
    """A stable sort, so players who are tied on everything stay in the order given."""
    rounds = _most_rounds(scorecards)

    def key(player: int) -> tuple[tuple[int, ...], list[int]]:
        return scorecards[player].result, _countback(scorecards[player], rounds)

    return sorted(scorecards, key=key, reverse=True)


def _countback(scorecard: Scorecard, rounds: int) -> list[int]:
    """The stack after each round, latest first. It favours whoever was ahead most recently."""
    return [scorecard.stack_after(round_) for round_ in range(rounds, -1, -1)]


def _most_rounds(scorecards: Scorecards) -> int:
    return max((each.last_round for each in scorecards.values()), default=0)
