"""Proxies that the room has not been told about, and ones that are set up wrongly."""

import os
import socket
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from django.conf import settings
from playwright.sync_api import expect

from tables.live.timers.crowding import CROWD, WITHIN_SECONDS
from tests.support.browser import PLAIN_HOST
from tests.support.pages import csrf_token
from tests.support.room import ROOT
from tests.support.services import free_port, program, wait_until
from tests.support.sockets import cookie_header
from tests.support.still_room import StillRoom
from tests.support.table_page import button, notices, status


def has_certificate(port):
    """Caddy listens, and even logs that it has a certificate, before it can use one."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
            context.wrap_socket(connection, server_hostname=PLAIN_HOST).close()
    except OSError:
        return False
    return True


@contextmanager
def caddy(folder, room, proxy_options="", port=None, site_options="", other_ports=(), retries=True):
    """deploy/Caddyfile, with a certificate of Caddy's own making. Gives its address."""
    port = port or free_port()
    site = (ROOT / "deploy/Caddyfile").read_text()
    opening = f"{PLAIN_HOST}:{port} {{\nbind 127.0.0.1\ntls internal\n{site_options}"
    site = site.replace("cards.example.org {", opening)
    processes = " ".join(f"127.0.0.1:{number}" for number in (*other_ports, room.server.port))
    site = site.replace("127.0.0.1:8001 {", f"{processes} {{\n{proxy_options}")
    if not retries:  # as most proxies do, it answers 502 at once while the room is down
        site = site.replace("lb_try_duration 5s", "").replace("fail_duration 2s", "")
    options = "{\nadmin off\nauto_https disable_redirects\nskip_install_trust\n}\n"
    (folder / "Caddyfile").write_text(options + site)
    env = {**os.environ, "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    with (
        (folder / "caddy.log").open("w") as output,
        subprocess.Popen([program("caddy"), "run"], cwd=folder, env=env, stderr=output) as process,
    ):
        try:
            wait_until(lambda: has_certificate(port), "Caddy")
            yield f"https://{PLAIN_HOST}:{port}"
        finally:
            process.kill()


def join(page):
    page.get_by_role("textbox", name="Your name").fill("Ann")
    button(page, "Play as guest").click()


def test_a_proxy_on_this_computer_needs_no_setting(room, visit, tmp_path):
    slug = room.make_table()
    with caddy(tmp_path, room) as url:
        page = visit(f"{url}/tables/{slug}/", ignore_https_errors=True)
        join(page)
        expect(status(page)).to_have_text("Place your bet")
        room.stack_shoe(slug, "KS 9C QS 9D")
        button(page, "Ready").click()
        button(page, "Stand").click()
        expect(status(page)).to_contain_text("Last round +5")
        expect(page.get_by_label("Link to this table")).to_have_value(f"{url}/tables/{slug}/")


def test_a_page_loads_whole_while_one_of_two_processes_is_down(room, visit, tmp_path):
    with caddy(tmp_path, room, other_ports=[free_port()]) as url:
        page, statuses = visit(f"{url}/healthz", ignore_https_errors=True), set()
        page.on("response", lambda response: statuses.add(response.status))
        page.goto(f"{url}/tables/{room.make_table()}/")
        join(page)
        expect(status(page)).to_have_text("Place your bet")
    assert max(statuses) < 400


def post_through_caddy(url, headers=None, **body):
    """Post to the guest form, on a connection of its own."""
    with httpx.Client(verify=False, timeout=60) as client:
        return client.post(
            f"{url.replace(PLAIN_HOST, '127.0.0.1')}/account/guest/",
            headers={"Host": url.removeprefix("https://"), "Origin": url, **(headers or {})},
            extensions={"sni_hostname": PLAIN_HOST},
            **body,
        )


def test_a_form_reaches_the_second_process_when_the_first_is_down(room, tmp_path):
    cookies = httpx.get(f"{room.url}/tables/green-room/", timeout=60).cookies
    form = {"csrfmiddlewaretoken": csrf_token(cookies), "name": "Ann"}
    with caddy(tmp_path, room, "lb_policy first", other_ports=[free_port()]) as url:
        assert post_through_caddy(url, cookie_header(cookies), data=form).status_code == 302


def test_caddy_itself_refuses_a_form_that_is_too_large_for_the_room(room, tmp_path):
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    with caddy(tmp_path, room) as url:
        largest = post_through_caddy(url, content=b"x" * limit)
        too_large = post_through_caddy(url, content=b"x" * (limit + 1))
    assert (largest.status_code, "out of date" in largest.text) == (403, True)
    assert (too_large.status_code, too_large.text) == (413, "A form is at most 256 KB.")


def test_a_proxy_that_says_nothing_gets_a_page_and_a_log_line(make_room, visit, tmp_path):
    room = make_room()
    with caddy(tmp_path, room, "header_up -X-Forwarded-Proto") as url:
        page = visit(f"{url}/tables/green-room/", ignore_https_errors=True)
        join(page)
        expect(page.get_by_role("main")).to_contain_text("SOFT17_PUBLIC_URL")
    assert "SOFT17_PUBLIC_URL" in room.server.output


def test_a_proxy_that_calls_https_plain_gets_an_error_and_no_loop(make_room, visit, tmp_path):
    port = free_port()
    room = make_room(SOFT17_PUBLIC_URL=f"https://{PLAIN_HOST}:{port}")
    with caddy(tmp_path, room, "header_up X-Forwarded-Proto http", port) as url:
        page = visit(url, ignore_https_errors=True)
        expect(page.get_by_role("main")).to_contain_text("SOFT17_PROXY_HOPS")
    assert "SOFT17_PROXY_HOPS" in room.server.output
    silent = httpx.get(room.url, headers={"Host": f"{PLAIN_HOST}:{port}"}, timeout=30)
    assert (silent.status_code, "X-Forwarded-Proto" in silent.text) == (502, True)


@pytest.mark.parametrize(
    ("fault", "advice", "logged"),
    [
        ({"proxy_options": "header_up -Upgrade"}, "pass on the Upgrade", "WebSocket does not"),
        ({"site_options": "respond /ws/* 403"}, "pass on /ws/", "pass on /ws/"),
    ],
    ids=["strips the upgrade", "refuses the address"],
)
def test_a_proxy_that_drops_sockets_is_named_until_it_is_mended(
    make_room, visit, tmp_path, fault, advice, logged
):
    room, port = make_room(), free_port()
    with caddy(tmp_path, room, port=port, **fault) as url:
        lobby = visit(url, ignore_https_errors=True)
        table = visit(f"{url}/tables/green-room/", ignore_https_errors=True)
        expect(lobby.get_by_role("alert")).to_contain_text(advice)
        expect(notices(table)).to_contain_text(advice)
    assert room.server.output.count("WebSocket") == room.server.output.count(logged) == 1

    (mended := tmp_path / "mended").mkdir()
    with caddy(mended, room, port=port):
        expect(table.locator("[data-part=connection]")).to_have_text("Live")
        expect(notices(table)).not_to_contain_text(advice)
        expect(lobby.get_by_role("alert")).to_have_count(0)


def test_a_proxy_that_leaves_sockets_hanging_is_named_unless_the_room_is_crowded(
    make_room, visit, tmp_path
):
    room = make_room(StillRoom)
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        to_nowhere = f"reverse_proxy /ws/* 127.0.0.1:{deaf.getsockname()[1]}"
        with caddy(tmp_path, room, site_options=to_nowhere) as url:
            page = visit(f"{url}/healthz", ignore_https_errors=True)
            page.clock.install(time=0)
            page.clock.pause_at(60)  # or a socket could hang before the crowd has come
            page.goto(f"{url}/tables/green-room/")

            def hang():
                with page.expect_response(f"{url}/socket-check") as asked:
                    page.clock.run_for(5100)
                crowded = asked.value.json()["crowded"]
                page.clock.run_for(4000)  # the page gives up on that socket, and opens another
                return crowded

            for _ in range(CROWD):
                room.connect("green-room").close()
            assert [hang() for _ in range(3)] == [True] * 3
            expect(notices(page)).not_to_contain_text("WebSocket")
            assert "WebSocket" not in room.server.output

            room.let_pass(WITHIN_SECONDS)
            page.goto(f"{url}/tables/green-room/")
            assert [hang(), hang()] == [False] * 2
            expect(notices(page)).to_contain_text("pass on /ws/")
    assert room.server.output.count("leaves it unanswered") == 1


@pytest.mark.parametrize("path", ["/tables/green-room/", "/"])
def test_a_socket_that_the_page_gives_up_on_is_not_taken_for_a_refused_one(
    room, visit, tmp_path, path
):
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        to_nowhere = f"reverse_proxy /ws/* 127.0.0.1:{deaf.getsockname()[1]}"
        with caddy(tmp_path, room, site_options=to_nowhere) as url:
            page, asked = visit(f"{url}/healthz", ignore_https_errors=True), []
            page.clock.install(time=0)
            page.clock.pause_at(60)
            page.goto(url + path)
            with page.expect_response(f"{url}/socket-check"):
                page.clock.run_for(9000)  # one hang, and a second socket is waiting
            page.on("request", lambda request: asked.append(request.url))
            for _ in range(3):
                page.clock.run_for(400)
                with page.expect_websocket():
                    page.evaluate("dispatchEvent(new Event('online'))")
            expect(page.locator("body")).not_to_contain_text("WebSocket")
            assert f"{url}/healthz" not in asked


def test_a_server_that_is_down_is_not_blamed_on_its_proxy(make_room, visit, tmp_path):
    room, asked = make_room(), []
    with caddy(tmp_path, room, retries=False) as url:
        page = visit(f"{url}/tables/green-room/", ignore_https_errors=True)
        connection = page.locator("[data-part=connection]")
        expect(connection).to_have_text("Live")
        page.on("request", lambda request: asked.append(request.url))
        room.server.kill()
        for _ in range(4):
            page.wait_for_event("response", lambda response: response.status == 502)
        expect(status(page)).to_have_text("Reconnecting…")
        expect(notices(page)).not_to_contain_text("WebSocket")
        room.server.start()
        expect(connection).to_have_text("Live")
    assert f"{url}/healthz" in asked
    assert not [address for address in asked if "/ws/" in address]
    assert "WebSocket" not in room.server.output


def test_a_form_from_another_site_is_not_blamed_on_a_proxy(room):
    page = httpx.post(
        f"{room.url}/account/guest/", headers={"Origin": "https://elsewhere.test"}, timeout=30
    )
    assert (page.status_code, "out of date" in page.text) == (403, True)
