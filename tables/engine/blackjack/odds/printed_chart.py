"""The strategy chart as it is printed, on paper or in a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tables.engine.blackjack.odds.chart import UPCARDS, Chart, ChartRow, HandKind, Rows
from tables.engine.blackjack.odds.chart_codes import ChartCode
from tables.engine.blackjack.odds.holdings import ACE, points_name
from tables.engine.blackjack.rules import Rules

_MEANINGS = {
    ChartCode.HIT: "Hit",
    ChartCode.STAND: "Stand",
    ChartCode.DOUBLE_OR_HIT: "Double, or else hit",
    ChartCode.DOUBLE_OR_STAND: "Double, or else stand",
    ChartCode.SPLIT: "Split",
    ChartCode.SURRENDER_OR_HIT: "Surrender, or else hit",
    ChartCode.SURRENDER_OR_STAND: "Surrender, or else stand",
    ChartCode.SURRENDER_OR_SPLIT: "Surrender, or else split",
}


class Cell(NamedTuple):
    code: ChartCode
    meaning: str
    as_usual: bool = False  # in a section by number of cards: the main chart says the same


class Section(NamedTuple):
    title: str
    rows: dict[str, list[Cell]]


class PrintedChart(NamedTuple):
    upcards: list[str]
    sections: list[Section]
    legend: list[Cell]  # only the plays that this table's chart has
    by_cards: list[Section]  # with a Charlie, the totals whose play the number of cards changes
    before_peek: dict[str, str]  # such as {"a 10": "hard 14 to 16; 7,7; 8,8"}


def printed_chart(chart: Chart, rules: Rules) -> PrintedChart:
    chart = chart.resolved(rules)
    labelled = {
        "Hard totals": _with_ends_merged(chart.hard),
        "Soft totals": {f"A,{total - 11}": row for total, row in chart.soft.items()},
        "Pairs": {_pair_name(points): chart.pairs[points] for points in UPCARDS},
    }
    used = {code for rows in labelled.values() for row in rows.values() for code in row}
    plays = {code: Cell(code, meaning) for code, meaning in _MEANINGS.items() if code in used}
    return PrintedChart(
        upcards=[points_name(points) for points in UPCARDS],
        sections=[
            Section(title, {label: [plays[code] for code in row] for label, row in rows.items()})
            for title, rows in labelled.items()
        ],
        legend=list(plays.values()),
        by_cards=[
            Section(f"With {count} cards", rows)
            for count, longer in chart.by_cards.items()
            if (rows := dict(_changed_rows(chart, longer)))
        ],
        before_peek={
            "an ace" if upcard == ACE else f"a {upcard}": "; ".join(_hands(rows, rules))
            or "nothing"
            for upcard, rows in chart.before_peek.items()
        },
    )


def _with_ends_merged(rows: Rows) -> dict[str, tuple[ChartCode, ...]]:
    """The lowest totals all play alike, and so do the highest: one row each."""
    lowest, highest = min(rows), max(rows)
    first = min(total for total in rows if rows[total] != rows[lowest])
    last = max(total for total in rows if rows[total] != rows[highest])
    return {
        _span(lowest, first - 1, "-"): rows[lowest],
        **{str(total): rows[total] for total in range(first, last + 1)},
        f"{last + 1}+": rows[highest],
    }


def _changed_rows(chart: Chart, longer: Chart) -> Iterator[tuple[str, list[Cell]]]:
    for kind, rows in ((HandKind.HARD, longer.hard), (HandKind.SOFT, longer.soft)):
        for total, codes in rows.items():
            usual = chart.codes(ChartRow(kind, total)) or (ChartCode.STAND,) * len(codes)
            cells = [
                Cell(code, _MEANINGS[code], as_usual=code.action is other.actions[-1])
                for code, other in zip(codes, usual, strict=True)
            ]
            if not all(cell.as_usual for cell in cells):
                yield f"{kind.capitalize()} {total}", cells


def _hands(rows: Sequence[ChartRow], rules: Rules) -> Iterator[str]:
    """Runs of totals, and then pairs. A pair that may be split does not go by its total."""
    for kind in (HandKind.HARD, HandKind.SOFT):
        totals = [row.total for row in rows if row.kind is kind]
        for _, numbered in groupby(enumerate(totals), key=lambda pair: pair[1] - pair[0]):
            run = [total for _, total in numbered]
            yield f"{kind} {_span(run[0], run[-1], ' to ')}"
    if rules.max_hands > 1:
        yield from (_pair_name(row.total) for row in rows if row.kind is HandKind.PAIR)


def _span(low: int, high: int, between: str) -> str:
    return str(low) if low == high else f"{low}{between}{high}"


def _pair_name(points: int) -> str:
    return f"{points_name(points)},{points_name(points)}"
