"""The English that the first two releases stored, and the facts that it stood for.

Facts are given in their stored form. Words that are not known here are left as they are.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any


def _amount(text: str) -> int:
    return int(Decimal(text.replace(",", "")) * 100)


def _net(text: str) -> int:
    verb, amount = text.split()
    if verb == "broke":
        return 0
    return _amount(amount) if verb == "won" else -_amount(amount)


_NUMBER = r"\d[\d,]*(?:\.\d\d?)?"
_SIDE_BETS = {"Perfect Pairs": "perfect_pairs", "21+3": "twenty_one_plus_three"}
# Each blank in the sentences below: its pattern, and how its text becomes the fact's value.
_BLANKS: dict[str, tuple[str, Callable[[str], object]]] = {
    "{count}": (r"\d[\d,]*", lambda text: int(text.replace(",", ""))),
    "{chips}": (_NUMBER, _amount),
    "{net}": (rf"broke even|(?:won|lost) {_NUMBER}", _net),
    "{side bet}": (r"Perfect Pairs|21\+3", _SIDE_BETS.get),
}
_BLANK = re.compile(r"\{[a-z ]+\}")


class _Sentences:
    def __init__(self, keys: dict[str, str]) -> None:
        self._known = [
            (re.compile(_pattern(words)), key, _BLANK.findall(words)) for words, key in keys.items()
        ]

    def first_in(self, text: str) -> tuple[list[Any] | None, str]:
        """The fact that the text starts with, if any, and the text after it."""
        for pattern, key, blanks in self._known:
            if found := pattern.match(text):
                values = zip(blanks, found.groups(), strict=True)
                fact = [key, *(_BLANKS[blank][1](value) for blank, value in values)]
                return fact, text[found.end() :]
        return None, text

    def whole(self, text: str) -> Any:
        fact, rest = self.first_in(text)
        return fact if fact and not rest else text


def _pattern(words: str) -> str:
    pattern = re.escape(words)
    for blank, (matches, _) in _BLANKS.items():
        pattern = pattern.replace(re.escape(blank), f"({matches})")
    return rf"{pattern}(?: |\Z)"


_VERDICTS = _Sentences(
    {
        "{count} beats {count}": "beats",
        "{count} loses to {count}": "loses_to",
        "Bust with {count}": "bust",
        "Dealer busts": "dealer_bust",
        "Both have {count}": "ties",
        "Blackjack": "natural",
        "Dealer has blackjack": "dealer_natural",
        "Both have blackjack": "both_natural",
        "Surrendered": "surrendered",
        "{count}-card Charlie": "charlie",
        "Dealer blackjack takes the first bet": "first_bet_taken",
        "Only the first bet is lost": "added_bet_returned",
        "Void": "void",
    }
)
_REASONS = {
    "The shoe and the discards ran out.": "ran_out",
    "The tournament was ended.": "tournament_ended",
    "The room was restored from a backup, so the table has a new shoe.": "restored",
}
_VOID_REASONS = _Sentences(_REASONS)
_NOTICES = _Sentences(
    {
        **_REASONS,
        "Your bet was returned.": "bet_returned",
        "The round was void, and your stake of {chips} was returned.": "stake_returned",
        "Time ran out, so the table is playing for you.": "decided_for_you",
        "Time ran out, so the table bet the minimum for you.": "bet_for_you",
        "Time ran out, and you {net}.": "timed_out",
        "Your seat was freed after a while without a bet.": "idle",
        "You were removed from this table.": "removed",
        "This table now has fewer seats, and yours went.": "no_room",
        "The table has closed.": "closed",
        "You have left the table.": "left",
        "The host has let you back in.": "let_back",
        "In your last round you {net}.": "last_round",
        "You have {chips} chips.": "left_with",
        "You have {chips} chip.": "left_with",
        **{f"Your turn in line has come: you have seat {n}.": "seated" for n in range(1, 8)},
        "You have lost your place in line.": "place_lost",
        "You were away for five minutes.": "long_away",
        "You had a seat at another table when your turn came.": "seated_elsewhere",
        "An admin has banned you from this room.": "banned",
        "Automatic rebet has stopped.": "rebet_stopped",
        "You were away.": "away",
        "Your time ran out.": "out_of_time",
        "Bets at this table are {count} to {count}, not {chips}.": "outside_limits",
        "This table does not offer {side bet}.": "side_bet_not_offered",
        "That bet comes to {chips}, and you have {chips}.": "cannot_afford",
        "You were given {chips} chips.": "given",
        "You were given {chips} chip.": "given",
        "They join your stack when this round ends.": "arriving",
        "An admin took back {chips} chips.": "taken_back",
        "An admin took back {chips} chip.": "taken_back",
        "You are now this table’s host. The host’s tools are in the menu.": "now_host",
        "Someone else is now this table’s host.": "no_longer_host",
    }
)


def old_notice(text: str) -> Any:
    first, rest = _NOTICES.first_in(text)
    if first is None or not rest:
        return first or text
    if first[0] == "stake_returned":  # an admin may have typed the rest
        return ["then", first, _VOID_REASONS.whole(rest)]
    second = old_notice(rest)
    if (first, second) == (["place_lost"], ["closed"]):  # they had no seat to lose
        second = ["line_closed"]
    return ["then", first, second]


def upgrade_result(result: dict[str, Any]) -> None:
    upgrade_void(result)
    for seat in result["seats"]:
        upgrade_seat_result(seat)


def upgrade_void(ended: dict[str, Any]) -> None:
    if ended.get("void"):
        ended["void"] = _VOID_REASONS.whole(ended["void"])


def upgrade_seat_result(seat: dict[str, Any]) -> None:
    for hand in seat["hands"]:
        hand["why"] = _VERDICTS.whole(hand["why"])
