"""The manuals' own links, and what points at them."""

import re

import pytest

from tests.support.room import ROOT

DOCS = ROOT / "docs"
MANUALS = [DOCS / name for name in ("players", "hosts", "developers")]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
SOURCES = ["benchmarks", "casino", "deploy", "static", "tables", "templates", "tests"]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link and picture within the project."""
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text())
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def leads_somewhere(target, anchor):
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert [link for link in links(page) if not leads_somewhere(*link)] == []


def test_the_readme_lists_every_manual_and_each_manual_lists_its_pages():
    listed = {target for target, _ in links(ROOT / "README.md") if target.name == "README.md"}
    assert listed == {manual / "README.md" for manual in MANUALS}
    for manual in MANUALS:
        listed |= {target for target, _ in links(manual / "README.md") if target.parent == manual}
    assert set(DOCS.rglob("*.md")) <= listed


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links(page)}
    assert set((DOCS / "pictures").iterdir()) <= shown


@pytest.mark.parametrize("page", sorted(DOCS.glob("players/*.md")), ids=lambda page: page.name)
def test_a_players_page_has_a_picture_and_no_routes(page):
    assert any(target.suffix == ".png" for target, _ in links(page))
    assert re.findall(r"`/|\bGET\b|\bPOST\b", page.read_text()) == []


def test_every_page_that_the_source_names_exists():
    files = [ROOT / "Dockerfile", ROOT / "compose.yaml"]
    files += [file for folder in SOURCES for file in (ROOT / folder).rglob("*")]
    named = {
        (path.decode(), anchor.decode())
        for file in files
        if file.is_file() and file.suffix != ".pyc"
        for path, anchor in re.findall(rb"\b(docs/[\w/]+\.md)#?([\w-]*)", file.read_bytes())
    }
    assert named
    assert [link for link in named if not leads_somewhere(ROOT / link[0], link[1])] == []
