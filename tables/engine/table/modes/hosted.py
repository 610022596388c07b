"""An unlisted table that a player runs. It plays for balances, so they cannot change its rules."""

from tables.engine.table.modes.lobby import LobbyMode


class HostedMode(LobbyMode):
    listed = False
    host_tools = True
