"""The language in which a socket is sent its words."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request, get_supported_language_variant


def language_of(scope: Mapping[str, Any]) -> str:
    """`?language=CODE`, or else Django's rule for a page: the cookie, then `Accept-Language`."""
    query = dict(parse_qsl(scope.get("query_string", b"").decode("latin-1")))
    with suppress(LookupError):
        return get_supported_language_variant(query.get("language", "").lower())

    def lines(header: bytes) -> list[str]:
        return [value.decode("latin-1") for name, value in scope["headers"] if name == header]

    request = HttpRequest()
    request.COOKIES = parse_cookie("; ".join(lines(b"cookie")))
    request.META["HTTP_ACCEPT_LANGUAGE"] = ",".join(lines(b"accept-language"))
    return get_language_from_request(request)
