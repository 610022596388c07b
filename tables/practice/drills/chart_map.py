"""The strategy chart, laid out so that each cell can show how well its facts are known."""

from collections import defaultdict
from functools import lru_cache

from tables.engine.blackjack.odds.chart import UPCARDS, ChartRow, HandKind
from tables.engine.blackjack.odds.chart_codes import ChartCode
from tables.engine.blackjack.odds.holdings import points_name
from tables.practice.drills.chart_facts import GAMES_KEPT, Fact, facts_of
from tables.practice.drills.flash_cards import Game, MapCell, MapSection

_PLAIN = {code.action: code for code in (ChartCode.HIT, ChartCode.STAND)}
TITLES = {HandKind.HARD: "Hard totals", HandKind.SOFT: "Soft totals", HandKind.PAIR: "Pairs"}


@lru_cache(GAMES_KEPT)
def chart_map(game: Game) -> list[MapSection]:
    in_cell: dict[tuple[ChartRow, int], list[Fact]] = defaultdict(list)
    for fact in facts_of(game):
        in_cell[fact.row, fact.upcard].append(fact)
    rows = sorted({row for row, _ in in_cell}, key=_place)
    sections = [
        MapSection(
            title,
            [points_name(upcard) for upcard in UPCARDS],
            [
                (_label(row), [_cell(game, in_cell[row, upcard]) for upcard in UPCARDS])
                for row in rows
                if row.kind is kind
            ],
        )
        for kind, title in TITLES.items()
    ]
    return [section for section in sections if section.rows]


def _cell(game: Game, facts: list[Fact]) -> MapCell | None:
    turns = [fact for fact in facts if not fact.is_offer]
    if not turns:
        return None
    row, upcard, play, _ = turns[0]
    codes = game.analysis.chart.codes(row)
    code = codes[UPCARDS.index(upcard)].resolved(game.rules) if codes else _PLAIN.get(play)
    if code is None:
        return None
    words = ", or else ".join(code.actions).capitalize()
    return MapCell(code, code.action, words, [fact.key for fact in facts])


def _place(row: ChartRow) -> int:
    return UPCARDS.index(row.total) if row.kind is HandKind.PAIR else row.total


def _label(row: ChartRow) -> str:
    if row.kind is HandKind.PAIR:
        return f"{points_name(row.total)},{points_name(row.total)}"
    if row.kind is HandKind.SOFT:
        return f"A,{points_name(row.total - 11)}"
    return str(row.total)
