"""The strategy chart as it is printed, on paper or in a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tables.engine.blackjack.actions import ACTION_NAMES, Action
from tables.engine.blackjack.odds.chart import UPCARDS, Chart, ChartRow, HandKind, Rows
from tables.engine.blackjack.odds.chart_codes import ChartCode
from tables.engine.blackjack.odds.holdings import points_name
from tables.engine.blackjack.odds.words import holding, upcard_words
from tables.engine.blackjack.rules import Rules
from tables.engine.text import Text, Value, msg, nmsg, pmsg

TITLES = {
    # Translators: The strategy chart's section for hands in which no ace counts 11.
    HandKind.HARD: msg("Hard totals"),
    # Translators: The strategy chart's section for hands in which an ace counts 11.
    HandKind.SOFT: msg("Soft totals"),
    # Translators: The strategy chart's section for two cards of the same value.
    HandKind.PAIR: msg("Pairs"),
}


class Cell(NamedTuple):
    code: ChartCode
    letters: Text
    meaning: Text
    as_usual: bool = False  # in a section by number of cards: the main chart says the same


_LETTERS = {
    # Translators: "Hit" in a cell of the strategy chart. Choose letters that suit your words for
    # the actions. The eight chart codes must all differ, and fit the width of two Latin letters.
    ChartCode.HIT: pmsg("chart code", "H"),
    # Translators: Stand.
    ChartCode.STAND: pmsg("chart code", "S"),
    # Translators: Double, or else hit.
    ChartCode.DOUBLE_OR_HIT: pmsg("chart code", "Dh"),
    # Translators: Double, or else stand.
    ChartCode.DOUBLE_OR_STAND: pmsg("chart code", "Ds"),
    # Translators: Split.
    ChartCode.SPLIT: pmsg("chart code", "P"),
    # Translators: Surrender, or else hit.
    ChartCode.SURRENDER_OR_HIT: pmsg("chart code", "Rh"),
    # Translators: Surrender, or else stand.
    ChartCode.SURRENDER_OR_STAND: pmsg("chart code", "Rs"),
    # Translators: Surrender, or else split.
    ChartCode.SURRENDER_OR_SPLIT: pmsg("chart code", "Rp"),
}
_MEANINGS = {
    ChartCode.HIT: ACTION_NAMES[Action.HIT],
    ChartCode.STAND: ACTION_NAMES[Action.STAND],
    # Translators: In the strategy chart's legend: double if that is allowed, and otherwise hit.
    ChartCode.DOUBLE_OR_HIT: msg("Double, or else hit"),
    ChartCode.DOUBLE_OR_STAND: msg("Double, or else stand"),
    ChartCode.SPLIT: ACTION_NAMES[Action.SPLIT],
    ChartCode.SURRENDER_OR_HIT: msg("Surrender, or else hit"),
    ChartCode.SURRENDER_OR_STAND: msg("Surrender, or else stand"),
    ChartCode.SURRENDER_OR_SPLIT: msg("Surrender, or else split"),
}
CELLS = {code: Cell(code, _LETTERS[code], meaning) for code, meaning in _MEANINGS.items()}


class Section(NamedTuple):
    title: Text
    rows: dict[Text | str, list[Cell]]


class PrintedChart(NamedTuple):
    upcards: list[str]
    sections: list[Section]
    legend: list[Cell]  # only the plays that this table's chart has
    by_cards: list[Section]  # with a Charlie, the totals whose play the number of cards changes
    before_peek: dict[Text, Value | None]  # such as {"a 10": "hard 14 to 16; 7,7; 8,8"}


def printed_chart(chart: Chart, rules: Rules) -> PrintedChart:
    chart = chart.resolved(rules)
    labelled = {
        HandKind.HARD: _with_ends_merged(chart.hard),
        HandKind.SOFT: {f"A,{total - 11}": row for total, row in chart.soft.items()},
        HandKind.PAIR: {_pair_name(points): chart.pairs[points] for points in UPCARDS},
    }
    used = {code for rows in labelled.values() for row in rows.values() for code in row}
    return PrintedChart(
        upcards=[points_name(points) for points in UPCARDS],
        sections=[
            Section(
                TITLES[kind], {label: [CELLS[code] for code in row] for label, row in rows.items()}
            )
            for kind, rows in labelled.items()
        ],
        legend=[cell for code, cell in CELLS.items() if code in used],
        by_cards=[
            Section(nmsg("With %(count)s card", "With %(count)s cards", count), rows)
            for count, longer in chart.by_cards.items()
            if (rows := dict(_changed_rows(chart, longer)))
        ],
        before_peek={
            upcard_words(upcard): _listed(*_hands(rows, rules))
            for upcard, rows in chart.before_peek.items()
        },
    )


def _with_ends_merged(rows: Rows) -> dict[str, tuple[ChartCode, ...]]:
    """The lowest totals all play alike, and so do the highest: one row each."""
    lowest, highest = min(rows), max(rows)
    first = min(total for total in rows if rows[total] != rows[lowest])
    last = max(total for total in rows if rows[total] != rows[highest])
    return {
        (f"{lowest}-{first - 1}" if lowest < first - 1 else str(lowest)): rows[lowest],
        **{str(total): rows[total] for total in range(first, last + 1)},
        f"{last + 1}+": rows[highest],
    }


def _changed_rows(chart: Chart, longer: Chart) -> Iterator[tuple[Text | str, list[Cell]]]:
    for kind, rows in ((HandKind.HARD, longer.hard), (HandKind.SOFT, longer.soft)):
        for total, codes in rows.items():
            usual = chart.codes(ChartRow(kind, total)) or (ChartCode.STAND,) * len(codes)
            cells = [
                CELLS[code]._replace(as_usual=code.action is other.actions[-1])
                for code, other in zip(codes, usual, strict=True)
            ]
            if not all(cell.as_usual for cell in cells):
                yield _row_label(kind, total), cells


def _row_label(kind: HandKind, total: int) -> Text:
    if kind is HandKind.SOFT:
        # Translators: Heads a narrow row of the strategy chart. An ace in the hand counts 11.
        return msg("Soft %(total)s", total=total)
    # Translators: Heads a narrow row of the strategy chart. No ace in the hand counts 11.
    return msg("Hard %(total)s", total=total)


def _hands(rows: Sequence[ChartRow], rules: Rules) -> Iterator[Value]:
    """Runs of totals, and then pairs. A pair that may be split does not go by its total."""
    for kind in (HandKind.HARD, HandKind.SOFT):
        totals = [row.total for row in rows if row.kind is kind]
        for _, numbered in groupby(enumerate(totals), key=lambda pair: pair[1] - pair[0]):
            run = [total for _, total in numbered]
            yield _totals(kind, run[0], run[-1])
    if rules.max_hands > 1:
        yield from (_pair_name(row.total) for row in rows if row.kind is HandKind.PAIR)


def _listed(first: Value | None = None, *rest: Value) -> Value | None:
    if first is None or (others := _listed(*rest)) is None:
        return first
    # Translators: Joins a list of hands, such as "hard 16; 8,8". A pair has a comma of its own.
    return msg("%(hand)s; %(others)s", hand=first, others=others)


def _totals(kind: HandKind, low: int, high: int) -> Value:
    if kind is HandKind.SOFT:
        if low == high:
            return holding(ChartRow(kind, low))
        return msg("soft %(low)s to %(high)s", low=low, high=high)
    if low == high:
        # Translators: A hand in which no ace counts 11.
        return msg("hard %(total)s", total=low)
    # Translators: A range of hands in which no ace counts 11.
    return msg("hard %(low)s to %(high)s", low=low, high=high)


def _pair_name(points: int) -> str:
    return f"{points_name(points)},{points_name(points)}"
