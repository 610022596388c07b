"""What the admin's and the hosts' previews share: a form's unsaved rules, and their side bets."""

from collections.abc import Mapping

from msgspec.structs import asdict

from tables.engine.blackjack.odds.analysis import ODDS_RULES, Analysis
from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.side_bets import SIDE_GAMES, offered
from tables.engine.blackjack.side_pays import PAY_BOXES, typed_pays
from tables.engine.text import AllOf, Language, Number, msg
from tables.language.words import say

_RULES = (*ODDS_RULES, "penetration", *map(str, SIDE_GAMES))
PREVIEWED_FIELDS = (*_RULES, *PAY_BOXES)


def changes_in(query: Mapping[str, object]) -> dict[str, object]:
    changes = {name: query[name] for name in _RULES if name in query}
    if any(box in query for box in PAY_BOXES):
        changes["side_pays"] = typed_pays(query)
    return changes


def as_changed(saved: Rules, changes: dict[str, object], language: Language) -> Rules:
    """Raises `InvalidRule`."""
    return Rules.parse(asdict(saved) | changes, language)


def side_edges(rules: Rules, analysis: Analysis) -> dict[str, dict[str, object]]:
    """For odds/preview.js to put under each pay table."""
    edges: dict[str, dict[str, object]] = {}
    for side_bet in SIDE_GAMES:
        edge = analysis.side_edge_pct(side_bet, rules.side_pays)
        share = Number(edge / 100, 2, share=True)
        words = (
            msg("House edge %(edge)s. It favours the player.", edge=share)
            if edge < 0
            else msg("House edge %(edge)s.", edge=share)
        )
        edges[side_bet] = {"words": say(words), "favours_player": edge < 0}
    return edges


def side_warning(rules: Rules, analysis: Analysis) -> str:
    """It stays in sight beside the house edge, wherever the form is scrolled to."""
    titles = tuple(
        SIDE_GAMES[side_bet].title
        for side_bet in offered(rules)
        if analysis.side_edge_pct(side_bet, rules.side_pays) < 0
    )
    warning = msg("Side bets that favour the player: %(side_bets)s.", side_bets=AllOf(titles))
    return say(warning) if titles else ""
