"""Visitors and tables for tests that run Django in their own process."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.test import Client

from tables.accounts.cookies import own_cookie
from tables.accounts.models import Player
from tables.models import Table

PASSWORD = "soft seventeen"
_numbers = itertools.count(1)


class Visitor(Client):
    """A browser, at an address of its own unless it is given one."""

    def __init__(self, address=None, **options):
        self.address = address or "10.0.{}.{}".format(*divmod(next(_numbers), 256))
        super().__init__(REMOTE_ADDR=self.address, **options)

    @property
    def session(self):
        cookie = self.cookies.get(own_cookie("sessionid"))
        return SessionStore(cookie and cookie.value)

    def force_login(self, user, backend=None):
        signed_in = Client()
        signed_in.force_login(user, backend)
        self.cookies[own_cookie("sessionid")] = signed_in.session.session_key

    @property
    def player(self):
        user = self.get("/nowhere/").wsgi_request.user  # the cheapest page to draw
        return Player.objects.get(pk=user.pk) if user.pk else None

    def join(self, name="Ann", **more):
        return self.post("/account/guest/", {"name": name, **more})

    def sign_up(self, username="ann", path="/account/sign-up/", **more):
        fields = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        return self.post(path, {**fields, **more})

    def sign_in(self, username="ann", password=PASSWORD, path="/account/sign-in/", **more):
        return self.post(path, {"username": username, "password": password, **more})


def guest(name="Ann"):
    visitor = Visitor()
    visitor.join(name)
    return visitor


def member(username="ann"):
    visitor = Visitor()
    visitor.sign_up(username)
    return visitor


def admin(username="boss"):
    visitor = Visitor()
    visitor.force_login(Player.objects.create_superuser(username, password=PASSWORD))
    return visitor


def lobby_table(name="Downtown", **fields):
    return Table.objects.create(name=name, slug=name.lower().replace(" ", "-"), **fields)


def all_at_once(*calls):
    """Start each call on a thread of its own, together, and give what they return."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
