"""Requests that are nearly right, as bytes: an HTTP library would refuse to send most of them."""

import html
import http.client
import re
import socket
from contextlib import closing, suppress
from urllib.parse import parse_qsl, quote_from_bytes

CSRF = b"t" * 32
ACCENTS = "a" + "\u0301\u0316" * 700
NUMBERS = [
    *(str(n) for n in (0, 1, 2, 7, -1, 2**15, 2**31, 2**63 - 1, 2**63, -(2**63) - 1, 10**30)),
    *("9" * 400, "9" * 4000, "9" * 4400, "1e999999", "1e-999999", "nan", "inf", "1.5", "²", "٣"),
]
WORDS = [
    *("", " ", "on", "True", "all", "null", "a,b", "1,2", "1.-9", "-", "_", "%", "%s", "{}", "[]"),
    *("\0", "a\0b", "\ud800", "\r\nX: y", "\x7f", "\x85", "\u2028", "é", "İß", "猫", "🂡", ACCENTS),
    *("'", '"', "\\", '"\\000"', "(", "*", "<b>", "..", "../..", "/", "//[", "http://["),
    *("http://a:b", "/tables/lobby-table/", "/\0", "/猫"),
    *("x" * 300, "x" * 4000, "a " * 1500, "é " * 600, "é" * 290),
    *("0001-01-01", "9999-12-31", "2026-02-30"),
    *("9999-12-31 23:59:59-23:00", "0001-01-01 00:00+23:00"),
    *("[" * 3000, '{"at":"0001-01-01T00:00:00","values":{"name":[],"bots":{},"passcode":1}}'),
]
VALUES = [text.encode(errors="surrogatepass") for text in NUMBERS + WORDS] + [b"\xff\xfe"]
METHODS = [b"HEAD", b"PUT", b"DELETE", b"OPTIONS", b"PATCH", b"TRACE", b"get", b"BREW"]
QUERY_NAMES = [
    *("next", "invite", "page", "period", "before", "after", "q", "p", "o", "all", "e", "_popup"),
    *("_to_field", "_facets", "_changelist_filters", "app_label", "model_name", "field_name", "id"),
    *("id__in", "id__gt", "id__range", "id__isnull", "name", "name__regex", "table__id__exact"),
    *("at__year", "at__gte", "ended_at__lt", "seats__player", "player", "host", "kind", "decks"),
    *("table", "topic", "habit", "system", "edge", "code", "mistakes", "rounds", "bots", "charlie"),
]
HEADERS = [
    *("Host", "Origin", "Referer", "Accept", "Accept-Encoding", "User-Agent", "Authorization"),
    *("Range", "If-None-Match", "If-Modified-Since", "If-Match", "X-CSRFToken", "Cookie"),
    *("X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "Daphne-Root-Path"),
    *("Upgrade", "Content-Type"),
]
FORM, MULTIPART = b"application/x-www-form-urlencoded", b"multipart/form-data; boundary=B"
CHARSETS = [b"utf-16", b"iso-8859-1", b"hex", b"punycode", b"unicode_escape", b"idna", b"\xe9", b""]
CONTENT_TYPES = [
    *(kind + b"; charset=" + name for kind in (FORM, MULTIPART) for name in CHARSETS),
    *(FORM, MULTIPART, b"multipart/form-data", b"application/json", FORM + b"; a*=nope''%ff"),
]
HANDSHAKE = {
    "Upgrade": b"websocket",
    "Connection": b"Upgrade",
    "Origin": b"http://localhost",
    "Sec-WebSocket-Version": b"13",
    "Sec-WebSocket-Key": b"A" * 22 + b"==",
}
PART_ENDINGS = [b"", b'; filename="a"', b"; a*=nope''%ff", b"\r\nContent-Transfer-Encoding: base64"]


def send(port, request):
    """The status and the body."""
    with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
        with suppress(ConnectionError):  # a refusal may come before all of it is sent
            connection.sendall(request)
        method = request.partition(b" ")[0].decode()
        with closing(http.client.HTTPResponse(connection, method=method)) as response:
            response.begin()
            return response.status, response.read().decode(errors="replace")


def as_bytes(method, target, headers, body=b""):
    headers = {"Host": b"localhost", "Content-Length": b"%d" % len(body), **headers}
    lines = [name.encode() + b": " + value for name, value in headers.items()]
    return b"\r\n".join([b"%s %s HTTP/1.1" % (method, target), *lines, b"", body])


def cookie_header(cookies):
    return b"; ".join(name.encode() + b"=" + value for name, value in cookies.items())


def fields_on(page):
    """What its forms would send as they stand, and what its links ask for."""
    found = {}
    for query in re.findall(r'href="[^"?]*\?([^"]*)"', page):
        found |= parse_qsl(html.unescape(query))
    for tag in re.findall(r"<(?:input|button|textarea)\b[^>]*>", page):
        attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', tag))
        if attributes.get("type") == "checkbox":
            attributes["value"] = "on" if "checked" in tag else ""
        if "name" in attributes:
            found[attributes["name"]] = html.unescape(attributes.get("value", "3"))
    found |= re.findall(r'<select name="(\w+)".*?value="([^"]*)" selected', page, re.DOTALL)
    return {name: value.encode() for name, value in found.items()}


class OddRequests:
    """Each is odd in only a way or two, so that it gets past the first check."""

    def __init__(self, random, field_sets, cookie_names):
        self.random, self.field_sets, self.cookie_names = random, field_sets, cookie_names

    def make(self, route, arguments, cookies, shown):
        """`arguments` are good ones for the route, and `shown` is from `fields_on` its page."""
        pick = self.random.choice
        ways = ["query", "field", "query", "field", "path", "method", "cookie", "header", "body"]
        if route.startswith("/ws/"):
            ways = ["query", "path", "cookie", "header"]
        odd = set(self.random.choices(ways, k=pick([1, 1, 2])))
        fields = dict(shown)
        if not fields or self.random.random() < 0.3:
            fields = {name: pick([b"1", b"2"]) for name in pick(self.field_sets)} | fields
        posts = odd & {"field", "body"} or ("query" not in odd and pick([True, False]))
        method = pick(METHODS) if "method" in odd else b"POST" if posts else b"GET"

        if "path" in odd and arguments:
            arguments = arguments | {pick(sorted(arguments)): quote_from_bytes(self.value())}
        target = (route % arguments).encode()
        if "path" in odd and not arguments:
            target += self.escaped(self.value())
        if "query" in odd:
            names = [pick(pick([QUERY_NAMES, sorted(fields)])) for _ in range(pick([1, 1, 2]))]
            target += b"?" + self.encoded({name: self.value() for name in names})

        if "cookie" in odd:
            cookies = cookies | {pick(self.cookie_names): self.value()}
        # An address of its own, to stay under the limits.
        address = b"10.%d.%d.%d" % tuple(self.random.randbytes(3))
        headers = {"Cookie": cookie_header(cookies), "X-Forwarded-For": address}
        headers |= {"X-Forwarded-Proto": b"http", "X-CSRFToken": CSRF, "Content-Type": FORM}
        if route.startswith("/ws/") and method == b"GET":
            headers |= HANDSHAKE
        if "header" in odd:
            headers[pick(HEADERS)] = self.value().replace(b"\r\n", b"")

        fields |= {"csrfmiddlewaretoken": CSRF, "form_id": address}
        if "field" in odd:
            fields[pick([*sorted(fields), "next"])] = self.value()
        body = self.encoded(fields) if method != b"GET" else b""
        if "body" in odd:
            headers["Content-Type"] = pick(CONTENT_TYPES)
            parts = self.multipart(fields)
            body = pick([body, parts, parts, parts[: len(parts) // 2], self.value(), b"a&" * 1500])
        return as_bytes(method, target, headers, body)

    def value(self):
        return self.random.choice(VALUES)

    def escaped(self, value):
        """Now and then, bytes that should be escaped are not."""
        raw = bytes(range(128, 256)) if self.random.random() < 0.1 else b""
        return b"".join(
            bytes([b]) if b in raw or b in b"0123456789ax" else b"%%%02X" % b for b in value
        )

    def encoded(self, fields):
        return b"&".join(name.encode() + b"=" + self.escaped(v) for name, v in fields.items())

    def multipart(self, fields):
        odd = self.random.choice(sorted(fields))
        part = b'--B\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n'
        parts = [
            part % (name.encode(), self.random.choice(PART_ENDINGS) if name == odd else b"", value)
            for name, value in fields.items()
        ]
        return b"".join(parts) + b"--B--\r\n"
