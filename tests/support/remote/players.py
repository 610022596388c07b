"""Making players, signing them in, and counting their chips."""

from django.test import Client
from django.utils.crypto import get_random_string

from tables.accounts.cookies import own_cookie
from tables.accounts.models import Player
from tables.chips.audit import audit_chips
from tables.models import Balance


def make_player(name, **fields):
    """A signed-in player, who is a guest unless `fields` say otherwise."""
    defaults = {"username": get_random_string(12), "is_guest": True}
    return sign_in(Player.objects.create_user(name=name, **{**defaults, **fields}))


def sign_in(player):
    client = Client()
    client.force_login(player, "django.contrib.auth.backends.ModelBackend")
    key = client.session.session_key
    return {"player": player.pk, "session": key, "cookies": {own_cookie("sessionid"): key}}


def balance_of(player):
    return Balance.objects.get(player=player).amount


def audit_differences():
    return audit_chips().differences


def bots_names():
    return list(Player.objects.filter(is_bot=True).values_list("name", flat=True))
