"""All that a notice can say, and the table's own reasons for a void round.

Amounts are hundredths of a chip.
"""

from functools import reduce

from tables.engine.blackjack.rules import Rules
from tables.engine.blackjack.words import wording
from tables.engine.facts import fact, fixed_fact
from tables.engine.text import Fact, Text, chips, msg, nmsg, pmsg


def sentences(*parts: Fact | None) -> Fact:
    """Side by side, leaving out any that is None."""
    return reduce(_then, filter(None, parts))


@fact("then")
def _then(first: Fact, second: Fact) -> Text:
    # Translators: two whole sentences. Leave out the space if your language has none there.
    return pmsg("two sentences", "%(first)s %(second)s", first=first, second=second)


# Void rounds

RAN_OUT = fixed_fact("ran_out", msg("The shoe and the discards ran out."))
TOURNAMENT_ENDED = fixed_fact("tournament_ended", msg("The tournament was ended."))
RESTORED = fixed_fact(
    "restored", msg("The room was restored from a backup, so the table has a new shoe.")
)
BET_RETURNED = fixed_fact("bet_returned", msg("Your bet was returned."))


@fact("stake_returned")
def stake_returned(stake: int) -> Text:
    return msg("The round was void, and your stake of %(stake)s was returned.", stake=chips(stake))


# The clock

DECIDED_FOR_YOU = fixed_fact("decided_for_you", msg("Time ran out, so the table decided for you."))
BET_FOR_YOU = fixed_fact("bet_for_you", msg("Time ran out, so the table bet the minimum for you."))


@fact("timed_out")
def timed_out(net: int) -> Text:
    if net > 0:
        return msg("Time ran out, and you won %(amount)s.", amount=chips(net))
    if net < 0:
        return msg("Time ran out, and you lost %(amount)s.", amount=chips(-net))
    return msg("Time ran out, and you broke even.")


@fact("missed")
def missed(rounds: int) -> Text:
    if rounds == 1:
        return msg("You missed a round because you placed no bet.")
    return nmsg(
        "You missed %(count)s round in a row because you placed no bet.",
        "You missed %(count)s rounds in a row because you placed no bet.",
        rounds,
    )


# Losing a seat

IDLE = fixed_fact("idle", msg("Your seat was freed after a while without a bet."))
REMOVED = fixed_fact("removed", msg("You were removed from this table."))
NO_ROOM = fixed_fact("no_room", msg("This table now has fewer seats, and yours went."))
CLOSED = fixed_fact("closed", msg("Your seat was freed when the table closed."))
LEFT = fixed_fact("left", msg("You have left the table."))
LET_BACK = fixed_fact("let_back", msg("The host has let you back in."))


@fact("last_round")
def last_round(net: int) -> Text:
    if net > 0:
        return msg("In your last round you won %(amount)s.", amount=chips(net))
    if net < 0:
        return msg("In your last round you lost %(amount)s.", amount=chips(-net))
    return msg("In your last round you broke even.")


@fact("in_all")
def in_all(net: int) -> Text:
    if net > 0:
        # Translators: "there" is the table that the player has left.
        return msg("In all, you won %(amount)s there.", amount=chips(net))
    if net < 0:
        return msg("In all, you lost %(amount)s there.", amount=chips(-net))
    return msg("In all, you broke even there.")


@fact("left_with")
def left_with(stack: int) -> Text:
    return nmsg("You left with %(count)s chip.", "You left with %(count)s chips.", chips(stack))


@fact("stack_kept")
def stack_kept(stack: int) -> Text:
    return msg("The table keeps your stack of %(stack)s for you.", stack=chips(stack))


# The line

SEATED = fixed_fact("seated", msg("Your turn in line has come, and you have a seat."))
PLACE_LOST = fixed_fact("place_lost", msg("You have lost your place in line."))
LONG_AWAY = fixed_fact("long_away", msg("You were away for five minutes."))
LINE_CLOSED = fixed_fact("line_closed", msg("The line ended when the table closed."))
SEATED_ELSEWHERE = fixed_fact(
    "seated_elsewhere", msg("You had a seat at another table when your turn came.")
)
BANNED = fixed_fact("banned", msg("An admin has banned you from this room."))

# Spots, and betting behind

NOT_BEHIND = fixed_fact("not_behind", msg("Your bet behind is off, and you keep those chips."))
NOT_DEALT_IN = fixed_fact("not_dealt_in", msg("That seat was not dealt in."))
SEAT_GIVEN_UP = fixed_fact("seat_given_up", msg("That seat was given up."))
PLAYER_OUT = fixed_fact("player_out", msg("Your player is out of the tournament."))
RULES_CHANGED = fixed_fact("rules_changed", msg("The rules have changed."))
TABLE_CLOSED = fixed_fact("table_closed", msg("This table is closed."))
NEEDED_BY_ANOTHER = fixed_fact("needed_by_another", msg("Someone else needed a seat."))


@fact("spot_lost")
def spot_lost(seat: int) -> Text:
    # Translators: a spot is a seat that a player has taken for an extra hand.
    return msg("You no longer have your extra spot at seat %(seat)s.", seat=seat)


# Automatic rebet. It may also stop for one of the reasons in blackjack/bets.py.

REBET_STOPPED = fixed_fact("rebet_stopped", msg("Automatic rebet has stopped."))
AWAY = fixed_fact("away", msg("You were away."))
OUT_OF_TIME = fixed_fact("out_of_time", msg("Your time ran out."))
ROOM_WAS_DOWN = fixed_fact("room_was_down", msg("The room was down for a moment."))

# Chips

ARRIVING = fixed_fact("arriving", msg("Chips given during a round join your stack at its end."))
LAST_GUEST_ROUND = fixed_fact(
    "last_guest_round",
    msg("The round that you signed in during is played with guest chips. Later ones use your own."),
)


@fact("given")
def given(amount: int) -> Text:
    return nmsg("You were given %(count)s chip.", "You were given %(count)s chips.", chips(amount))


@fact("taken_back")
def taken_back(amount: int) -> Text:
    return nmsg(
        "An admin took back %(count)s chip.", "An admin took back %(count)s chips.", chips(amount)
    )


@fact("starting_stack")
def starting_stack(stack: int) -> Text:
    return msg(
        "The starting stack is now %(stack)s, and yours has changed to match.", stack=chips(stack)
    )


@fact("own_chips")
def own_chips(stack: int) -> Text:
    return msg(
        "This table now has chips of its own. Your stack of %(stack)s is back in your balance.",
        stack=chips(stack),
    )


# The table's settings

NOW_HOST = fixed_fact(
    "now_host", msg("You are now this table’s host. The host’s tools are in the menu.")
)
NO_LONGER_HOST = fixed_fact("no_longer_host", msg("Someone else is now this table’s host."))
CHAT_OFF = fixed_fact("chat_off", msg("Chat has been turned off."))
COACH_OFF = fixed_fact("coach_off", msg("The coach has been turned off."))


@fact("new_rules")
def new_rules(old: Rules, new: Rules) -> Text:
    def listed(first: Text, second: Text) -> Text:
        # Translators: joins the items of a list of rules, such as "6 decks · Late surrender".
        return pmsg("two rules", "%(first)s · %(second)s", first=first, second=second)

    # A later release may word the two sets of rules alike.
    phrases = wording(old, new).coming or wording(new, None).headline
    return msg("New rules: %(rules)s", rules=reduce(listed, phrases))
