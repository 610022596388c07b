"""The names that the room gives, where nobody has typed one. Each reader gets them translated."""

import msgspec

from tables.engine.facts import as_fact, fact, fixed_fact
from tables.engine.text import Fact, Text, msg

WAITING_ROOM = 0  # the number of a tournament's table with no seats, which holds its first chat
LONGEST_TITLE = 40  # of a table or a tournament

# A player's name is always stored as a plain string, so these are their own keys.
# static/play/names.js has them too.
FORMER_PLAYER, FORMER_GUEST, REMOVED_PLAYER = "Former player", "Former guest", "Removed player"
_STAND_INS = {
    # Translators: Stands in for the name of someone who has erased their account.
    FORMER_PLAYER: msg("Former player"),
    # Translators: Stands in for the name of a guest who has been gone for a long time.
    FORMER_GUEST: msg("Former guest"),
    # Translators: Stands in for the name of someone whom a tournament's host has removed.
    REMOVED_PLAYER: msg("Removed player"),
}


def player_name(stored: str) -> Text | str:
    """It may end with the number that tells namesakes apart."""
    name, mark, number = stored.partition(" #")
    if name not in _STAND_INS:
        return stored
    if not mark:
        return _STAND_INS[name]
    return Text("%(name)s #%(number)s", (("name", _STAND_INS[name]), ("number", number)))


# Translators: The name of a player's practice table.
PRACTICE = fixed_fact("practice_table", msg("Practice"))
# Translators: The name of a table that a new room starts with. Its felt is green.
GREEN_ROOM = fixed_fact("green_room", msg("The Green Room"))
# Translators: The name of a table that a new room starts with, after downtown Las Vegas.
DOWNTOWN = fixed_fact("downtown", msg("Downtown"))
# Translators: The name of a table that a new room starts with.
MONTE_CARLO = fixed_fact("monte_carlo", msg("Monte Carlo"))


@fact("hosts_table")
def hosts_table(host: str) -> Text:
    # Translators: A table's name, until its host types another.
    return msg("%(name)s’s table", name=player_name(host))


@fact("hosts_tournament")
def hosts_tournament(host: str) -> Text:
    # Translators: A tournament's name, if its host typed none.
    return msg("%(name)s’s tournament", name=player_name(host))


@fact("club_night")
def club_night(number: int) -> Text:
    # Translators: The name of one of a club's game nights: its first, its second and so on.
    return msg("Night %(number)s", number=number)


@fact("qualifying_table")
def _qualifying_table(tournament: Fact, number: int) -> Text:
    # Translators: The name of one of a tournament's tables.
    return msg("%(tournament)s, table %(number)s", tournament=tournament, number=number)


@fact("final_table")
def _final_table(tournament: Fact) -> Text:
    # Translators: The name of a tournament's last table.
    return msg("%(tournament)s, the final", tournament=tournament)


def tournament_table(tournament: str, number: int, is_final: bool) -> Fact:
    """Where it would be too long, what was typed is cut: the tournament's name, or its host's."""
    if number == WAITING_ROOM:
        return as_fact(tournament)

    def named_for(title: Fact) -> Fact:
        return _final_table(title) if is_final else _qualifying_table(title, number)

    whole = named_for(as_fact(tournament))
    if (excess := len(whole) - LONGEST_TITLE) <= 0:
        return whole
    match msgspec.json.decode(as_fact(tournament).stored):
        case ["hosts_tournament", host]:
            return named_for(hosts_tournament(_cut(host, excess)))
    return named_for(as_fact(_cut(tournament, excess)))


def _cut(words: str, excess: int) -> str:
    return f"{words[: -excess - 1].rstrip()}…"
