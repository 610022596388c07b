"""The rules that are made from the list of side bets, such as `perfect_pairs`: is it offered?"""

from typing import TYPE_CHECKING

from msgspec import Struct, defstruct

from tables.engine.blackjack.rule_spec import Group, RuleSpec, Shown
from tables.engine.blackjack.side_bets import SIDE_GAMES, SideBet
from tables.engine.blackjack.side_pays import SidePays
from tables.engine.text import msg


def offer_spec(side_bet: SideBet) -> RuleSpec:
    title = SIDE_GAMES[side_bet].title
    return RuleSpec(
        label=title,
        group=Group.SIDE_BETS,
        help=SIDE_GAMES[side_bet].about,
        words=lambda r: (
            msg("%(side_bet)s side bet", side_bet=title)
            if getattr(r, side_bet)
            else msg("No %(side_bet)s side bet", side_bet=title)
        ),
        shown=Shown.DETAILS_IF_ON,
        changes_odds=False,
    )


# `Rules` inherits these fields, which a type checker cannot see.
if TYPE_CHECKING:

    class Offers(Struct, frozen=True, kw_only=True): ...

    StoredPays = SidePays
else:
    StoredPays = dict  # msgspec decodes no subclass, so `Rules` makes the `SidePays`
    Offers = defstruct(
        "Offers", [(bet.value, bool, False) for bet in SideBet], frozen=True, kw_only=True
    )
