"""A tournament's ranking, worked out again from nothing but its round files."""

from tables.engine import replay_round


def stacks_from(round_files, players_of, rebuy_chips=None):
    """By player: the table's count of their last round, and their stacks from first to last.

    `players_of[i]` gives the player in each seat of round file `i`. A rebuy starts their
    stacks afresh.
    """
    found, counted = {}, 0
    for round_file, players in zip(round_files, players_of, strict=True):
        result = replay_round(round_file).result
        if result.void:
            continue
        counted += 1
        for seat in result.seats:
            _, stacks = found.get(players[seat.seat], (0, [seat.stack_before]))
            if stacks[-1] < seat.stack_before == rebuy_chips != stacks[0]:
                stacks = [rebuy_chips]
            assert seat.stack_before == stacks[-1], "Chips came or went between rounds."
            found[players[seat.seat]] = (counted, [*stacks, seat.stack_before + seat.net])
    return found


def needed_after(round_, rounds, doubles_every, min_bet=10_00, max_bet=500_00):
    """The minimum of the next round or, after the last, its own."""
    doublings = min(round_, rounds - 1) // doubles_every if doubles_every else 0
    return min(min_bet * 2**doublings, max_bet)


def out_of(stage, rounds, doubles_every=0, knock_outs=False, quit=()):
    """Who went out, without leaving. `stage` is what `stacks_from` gives."""
    last = {player: (round_, stacks[-1]) for player, (round_, stacks) in stage.items()}
    out = {p for p, (n, chips) in last.items() if chips < needed_after(n, rounds, doubles_every)}
    for n in range(2, rounds, 2) if knock_outs else ():
        field = {p: stacks[n] for p, (round_, stacks) in stage.items() if round_ >= n}
        smallest = [player for player in field if field[player] == min(field.values())]
        if len(field) > 3 and len(smallest) == 1:
            out.update(smallest)
    return out - set(quit)


def places(qualifying, final, min_bet, quit=(), no_shows=(), out=((), ())):
    """By player. Each stage is what `stacks_from` gives, for everyone who was in it.

    `out` is what `out_of` gives for each stage, where the minimum rises or there are knock-outs.
    """

    def merit(player):
        last_round, stacks = final.get(player) or qualifying[player]
        first = player in final, player not in no_shows
        if player in quit or stacks[-1] < min_bet:
            return *first, False, last_round, 0, stacks[max(len(stacks) - 2, 0)]
        if player in out[1 if player in final else 0]:
            return *first, False, last_round, stacks[-1], 0
        return *first, True, stacks[-1]

    merits = {player: merit(player) for player in qualifying}
    return {p: 1 + sum(other > mine for other in merits.values()) for p, mine in merits.items()}
