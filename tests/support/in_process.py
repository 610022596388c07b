"""A table driven through a runtime's own writer, with no server."""

import json

from tables.accounts.models import Player
from tables.engine.table import commands
from tables.models import LiveState, Table
from tests.support.remote.shoes import stack_shoe


class Inbox(list):
    """Stands where a socket would, and keeps what it is sent."""

    closed_with = None

    def push(self, message):
        self.append(json.loads(message))

    def close(self, code):
        self.closed_with = code


class LocalTable:
    def __init__(self, writer, slug="local", **fields):
        self.writer = writer
        self.slug = slug
        self.id = Table.objects.create(name=slug, slug=slug, **fields).pk

    @classmethod
    def at(cls, writer, slug):
        """For one that a page has made."""
        table = cls.__new__(cls)
        table.writer, table.slug, table.id = writer, slug, Table.objects.get(slug=slug).pk
        return table

    def do(self, command, receipt=None):
        return self.writer.submit(self.id, command, receipt).result(20)

    def seat(self, name="Ann"):
        player = Player.objects.create_user(f"{self.slug}-{name}", name=name).pk
        self.do(commands.Sit(player))
        return player

    def deal(self, player, cards):
        stack_shoe(self.slug, cards)
        return self.do(commands.PlaceBet(player, self.view.round, 10_00))

    @property
    def view(self):
        return LiveState.objects.get(pk=self.id).view()
