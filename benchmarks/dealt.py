"""Rounds from the real engine and the real shuffle, played by people who sometimes slip."""

import random
from collections.abc import Iterator, Sequence

from tables.engine.blackjack.legal import legal_actions
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.odds.coach import advise
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import offered
from tables.engine.chips import CHIP
from tables.engine.table import commands
from tables.engine.table.apply import apply, open_table
from tables.engine.table.shoes import SEED_BYTES

DEEP_STACK = 10**9 * CHIP


def deal_rounds(
    rules: Rules, analysis: Analysis, bets: Sequence[int], slips: float, seed: int = 17
) -> Iterator[RoundRecord]:
    """One seat for each bet, with a chip on any side bet. `slips` of the choices are at random."""
    chance = random.Random(seed)
    state = open_table(rules, chance.randbytes(SEED_BYTES))
    side_bets = dict.fromkeys(offered(rules), CHIP)

    def do(command: commands.Command) -> RoundRecord | None:
        nonlocal state
        step = apply(state, command, 0, chance.randbytes(SEED_BYTES))
        state = step.state
        return step.record

    for player in range(len(bets)):
        do(commands.Sit(player, f"Guest {player}", DEEP_STACK))
    while True:
        for player, bet in enumerate(bets):
            record = do(commands.PlaceBet(player, state.round_number, bet * CHIP, side_bets))
        while state.round:
            round_ = state.round
            spot = round_.spots[round_.awaited[0]]
            cards = spot.hands[round_.hand_in_play(spot.seat)].cards
            legal = legal_actions(rules, round_, spot.seat)
            best = advise(analysis, cards, round_.dealer[0], legal, len(spot.hands)).best
            action = chance.choice(legal) if chance.random() < slips else best
            record = do(commands.Act(spot.player, state.decision, action))
        assert record
        yield record
