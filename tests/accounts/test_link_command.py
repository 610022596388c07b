"""`soft17 link`, for an admin who cannot get in."""

from argparse import Namespace

import pytest

from casino.cli.commands import link
from casino.cli.errors import CommandError
from tables.models import RoomSettings
from tests.support.admin_pages import words_of
from tests.support.people import Visitor, admin, member

pytestmark = pytest.mark.django_db


def test_its_link_passes_the_door_signs_an_admin_in_once_and_is_in_history(capsys):
    owner, phone, thief = admin("owner").player, Visitor(), Visitor()
    RoomSettings.objects.create(passcode="sesame")
    link.run(Namespace(username=" Owner"))
    path = capsys.readouterr().out.split()[-1]
    phone.get(path)
    assert "Choose a new password" in phone.post(path, follow=True).text
    thief.get(path)
    thief.post(path)
    assert (phone.player, thief.player) == (owner, None)
    assert "soft17 link" in words_of(phone.get(f"/admin/accounts/player/{owner.pk}/history/"))


def test_it_refuses_anyone_else_and_names_the_admins():
    admin("owner")
    member("ann")
    with pytest.raises(CommandError, match=r"No admin has the username 'ann'\. Admins: owner\."):
        link.run(Namespace(username="ann"))
