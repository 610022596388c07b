"""A room with one visitor of each kind. One hosts tables, a tournament and a club."""

from django.test import Client

from tables.access import passes
from tables.accounts.cookies import own_cookie
from tables.accounts.models import Player
from tables.clubs import members
from tables.clubs.founding import found
from tables.engine import Action
from tables.engine.table import commands
from tables.models import Member, RoomSettings, Table
from tables.players.moderation import ban
from tables.practice.own_table import open_practice_table
from tests.support.in_process import LocalTable
from tests.support.local_tournament import make_tournament
from tests.support.remote import tables
from tests.support.remote.players import make_player


def set_the_scene(writer=None):
    """Gives each visitor's cookies, and the slugs. Only "removed" has played, in round 1."""
    writer = writer or tables.writer()
    accounts = {who: make_player(who) for who in ("host", "member", "removed", "guest", "banned")}
    accounts["admin"] = make_player("admin", is_guest=False, is_staff=True, is_superuser=True)
    players = {who: Player.objects.get(pk=each["player"]) for who, each in accounts.items()}
    host, removed = players["host"], players["removed"].pk

    party = LocalTable(writer, "party", host=host)
    for who in ("member", "removed"):
        Member.objects.create(table_id=party.id, player=players[who])
    party.do(commands.Sit(removed))
    party.deal(removed, "KH 9C QH 9S")
    party.do(commands.Act(removed, party.view.decision, Action.STAND))
    party.do(commands.Remove(removed, by=host.pk))
    club = found("Fridays", host, [players["member"].pk, removed])
    members.remove(club, removed)
    club.nights.create(season=club.season, kind="tables").tables.create(table_id=party.id)
    ban(writer, players["banned"])

    cookies = {who: each["cookies"] for who, each in accounts.items()}
    cookies["nameless"] = {own_cookie(passes.COOKIE): passes.as_cookie(passes.new_code())}
    cookies["outsider"] = {}
    slugs = {
        "party": party.slug,
        "practice": open_practice_table(host.pk).slug,
        "club": club.slug,
        "tournament": make_tournament(host).slug,
    }
    return cookies, slugs


def tighten(measure):
    if measure == "lock":
        table = Table.objects.get(slug="party")
        # Opening its socket made members of these two, who are meant to be strangers.
        table.members.filter(player__name__in=("guest", "admin")).delete()
        table.change(by=table.host, why="Locked", locked=True)
    elif measure == "passcode":
        RoomSettings.objects.update_or_create(pk=1, defaults={"passcode": "sesame"})


def browser_with(cookies):
    browser = Client()
    browser.cookies.load(cookies)
    return browser
