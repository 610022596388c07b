import re
import time

import httpx
import pytest
from django.templatetags.static import static
from django.utils.http import parse_http_date

from benchmarks.browser import Browser
from casino.pages.static_files import StaticFiles
from tests.support.room import ROOT


@pytest.fixture
def browser(room):
    with httpx.Client(base_url=room.url, timeout=60) as browser:
        yield browser


def test_a_pages_files_come_compressed_and_are_kept_for_good(browser):
    page = browser.get("/tables/green-room/")
    addresses = set(re.findall(r'"(/static/[^"#]+)', page.text))
    assert len(addresses) > 5
    for address in [*addresses, static("css/base.css") + "?retry=1"]:
        assert "immutable" in browser.get(address).raise_for_status().headers["Cache-Control"]
    module = browser.get(next(each for each in addresses if each.endswith("/bundles/table.js")))
    assert module.content == (ROOT / "static/bundles/table.js").read_bytes()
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


def test_an_edit_makes_a_new_version_and_leaves_the_running_one_as_it_was(settings, tmp_path, rf):
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "a.js").write_text("old")
    running = StaticFiles()
    assert StaticFiles().version == running.version
    (tmp_path / "a.js").write_text("new")
    assert StaticFiles().version != running.version
    assert running.answer(rf.get(f"/static/{running.version}/a.js")).content == b"old"


@pytest.mark.parametrize("path", ["/", "/static/css/base.css"])
@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("br, gzip", "gzip"),
        ("gzip;q=0.01", "gzip"),
        ("gzip;q=0", None),
        ("gzip; Q=0.000, identity", None),
    ],
)
def test_a_client_that_refuses_gzip_is_not_sent_it(browser, path, accepted, encoding):
    reply = browser.get(path, headers={"Accept-Encoding": accepted}).raise_for_status()
    assert reply.headers.get("Content-Encoding") == encoding


@pytest.mark.parametrize("known", ["W/{}", "{}", '"older", W/{}', "*"])
def test_a_file_is_not_sent_again_however_its_etag_is_given(browser, known):
    address = static("css/base.css")
    etag = browser.get(address).headers["ETag"].removeprefix("W/")
    again = browser.get(address, headers={"If-None-Match": known.format(etag)})
    assert again.status_code == 304
    assert "immutable" in again.headers["Cache-Control"]


def test_every_response_has_one_date(browser):
    began = int(time.time())
    replies = [browser.get(path) for path in ("/", static("css/base.css"), "/nothing")]
    replies.append(browser.post("/", content=bytes(300_000)))
    assert [reply.status_code for reply in replies] == [200, 200, 404, 413]
    for reply in replies:
        assert parse_http_date(reply.headers["Date"]) >= began


def test_a_second_visit_asks_only_for_the_page(room):
    with Browser(room.server.port) as visitor:
        visitor.visit("/tables/green-room/")
        first = visitor.requests
        visitor.visit("/tables/green-room/")
    assert first > 5
    assert visitor.requests == first + 1
