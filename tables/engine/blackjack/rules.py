"""Every rule, declared once. The model, the admin, flags, round files and the felt read this."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args

from msgspec import Struct, structs

from tables.engine.blackjack.rule_spec import (
    Group,
    InvalidRule,
    InvalidValue,
    RuleSpec,
    Shown,
    read_value,
)
from tables.engine.blackjack.rule_values import (
    BlackjackPays,
    DealerRule,
    DoubleOn,
    HoleCard,
    NaturalTakes,
    Surrender,
)
from tables.engine.shoe import MAX_DECKS
from tables.engine.typed_numbers import Unit

MOST_SEATS = 7
MOST_HANDS = 4
CHARLIE_SIZES = (5, 6, 7)


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True):
    """One table's rules. A value may be text, as in `Rules(dealer_rule="H17")`.

    Raises `InvalidRule`. The bet limits are in whole chips.
    """

    min_bet: Annotated[
        int,
        RuleSpec(
            label="minimum bet",
            group=Group.STAKES,
            help="In whole chips.",
            range=(1, 1_000_000),
            unit=Unit.CHIPS,
            words=lambda r: f"Bets {r.min_bet:,} to {r.max_bet:,}",
            shown=Shown.LIMITS,
            changes_odds=False,
        ),
    ] = 5
    max_bet: Annotated[
        int,
        RuleSpec(
            label="maximum bet",
            group=Group.STAKES,
            help="In whole chips.",
            range=(1, 1_000_000),
            unit=Unit.CHIPS,
            words=lambda r: f"Bets {r.min_bet:,} to {r.max_bet:,}",
            shown=Shown.LIMITS,
            changes_odds=False,
        ),
    ] = 500
    seat_count: Annotated[
        int,
        RuleSpec(
            label="seats",
            group=Group.STAKES,
            help="{range}.",
            range=(1, MOST_SEATS),
            words=lambda r: "1 seat" if r.seat_count == 1 else f"{r.seat_count} seats",
            shown=Shown.ONLY_AS_A_CHANGE,
            changes_odds=False,
        ),
    ] = 7
    decks: Annotated[
        int,
        RuleSpec(
            label="decks",
            group=Group.SHOE,
            help="{range}. A change retires the shoe in play.",
            range=(1, MAX_DECKS),
            words=lambda r: "Single deck" if r.decks == 1 else f"{r.decks} decks",
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = 6
    penetration: Annotated[
        float,
        RuleSpec(
            label="penetration",
            group=Group.SHOE,
            help="The share of the shoe dealt before the cut card, {range}. 0 shuffles after"
            " every round. A change retires the shoe in play.",
            range=(0, 0.85),
            unit=Unit.SHARE,
            words=lambda r: f"Cut card at {r.penetration:.0%}",
            shown=Shown.ONLY_AS_A_CHANGE,
            changes_odds=False,
        ),
    ] = 0.75
    blackjack_pays: Annotated[
        BlackjackPays,
        RuleSpec(
            label="blackjack pays",
            group=Group.DEALER,
            help="What a natural wins.",
            choices={pays.value: pays.replace(":", " to ") for pays in BlackjackPays},
            words=lambda r: "Blackjack pays {} to {}".format(*r.blackjack_pays.odds),
            shown=Shown.HEADLINE,
            changes_odds=True,
        ),
    ] = BlackjackPays.THREE_TO_TWO
    dealer_rule: Annotated[
        DealerRule,
        RuleSpec(
            label="dealer rule",
            group=Group.DEALER,
            help="A soft 17 counts an ace as 11, like ace and six.",
            choices={"S17": "Stands on soft 17 (S17)", "H17": "Hits soft 17 (H17)"},
            words=lambda r: f"Dealer {'hits' if r.dealer_rule == 'H17' else 'stands on'} soft 17",
            shown=Shown.HEADLINE,
            changes_odds=True,
        ),
    ] = DealerRule.S17
    hole_card: Annotated[
        HoleCard,
        RuleSpec(
            label="hole card",
            group=Group.DEALER,
            help="With no hole card, the dealer takes a second card after everyone has played.",
            choices={"peek": "Dealer peeks (American)", "none": "No hole card (European)"},
            words=lambda r: (
                "No hole card" if r.hole_card == "none" else "Dealer peeks for blackjack"
            ),
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = HoleCard.PEEK
    natural_takes: Annotated[
        NaturalTakes,
        RuleSpec(
            label="dealer blackjack takes",
            group=Group.DEALER,
            help="Only matters with no hole card.",
            choices={"all": "Doubles and splits too", "original": "Original bets only"},
            applies=lambda r: r.hole_card == "none",
            words=lambda r: (
                f"Dealer blackjack takes {SPECS['natural_takes'].choices[r.natural_takes].lower()}"
            ),
            shown=Shown.DETAILS_IF_ON,
            changes_odds=True,
        ),
    ] = NaturalTakes.ALL
    double_on: Annotated[
        DoubleOn,
        RuleSpec(
            label="double on",
            group=Group.PLAYS,
            help="By best total: ace and eight is 19, not 9.",
            choices={"any": "Any two cards", "9-11": "9 to 11", "10-11": "10 or 11"},
            words=lambda r: f"Double on {SPECS['double_on'].choices[r.double_on].lower()}",
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = DoubleOn.ANY
    max_hands: Annotated[
        int,
        RuleSpec(
            label="max hands",
            group=Group.PLAYS,
            help="How many hands a seat may split to, {range}. 1 forbids splitting.",
            range=(1, MOST_HANDS),
            words=lambda r: {1: "No splitting", 2: "Split once"}.get(
                r.max_hands, f"Split to {r.max_hands} hands"
            ),
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = 4
    double_after_split: Annotated[
        bool,
        RuleSpec(
            label="double after split",
            group=Group.PLAYS,
            help="Split aces can never be doubled.",
            applies=lambda r: r.max_hands > 1,
            words=lambda r: (
                "Double after split" if r.double_after_split else "No double after split"
            ),
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = True
    resplit_aces: Annotated[
        bool,
        RuleSpec(
            label="resplit aces",
            group=Group.PLAYS,
            help="A split ace that gets another ace may split again.",
            applies=lambda r: r.max_hands > 2,
            words=lambda r: "Resplit aces" if r.resplit_aces else "No resplitting aces",
            shown=Shown.DETAILS_IF_ON,
            changes_odds=True,
        ),
    ] = False
    hit_split_aces: Annotated[
        bool,
        RuleSpec(
            label="hit split aces",
            group=Group.PLAYS,
            help="Otherwise split aces get one card each.",
            applies=lambda r: r.max_hands > 1,
            words=lambda r: "Hit split aces" if r.hit_split_aces else "One card on split aces",
            shown=Shown.DETAILS_IF_ON,
            changes_odds=True,
        ),
    ] = False
    surrender: Annotated[
        Surrender,
        RuleSpec(
            label="surrender",
            group=Group.PLAYS,
            help="Giving up the first two cards for half the bet. Early surrender saves that half"
            " even from a dealer's blackjack.",
            choices={
                "none": "Not allowed",
                "late": "Late surrender",
                "early": "Early surrender",
                "early_no_ace": "Early surrender except against an ace",
            },
            words=lambda r: (
                "No surrender" if r.surrender == "none" else SPECS["surrender"].choices[r.surrender]
            ),
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = Surrender.NONE
    charlie: Annotated[
        int,
        RuleSpec(
            label="Charlie",
            group=Group.PLAYS,
            help="A hand that reaches this many cards without busting wins.",
            choices={"0": "Off"} | {str(size): f"{size} cards" for size in CHARLIE_SIZES},
            words=lambda r: f"{r.charlie}-card Charlie wins" if r.charlie else "No Charlie",
            shown=Shown.DETAILS_IF_ON,
            changes_odds=True,
        ),
    ] = 0
    insurance: Annotated[
        bool,
        RuleSpec(
            label="insurance",
            group=Group.DEALER,
            help="Offered with an ace up. It costs half the bet and pays 2 to 1.",
            words=lambda r: "Insurance pays 2 to 1" if r.insurance else "No insurance",
            shown=Shown.DETAILS,
            changes_odds=False,
        ),
    ] = True
    perfect_pairs: Annotated[
        bool,
        RuleSpec(
            label="Perfect Pairs",
            group=Group.SIDE_BETS,
            help="A side bet on the player's first two cards.",
            words=lambda r: f"{'' if r.perfect_pairs else 'No '}Perfect Pairs side bet",
            shown=Shown.DETAILS_IF_ON,
            changes_odds=False,
        ),
    ] = False
    twenty_one_plus_three: Annotated[
        bool,
        RuleSpec(
            label="21+3",
            group=Group.SIDE_BETS,
            help="A side bet on those two and the upcard, as poker.",
            words=lambda r: f"{'' if r.twenty_one_plus_three else 'No '}21+3 side bet",
            shown=Shown.DETAILS_IF_ON,
            changes_odds=False,
        ),
    ] = False
    bet_seconds: Annotated[
        int,
        RuleSpec(
            label="seconds to bet",
            group=Group.PACE,
            help="Counted from the first bet.",
            range=(1, 600),
            unit=Unit.SECONDS,
            words=lambda r: f"{r.bet_seconds} seconds to bet",
            shown=Shown.CLOCKS,
            changes_odds=False,
        ),
    ] = 15
    decision_seconds: Annotated[
        int,
        RuleSpec(
            label="seconds to decide",
            group=Group.PACE,
            help="After that, the table takes any safe cards and stands.",
            range=(1, 600),
            unit=Unit.SECONDS,
            words=lambda r: f"{r.decision_seconds} seconds to decide",
            shown=Shown.CLOCKS,
            changes_odds=False,
        ),
    ] = 20

    def __post_init__(self) -> None:
        for name, spec in SPECS.items():
            value = read_value(name, RULE_TYPES[name], spec, getattr(self, name))
            structs.force_setattr(self, name, value)
        if self.max_bet < self.min_bet:
            problem = f"({self.max_bet:,}) is below min_bet ({self.min_bet:,})."
            raise InvalidValue("max_bet", problem, other="min_bet")

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> "Rules":
        """The same as `Rules(**values)`, but an unknown name is an `InvalidRule` too."""
        for name in values:
            if name not in SPECS:
                raise InvalidRule(name, f"{name!r} is not a rule. Rules: {', '.join(SPECS)}.")
        return cls(**values)


_DECLARED = {name: get_args(annotation) for name, annotation in Rules.__annotations__.items()}
RULE_TYPES: dict[str, type] = {name: kind for name, (kind, _) in _DECLARED.items()}
SPECS: dict[str, RuleSpec] = {name: spec for name, (_, spec) in _DECLARED.items()}


def rules_in(*groups: Group) -> list[str]:
    return [name for name, spec in SPECS.items() if spec.group in groups]


def label_of(name: str) -> str:
    """What a form calls a rule."""
    label = SPECS[name].label
    return label[0].upper() + label[1:]
