"""The round in play as a record, so that its decisions are judged as a finished round's are."""

from tables.engine.blackjack import settlement
from tables.engine.blackjack.results import RoundRecord
from tables.engine.blackjack.step import RoundStep
from tables.engine.table.state import State


def record_so_far(state: State) -> RoundRecord | None:
    """As if the round were made void now. It holds the hole card, so it must never be shown."""
    if state.round is None:
        return None
    order = state.shoe.order
    game = RoundStep(state.rules, state.round, lambda: order.deal()[0], lambda _: None)
    settlement.void_round(game, "The round is still in play.")
    cards = order.dealt[state.round.first_card :]
    return settlement.record_of(game, state.shoe.number, cards, state.round.started_at)
