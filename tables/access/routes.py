"""The rule of every page, file and socket, by its route's name. One without a rule is refused."""

from enum import Enum, auto
from typing import NamedTuple

from tables.access import rules
from tables.access.rules import Arguments, Rule
from tables.access.visitor import Visitor
from tables.engine.refusal import Refusal

DOOR = "door"
OPEN_TO_OUTSIDERS = (DOOR, "language")
ADMIN = "admin"  # stands for every route in Django's admin


class Answer(Enum):
    """How a page's refusal is written."""

    PAGE = auto()  # or plain text, for a script that accepts only that
    TEXT = auto()
    JSON = auto()
    SHUT_OUT_PAGE = auto()  # which opens the table by itself once they are let in


class Route(NamedTuple):
    rule: Rule
    answer: Answer = Answer.PAGE


ROUTES: dict[str, Route] = {
    # The room.
    DOOR: Route(rules.anyone),
    "language": Route(rules.anyone),
    "manifest": Route(rules.anyone),
    "lobby": Route(rules.anyone),
    "lobby-socket": Route(rules.anyone),
    "leaderboard": Route(rules.anyone),
    "play-now": Route(rules.anyone),
    "play-with-friends": Route(rules.anyone),
    "table-copy": Route(rules.anyone),
    # Accounts. A token in the address is checked by its view.
    "guest": Route(rules.anyone),
    "sign-up": Route(rules.anyone),
    "sign-in": Route(rules.anyone),
    "sign-out": Route(rules.anyone),
    "set-up": Route(rules.anyone),
    "carry-here": Route(rules.anyone),
    "carry": Route(rules.signed_in),
    "account": Route(rules.signed_in),
    "emblem": Route(rules.signed_in, Answer.TEXT),
    "password": Route(rules.signed_in),
    "download": Route(rules.signed_in),
    "erase": Route(rules.signed_in),
    # The admin.
    "admin-sign-in": Route(rules.anyone),
    "admin-sign-out": Route(rules.anyone),
    "admin-password": Route(rules.signed_in),
    ADMIN: Route(rules.staff),
    # These show only the visitor's own play.
    "stats": Route(rules.anyone),
    "history": Route(rules.anyone),
    "history-export": Route(rules.signed_in),
    "practise": Route(rules.anyone),
    "drills": Route(rules.anyone),
    "drill-cards": Route(rules.anyone),
    "count-down": Route(rules.anyone),
    "count-down-result": Route(rules.anyone),
    "indices": Route(rules.anyone),
    "planner": Route(rules.anyone),
    "planner-figures": Route(rules.anyone),
    "planner-practise": Route(rules.anyone),
    # A table.
    "table": Route(rules.welcome, Answer.SHUT_OUT_PAGE),
    "table-screen": Route(rules.welcome, Answer.SHUT_OUT_PAGE),
    "table-socket": Route(rules.welcome),
    "table-visitor": Route(rules.anyone),  # it tells someone who is shut out why
    "table-qr": Route(rules.welcome, Answer.JSON),
    "table-coach": Route(rules.welcome, Answer.JSON),
    "table-odds": Route(rules.welcome_or_staff, Answer.JSON),
    "table-strategy": Route(rules.welcome_or_staff),
    # Its records.
    "round": Route(rules.welcome_or_played_in("number")),
    "round-file": Route(rules.welcome_or_played_in("number")),
    "shoes": Route(rules.welcome_or_played_in()),
    "shoe": Route(rules.welcome_or_played_in("shoe_number")),
    "shoe-file": Route(rules.welcome_or_played_in("shoe_number")),
    # Its host's tools.
    "table-host": Route(rules.host, Answer.TEXT),
    "table-members": Route(rules.host, Answer.TEXT),
    "table-lock": Route(rules.host, Answer.TEXT),
    "table-hand-over": Route(rules.host, Answer.TEXT),
    "table-close": Route(rules.host, Answer.TEXT),
    "table-odds-preview": Route(rules.host, Answer.JSON),
    "table-settings": Route(rules.host_who_chooses_rules, Answer.TEXT),
    # Counting at a practice table.
    "table-count": Route(rules.learner),
    "table-count-system": Route(rules.learner),
    "table-count-plan": Route(rules.learner),
    "table-count-check": Route(rules.learner),
    "table-count-review": Route(rules.learner),
    # A tournament. Its address is its key, and its own state says who may enter it.
    "join": Route(rules.anyone),
    "tournaments": Route(rules.anyone),  # it lists only their own
    "tournament-new": Route(rules.organiser_of_any_club_named),
    "tournament-estimate": Route(rules.anyone),
    "tournament": Route(rules.anyone),
    "tournament-socket": Route(rules.anyone),
    "tournament-screen": Route(rules.anyone),
    "tournament-any-table": Route(rules.anyone),
    "tournament-qr": Route(rules.anyone),
    "tournament-standings": Route(rules.anyone),
    "tournament-spreadsheet": Route(rules.anyone),
    "tournament-player": Route(rules.anyone),
    "tournament-join": Route(rules.anyone),
    "tournament-leave": Route(rules.anyone),
    "tournament-again": Route(rules.anyone),
    "tournament-take-over": Route(rules.signed_in),
    # Its host's tools.
    "tournament-start": Route(rules.tournament_host),
    "tournament-pause": Route(rules.tournament_host),
    "tournament-resume": Route(rules.tournament_host),
    "tournament-end": Route(rules.tournament_host),
    "tournament-rename": Route(rules.tournament_host),
    "tournament-remove": Route(rules.tournament_host),
    "tournament-let-back": Route(rules.tournament_host),
    "tournament-hand-over": Route(rules.tournament_host_or_repeat),
    # A club. Its address is its key.
    "clubs": Route(rules.anyone),
    "club-new": Route(rules.anyone),
    "club": Route(rules.club_visitor),
    "club-socket": Route(rules.club_visitor),
    "club-qr": Route(rules.club_visitor),
    "club-join": Route(rules.club_visitor),
    "club-names": Route(rules.club_visitor),
    "club-claim": Route(rules.club_visitor),
    "club-withdraw-claim": Route(rules.club_visitor),
    "club-leave": Route(rules.club_visitor),
    "club-calendar": Route(rules.club_visitor),
    "club-members": Route(rules.club_member),
    "club-season": Route(rules.club_member),
    "club-result": Route(rules.club_member),
    "club-standings": Route(rules.club_member, Answer.JSON),
    "club-spreadsheet": Route(rules.club_member),
    "club-coming": Route(rules.club_member),
    # Its organisers' tools.
    "club-organise": Route(rules.club_organiser),
    "club-rename": Route(rules.club_organiser),
    "club-date": Route(rules.club_organiser),
    "club-link": Route(rules.club_organiser),
    "club-remove": Route(rules.club_organiser),
    "club-let-back": Route(rules.club_organiser),
    "club-appoint": Route(rules.club_organiser),
    "club-dismiss": Route(rules.club_organiser),
    "club-answer-claim": Route(rules.club_organiser),
    "club-leave-out": Route(rules.club_organiser),
    "club-end-season": Route(rules.club_organiser),
    "club-tournament": Route(rules.club_organiser),
    "club-tables": Route(rules.club_organiser),
    "club-end-night": Route(rules.club_organiser),
    # A club's night, by the address of its tournament or of one of its tables.
    "tournament-club": Route(rules.anyone),  # it leads only members there
    "tournament-make-club": Route(rules.tournament_host),
    "night": Route(rules.welcome),
    "night-socket": Route(rules.welcome),
    "night-seat": Route(rules.welcome_and_signed_in),
}


def why_refused(visitor: Visitor, route: str | None, arguments: Arguments) -> Refusal | None:
    """The one check, made before any view runs or any socket is sent anything."""
    if route not in OPEN_TO_OUTSIDERS and not visitor.player and rules.outsiders([visitor]):
        return rules.BANNED if visitor.is_banned else rules.OUTSIDE
    if route not in ROUTES:
        return rules.NOT_FOUND
    return ROUTES[route].rule(visitor, arguments)
