import re

import httpx
import pytest

from casino.pages.static_files import StaticFiles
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
    assert "javascript" in module.headers["Content-Type"]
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
