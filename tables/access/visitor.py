"""What is known about whoever sent a request or opened a socket."""

from typing import NamedTuple

from django.http import HttpRequest


class Visitor(NamedTuple):
    player: int | None = None  # None unless they are signed in, which a banned player never is
    is_staff: bool = False
    is_banned: bool = False
    pass_code: str | None = None  # from the door's cookie; it may have been revoked
    is_invited: bool = (
        False  # the address that they asked for is a club's, or holds today's invitation
    )


def visitor_of(request: HttpRequest) -> Visitor:
    """As tables/guard.py found them, before the view."""
    visitor: Visitor = vars(request)["visitor"]
    return visitor
