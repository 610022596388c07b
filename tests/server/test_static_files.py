import re
import socket
from contextlib import contextmanager
from http.client import parse_headers

import httpx
import pytest
from django.templatetags.static import static

from benchmarks.browser import Browser
from casino.pages.static_files import StaticFiles
from casino.server.static_channel import ready_reply
from tests.support.room import ROOT


@pytest.fixture
def browser(room):
    with httpx.Client(base_url=room.url, timeout=60) as browser:
        yield browser


def test_a_pages_files_come_compressed_and_are_kept_for_good(browser):
    page = browser.get("/tables/green-room/")
    addresses = set(re.findall(r'"(/static/[^"#]+)', page.text))
    assert len(addresses) > 50
    for address in addresses:
        assert "immutable" in browser.get(address).raise_for_status().headers["Cache-Control"]
    module = browser.get(next(each for each in addresses if each.endswith("/play/main.js")))
    assert module.content == (ROOT / "static/play/main.js").read_bytes()
    assert module.headers["Content-Encoding"] == "gzip"
    assert module.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert module.headers["Access-Control-Allow-Origin"] == "*"
    assert module.headers["Content-Security-Policy"] == page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("version", ["", "0123456789ab/"])
def test_an_address_from_before_an_upgrade_answers_but_is_checked_every_time(browser, version):
    address = f"/static/{version}css/base.css"
    first = browser.get(address, headers={"Accept-Encoding": "identity"})
    assert first.content == (ROOT / "static/css/base.css").read_bytes()
    assert (first.headers["Cache-Control"], first.headers.get("Content-Encoding")) == (
        "no-cache",
        None,
    )
    assert browser.get(address, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    assert browser.get(address, headers={"If-None-Match": '"older"'}).status_code == 200


def test_only_static_files_are_there_and_only_to_be_read(browser):
    for name in ("", "css/", "nothing.js", "%2e%2e/manage.py", "css/base.css%00"):
        assert browser.get(f"/static/{name}").status_code == 404
    assert browser.post("/static/css/base.css").status_code == 405


def test_an_edit_makes_a_new_version_and_leaves_the_running_one_as_it_was(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "a.js").write_text("old")
    running = StaticFiles()
    assert StaticFiles().version == running.version
    (tmp_path / "a.js").write_text("new")
    assert StaticFiles().version != running.version
    assert running.answer("GET", f"/static/{running.version}/a.js", {}).content == b"old"


def plain_request(more="", name="css/base.css"):
    path = static(name)
    return f"GET {path} HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip, br\r\n{more}\r\n".encode()


def read_reply(stream):
    status, headers = stream.readline(), parse_headers(stream)
    del headers["Server"], headers["Date"]
    body = stream.read(int(headers["Content-Length"]))
    return status, {name.lower(): value for name, value in headers.items()}, body


@contextmanager
def line_to(room):
    with socket.create_connection(("127.0.0.1", room.server.port), timeout=60) as line:
        yield line, line.makefile("rb")


@pytest.mark.parametrize("name", ["css/base.css", "art/icon-512.png"])
def test_the_quick_way_to_a_file_gives_what_the_usual_way_does(room, name):
    quick, usual = plain_request(name=name), plain_request('If-None-Match: "a"\r\n', name)
    assert ready_reply(quick)
    assert not ready_reply(usual)
    with line_to(room) as (line, stream):
        replies = []
        for request in (quick, usual, quick):
            line.sendall(request)
            replies.append(read_reply(stream))
    assert replies[0] == replies[1] == replies[2]
    assert replies[0][0] == b"HTTP/1.1 200 OK\r\n"


def test_a_body_that_reads_like_a_request_for_a_file_is_only_a_body(room):
    body = plain_request()
    with line_to(room) as (line, stream):
        head = b"POST / HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
        line.sendall(head % len(body))
        assert stream.readline() + stream.readline() == b"HTTP/1.1 100 Continue\r\n\r\n"
        line.sendall(body)
        assert read_reply(stream)[0].startswith(b"HTTP/1.1 403")


def test_a_second_visit_asks_only_for_the_page(room):
    with Browser(room.server.port) as visitor:
        visitor.visit("/tables/green-room/")
        first = visitor.requests
        visitor.visit("/tables/green-room/")
    assert first > 50
    assert visitor.requests == first + 1
