"""A player's rounds as CSV, a spot to a row. Text stays text in a spreadsheet; amounts add up."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import tzinfo
from decimal import Decimal

from tables.engine.blackjack.side_bets import SideBet
from tables.engine.chips import CHIP
from tables.history.models import Round
from tables.history.player_story import Row
from tables.history.seat_story import SeatStory

Cell = str | int | Decimal

# Spreadsheets rely on a column's place, so each side bet after these two goes at the end.
_EARLY_BETS, _LATER_BETS = list(SideBet)[:2], list(SideBet)[2:]

COLUMNS = [
    *("time_utc", "table", "round", "shoe", "seat", "cards", "dealer", "decisions", "outcome"),
    *("bet", "insurance", "insurance_net"),
    *(column for side_bet in _EARLY_BETS for column in (side_bet.value, f"{side_bet}_net")),
    *("staked", "net", "stack_after", "link"),
    *("mistakes", "better_actions", "mistakes_cost", "chips", "time_zone", "time"),
    "behind",
    *(column for side_bet in _LATER_BETS for column in (side_bet.value, f"{side_bet}_net")),
]

# Where a formula could start. In many countries a spreadsheet also splits cells at semicolons.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@－＝＋＠])|^(?=[\t\r])')
_TIME = "%Y-%m-%d %H:%M:%S"  # with no offset, which a spreadsheet would not read as a time


def heading(columns: Iterable[str]) -> str:
    # The byte-order mark is how Excel tells that a file is UTF-8.
    return f"\ufeff{','.join(columns)}\r\n"


def rows_as_csv(rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub("'", c) if isinstance(c, str) else c for c in cells] for cells in rows
    )
    return text.getvalue()


def lines(rows: Iterable[Row], site: str, zone: tzinfo) -> str:
    return rows_as_csv(
        [
            *_cells(round_, story),
            *_in_chips(part.stack_after),
            site + round_.get_absolute_url(),
            *_mistake_cells(story),
            _chips(round_),
            str(zone),
            round_.ended_at.astimezone(zone).strftime(_TIME),
            0 if story.backed is None else 1,
            *_side_cells(story, _LATER_BETS),
        ]
        for round_, part in rows
        for story in part.spots
    )


def _in_chips(*amounts: int) -> list[Cell]:
    return [Decimal(amount) / CHIP for amount in amounts]


def _side_cells(story: SeatStory, side_bets: list[SideBet]) -> list[Cell]:
    sides = {side.side_bet: (side.stake, side.net) for side in story.result.side_results}
    return _in_chips(*(amount for side_bet in side_bets for amount in sides.get(side_bet, (0, 0))))


def _cells(round_: Round, story: SeatStory) -> list[Cell]:
    result, hands = story.result, story.hands
    return [
        round_.ended_at.strftime(_TIME),
        round_.table.name,
        round_.number,
        round_.shoe_number,
        result.seat,
        " / ".join(" ".join(hand.cards) for hand in result.hands),
        " ".join(round_.record.result.dealer),
        " / ".join(", ".join(str(each.label) for each in hand.choices) for hand in hands).lower(),
        " / ".join(hand.outcome for hand in result.hands),
        *_in_chips(result.bet, result.insurance, result.insurance_net),
        *_side_cells(story, _EARLY_BETS),
        *_in_chips(result.staked, result.net),
    ]


def _mistake_cells(story: SeatStory) -> list[Cell]:
    """All are empty for a round that has not been judged yet."""
    if not story.judged:
        return ["", "", ""]
    mistakes = story.mistakes
    return [
        len(mistakes),
        ", ".join(f"{each.better} instead of {each.action}" for each in mistakes).lower(),
        Decimal(sum(each.cost for each in mistakes)) / CHIP,
    ]


def _chips(round_: Round) -> str:
    return round_.table.kind if round_.chips_apart else "own"
