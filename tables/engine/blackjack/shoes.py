"""A table's shoe from commitment to reveal."""

from msgspec.structs import replace

from tables.engine import shuffle
from tables.engine.blackjack import events, pace
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.state import CommittedShoe, RetireReason
from tables.engine.blackjack.step import Step
from tables.engine.cards import DECK, Card
from tables.engine.shoe import Shoe

SEED_BYTES = 32


def commit_shoe(number: int, rules: Rules, seed: bytes) -> CommittedShoe:
    if len(seed) != SEED_BYTES:
        raise ValueError(f"A server seed is {SEED_BYTES} bytes, not {len(seed)}.")
    return CommittedShoe(
        number=number,
        decks=rules.decks,
        cut=round(rules.decks * len(DECK) * rules.penetration),
        server_seed=seed,
        commitment=shuffle.commitment(seed),
    )


def shuffle_shoe(step: Step) -> None:
    """Fix the players' seeds, shuffle and burn a card."""
    seeds = tuple(seat.seed for seat in step.state.bettors if seat.seed)
    step.update_shoe(player_seeds=seeds)
    committed = step.state.shoe
    _burned, shoe = Shoe.of(committed.decks).shuffle(_draws(committed, 0)).deal()
    step.update_shoe(shoe=shoe)
    step.shoes.append(step.state.shoe)
    step.emit(events.Shuffled(committed.number, seeds))


def draw(step: Step) -> Card:
    """The next card. Raises `EmptyShoe` once the discards have run out as well."""
    committed = step.state.shoe
    shoe, discards = committed.shoe, step.round.first_card
    if not shoe.cards_left and discards and not committed.discards_reshuffled:
        shoe = shoe.reshuffle_discards(discards, _draws(committed, 1))
        step.update_shoe(discards_reshuffled=discards)
        step.emit(events.DiscardsReshuffled(discards, after=pace.FLIGHT))
    card, shoe = shoe.deal()
    step.update_shoe(shoe=shoe)
    if shoe.position == committed.cut:
        step.emit(events.CutCardOut())
    return card


def retire_shoe(step: Step, reason: RetireReason) -> None:
    """Reveal the shoe's seed, and commit to the next before anyone can bet on it."""
    old = replace(step.state.shoe, retired=reason)
    new = commit_shoe(old.number + 1, step.state.rules, step.seed)
    step.update(shoe=new)
    step.shoes += [old, new]
    step.emit(events.ShoeRetired(old.number, reason, old.server_seed.hex()))
    step.emit(events.ShoeCommitted(new.number, new.commitment))


def _draws(shoe: CommittedShoe, shuffle_number: int) -> shuffle.DrawBelow:
    key = shuffle.shoe_key(shoe.server_seed, shoe.decks, shoe.player_seeds or ())
    return shuffle.draws(key, shuffle_number)
