"""A table's card. It is drawn once in each language, until the table changes."""

from base64 import urlsafe_b64encode
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from tables.language.words import language_for
from tables.lobby.listings import TABLES_CACHED, Listing


class TableCard(NamedTuple):
    slug: str
    name: str
    people: int
    bots: int
    free: int
    html: str
    version: str  # a digest of `html`, so the same in every process


@lru_cache(maxsize=TABLES_CACHED * len(settings.LANGUAGES))
def card_of(listing: Listing, language: str) -> TableCard:
    with translation.override(language):
        edge = render_to_string(
            "odds/edge.html", {"edge": listing.house_edge_pct, "slug": listing.slug}
        )
        drawn = render_to_string("lobby/card.html", {"listing": listing, "edge": edge})
    html = "".join(line.lstrip(" ") for line in drawn.split("\n"))
    version = urlsafe_b64encode(blake2b(html.encode(), digest_size=6).digest()).decode()
    name = language_for(language).say(listing.name)
    return TableCard(listing.slug, name, listing.people, listing.bots, listing.free, html, version)
