"""A form that is sent twice acts once, and both copies are told what happened."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.core import serializers
from django.utils import timezone

from tables.accounts import rate_limits, views
from tables.accounts.first_admin import setup_path
from tables.accounts.models import Player
from tables.forms.models import Submission
from tables.forms.once import BROWSER_COOKIE
from tables.models import Table
from tests.support.pages import hidden_fields
from tests.support.people import PASSWORD, Visitor, admin, guest, lobby_table, member

pytestmark = pytest.mark.django_db

NEW_ACCOUNT = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}


class Form:
    """A form on an open page. It is sent with the CSRF checks that a real one meets."""

    def __init__(self, visitor, page, action=None):
        self.visitor, self.action = visitor, action or page
        visitor.handler.enforce_csrf_checks = True
        self.hidden = hidden_fields(visitor.get(page))

    def send(self, follow=True, **fields):
        return self.visitor.post(self.action, self.hidden | fields, follow=follow)

    def send_and_drop_the_answer(self, **fields):
        cookies = deepcopy(self.visitor.cookies)
        self.send(follow=False, **fields)
        self.visitor.cookies = cookies


@pytest.fixture(params=["before the answer", "while the next page loads"])
def double_click(request):
    """Gives the page that the visitor ends on."""

    def click_twice(form, **fields):
        if request.param == "before the answer":
            form.send_and_drop_the_answer(**fields)
        else:
            form.send(follow=False, **fields)
        return form.send(**fields).text

    return click_twice


def test_play_as_guest_makes_one_guest(double_click):
    ann = Visitor()
    double_click(Form(ann, "/account/guest/"), name="Ann")
    assert ann.player == Player.objects.get()


def test_create_account_leaves_the_guest_signed_in(double_click):
    ann = guest()
    page = double_click(Form(ann, "/account/sign-up/"), **NEW_ACCOUNT)
    assert page.count("Your account is ready") == 1
    assert ann.player == Player.objects.get(is_guest=False)


def test_create_admin_says_who_the_admin_is(double_click):
    page = double_click(Form(Visitor(), setup_path()), **NEW_ACCOUNT)
    assert page.count("You are this room’s admin") == 1


def test_a_guest_signs_in_and_out(double_click):
    account, visitor = member().player, guest()
    double_click(Form(visitor, "/account/sign-in/"), username="ann", password=PASSWORD)
    assert visitor.player == account
    assert double_click(Form(visitor, "/account/sign-out/")).count("You are signed out") == 1
    assert visitor.player is None


def test_a_new_password_is_not_refused_for_having_replaced_the_old_one(double_click):
    ann, new = member(), {"new_password1": "hard sixteen", "new_password2": "hard sixteen"}
    page = double_click(Form(ann, "/account/password/"), old_password=PASSWORD, **new)
    assert page.count("Your password is changed") == 1
    assert ann.player.check_password("hard sixteen")
    stored = serializers.serialize("json", [Submission.objects.get()])
    assert "hard sixteen" not in stored
    assert PASSWORD not in stored


def test_a_private_table_is_made_once_and_closed_once(double_click):
    ann, _ = guest(), lobby_table()
    double_click(Form(ann, "/", "/tables/downtown/copy/"))
    table = ann.player.hosted_tables.get()
    page = double_click(Form(ann, "/", f"/tables/{table.slug}/close/"))
    assert page.count("Your table is closed") == 1


def test_djangos_own_admin_forms_act_once(double_click):
    table = lobby_table()
    page = double_click(Form(admin(), f"/admin/tables/table/{table.pk}/delete/"), post="yes")
    assert page.count("was deleted successfully") == 1
    assert "doesn’t exist" not in page
    assert not Table.objects.exists()


def test_a_refused_form_can_be_corrected():
    ann = Visitor()
    form = Form(ann, "/account/guest/")
    for _ in range(2):
        assert "at most 24" in form.send(name="x" * 25).text
    form.send(name="Ann")
    assert ann.player.name == "Ann"


def test_going_back_and_sending_other_values_is_not_a_repeat():
    ann = guest()
    form = Form(ann, "/account/")
    for name in ("Bo", "Cy", "Bo"):
        assert form.send(name=name).text.count("Your name is changed") == 1
        assert ann.player.name == name


def test_an_old_form_does_not_bring_back_a_session_that_has_ended():
    visitor, _ = Visitor(), member()
    old = Form(visitor, "/account/sign-in/")
    old.send(username="ann", password=PASSWORD)
    Form(visitor, "/account/sign-out/").send()
    Form(visitor, "/account/guest/").send(name="Bo")
    assert "out of date" in old.send(username="ann", password=PASSWORD).text
    assert visitor.player.name == "Bo"


def test_a_copy_from_another_browser_is_not_given_the_session():
    ann, bo = Visitor(), Visitor()
    form = Form(ann, "/account/guest/")
    bo.cookies = deepcopy(ann.cookies)
    del bo.cookies[BROWSER_COOKIE]  # the one that cannot be worked out from the page
    form.send(name="Ann")
    bo.post(form.action, form.hidden | {"name": "Ann"})
    assert bo.player not in (ann.player, None)


def test_a_post_without_an_id_acts_every_time():
    ann, _ = guest(), lobby_table()
    form = Form(ann, "/", "/tables/downtown/copy/")
    del form.hidden["form_id"]
    assert form.send(follow=False).url != form.send(follow=False).url


def test_a_form_whose_view_crashed_can_be_sent_again(monkeypatch):
    ann = Visitor(raise_request_exception=False)
    form = Form(ann, "/account/guest/")
    with monkeypatch.context() as broken:
        broken.setattr(views, "admit_guest", None)
        assert form.send(name="Ann").status_code == 500
    form.send(name="Ann")
    assert ann.player.name == "Ann"


def test_a_form_whose_process_died_says_so_and_can_then_be_sent_again():
    ann, _ = guest(), lobby_table()
    form = Form(ann, "/", "/tables/downtown/copy/")
    form.send()
    Submission.objects.update(status=None, started_at=timezone.now() - timedelta(seconds=31))
    assert "may have worked" in form.send().text
    assert ann.player.hosted_tables.count() == 1
    form.send()
    assert ann.player.hosted_tables.count() == 2


def test_forms_are_forgotten_after_an_hour():
    Form(guest(), "/account/").send(name="Bo")
    Submission.objects.update(started_at=timezone.now() - timedelta(minutes=61))
    Form(guest(), "/account/").send(name="Cy")
    assert Submission.objects.count() == 1


def test_one_player_cannot_send_forms_without_end(monkeypatch):
    monkeypatch.setattr(rate_limits, "FORMS_PER_PLAYER", 2)
    form = Form(guest(), "/account/")
    assert [form.send(name=name).status_code for name in "ABC"] == [200, 200, 429]
