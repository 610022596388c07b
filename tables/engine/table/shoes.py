"""A table's shoe from commitment to reveal."""

from tables.engine import shuffle
from tables.engine.blackjack import pace
from tables.engine.blackjack.rules import Rules
from tables.engine.cards import Card
from tables.engine.shoe import Shoe
from tables.engine.table import events
from tables.engine.table.state import CommittedShoe, RetireReason
from tables.engine.table.step import Step

SEED_BYTES = 32


def commit_shoe(number: int, rules: Rules, seed: bytes) -> CommittedShoe:
    if len(seed) != SEED_BYTES:
        raise ValueError(f"A server seed is {SEED_BYTES} bytes, not {len(seed)}.")
    return CommittedShoe(
        number=number,
        decks=rules.decks,
        cut=rules.cards_before_cut,
        server_seed=seed,
        commitment=shuffle.commitment(seed),
    )


def shuffle_shoe(step: Step) -> None:
    """Fix the players' seeds, shuffle and burn a card."""
    bettors = step.state.players_at(step.state.bettors)
    seeds = tuple(player.seed for player in bettors if player.seed)
    committed = step.update_shoe(player_seeds=seeds)
    _burned, shoe = Shoe.of(committed.decks).shuffle(_draws(committed, 0)).deal()
    step.shoes.append(step.update_shoe(order=shoe))
    step.emit(events.Shuffled(committed.number, seeds))


def draw(step: Step, discards: int) -> Card:
    """The next card. Raises `EmptyShoe` once the `discards` of earlier rounds have run out too."""
    committed = step.state.shoe
    shoe = committed.order
    if not shoe.cards_left and discards and not committed.discards_reshuffled:
        shoe = shoe.reshuffle_discards(discards, _draws(committed, 1))
        step.update_shoe(discards_reshuffled=discards)
        step.emit(events.DiscardsReshuffled(discards, after=pace.FLIGHT))
    card, shoe = shoe.deal()
    step.update_shoe(order=shoe)
    if shoe.position == committed.cut:
        step.emit(events.CutCardOut())
    return card


def retire_shoe(step: Step, reason: RetireReason) -> None:
    """Reveal the shoe's seed, and commit to the next before anyone can bet on it."""
    old = step.update_shoe(retired=reason)
    new = commit_shoe(old.number + 1, step.state.rules, step.seed)
    step.update(shoe=new)
    step.shoes += [old, new]
    for player in step.state.players.values():
        if player.seed:  # the room knew it before making this commitment
            step.update_player(player.id, seed=None)
    step.emit(events.ShoeRetired(old.number, reason, old.server_seed.hex()))
    step.emit(events.ShoeCommitted(new.number, new.commitment))


def _draws(shoe: CommittedShoe, shuffle_number: int) -> shuffle.DrawBelow:
    key = shuffle.shoe_key(shoe.server_seed, shoe.decks, shoe.player_seeds or ())
    return shuffle.draws(key, shuffle_number)
