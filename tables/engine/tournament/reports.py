"""What a tournament reads from its tables while a stage is being played."""

from collections.abc import Mapping

from msgspec import Struct

from tables.engine.table import rebuys
from tables.engine.table.scoresheet import Scorecard
from tables.engine.table.showdown import Showdown, showdown_at
from tables.engine.table.state import State


class TableReport(Struct, frozen=True, kw_only=True):
    """How one table stands. The defaults describe a table that has not opened yet."""

    scorecards: dict[int, Scorecard] = {}  # by player
    shown_at: tuple[int, ...] = ()  # when each round's result appears on the screens
    connected: frozenset[int] = frozenset()
    minimums: tuple[int, ...] = ()  # the minimum bet of each round
    may_return: frozenset[int] = frozenset()  # they are out, and may rebuy or have asked to
    in_round: bool = False
    decided: bool = False  # it will deal no further round
    closed: bool = False  # it is decided, and its last results have been shown
    showdown: Showdown | None = None

    @classmethod
    def of(cls, table: State) -> "TableReport":
        if table.scoresheet is None:
            return cls()
        return cls(
            scorecards=table.scoresheet.scorecards,
            shown_at=table.scoresheet.shown_at,
            connected=table.connected,
            minimums=table.scoresheet.minimums,
            may_return=frozenset(
                (*rebuys.who_may(table), *(each.player for each in table.scoresheet.rebuyers))
            ),
            in_round=table.round is not None,
            decided=table.scoresheet.is_decided,
            closed=not table.options.open,
            showdown=showdown_at(table),
        )

    @property
    def played(self) -> int:
        return len(self.shown_at)

    def minimum_in(self, round_: int) -> int | None:
        return self.minimums[round_ - 1] if 0 < round_ <= len(self.minimums) else None

    def as_seen_at(self, now: int) -> "TableReport":
        """Without the rounds whose results have not yet appeared on the screens."""
        shown = sum(at <= now for at in self.shown_at)
        if shown == self.played:
            return self
        return TableReport(
            scorecards={player: each.after(shown) for player, each in self.scorecards.items()},
            shown_at=self.shown_at[:shown],
            connected=self.connected,
            minimums=self.minimums,
            may_return=self.may_return,
            in_round=True,
        )


# One for each table of the stage that is being played, by the table's number.
Reports = Mapping[int, TableReport]
