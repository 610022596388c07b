"""Wrong passwords, passcodes and codes, sent through the whole application with a still clock.

The room's only peer is 127.0.0.1, as behind a tunnel that passes on whatever visitors send.
"""

import asyncio
import re
from hashlib import sha256
from itertools import count
from types import SimpleNamespace

import httpx
import pytest

from casino.application import page_scope
from casino.middleware.proxy import BehindProxy
from casino.pages import guess_line
from casino.pages.handler import Pages
from tables.accounts import guesses, proof_of_work, rate_limits, token_bucket
from tables.accounts.carrying import new_token
from tables.accounts.cookies import own_cookie
from tables.accounts.models import Player
from tables.models import RoomSettings
from tables.room.door import invite_code
from tests.support.local_tournament import make_guest, make_tournament
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)
CSRF = "t" * 32
FIRST = 4


class Room:
    def __init__(self, runtime):
        self.now = self._read_at = 0
        self._csrf_cookie = own_cookie("csrftoken")
        self._pages = Pages(page_scope(runtime), in_play=lambda: False)
        self._addresses = (f"{first}.{second}.0.1" for first in count(11) for second in range(256))

    def read_clock(self):
        self._read_at = self.now
        return self.now

    async def still_waiting_after(self, seconds):
        """How many are in line, once it has seen this time pass."""
        self.now += seconds
        while self._read_at != self.now:
            await asyncio.sleep(0.001)
        return len(self._pages._guesses.waiting)

    def browser(self, address=None):
        headers = {"X-CSRFToken": CSRF}
        if address:
            headers |= {"X-Forwarded-For": address, "X-Forwarded-Proto": "http"}
        cookies = httpx.Cookies()
        cookies.set(self._csrf_cookie, CSRF, domain="room.test")
        return httpx.AsyncClient(
            transport=httpx.ASGITransport(BehindProxy(self._pages)),
            base_url="http://room.test",
            headers=headers,
            cookies=cookies,
        )

    def forger(self):
        return self.browser(next(self._addresses))

    async def line_up(self, request):
        """Gives a task for the request, once that is waiting for its turn."""
        waiting = self._pages._guesses.waiting
        before, task = set(waiting), asyncio.ensure_future(request)
        while not set(waiting) - before:
            assert not task.done(), f"It was answered {task.result()} without waiting."
            await asyncio.sleep(0.001)
        return task


@pytest.fixture
def room(runtime, monkeypatch):
    room = Room(runtime)
    monkeypatch.setattr(token_bucket, "monotonic", room.read_clock)
    monkeypatch.setattr(guess_line, "CHECK_SECONDS", 0.001)
    monkeypatch.setattr(guesses, "FIRST_FOR_A_SHARED_SECRET", FIRST)
    monkeypatch.setattr(guesses, "FIRST_FOR_A_USERNAME", FIRST // 2)
    monkeypatch.setattr(proof_of_work, "FEWEST_TRIES", 4)
    return room


@pytest.fixture
def ann():
    return Player.objects.create_user("ann", password=PASSWORD)


async def send(browser, path, **fields):
    return (await browser.post(path, data=fields)).status_code


def sign_in(browser, password=PASSWORD, username="ann", path="/account/sign-in/"):
    return send(browser, path, username=username, password=password)


@pytest.fixture(params=["password", "admin's password", "passcode", "code"])
def secret(request, ann):
    """How to send it rightly and wrongly, what a wrong one gets, and the seconds between turns."""
    if request.param == "passcode":
        RoomSettings.objects.update_or_create(pk=1, defaults={"passcode": "sesame"})
        path, field, right, refusal, seconds = "/door/", "passcode", "sesame", 403, 3
    elif request.param == "code":
        right = make_tournament(make_guest()).code
        path, field, refusal, seconds = "/join/", "code", 404, 3
    else:
        path = "/account/sign-in/" if request.param == "password" else "/admin/login/"
        field, right, refusal, seconds = "password", PASSWORD, 200, 10
    return SimpleNamespace(
        right=lambda browser: send(browser, path, username="ann", **{field: right}),
        wrong=lambda browser: send(browser, path, username="ann", **{field: "00000000"}),
        form=lambda text: (path, {"username": "ann", field: text or right}),
        refusal=refusal,
        seconds=seconds,
    )


async def use_up_the_first(room, secret):
    for _ in range(FIRST):
        assert await secret.wrong(room.forger()) == secret.refusal


def test_right_ones_cost_nothing(room, secret):
    async def play():
        return {await secret.right(room.browser()) for _ in range(3 * FIRST)}

    assert asyncio.run(play()) == {302}


def test_a_new_address_for_each_guess_gets_one_guess_a_turn(room, secret):
    async def play():
        await use_up_the_first(room, secret)
        for waiting in [await room.line_up(secret.wrong(room.forger())) for _ in range(3)]:
            room.now += secret.seconds
            assert await waiting == secret.refusal
        await room.line_up(secret.right(room.forger()))  # or it would be told apart by its speed

    asyncio.run(play())


@pytest.mark.parametrize("where", ["behind a tunnel", "behind a proxy"])
def test_someone_who_fills_the_line_keeps_nobody_out(room, secret, where, monkeypatch):
    monkeypatch.setattr(guess_line, "MOST_WAITING", 5)
    numbers = count(1)

    def guesser():
        is_forged = where == "behind a tunnel"
        return room.forger() if is_forged else room.browser(f"198.51.100.{next(numbers)}")

    async def play():
        await use_up_the_first(room, secret)
        first = await room.line_up(secret.wrong(guesser()))
        room.now += secret.seconds
        await first
        line = [await room.line_up(secret.wrong(guesser())) for _ in range(5)]
        friend = room.browser(None if where == "behind a tunnel" else "203.0.113.9")
        waiting = await room.line_up(secret.right(friend))
        assert await line[-1] == 429
        room.now += secret.seconds
        assert await waiting == 302

    asyncio.run(play())


def test_a_guess_whose_turn_does_not_come_is_not_checked(room, secret, monkeypatch):
    monkeypatch.setattr(guess_line, "LONGEST_WAIT_SECONDS", 0)

    async def play():
        await use_up_the_first(room, secret)
        assert [await each(room.forger()) for each in (secret.wrong, secret.right)] == [429, 429]
        room.now += secret.seconds
        assert await secret.right(room.forger()) == 302

    asyncio.run(play())


async def with_work(browser, path, fields, zeros=2):
    """The form as the waiting page sends it again, with a hash that starts with so many zeros."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(guess_line, "BROWSERS_WAIT_SECONDS", 0)
        page = await browser.post(path, data=fields, headers={"Accept": "text/html"})
    assert page.status_code == 429
    assert "no-store" in page.headers["Cache-Control"]
    challenge = re.search('data-challenge="(.+?)"', page.text)[1]
    start = sha256(challenge.encode()).digest()
    hashes = (int.from_bytes(sha256(start + number.to_bytes(4)).digest()) for number in count())
    number = next(n for n, each in enumerate(hashes) if each.bit_length() == 256 - zeros)
    return fields | {proof_of_work.FIELD: f"{challenge} {number}"}


def test_at_a_guessers_address_the_most_work_gets_the_next_turn_of_one_in_5_seconds(room, secret):
    path, wrong = secret.form("00000000")

    async def play():
        await use_up_the_first(room, secret)
        same = room.browser()
        first, *more = [await with_work(same, path, wrong, zeros) for zeros in (2, 4, 3)]
        right = await with_work(same, *secret.form(None), zeros=5)
        assert await send(same, path, **first) == secret.refusal
        line = [await room.line_up(send(same, path, **each)) for each in (wrong, *more, right)]
        assert await room.still_waiting_after(2) == len(line)
        assert not any(each.done() for each in line)
        line.pop(0).cancel()  # it has no proof, and an ordinary turn would come for it
        room.now += 3
        assert [await line[2], await line[0]] == [302, secret.refusal]
        assert [each.done() for each in line] == [True, False, True]

    asyncio.run(play())


@pytest.mark.parametrize("secret", ["passcode"], indirect=True)
def test_a_proof_counts_once_for_its_own_guess_and_not_for_long(room, secret, monkeypatch):
    monkeypatch.setattr(guess_line, "LONGEST_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(guesses, "WITH_PROOF_OF_WORK", 1000)
    path, wrong = secret.form("00000000")

    async def attempt(fields):
        room.now += 0.01
        return await send(room.browser(), path, **fields)

    async def play():
        await use_up_the_first(room, secret)
        good, old, weak = [await with_work(room.browser(), path, wrong, n) for n in (2, 2, 1)]
        proof = good[proof_of_work.FIELD]
        for changed in {"passcode": "sesame"}, {proof_of_work.FIELD: f"{proof}x"}, weak:
            assert await attempt(good | changed) == 429
        assert [await attempt(good), await attempt(good)] == [403, 429]
        monkeypatch.setattr(proof_of_work, "GOOD_FOR_SECONDS", -1)
        assert await attempt(old) == 429

    asyncio.run(play())


def test_work_gets_the_rooms_own_form_past_an_address_whose_forms_are_used_up(
    room, ann, monkeypatch
):
    monkeypatch.setattr(rate_limits, "FORMS_PER_MINUTE", 1)
    path, fields = "/account/sign-in/", {"username": "ann", "password": PASSWORD}

    async def play():
        assert [await sign_in(room.browser(), "typo") for _ in range(2)] == [200, 429]
        headers = {"Accept": "text/html", "Origin": "http://other.test"}
        foreign = await room.browser().post(path, data=fields, headers=headers)
        assert "Too many forms from your address" in foreign.text
        same = room.browser()
        assert await send(same, path, **await with_work(same, path, fields)) == 302

    asyncio.run(play())


@pytest.mark.parametrize("secret", ["passcode"], indirect=True)
def test_a_proof_gets_another_sites_form_neither_checked_nor_sent_again(room, secret, monkeypatch):
    monkeypatch.setattr(guess_line, "PROOF_WAIT_SECONDS", 0)
    path, right = secret.form(None)

    async def play():
        await use_up_the_first(room, secret)
        proven = await with_work(room.browser(), path, right)
        headers = {"Accept": "text/html", "Origin": "http://other.test"}
        return await room.browser().post(path, data=proven, headers=headers)

    page = asyncio.run(play())
    assert page.status_code == 403
    assert "data-challenge" not in page.text


def test_a_good_form_with_no_guess_in_it_gives_its_turn_back(room, monkeypatch):
    monkeypatch.setattr(rate_limits, "FORMS_PER_MINUTE", 1)
    monkeypatch.setattr(guess_line, "LONGEST_WAIT_SECONDS", 0.05)

    async def sign_up(username):
        path, same = "/account/sign-up/", room.browser()
        fields = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        return await send(same, path, **await with_work(same, path, fields))

    async def play():
        await sign_in(room.browser(), "typo")
        return [await sign_up(username) for username in ("bo", "cy", "cy", "di")]

    assert asyncio.run(play()) == [302, 302, 200, 429]


def test_guesses_at_a_username_slow_neither_its_owners_browser_nor_other_usernames(room, ann):
    Player.objects.create_user("bo", password=PASSWORD)

    async def play():
        laptop = room.browser()
        await sign_in(laptop)
        known = laptop.cookies[guesses.KNOWN_BROWSER_COOKIE]
        laptop = room.browser()  # signed out since
        laptop.cookies[guesses.KNOWN_BROWSER_COOKIE] = known
        assert [await sign_in(room.browser(), "typo", name) for name in ("ann", "ANN")] == [200] * 2
        await room.line_up(sign_in(room.browser(), "typo", " Ann "))
        assert await sign_in(laptop) == 302
        assert await sign_in(room.browser(), username="bo") == 302

    asyncio.run(play())


def test_setting_a_password_ends_the_wait(room, ann):
    async def mistype():
        assert [await sign_in(room.browser(), "typo") for _ in range(2)] == [200, 200]
        await room.line_up(sign_in(room.browser()))

    asyncio.run(mistype())
    ann.set_password("hard sixteen")
    ann.save()
    assert asyncio.run(sign_in(room.browser(), "hard sixteen")) == 302


def test_trying_many_usernames_is_slowed_too(room, monkeypatch):
    monkeypatch.setattr(guesses, "FIRST_FOR_ALL_USERNAMES", 3)

    async def play():
        assert {await sign_in(room.forger(), username=name) for name in "abc"} == {200}
        await room.line_up(sign_in(room.forger(), username="d"))

    asyncio.run(play())


def test_a_guesser_at_the_same_address_does_not_keep_other_accounts_out(room, ann, monkeypatch):
    monkeypatch.setattr(guesses, "FIRST_FOR_ALL_USERNAMES", 1)

    async def play():
        await sign_in(room.browser(), username="a")
        first = await room.line_up(sign_in(room.browser(), username="b"))
        room.now += 3
        await first
        line = [await room.line_up(sign_in(room.browser(), username=name)) for name in "cde"]
        anns = await room.line_up(sign_in(room.browser()))
        room.now += 3
        done, _ = await asyncio.wait([*line, anns], return_when=asyncio.FIRST_COMPLETED)
        assert anns in done
        assert anns.result() == 302

    asyncio.run(play())


def test_guessing_the_old_password_on_a_borrowed_browser_is_slowed(room, ann):
    async def play():
        laptop = room.browser()
        await sign_in(laptop)
        del laptop.headers["X-CSRFToken"]
        token = next(c.value for c in laptop.cookies.jar if c.name.endswith("_csrftoken"))

        def change(old):
            new = dict.fromkeys(["new_password1", "new_password2"], "hard sixteen")
            path = "/account/password/"
            return send(laptop, path, csrfmiddlewaretoken=token, old_password=old, **new)

        assert [await change("guess") for _ in range(2)] == [200, 200]
        waiting = await room.line_up(change(PASSWORD))
        room.now += 30
        assert await waiting == 302

    asyncio.run(play())


@pytest.mark.parametrize("secret", ["passcode"], indirect=True)
@pytest.mark.parametrize("came_earlier", [False, True])
def test_a_guesser_at_their_address_cannot_slow_an_invited_newcomer(
    room, secret, came_earlier, monkeypatch
):
    monkeypatch.setattr(rate_limits, "FORMS_PER_MINUTE", 1)

    async def play():
        guesser, friend = room.browser(), room.browser()
        assert [await secret.wrong(guesser) for _ in range(2)] == [403, 429]
        guesser.cookies.set(rate_limits.LET_IN_COOKIE, "/", domain="room.test")
        assert await secret.wrong(guesser) == 429
        invitation = f"/?invite={invite_code('sesame')}"
        if came_earlier:  # so they still have a pass, but their hour is over
            await friend.get(invitation, follow_redirects=True)
            del friend.cookies[rate_limits.LET_IN_COOKIE]
        await friend.get(invitation, follow_redirects=True)
        assert await send(friend, "/account/guest/", name="Bo") == 302

    asyncio.run(play())
    assert Player.objects.filter(name="Bo").exists()


def test_a_guesser_at_their_address_cannot_slow_a_sign_in_link(room, ann, monkeypatch):
    monkeypatch.setattr(rate_limits, "FORMS_PER_MINUTE", 1)
    owner = Player.objects.create_superuser("owner", password=PASSWORD)
    link, guessers_own = (
        f"/account/carry/{token}/"
        for token in (new_token(ann, owner), new_token(make_guest(), None))
    )

    async def play():
        guesser, phone = room.browser(), room.browser()
        assert [await sign_in(guesser, "guess") for _ in range(2)] == [200, 429]
        await guesser.get(guessers_own)
        assert await sign_in(guesser, "guess") == 429, "A link of their own earns them nothing."
        await phone.get(link)
        assert (await phone.post(link)).headers["Location"] == "/account/password/"

    asyncio.run(play())
