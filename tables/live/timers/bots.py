"""Moves a table's bots when they are due. No process owns a bot: any clock may do it."""

import asyncio
import itertools
from collections.abc import Collection
from contextlib import suppress

from channels.db import database_sync_to_async
from django.db.models import Q

from tables.accounts.models import Player
from tables.engine.formats import Unreadable
from tables.engine.refusal import Refusal
from tables.engine.table import bots
from tables.engine.table.commands import Command, Leave, Sit
from tables.engine.table.modes import mode_of
from tables.engine.table.state import State
from tables.engine.table.stored import STATES
from tables.engine.table.view import view
from tables.live.models.timestamps import now_ms
from tables.live.store import sql
from tables.live.store.reader import Reader
from tables.live.store.writer import Writer
from tables.odds.cache import AnalysisCache
from tables.odds.cache.turns import Priority

NAMES = ("Pip", "Deuce", "Trey", "Domino", "Clover", "Nickel", "Marble", "Jinx", "Penny", "Knave")


class BotMover:
    def __init__(self, writer: Writer, reader: Reader, analyses: AnalysisCache) -> None:
        self._writer = writer
        self._reader = reader
        self._analyses = analyses

    async def move(self, table_ids: Collection[int]) -> None:
        await asyncio.gather(*map(self._move_at, table_ids))

    async def _move_at(self, table_id: int) -> None:
        # A move is refused if another process made it first. The writer flags a damaged table.
        with suppress(Refusal, Unreadable):
            state = STATES.decode(await self._reader.read(sql.read_state, table_id))
            for player, command in await self._moves(state):
                await self._writer.ask(table_id, command, f"{table_id}:{player}:{state.version}")

    async def _moves(self, state: State) -> list[tuple[int, Command]]:
        public, now = view(state), now_ms()
        shortfall = bots.shortfall(state) if state.busy_until <= now else 0
        if shortfall > 0:
            player = await _idle_bot([seat.name for seat in public.seats])
            return [(player, Sit(player, seat=bots.free_seat(public)))]
        if shortfall < 0:
            player = [seat.player for seat in public.seats if seat.bot][-1]
            return [(player, Leave(player))]
        ready = {player for player, at in bots.move_times(state).items() if at <= now}
        in_lobby = mode_of(state.options).listed
        priority = Priority.ROOM if in_lobby else Priority.PRIVATE_PLAY
        analysis = self._analyses.if_ready(public.rules, priority)
        return [
            (seat.player, command)
            for seat in public.seats
            if seat.player in ready and (command := bots.next_command(public, seat, analysis))
        ]


@database_sync_to_async
def _idle_bot(names_taken: Collection[str]) -> int:
    """A bot with no seat, and a name that nobody at the table has. One is made if need be."""
    players = Player.objects
    busy = players.filter(Q(seat__isnull=False) | Q(is_active=False), is_bot=True)
    usernames_taken = set(busy.values_list("username", flat=True))
    username, name = next(
        (f"bot:{number}", name)
        for number, name in enumerate(itertools.cycle(NAMES), start=1)
        if name not in names_taken and f"bot:{number}" not in usernames_taken
    )
    defaults = {"name": name, "is_bot": True, "password": "!"}  # "!" matches no password
    return players.get_or_create(username=username, defaults=defaults)[0].pk
