"""Every route in the URL configuration, and every field of every form class."""

from django import forms
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

# Answered by middleware, so they are in no URL configuration.
UNROUTED = ["/healthz", "/metrics", "/static/%(file)s", "/%(url)s"]
SOCKETS = [
    "/ws/clubs/%(slug)s/",
    "/ws/lobby/",
    "/ws/tables/%(slug)s/",
    "/ws/tables/%(slug)s/night/",
    "/ws/tournaments/%(slug)s/",
]


def routes():
    """Paths such as `/tables/%(slug)s/`."""

    def under(resolver, prefix):
        for entry in resolver.url_patterns:
            path = prefix + normalize(entry.pattern.regex.pattern)[0][0]
            yield from under(entry, path) if isinstance(entry, URLResolver) else [path]

    return sorted({*under(get_resolver(), "/"), *UNROUTED, *SOCKETS})


def field_sets():
    """For the views that take a form which no page of theirs shows."""
    routes()  # imports the views, and so their forms

    def below(kind):
        for child in kind.__subclasses__():
            if child.__module__.startswith(("casino", "tables")):
                yield tuple(child.base_fields)
            yield from below(child)

    return sorted(set(below(forms.BaseForm)) - {()})
