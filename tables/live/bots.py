"""Moves a table's bots when they are due. No process owns a bot: any clock may do it."""

import asyncio
import itertools
from collections.abc import Collection
from contextlib import suppress

from channels.db import database_sync_to_async
from django.contrib.auth import get_user_model
from django.db.models import Q

from tables.analyses import analysis_if_ready
from tables.engine import bots
from tables.engine.blackjack.commands import Command, Leave, Sit
from tables.engine.blackjack.refusal import Refusal
from tables.engine.blackjack.state import State
from tables.engine.blackjack.view import view
from tables.live import sql
from tables.live.moments import now_ms
from tables.live.reader import read
from tables.live.writer import writer
from tables.models.live import DamagedState, decode_state

NAMES = ("Pip", "Deuce", "Trey", "Domino", "Clover", "Nickel", "Marble", "Jinx", "Penny", "Knave")


async def move_bots(table_ids: Collection[int]) -> None:
    await asyncio.gather(*map(_move_at, table_ids))


async def _move_at(table_id: int) -> None:
    # A move is refused if another process made it first. The writer deals with damaged tables.
    with suppress(Refusal, DamagedState):
        state = decode_state(await read(sql.read_state, table_id))
        for player, command in await _moves(state):
            await writer.ask(table_id, command, f"{table_id}:{player}:{state.version}")


async def _moves(state: State) -> list[tuple[int, Command]]:
    public, now = view(state), now_ms()
    shortfall = bots.shortfall(state) if state.busy_until <= now else 0
    if shortfall > 0:
        player = await _idle_bot([seat.name for seat in public.seats])
        return [(player, Sit(player, seat=bots.free_seat(public)))]
    if shortfall < 0:
        player = [seat.player for seat in public.seats if seat.bot][-1]
        return [(player, Leave(player))]
    ready = {player for player, moment in bots.moments(state).items() if moment <= now}
    return [
        (seat.player, command)
        for seat in public.seats
        if seat.player in ready
        and (command := bots.choose(public, seat, analysis_if_ready(public.rules)))
    ]


@database_sync_to_async
def _idle_bot(names_taken: Collection[str]) -> int:
    """A bot with no seat, and a name that nobody at the table has. One is made if need be."""
    players = get_user_model().objects
    busy = players.filter(Q(seat__isnull=False) | Q(is_active=False), is_bot=True)
    usernames_taken = set(busy.values_list("username", flat=True))
    username, name = next(
        (f"bot:{number}", name)
        for number, name in enumerate(itertools.cycle(NAMES), start=1)
        if name not in names_taken and f"bot:{number}" not in usernames_taken
    )
    defaults = {"name": name, "is_bot": True, "password": "!"}  # "!" matches no password
    return players.get_or_create(username=username, defaults=defaults)[0].pk
