"""A table's rules in plain words, gathered from their declarations."""

from collections.abc import Collection
from functools import lru_cache

from msgspec import Struct

from tables.engine.blackjack.actions import ACTION_NAMES, Action
from tables.engine.blackjack.legal import actions_ever_allowed, surrenders_before_peek
from tables.engine.blackjack.rule_spec import Shown
from tables.engine.blackjack.rule_values import HoleCard, NaturalTakes, Surrender
from tables.engine.blackjack.rules import SPECS, Rules
from tables.engine.blackjack.side_bets import SideBet, offered
from tables.engine.text import ENGLISH, Language, Text, msg

_DEFAULTS = Rules()


class Wording(Struct, frozen=True):
    """All that a screen says about the rules, so that it needs to know none of them."""

    headline: list[Text]
    limits: Text
    details: list[Text]
    clocks: list[Text]
    others: list[Text]  # told only when they change
    coming: list[Text]  # what will be new in the next round
    side_bets: list[SideBet]
    topics: list[str]  # the passages of "How to play" that apply
    actions: list[Action]  # all that the table ever allows


def headline(rules: Rules) -> list[Text]:
    """What is printed large on the felt."""
    return _phrases(rules, [name for name, spec in SPECS.items() if spec.shown is Shown.HEADLINE])


def details(rules: Rules) -> list[Text]:
    """The rest of the game, as short phrases."""
    return _phrases(rules, [name for name in SPECS if _is_detail(rules, name)])


def summary(rules: Rules, language: Language = ENGLISH) -> str:
    """The headline and the details, as a paragraph."""
    # Translators: adds a full stop to a rule, such as "Dealer hits soft 17".
    sentences = [msg("%(rule)s.", rule=phrase) for phrase in headline(rules) + details(rules)]
    return " ".join(map(language.say, sentences))


@lru_cache(maxsize=1024)  # it is part of every frame
def wording(rules: Rules, next_rules: Rules | None) -> Wording:
    def shown(place: Shown) -> list[Text]:
        return _phrases(rules, [name for name, spec in SPECS.items() if spec.shown is place])

    [limits], everything = shown(Shown.LIMITS), _everything(rules)
    printed = [*headline(rules), limits, *details(rules), *shown(Shown.CLOCKS)]
    coming = _everything(next_rules) if next_rules else []
    return Wording(
        headline=headline(rules),
        limits=limits,
        details=details(rules),
        clocks=shown(Shown.CLOCKS),
        others=[phrase for phrase in everything if phrase not in printed],
        coming=[phrase for phrase in coming if phrase not in everything],
        side_bets=offered(rules),
        topics=_topics(rules),
        actions=actions_ever_allowed(rules),
    )


def _topics(rules: Rules) -> list[str]:
    no_hole_card = rules.hole_card is HoleCard.NONE
    topics = {
        "split": rules.max_hands > 1,
        "surrender": rules.surrender is not Surrender.NONE,
        "early_surrender": rules.surrender.is_early,
        "surrender_before_peek": surrenders_before_peek(rules),
        "no_surrender_against_ace": rules.surrender is Surrender.EARLY_NO_ACE,
        "insurance": rules.insurance,
        "no_hole_card": no_hole_card,
        "natural_takes_all": no_hole_card and rules.natural_takes is NaturalTakes.ALL,
        "natural_takes_original": no_hole_card and rules.natural_takes is NaturalTakes.ORIGINAL,
        "charlie": rules.charlie > 0,
        "side_bets": bool(offered(rules)),
    }
    return [topic for topic, applies in topics.items() if applies]


def _everything(rules: Rules) -> list[Text]:
    return _phrases(rules, [name for name, spec in SPECS.items() if spec.applies(rules)])


def _is_detail(rules: Rules, name: str) -> bool:
    spec = SPECS[name]
    if spec.shown is Shown.DETAILS_IF_ON:
        return getattr(rules, name) != getattr(_DEFAULTS, name) and spec.applies(rules)
    return spec.shown is Shown.DETAILS and spec.applies(rules)


def _phrases(rules: Rules, names: list[str]) -> list[Text]:
    """Two rules may share a phrase, as the bet limits do."""
    return list(dict.fromkeys(SPECS[name].words(rules) for name in names))


def action_words(action: Action, legal: Collection[Action]) -> Text:
    """What an action is called among the others on offer."""
    if action is not Action.DECLINE:
        return ACTION_NAMES[action]
    if Action.SURRENDER in legal:
        # Translators: turns down early surrender. It must fit a small button.
        return msg("Play on")
    # Translators: turns down insurance. It must fit a small button.
    return msg("No insurance")
