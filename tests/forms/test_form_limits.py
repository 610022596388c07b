"""What a form may hold, and how many an address may send."""

import unicodedata

import pytest
from django.db import connection

from tables.accounts import rate_limits, token_bucket
from tables.accounts.cookies import own_cookie
from tables.accounts.models import Player
from tables.forms.text import one_line
from tests.support.pages import hidden_fields
from tests.support.people import Visitor, admin

pytestmark = pytest.mark.django_db

ACCENTS = "a" + "\u0301\u0316" * 2048


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that is normalised, which takes quadratic time."""
    lengths, normalize = [0], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    return lengths


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/account/guest/", "name"),
        ("/account/sign-up/", "password1"),
        ("/admin/login/", "username"),
        ("/door/", "passcode"),
        ("/admin/tables/table/add/", "min_bet"),
    ],
)
def test_an_endless_value_is_refused_by_name_before_any_work(path, field, normalised):
    response = admin().post(path, {field: ACCENTS})
    assert response.status_code == 400
    assert f"“{field}” is far too long" in response.text
    assert max(normalised) <= 150


def test_tidying_a_line_never_normalises_more_than_could_be_kept(normalised):
    assert one_line(" " * 4000 + "e\u0301") == "é"
    assert one_line(ACCENTS) == ACCENTS
    assert max(normalised) == 2


def test_a_password_from_before_the_limit_still_signs_in():
    Player.objects.create_user("ann", password="x" * 5000)
    assert Visitor().sign_in("ann", "x" * 5000).status_code == 302


@pytest.mark.parametrize(
    "mistake",
    [
        lambda visitor: visitor.join("x" * 25),
        lambda visitor: visitor.join("", next="/tables/a/"),
        lambda visitor: visitor.join(ACCENTS),
        lambda visitor: visitor.sign_up("no spaces"),
        lambda visitor: visitor.post("/nowhere/"),
    ],
)
def test_refused_forms_are_counted_and_accepted_ones_are_not(mistake, monkeypatch):
    monkeypatch.setattr(rate_limits, "REFUSED_PER_MINUTE", 2)
    for _ in range(2):
        assert [Visitor("192.0.2.1").join().status_code for _ in range(2)] == [302, 302]
        assert mistake(Visitor("192.0.2.1")).status_code != 429
    assert "Too many refused forms" in mistake(Visitor("192.0.2.1")).text
    assert Visitor().join().status_code == 302


def test_a_party_at_one_address_gets_in_with_a_few_typos_each():
    for _ in range(30):
        visitor = Visitor("192.0.2.1")
        answers = [visitor.join(name).status_code for name in ("", "x" * 25, "Ann")]
        assert answers == [400, 400, 302]


def test_joining_takes_the_write_lock_no_more_than_four_times(transactional_db):
    visitor = Visitor()
    hidden = hidden_fields(visitor.get("/account/guest/"))
    writes = []

    def note(execute, sql, *rest):
        if not (sql.startswith("SELECT") or connection.in_atomic_block):
            writes.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        visitor.join(**hidden)
    assert 0 < len(writes) <= 4, writes
    assert visitor.player.last_login


def test_a_large_form_counts_as_several_and_an_ipv6_network_as_one_address(monkeypatch):
    monkeypatch.setattr(rate_limits, "FORMS_PER_MINUTE", 10)
    visitors = [Visitor(f"2001:db8::{number}") for number in range(3)]
    assert [each.join("x" * 17_000).status_code for each in visitors] == [400, 400, 429]


def test_a_bucket_refills_and_a_quiet_address_is_forgotten(monkeypatch):
    buckets = token_bucket.Buckets()

    def take(key, at):
        monkeypatch.setattr(token_bucket, "monotonic", lambda: at)
        return buckets.take(token_bucket.Limit(key, per_second=1 / 32, burst=2))

    assert [take("a", at) for at in (0, 0, 31, 32, 33)] == [True, True, False, True, False]
    assert take("b", 200)
    assert [limit.key for limit in buckets._buckets] == ["b"]


def test_what_a_player_sends_counts_against_them_and_not_their_wi_fi(monkeypatch):
    for name in ("FORMS_PER_MINUTE", "FORMS_PER_PLAYER"):
        monkeypatch.setattr(rate_limits, name, 2)
    ann = Visitor("192.0.2.1")
    ann.join()
    assert [ann.post("/account/", {"name": name}).status_code for name in "ABC"] == [302, 302, 429]
    assert "Too many forms from you." in ann.post("/account/", {"name": "D"}).text
    assert Visitor("192.0.2.1").join().status_code == 302


def test_a_made_up_session_does_not_get_round_an_addresss_limit(monkeypatch):
    monkeypatch.setattr(rate_limits, "FORMS_PER_MINUTE", 2)
    name = own_cookie("sessionid")
    visitors = [Visitor("192.0.2.1", HTTP_COOKIE=f"{name}={key * 32}") for key in "abc"]
    assert [each.join().status_code for each in visitors] == [302, 302, 429]
