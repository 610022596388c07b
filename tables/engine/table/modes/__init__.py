"""The modes that a table can be in. `../mode.py` says what each must answer."""

from tables.engine.table.mode import Mode
from tables.engine.table.modes.friends import FriendsMode
from tables.engine.table.modes.hosted import HostedMode
from tables.engine.table.modes.lobby import LobbyMode
from tables.engine.table.modes.night import NightMode
from tables.engine.table.modes.practice import PracticeMode
from tables.engine.table.modes.tournament import TournamentMode
from tables.engine.table.state import Options, TableKind

_LOBBY = LobbyMode()
_BY_KIND: dict[TableKind, Mode] = {
    TableKind.ORDINARY: HostedMode(),
    TableKind.FRIENDS: FriendsMode(),
    TableKind.NIGHT: NightMode(),
    TableKind.PRACTICE: PracticeMode(),
    TableKind.TOURNAMENT: TournamentMode(),
}


def mode_for(kind: TableKind, host: int | None) -> Mode:
    """An ordinary table is in the lobby unless a player hosts it."""
    return _LOBBY if kind is TableKind.ORDINARY and host is None else _BY_KIND[kind]


def mode_of(options: Options) -> Mode:
    return mode_for(options.kind, options.host)
