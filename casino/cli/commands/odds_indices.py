"""`soft17 odds --indices`: the counts at which plays change, the most valuable first."""

import json

from rich.console import Console
from rich.table import Table

from casino.cli.errors import CommandError
from casino.cli.rule_flags import find_indices_here
from tables.engine.blackjack import words as rule_words
from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting import words
from tables.engine.blackjack.counting.indices import Index, Indices
from tables.engine.blackjack.counting.ramp import InvalidRamp, Ramp
from tables.engine.blackjack.counting.systems import HI_LO, UnknownSystem, find_system
from tables.engine.blackjack.counting.worth import by_worth, usual_ramp, worth_anything
from tables.engine.blackjack.odds.holdings import ALL_POINTS, points_name
from tables.engine.blackjack.rules import Rules


def print_indices(rules: Rules, system_name: str | None, steps: str | None, as_json: bool) -> None:
    try:
        system = HI_LO if system_name is None else find_system(system_name)
    except UnknownSystem as error:
        raise CommandError(f"--system: {error}") from error
    try:
        ramp = None if steps is None else Ramp.parse(steps)
    except InvalidRamp as error:
        raise CommandError(f"--ramp: {error}") from error
    indices = find_indices_here(rules, system)
    ramp = ramp or usual_ramp(indices, rules.decks)
    if as_json:
        print(json.dumps(_as_json(rules, indices, ramp)))
        return

    console = Console(highlight=False, markup=False)
    console.print(rule_words.summary(rules) + "\n")
    tags = (f"{points_name(p)}: {words.signed(system.tags[p - 1])}" for p in ALL_POINTS)
    console.print(f"{system.name} counts {', '.join(tags)}.")
    console.print(
        f"Start from {words.signed(system.start(rules.decks))}. Each index is a"
        f" {system.count_name}, with your cards and the upcard counted.\n"
    )
    grid = Table(
        "hand", "upcard", "index", "at or above", "below", "worth", box=None, pad_edge=False
    )
    worths = by_worth(indices, rules, ramp)
    useful = worth_anything(worths)
    for index, worth in useful.items():
        plays = (_play_name(index, play) for play in (index.at_or_above, index.below))
        count = f"{index.count:+}" if index.count else " 0"
        grid.add_row(index.hand, points_name(index.upcard), count, *plays, f"{worth:.4f}")
    if useful:
        console.print(grid, "")
    console.print(*map(str, words.worth(rules.penetration, ramp)))
    if worthless := len(worths) - len(useful):
        console.print(
            f"Left out as worth nothing in this game: {worthless}. --json lists them all."
        )


def _play_name(index: Index, action: Action) -> str:
    if not words.is_early_surrender(index):
        return action
    return "play on" if action is Action.DECLINE else "surrender early"


def _as_json(rules: Rules, indices: Indices, ramp: Ramp) -> dict[str, object]:
    system = indices.system
    count = system.count_name.replace(" ", "_")
    return {
        "system": system.key,
        "tags": system.tags,
        "start": system.start(rules.decks),
        "house_edge_pct": round(indices.house_edge_pct, 5),
        "points_per_true_count": round(indices.points_per_count, 4),
        "betting_correlation": round(indices.betting_correlation, 3),
        "penetration": rules.penetration,
        "ramp": str(ramp),
        "indices": [
            {
                "hand": index.hand,
                "upcard": points_name(index.upcard),
                count: index.count,
                "at_or_above": index.at_or_above,
                "below": index.below,
                "worth": round(worth, 5),
            }
            for index, worth in by_worth(indices, rules, ramp).items()
        ],
    }
