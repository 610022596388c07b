"""What the felt needs from the server, on whichever page it is laid."""

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from tables.engine.blackjack.side_bets import SIDE_GAMES
from tables.engine.table.mode import Mode
from tables.language.words import say

register = template.Library()

CLOTHS = ("green", "red", "blue")


@register.filter
def cloth(table_id: int) -> str:
    """The colour of a table, as a `data-cloth` for static/css/base.css."""
    return CLOTHS[(table_id - 1) % len(CLOTHS)]


@register.simple_tag
def side_games_script() -> SafeString:
    games = {
        name: {
            "title": say(game.title),
            "initials": say(game.initials),
            "about": say(game.about),
            "pays": game.usual_pays,
            "hands": {key: say(hand.name) for key, hand in game.hands.items()},
        }
        for name, game in SIDE_GAMES.items()
    }
    return json_script(games, "side-games")


@register.simple_tag
def mode_script(mode: Mode | None) -> SafeString:
    """For static/play/mode.js. A felt with no table of its own, as on a TV, allows nothing."""
    told = ("assigned", "host_only", "host_tools", "shares_stacks", "teaches")
    return json_script(
        {name: mode is not None and getattr(mode, name) for name in told}, "table-mode"
    )
