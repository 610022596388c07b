"""A tournament's ranking, worked out again from nothing but its round files."""

from tables.engine import replay_round


def stacks_from(round_files, players_of):
    """By player: the table's count of their last round, and their stacks from first to last.

    `players_of[i]` gives the player in each seat of round file `i`.
    """
    found, counted = {}, 0
    for round_file, players in zip(round_files, players_of, strict=True):
        result = replay_round(round_file).result
        if result.void:
            continue
        counted += 1
        for seat in result.seats:
            _, stacks = found.get(players[seat.seat], (0, [seat.stack_before]))
            assert seat.stack_before == stacks[-1], "Chips came or went between rounds."
            found[players[seat.seat]] = (counted, [*stacks, seat.stack_before + seat.net])
    return found


def places(qualifying, final, min_bet, quit=(), no_shows=()):
    """By player. Each stage is what `stacks_from` gives, for everyone who was in it."""

    def merit(player):
        last_round, stacks = final.get(player) or qualifying[player]
        if player in quit or stacks[-1] < min_bet:
            return (
                player in final,
                player not in no_shows,
                False,
                last_round,
                stacks[max(len(stacks) - 2, 0)],
            )
        return player in final, player not in no_shows, True, stacks[-1], 0

    merits = {player: merit(player) for player in qualifying}
    return {p: 1 + sum(other > mine for other in merits.values()) for p, mine in merits.items()}
