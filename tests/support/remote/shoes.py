"""Tampering with a table's shoe."""

from msgspec.structs import replace

from tables.engine import DECK, Shoe, parse_cards
from tables.engine.table.shoes import commit_shoe
from tests.support.remote.states import change_state


def stack_shoe(slug, cards):
    """Make these the next cards, with several decks behind them and the cut card far away."""

    def stack(state):
        dealt = state.shoe.order.dealt
        order = Shoe(dealt + parse_cards(cards) + DECK * 4, len(dealt))
        shoe = replace(state.shoe, order=order, player_seeds=(), cut=len(order.cards) - 60)
        return replace(state, shoe=shoe)

    change_state(slug, stack)


def bring_cut_card(slug):
    """Make the next round the shoe's last."""

    def bring(state):
        return replace(state, shoe=replace(state.shoe, cut=state.shoe.order.position + 1))

    change_state(slug, bring)


def insert_cards(slug, cards):
    """Put these cards in front of the undealt ones, and leave the seeds as they are."""

    def insert(state):
        order = state.shoe.order
        order = replace(order, cards=order.dealt + parse_cards(cards) + order.remaining)
        return replace(state, shoe=replace(state.shoe, order=order))

    change_state(slug, insert)


def replace_first_shoe(slug):
    """Give shoe 1 another seed, and so another commitment."""
    change_state(slug, lambda state: replace(state, shoe=commit_shoe(1, state.rules, bytes(32))))
