"""deploy/nginx.conf itself, in front of two processes on PostgreSQL and Redis."""

import asyncio
import re
import socket
import ssl
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from casino.middleware.proxy import BehindProxy
from tests.support.migrated import migrated_postgres_url
from tests.support.pages import csrf_token
from tests.support.room import ROOT, Room
from tests.support.services import free_port, listening, program, wait_until
from tests.support.sockets import Socket, cookie_header

NAME = "room.test"
SHOWS_ADDRESS = (sys.executable, "-m", "tests.operations.shows_address")
FORGED = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}


def configure_nginx(folder, port, plain_port, servers):
    site = (ROOT / "deploy/nginx.conf").read_text()
    for ours, theirs in {
        "/etc/letsencrypt/live/cards.example.org": str(folder),
        "/var/log/nginx": str(folder),
        "cards.example.org": NAME,
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]": "# listen [::]",
        ":8001": f":{servers[0].port}",
        ":8002": f":{servers[1].port}",
    }.items():
        assert ours in site
        site = site.replace(ours, theirs)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch}\n{site}}}")


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, redis):
    nginx, openssl = program("nginx", "/usr/sbin"), program("openssl")
    folder, port, plain_port = tmp_path_factory.mktemp("proxy"), free_port(), free_port()
    certify = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
        f" -subj /CN={NAME} -addext subjectAltName=DNS:{NAME},IP:127.0.0.1"
        " -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run([openssl, *certify.split()], cwd=folder, check=True, capture_output=True)
    url = f"https://{NAME}:{port}"
    services = {"DATABASE_URL": migrated_postgres_url(postgres), "REDIS_URL": redis.url}
    room = Room(
        folder,
        2,
        program=SHOWS_ADDRESS,
        SOFT17_PUBLIC_URL=url,
        SOFT17_METRICS_TOKEN="for-metrics",
        **services,
    )
    configure_nginx(folder, port, plain_port, room.servers)
    with subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_until(lambda: listening(port), "nginx")
            trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
            yield SimpleNamespace(room=room, url=url, port=port, plain_port=plain_port, trust=trust)
        finally:
            process.kill()
            room.close()


def browser_at(site, address="127.0.0.1"):
    return httpx.Client(
        base_url=f"https://127.0.0.1:{site.port}",
        headers={"Host": f"{NAME}:{site.port}", "Origin": site.url},
        transport=httpx.HTTPTransport(verify=site.trust, local_address=address),
        timeout=60,
    )


def submit(browser, page, action, **fields):
    browser.get(page).raise_for_status()
    return browser.post(action, data={"csrfmiddlewaretoken": csrf_token(browser.cookies), **fields})


def open_socket(site, slug, origin, cookie=""):
    trust = ssl.create_default_context(cafile=site.room.folder / "fullchain.pem")
    # This client reads and writes on two threads. Under TLS 1.3, where the server sends session
    # tickets just as the client sends its request, that sometimes loses the request.
    trust.maximum_version = ssl.TLSVersion.TLSv1_2
    return connect(
        f"wss://{NAME}:{site.port}/ws/tables/{slug}/",
        sock=socket.create_connection(("127.0.0.1", site.port)),
        ssl=trust,
        origin=origin,
        additional_headers={"Cookie": cookie},
    ).__enter__()


class Guest(Socket):
    def __init__(self, site, slug, name):
        with browser_at(site) as browser:
            joined = submit(browser, f"/tables/{slug}/", "/account/guest/", name=name)
        assert all("Secure" in cookie for cookie in joined.headers.get_list("Set-Cookie"))
        cookie = cookie_header(joined.cookies)["Cookie"]
        self.connection, self.messages = open_socket(site, slug, site.url, cookie), []
        self.player = self.receive()["you"]["player"]
        site.room.sockets.append(self)


def test_a_round_is_played_through_nginx_on_two_processes(site):
    room = site.room
    table = room.make_table(slug="a-private-address")
    ann, bo = Guest(site, table, "Ann"), Guest(site, table, "Bo")
    for server in room.servers:
        figures = httpx.get(
            f"{server.url}/metrics", headers={"Authorization": "Bearer for-metrics"}, timeout=30
        )
        assert "soft17_sockets 1.0" in figures.text
        assert "soft17_redis_up 1.0" in figures.text
    ann.do("sit")
    bo.do("sit")
    room.stack_shoe(table, "10S 6H 9C KD 5H 9S  KH")
    ann.bet(10)
    bo.bet(25)
    ann.act("stand")
    bo.act("double")
    ann.catch_up(bo)

    assert ann.view["last"] == bo.view["last"]
    assert (ann.seat["stack"], bo.seat["stack"]) == (1010_00, 1050_00)
    room.close_sockets()
    log = room.folder / "soft17.access.log"
    wait_until(lambda: '"GET /ws/tables/[hidden]/" 101' in log.read_text(), "the socket's line")
    assert table not in log.read_text()


def address_seen(browser):
    page = "/account/sign-in/"
    return submit(browser, page, page).raise_for_status().headers["X-Seen-Address"]


def test_a_visitor_cannot_forge_an_address_through_nginx(site):
    with browser_at(site, "127.0.0.2") as browser:
        browser.headers.update(FORGED)
        assert address_seen(browser) == "127.0.0.2"


def test_without_an_https_address_no_proxy_on_another_computer_is_believed(make_room):
    room = make_room(program=SHOWS_ADDRESS)
    elsewhere = httpx.HTTPTransport(local_address="127.0.0.2")
    with httpx.Client(
        base_url=room.url, headers=FORGED, transport=elsewhere, timeout=60
    ) as browser:
        # Believing the scheme would fail this form's CSRF check, as it has no Referer.
        assert address_seen(browser) == "127.0.0.2"


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("10.0.0.2", b"203.0.113.9, 198.51.100.7", "198.51.100.7", "https"),
        ("10.0.0.2", b"unknown", "10.0.0.2", "https"),
        ("1.2.3.4", b"203.0.113.9", "1.2.3.4", "http"),
    ],
)
def test_only_a_private_peers_last_entry_is_believed(settings, peer, forwarded, client, scheme):
    async def application(scope, receive, send):
        return scope["client"][0], scope["scheme"]

    settings.HTTPS = True
    headers = [(b"x-forwarded-for", forwarded), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "headers": headers}
    assert asyncio.run(BehindProxy(application)(scope, None, None)) == (client, scheme)


@pytest.mark.parametrize(
    ("hops", "peer", "headers", "seen"),
    [
        (None, "127.0.0.1", {"for": "6.6.6.6, 1.2.3.4", "proto": "https"}, "https 1.2.3.4 room"),
        (None, "10.0.0.1", {"for": "1.2.3.4", "proto": "https"}, "https 1.2.3.4 room"),
        (None, "127.0.0.1", {"for": "6.6.6.6"}, "http 127.0.0.1 room"),
        (None, "10.0.0.2", {"for": "6.6.6.6", "proto": "https"}, "http 10.0.0.2 room"),
        (None, "::1", {"proto": "https", "host": "forged"}, "https ::1 room"),
        (0, "127.0.0.1", {"for": "6.6.6.6", "proto": "https"}, "http 127.0.0.1 room"),
        (1, "10.0.0.2", {"for": "1.2.3.4:4711", "proto": "https"}, "https 1.2.3.4 room"),
        (
            2,
            "10.0.0.2",
            {"for": "6.6.6.6, 1.2.3.4, 5.5.5.5", "proto": "https,http"},
            "https 1.2.3.4 room",
        ),
        (2, "9.9.9.9", {"for": "6.6.6.6, 6.6.6.7", "proto": "https"}, "http 9.9.9.9 room"),
    ],
)
def test_only_the_entries_of_trusted_proxies_are_believed(settings, hops, peer, headers, seen):
    async def application(scope, receive, send):
        return f"{scope['scheme']} {scope['client'][0]} {dict(scope['headers'])[b'host'].decode()}"

    settings.PROXY_HOPS = hops
    sent = [(f"x-forwarded-{name}".encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "server": ("10.0.0.1", 8000)}
    scope["headers"] = [(b"host", b"room"), *sent]
    assert asyncio.run(BehindProxy(application)(scope, None, None)) == seen


@pytest.mark.parametrize(
    ("said", "others", "scheme"),
    [
        (b"http", [(b"fly-forwarded-port", b"80")], "http"),
        (b"https", [(b"fly-forwarded-port", b"443")], "https"),
        (b"http", [], "https"),  # an inner proxy has put its own scheme in the outer one's place
    ],
)
def test_behind_fly_the_one_scheme_is_the_visitors(settings, said, others, scheme):
    async def application(scope, receive, send):
        return scope["client"][0], scope["scheme"]

    settings.HTTPS, settings.PROXY_HOPS = True, 2
    headers = [(b"x-forwarded-for", b"1.2.3.4, 5.5.5.5"), (b"x-forwarded-proto", said), *others]
    scope = {"type": "http", "scheme": "http", "client": ("172.16.0.2", 1), "headers": headers}
    assert asyncio.run(BehindProxy(application)(scope, None, None)) == ("1.2.3.4", scheme)


def test_visitors_are_kept_to_https_but_monitors_are_not(site):
    process = site.room.url
    plain = httpx.get(f"http://127.0.0.1:{site.plain_port}/me/", headers=FORGED, timeout=30)
    assert plain.headers["Location"] == f"https://{NAME}/me/"
    assert httpx.get(f"{process}/me/", timeout=30).headers["Location"] == f"{site.url}/me/"
    assert (
        httpx.get(f"{process}/healthz", headers={"Host": "10.0.0.5:8001"}, timeout=30).text
        == "ok\n"
    )
    with browser_at(site) as browser:
        assert re.match(r"max-age=[1-9]", browser.get("/").headers["Strict-Transport-Security"])
        assert browser.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
        asked = browser.get("/metrics", headers={"Authorization": "Bearer for-metrics"})
        assert asked.status_code == 404
    for origin in (f"http://{NAME}", f"https://{NAME}"):  # the wrong scheme, the wrong port
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(site, "green-room", origin)
    assert not any("Traceback" in server.output for server in site.room.servers)


def test_djangos_deployment_check_is_clean(site):
    result = site.room.command("manage", "check", "--deploy", "--fail-level", "WARNING")
    assert result.stdout == "System check identified no issues (0 silenced).\n", result.stderr


def test_a_visitor_cannot_move_the_rooms_links(room):
    answer = httpx.get(
        f"{room.url}/tables/Green-Room/", headers={"Daphne-Root-Path": "/x"}, timeout=30
    )
    assert answer.headers["Location"] == "/tables/green-room/"
