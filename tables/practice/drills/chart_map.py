"""The strategy chart, laid out so that each cell can show how well its facts are known."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from tables.engine.blackjack.odds.chart import UPCARDS, ChartRow, HandKind
from tables.engine.blackjack.odds.chart_codes import ChartCode
from tables.engine.blackjack.odds.holdings import points_name
from tables.engine.blackjack.odds.printed_chart import CELLS, TITLES, Cell
from tables.language.words import say
from tables.practice.drills.chart_facts import GAMES_KEPT, ChartFact, facts_of
from tables.practice.drills.flash_cards import DrilledGame, MapCell, MapSection

_PLAIN = {code.action: code for code in (ChartCode.HIT, ChartCode.STAND)}


@lru_cache(GAMES_KEPT)
def chart_map(game: DrilledGame) -> list[MapSection]:
    in_cell: dict[tuple[ChartRow, int], list[ChartFact]] = defaultdict(list)
    for fact in facts_of(game):
        in_cell[fact.row, fact.upcard].append(fact)
    rows = sorted({row for row, _ in in_cell}, key=_place)
    sections = [
        MapSection(
            title,
            [
                (_label(row), [_cell(game, in_cell[row, upcard]) for upcard in UPCARDS])
                for row in rows
                if row.kind is kind
            ],
        )
        for kind, title in TITLES.items()
    ]
    return [section for section in sections if section.rows]


def map_in_words(sections: Sequence[MapSection]) -> list[dict[str, object]]:
    """For static/practice/mastery.js, in the reader's language."""
    worded = {
        code: {"text": say(cell.letters), "action": code.action, "words": say(cell.meaning)}
        for code, cell in CELLS.items()
    }
    return [
        {
            "title": say(section.title),
            "columns": [points_name(upcard) for upcard in UPCARDS],
            "rows": [
                (
                    label,
                    [worded[cell.code] | {"facts": cell.facts} if cell else None for cell in cells],
                )
                for label, cells in section.rows
            ],
        }
        for section in sections
    ]


def legend_of(sections: Sequence[MapSection]) -> list[Cell]:
    used = {cell.code for section in sections for _, row in section.rows for cell in row if cell}
    return [cell for code, cell in CELLS.items() if code in used]


def _cell(game: DrilledGame, facts: list[ChartFact]) -> MapCell | None:
    turns = [fact for fact in facts if not fact.is_offer]
    if not turns:
        return None
    row, upcard, play, _ = turns[0]
    codes = game.analysis.chart.codes(row)
    code = codes[UPCARDS.index(upcard)].resolved(game.rules) if codes else _PLAIN.get(play)
    return MapCell(code, [fact.key for fact in facts]) if code else None


def _place(row: ChartRow) -> int:
    return UPCARDS.index(row.total) if row.kind is HandKind.PAIR else row.total


def _label(row: ChartRow) -> str:
    if row.kind is HandKind.PAIR:
        return f"{points_name(row.total)},{points_name(row.total)}"
    if row.kind is HandKind.SOFT:
        return f"A,{points_name(row.total - 11)}"
    return str(row.total)
