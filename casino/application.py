"""Builds one process's long-lived parts, and hands them to its pages and sockets."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from channels.db import database_sync_to_async
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path, re_path

from casino.middleware.origin import SameOrigin
from casino.middleware.proxy import BehindProxy
from casino.middleware.request_head import CheckHead
from casino.pages.handler import Pages
from tables.accounts.rate_limits import new_address_limiter
from tables.clubs.nights import ending
from tables.clubs.nights.feed import NightConsumer, night_parts
from tables.clubs.pages.feed import ClubConsumer, club_parts
from tables.live.runtime import Runtime
from tables.live.sockets.consumers import TableConsumer
from tables.live.sockets.open_sockets import OpenSockets
from tables.live.sockets.parts_feed import PartsFeed
from tables.live.sockets.push_consumer import PushConsumer
from tables.live.sockets.rate_limits import SocketLimits
from tables.lobby.arrivals import Arrivals
from tables.lobby.feed import LobbyConsumer, LobbyFeed
from tables.lobby.private_tables import close_abandoned
from tables.odds.cache import AnalysisCache
from tables.players.erasing import finish_left_over
from tables.players.hosts import replace_absent_hosts
from tables.stats.grading import Grader
from tables.tournaments import deadlines
from tables.tournaments.pages.board_cache import BoardCache
from tables.tournaments.pages.feed import TournamentAudience, TournamentConsumer

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]


def build_runtime(analyses: AnalysisCache | None = None) -> Runtime:
    analyses = analyses or AnalysisCache()
    runtime = Runtime(analyses)
    runtime.every(2, Grader(analyses).grade_waiting_rounds)
    runtime.every(10, lambda: runtime.reader.read(analyses.warm_open_tables))
    runtime.every(600, database_sync_to_async(close_abandoned, thread_sensitive=False))
    runtime.every(15, database_sync_to_async(replace_absent_hosts, thread_sensitive=False))
    finish_erasures = database_sync_to_async(finish_left_over, thread_sensitive=False)
    runtime.every(300, lambda: finish_erasures(runtime.writer))
    runtime.every(
        deadlines.POLL_SECONDS, deadlines.Deadlines(runtime.reader).advance_due_tournaments
    )
    runtime.every(ending.POLL_SECONDS, lambda: ending.end_due_nights(runtime.reader))
    return runtime


def build_application(runtime: Runtime) -> Application:
    scope = page_scope(runtime)
    pages = Pages(scope, in_play=runtime.hub.has_play)
    routes = {
        "http": CheckHead(pages),
        "websocket": SameOrigin(socket_router(runtime, scope["boards"], scope["club_pages"])),
    }
    return BehindProxy(ProtocolTypeRouter(routes))


def page_scope(runtime: Runtime) -> dict[str, Any]:
    """What views find in `request.scope`."""
    return {
        "runtime": runtime,
        "analyses": runtime.analyses,
        "address_limiter": new_address_limiter(),
        "arrivals": Arrivals(),
        "boards": BoardCache(),
        "club_pages": PartsFeed(runtime.reader, club_parts),
    }


def socket_router(runtime: Runtime, boards: BoardCache, club_pages: PartsFeed) -> Application:
    limits = SocketLimits()
    runtime.every(30, limits.forget_absent)
    runtime.metrics.watch(
        "soft17_commands_waiting", "Commands that are not yet saved.", lambda: limits.in_flight
    )
    open_sockets = OpenSockets(runtime.reader)
    runtime.every(2, open_sockets.close_outsiders)
    parts = {"runtime": runtime, "limits": limits, "open_sockets": open_sockets}
    feed = LobbyFeed(runtime.reader, runtime.analyses)
    tournaments = PartsFeed(runtime.reader, boards.parts, TournamentAudience)
    standings = TournamentConsumer.as_asgi(feed=tournaments, **parts)
    club = ClubConsumer.as_asgi(feed=club_pages, **parts)
    night = NightConsumer.as_asgi(feed=PartsFeed(runtime.reader, night_parts), **parts)
    routes = [
        path("ws/tables/<slug:slug>/", cast(Any, TableConsumer.as_asgi(**parts))),
        path("ws/tables/<slug:slug>/night/", cast(Any, night)),
        path("ws/lobby/", cast(Any, LobbyConsumer.as_asgi(feed=feed, **parts))),
        path("ws/tournaments/<slug:slug>/", cast(Any, standings)),
        path("ws/clubs/<slug:slug>/", cast(Any, club)),
        re_path("", cast(Any, PushConsumer.as_asgi(**parts))),  # it has no rule, so it refuses
    ]
    return cast(Application, URLRouter(routes))
