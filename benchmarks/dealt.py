"""Rounds from the real engine and the real shuffle, played by people who sometimes slip."""

import random
from collections.abc import Iterator, Sequence

from tables.engine.blackjack import commands
from tables.engine.blackjack.legal import legal_actions
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.shoes import SEED_BYTES
from tables.engine.blackjack.side_bets import offered
from tables.engine.blackjack.table import apply, open_table
from tables.engine.chips import CHIP
from tables.engine.odds.analysis import Analysis
from tables.engine.odds.coach import advise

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
            seat, turn = state.awaited[0], state.round.turn
            cards, legal = seat.hands[turn.hand if turn else 0].cards, legal_actions(state, seat)
            best = advise(analysis, cards, state.round.dealer[0], legal, len(seat.hands)).best
            action = chance.choice(legal) if chance.random() < slips else best
            record = do(commands.Act(seat.player, state.decision, action))
        assert record
        yield record
