"""Every rule, declared once. The model, the admin, flags, round files and the felt read this."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, get_args

from msgspec import field, structs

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
from tables.engine.blackjack.side_bet_rules import Offers, StoredPays, offer_spec
from tables.engine.blackjack.side_bets import SideBet, offered
from tables.engine.blackjack.side_pays import USUAL_PAYS, SidePays, describe, odds_words
from tables.engine.cards import DECK
from tables.engine.shoe import MAX_DECKS
from tables.engine.text import ENGLISH, Language, Number, Text, msg, nmsg, pmsg
from tables.engine.typed_numbers import Unit

MOST_SEATS = 7
MOST_SPOTS = 3
MOST_HANDS = 4
DEEPEST_CUT = 0.85
CHARLIE_SIZES = (5, 6, 7)


class Rules(Offers, frozen=True, kw_only=True, cache_hash=True):
    """One table's rules. A value may be text, as in `Rules(dealer_rule="H17")`.

    Raises `InvalidRule`. The bet limits are in whole chips.
    """

    min_bet: Annotated[
        int,
        RuleSpec(
            label=msg("Minimum bet"),
            group=Group.STAKES,
            help=msg("In whole chips."),
            range=(1, 1_000_000),
            unit=Unit.CHIPS,
            words=lambda r: msg("Bets %(low)s to %(high)s", low=r.min_bet, high=r.max_bet),
            shown=Shown.LIMITS,
            changes_odds=False,
        ),
    ] = 5
    max_bet: Annotated[
        int,
        RuleSpec(
            label=msg("Maximum bet"),
            group=Group.STAKES,
            help=msg("In whole chips."),
            range=(1, 1_000_000),
            unit=Unit.CHIPS,
            words=lambda r: msg("Bets %(low)s to %(high)s", low=r.min_bet, high=r.max_bet),
            shown=Shown.LIMITS,
            changes_odds=False,
        ),
    ] = 500
    seat_count: Annotated[
        int,
        RuleSpec(
            # Translators: a rule: how many seats a table has.
            label=msg("Seats"),
            group=Group.STAKES,
            help=msg("%(low)s to %(high)s.", low=1, high=MOST_SEATS),
            range=(1, MOST_SEATS),
            words=lambda r: nmsg("%(count)s seat", "%(count)s seats", r.seat_count),
            shown=Shown.ONLY_AS_A_CHANGE,
            changes_odds=False,
        ),
    ] = 7
    max_spots: Annotated[
        int,
        RuleSpec(
            # Translators: a rule: how many seats one player may play at once.
            label=msg("Seats for each player"),
            group=Group.STAKES,
            help=msg(
                "%(low)s to %(high)s. An extra seat is given up to anyone who has none.",
                low=1,
                high=MOST_SPOTS,
            ),
            range=(1, MOST_SPOTS),
            words=lambda r: nmsg(
                "Each player may take %(count)s seat",
                "Each player may take %(count)s seats",
                r.max_spots,
            ),
            shown=Shown.ONLY_AS_A_CHANGE,
            changes_odds=False,
        ),
    ] = 1
    bet_behind: Annotated[
        bool,
        RuleSpec(
            # Translators: a rule: people without a seat may bet on a seated player's hand.
            label=msg("Betting behind"),
            group=Group.STAKES,
            help=msg("Anyone without a seat may bet on a player's hand."),
            words=lambda r: msg("Betting behind") if r.bet_behind else msg("No betting behind"),
            shown=Shown.ONLY_AS_A_CHANGE,
            changes_odds=False,
        ),
    ] = False
    decks: Annotated[
        int,
        RuleSpec(
            # Translators: a rule: how many decks of cards are in the shoe.
            label=msg("Decks"),
            group=Group.SHOE,
            help=msg(
                "%(low)s to %(high)s. A change retires the shoe in play.", low=1, high=MAX_DECKS
            ),
            range=(1, MAX_DECKS),
            words=lambda r: (
                msg("Single deck")
                if r.decks == 1
                else nmsg("%(count)s deck", "%(count)s decks", r.decks)
            ),
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = 6
    penetration: Annotated[
        float,
        RuleSpec(
            # Translators: a rule: how much of the shoe is dealt before it is shuffled.
            label=msg("Penetration"),
            group=Group.SHOE,
            help=msg(
                "The share of the shoe dealt before the cut card, %(low)s to %(high)s. 0 shuffles"
                " after every round. A change retires the shoe in play.",
                low=0,
                high=Number(DEEPEST_CUT),
            ),
            range=(0, DEEPEST_CUT),
            unit=Unit.SHARE,
            words=lambda r: msg(
                "Cut card at %(share)s", share=Number(r.penetration, 0, share=True)
            ),
            shown=Shown.ONLY_AS_A_CHANGE,
            changes_odds=False,
        ),
    ] = 0.75
    blackjack_pays: Annotated[
        BlackjackPays,
        RuleSpec(
            # Translators: a rule: followed by odds, such as 3 to 2.
            label=msg("Blackjack pays"),
            group=Group.DEALER,
            help=msg("What a natural wins."),
            choices={pays.value: odds_words(*pays.odds) for pays in BlackjackPays},
            words=lambda r: msg("Blackjack pays %(odds)s", odds=odds_words(*r.blackjack_pays.odds)),
            shown=Shown.HEADLINE,
            changes_odds=True,
        ),
    ] = BlackjackPays.THREE_TO_TWO
    dealer_rule: Annotated[
        DealerRule,
        RuleSpec(
            # Translators: a rule: whether the dealer hits soft 17.
            label=msg("Dealer rule"),
            group=Group.DEALER,
            help=msg("A soft 17 counts an ace as 11, like ace and six."),
            choices={"S17": msg("Stands on soft 17 (S17)"), "H17": msg("Hits soft 17 (H17)")},
            words=lambda r: (
                msg("Dealer hits soft 17")
                if r.dealer_rule == "H17"
                else msg("Dealer stands on soft 17")
            ),
            shown=Shown.HEADLINE,
            changes_odds=True,
        ),
    ] = DealerRule.S17
    hole_card: Annotated[
        HoleCard,
        RuleSpec(
            # Translators: a rule: the dealer's face-down card.
            label=msg("Hole card"),
            group=Group.DEALER,
            help=msg(
                "With no hole card, the dealer takes a second card after everyone has played."
            ),
            choices={
                "peek": msg("Dealer peeks (American)"),
                "none": msg("No hole card (European)"),
            },
            words=lambda r: (
                msg("No hole card") if r.hole_card == "none" else msg("Dealer peeks for blackjack")
            ),
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = HoleCard.PEEK
    natural_takes: Annotated[
        NaturalTakes,
        RuleSpec(
            # Translators: a rule: followed by which bets are lost to it.
            label=msg("Dealer blackjack takes"),
            group=Group.DEALER,
            help=msg("Only matters with no hole card."),
            choices={"all": msg("Doubles and splits too"), "original": msg("Original bets only")},
            applies=lambda r: r.hole_card == "none",
            words=lambda r: (
                msg("Dealer blackjack takes doubles and splits too")
                if r.natural_takes == "all"
                else msg("Dealer blackjack takes original bets only")
            ),
            shown=Shown.DETAILS_IF_ON,
            changes_odds=True,
        ),
    ] = NaturalTakes.ALL
    double_on: Annotated[
        DoubleOn,
        RuleSpec(
            # Translators: a rule: followed by the hands that may be doubled.
            label=msg("Double on"),
            group=Group.PLAYS,
            help=msg("By best total: ace and eight is 19, not 9."),
            choices={"any": msg("Any two cards"), "9-11": msg("9 to 11"), "10-11": msg("10 or 11")},
            words=lambda r: {
                "any": msg("Double on any two cards"),
                "9-11": msg("Double on 9 to 11"),
                "10-11": msg("Double on 10 or 11"),
            }[r.double_on],
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = DoubleOn.ANY
    max_hands: Annotated[
        int,
        RuleSpec(
            # Translators: a rule: the most hands that a seat may split to.
            label=msg("Max hands"),
            group=Group.PLAYS,
            help=msg(
                "How many hands a seat may split to, %(low)s to %(high)s. 1 forbids splitting.",
                low=1,
                high=MOST_HANDS,
            ),
            range=(1, MOST_HANDS),
            words=lambda r: {1: msg("No splitting"), 2: msg("Split once")}.get(
                r.max_hands,
                nmsg("Split to %(count)s hand", "Split to %(count)s hands", r.max_hands),
            ),
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = 4
    double_after_split: Annotated[
        bool,
        RuleSpec(
            label=msg("Double after split"),
            group=Group.PLAYS,
            help=msg("Split aces can never be doubled."),
            applies=lambda r: r.max_hands > 1,
            words=lambda r: (
                msg("Double after split") if r.double_after_split else msg("No double after split")
            ),
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = True
    resplit_aces: Annotated[
        bool,
        RuleSpec(
            label=msg("Resplit aces"),
            group=Group.PLAYS,
            help=msg("A split ace that gets another ace may split again."),
            applies=lambda r: r.max_hands > 2,
            words=lambda r: msg("Resplit aces") if r.resplit_aces else msg("No resplitting aces"),
            shown=Shown.DETAILS_IF_ON,
            changes_odds=True,
        ),
    ] = False
    hit_split_aces: Annotated[
        bool,
        RuleSpec(
            label=msg("Hit split aces"),
            group=Group.PLAYS,
            help=msg("Otherwise split aces get one card each."),
            applies=lambda r: r.max_hands > 1,
            words=lambda r: (
                msg("Hit split aces") if r.hit_split_aces else msg("One card on split aces")
            ),
            shown=Shown.DETAILS_IF_ON,
            changes_odds=True,
        ),
    ] = False
    surrender: Annotated[
        Surrender,
        RuleSpec(
            label=pmsg("rule", "Surrender"),
            group=Group.PLAYS,
            help=msg(
                "Giving up the first two cards for half the bet. Early surrender saves that half"
                " even from a dealer's blackjack."
            ),
            choices={
                "none": msg("Not allowed"),
                "late": msg("Late surrender"),
                "early": msg("Early surrender"),
                "early_no_ace": msg("Early surrender except against an ace"),
            },
            words=lambda r: (
                msg("No surrender")
                if r.surrender == "none"
                else SPECS["surrender"].choices[r.surrender]
            ),
            shown=Shown.DETAILS,
            changes_odds=True,
        ),
    ] = Surrender.NONE
    charlie: Annotated[
        int,
        RuleSpec(
            # Translators: a rule: the rule that a hand of so many cards wins.
            label=msg("Charlie"),
            group=Group.PLAYS,
            help=msg("A hand that reaches this many cards without busting wins."),
            choices={"0": msg("Off")}
            | {
                str(size): nmsg("%(count)s card", "%(count)s cards", size) for size in CHARLIE_SIZES
            },
            words=lambda r: (
                nmsg("%(count)s-card Charlie wins", "%(count)s-card Charlie wins", r.charlie)
                if r.charlie
                else msg("No Charlie")
            ),
            shown=Shown.DETAILS_IF_ON,
            changes_odds=True,
        ),
    ] = 0
    insurance: Annotated[
        bool,
        RuleSpec(
            label=msg("Insurance"),
            group=Group.DEALER,
            help=msg("Offered with an ace up. It costs half the bet and pays 2 to 1."),
            words=lambda r: (
                msg("Insurance pays 2 to 1") if r.insurance else pmsg("rule", "No insurance")
            ),
            shown=Shown.DETAILS,
            changes_odds=False,
        ),
    ] = True
    max_side_bet: Annotated[
        int,
        RuleSpec(
            label=msg("Largest side bet"),
            group=Group.SIDE_BETS,
            help=msg("In whole chips, or 0 for no limit. It is never more than the main bet."),
            range=(0, 1_000_000),
            unit=Unit.CHIPS,
            # The default always applies, so that it is no news when a first side bet is offered.
            applies=lambda r: not r.max_side_bet or bool(offered(r)),
            words=lambda r: (
                msg("Side bets up to %(most)s", most=r.max_side_bet)
                if r.max_side_bet
                else msg("Side bets up to the main bet")
            ),
            shown=Shown.DETAILS_IF_ON,
            changes_odds=False,
        ),
    ] = 0
    side_pays: Annotated[
        StoredPays,
        RuleSpec(
            # Translators: a rule: what each hand of each side bet pays.
            label=msg("Pay tables"),
            group=Group.SIDE_BETS,
            help=msg("What each hand pays, to 1. An empty box pays the usual."),
            words=lambda r: describe(r.side_pays, offered(r)),
            shown=Shown.ONLY_AS_A_CHANGE,
            changes_odds=False,
        ),
    ] = field(default_factory=lambda: USUAL_PAYS)
    bet_seconds: Annotated[
        int,
        RuleSpec(
            label=msg("Seconds to bet"),
            group=Group.PACE,
            help=msg("Counted from the first bet."),
            range=(1, 600),
            unit=Unit.SECONDS,
            words=lambda r: nmsg(
                "%(count)s second to bet", "%(count)s seconds to bet", r.bet_seconds
            ),
            shown=Shown.CLOCKS,
            changes_odds=False,
        ),
    ] = 15
    decision_seconds: Annotated[
        int,
        RuleSpec(
            label=msg("Seconds to decide"),
            group=Group.PACE,
            help=msg("After that, the table takes any safe cards and stands."),
            range=(1, 600),
            unit=Unit.SECONDS,
            words=lambda r: nmsg(
                "%(count)s second to decide", "%(count)s seconds to decide", r.decision_seconds
            ),
            shown=Shown.CLOCKS,
            changes_odds=False,
        ),
    ] = 20

    def __post_init__(self) -> None:
        # Stored rules are read for every command at a table, and most hold their defaults.
        for (name, default), value in zip(_DEFAULTS, structs.astuple(self), strict=True):
            if value is not default:
                checked = read_value(name, RULE_TYPES[name], SPECS[name], value)
                structs.force_setattr(self, name, checked)
        if self.max_bet < self.min_bet:
            problem = msg(
                "%(high)s is below the minimum bet of %(low)s.", high=self.max_bet, low=self.min_bet
            )
            raise InvalidValue("max_bet", problem)

    @property
    def cards_before_cut(self) -> int:
        return round(self.decks * len(DECK) * self.penetration)

    @classmethod
    def parse(cls, values: Mapping[str, Any], language: Language = ENGLISH) -> "Rules":
        """The same as `Rules(**values)`, but an unknown name is an `InvalidRule` too.

        Numbers in text are read as `language` writes them.
        """
        for name in values:
            if name not in SPECS:
                raise InvalidRule(name, f"{name!r} is not a rule. Rules: {', '.join(SPECS)}.")
        if language is not ENGLISH:
            values = {
                name: read_value(name, RULE_TYPES[name], SPECS[name], value, language)
                for name, value in values.items()
            }
        return cls(**values)


def _declared() -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Each rule's type and declaration, in the order of a form."""
    for name, annotation in Rules.__annotations__.items():
        kind, spec = get_args(annotation)
        if name == "max_side_bet":
            yield from ((bet.value, (bool, offer_spec(bet))) for bet in SideBet)
        yield name, (SidePays if kind is dict else kind, spec)


_DECLARED = dict(_declared())
_DEFAULTS = [(each.name, each.default) for each in structs.fields(Rules)]
RULE_TYPES: dict[str, type] = {name: kind for name, (kind, _) in _DECLARED.items()}
SPECS: dict[str, RuleSpec] = {name: spec for name, (_, spec) in _DECLARED.items()}


def rules_in(*groups: Group) -> list[str]:
    return [name for name, spec in SPECS.items() if spec.group in groups]


def label_of(name: str) -> Text:
    """What a form calls a rule."""
    return SPECS[name].label
