"""The lobby's socket. A process queries once for all its watchers, and draws once a language."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings

from tables.access.rules import Arguments
from tables.accounts.models import Player
from tables.live.broadcast.hub import HEARTBEAT_MS
from tables.live.broadcast.outbox import Outbox
from tables.live.models.timestamps import to_ms
from tables.live.protocol import Close
from tables.live.sockets.identity import Identity
from tables.live.sockets.push_consumer import PushConsumer
from tables.live.store.db_errors import ignoring_outage
from tables.live.store.reader import Reader
from tables.lobby import messages
from tables.lobby.cards import TableCard, card_of
from tables.lobby.listings import lobby_listings
from tables.lobby.own import own_lobbies
from tables.lobby.tournament_links import listed_links
from tables.odds.cache import AnalysisCache

logger = logging.getLogger(__name__)

POLL_SECONDS = 1

CardsByLanguage = dict[str, list[TableCard]]


def _cards(analyses: AnalysisCache, languages: set[str]) -> CardsByLanguage:
    listings = lobby_listings(analyses)
    return {language: [card_of(each, language) for each in listings] for language in languages}


def _own_messages(
    analyses: AnalysisCache, readers: set[tuple[int, str]]
) -> dict[tuple[int, str], bytes]:
    """By player and language, since one player's browsers may differ."""
    lobbies = own_lobbies(analyses, {player for player, _ in readers})
    return {
        (player, language): messages.own(lobbies[player], language) for player, language in readers
    }


def _tournament_messages(languages: set[str]) -> dict[str, bytes]:
    links = listed_links()
    return {language: messages.tournaments(links, language) for language in languages}


def _revocations(players: set[int]) -> dict[int, int]:
    """When each last signed out or was banned."""
    rows = Player.objects.filter(pk__in=players).values_list("pk", "sockets_revoked_at")
    return {player: to_ms(at) for player, at in rows if at}


@dataclass
class SignedIn:
    """A watcher who is also sent their own tables and notices."""

    player: int
    revoked_at: int  # the player's, when the socket opened
    latest: bytes | None = None


@dataclass
class Watcher:
    signed_in: SignedIn | None = None
    has: Collection[str] = ()  # the versions of the cards that it came with
    language: str = settings.LANGUAGE_CODE
    tournaments: bytes | None = None  # the latest sent; None if it did not ask for them


class LobbyFeed:
    """Polls the database, so it sees every process's changes. It stops when nobody watches."""

    def __init__(self, reader: Reader, analyses: AnalysisCache) -> None:
        self._reader = reader
        self._analyses = analyses
        self._watchers: dict[Outbox, Watcher] = {}
        self._cards: CardsByLanguage = {}
        self._last_sent_at = 0.0
        self._polling: asyncio.Task[None] | None = None

    def join(self, outbox: Outbox, watcher: Watcher) -> None:
        self._watchers[outbox] = watcher
        if watcher.language in self._cards:  # or else the next poll draws them
            self._catch_up(outbox, watcher, self._cards[watcher.language])
        if self._polling is None:
            self._polling = asyncio.create_task(self._poll(), context=contextvars.Context())

    def leave(self, outbox: Outbox) -> None:
        self._watchers.pop(outbox, None)

    async def _poll(self) -> None:
        while self._watchers:
            try:
                with ignoring_outage():  # the last cards stand until the database is back
                    languages = {watcher.language for watcher in self._watchers.values()}
                    self._show(await self._reader.read(_cards, self._analyses, languages))
                    await self._show_each_their_own()
                    await self._show_listed_tournaments()
            except Exception:
                logger.exception("The lobby could not be drawn")
            if time.monotonic() - self._last_sent_at >= HEARTBEAT_MS / 1000:
                self._last_sent_at = time.monotonic()
                for outbox in list(self._watchers):
                    outbox.push(messages.HEARTBEAT)
            await asyncio.sleep(POLL_SECONDS)
        self._cards, self._polling = {}, None

    def _show(self, drawn: CardsByLanguage) -> None:
        """A language stays in `_cards` while anyone who has been sent its cards is watching."""
        before = self._cards
        watched = {watcher.language for watcher in self._watchers.values()}
        self._cards = {code: cards for code, cards in (before | drawn).items() if code in watched}
        changed = [language for language in drawn if drawn[language] != before.get(language)]
        if watched.issubset(changed):
            self._last_sent_at = time.monotonic()
        for language in changed:
            self._send(language, before.get(language), drawn[language])

    def _send(self, language: str, before: list[TableCard] | None, cards: list[TableCard]) -> None:
        changes = None if before is None else messages.changes_since(before, cards)
        for outbox, watcher in list(self._watchers.items()):
            if watcher.language != language:
                continue
            if changes:
                outbox.push(changes)
            else:
                self._catch_up(outbox, watcher, cards)

    def _catch_up(self, outbox: Outbox, watcher: Watcher, cards: list[TableCard]) -> None:
        outbox.push(messages.changes(cards, watcher.has, with_order=True))
        watcher.has = ()

    async def _show_listed_tournaments(self) -> None:
        watchers = {
            outbox: each for outbox, each in self._watchers.items() if each.tournaments is not None
        }
        if not watchers:
            return
        languages = {watcher.language for watcher in watchers.values()}
        drawn = await self._reader.read(_tournament_messages, languages)
        for outbox, watcher in watchers.items():
            if outbox in self._watchers and drawn[watcher.language] != watcher.tournaments:
                watcher.tournaments = drawn[watcher.language]
                outbox.push(watcher.tournaments)

    async def _show_each_their_own(self) -> None:
        watchers = {
            outbox: (each.signed_in, each.language)
            for outbox, each in self._watchers.items()
            if each.signed_in
        }
        if not watchers:
            return
        readers = {(who.player, language) for who, language in watchers.values()}
        own = await self._reader.read(_own_messages, self._analyses, readers)
        # Read second, so that nothing from after a sign-out is sent.
        revoked = await self._reader.read(_revocations, {player for player, _ in readers})
        for outbox, (who, language) in watchers.items():
            if outbox not in self._watchers:
                continue
            if revoked.get(who.player, 0) != who.revoked_at:
                self.leave(outbox)
                outbox.close(Close.SIGNED_OUT)
            elif own[who.player, language] != who.latest:
                who.latest = own[who.player, language]
                outbox.push(who.latest)


class LobbyConsumer(PushConsumer):
    route = "lobby-socket"
    counts_against_player = False

    def __init__(self, feed: LobbyFeed, **parts: Any) -> None:
        super().__init__(**parts)
        self._feed = feed

    def find(self, who: Identity, in_address: Arguments) -> Watcher:
        player, revoked_at = who.player, who.revoked_at
        query = dict(
            parse_qsl(self.scope["query_string"].decode("latin-1"), keep_blank_values=True)
        )
        return Watcher(
            signed_in=SignedIn(player, revoked_at) if player and "own" in query else None,
            has=set(query.get("changes", "").split(".")),
            language=self.language,
            tournaments=b"" if "tournaments" in query else None,
        )

    async def join(self, who: Identity, found: Watcher) -> None:
        self._feed.join(self.outbox, found)

    def on_closed(self) -> None:
        self._feed.leave(self.outbox)
