"""The tags that give a page its script and style sheets."""

import re

import pytest

from tests.support.room import ROOT


@pytest.mark.parametrize(("debug", "folder"), [(False, "bundles"), (True, "entries")])
def test_a_page_loads_the_plain_modules_only_while_debugging(db, client, settings, debug, folder):
    settings.DEBUG = debug
    page = client.get("/").text
    assert re.findall(r'/(\w+)/lobby\.js"', page) == re.findall(r'/(\w+)/base\.css"', page)
    assert f'/{folder}/lobby.js"' in page


def test_the_templates_name_every_entry_and_no_other_bundle():
    named = {
        name
        for template in (ROOT / "templates").rglob("*.html")
        for name in re.findall(r'\{% bundle "(.+?)" %\}', template.read_text(encoding="utf-8"))
    }
    entries = {entry.name for entry in (ROOT / "static/entries").iterdir()}
    assert named == entries - {"retry-files.js"}  # which is written into the page
