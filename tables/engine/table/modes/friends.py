"""A table among friends: it plays like one in the lobby, but is unlisted and a player runs it."""

from tables.engine.table.modes.lobby import LobbyMode


class FriendsMode(LobbyMode):
    listed = False
    host_tools = True
