"""An HTTP client that loads a page as a browser does: with cookies, a cache and six connections."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from typing import NamedTuple, Self
from urllib.parse import urlencode, urljoin

from benchmarks.wire import SESSION_COOKIE, BrokenRun

CONNECTIONS = 6

_IN_PAGE = re.compile(r'(?:href|src)="(/static/[^"#]+|/manifest[^"]+)')
_IN_STYLESHEET = re.compile(r'url\("(\.[^"]+)"')
_HIDDEN_FIELD = re.compile(r'type="hidden" name="(csrfmiddlewaretoken|form_id)" value="([^"]+)"')
_FRESH = re.compile(r"max-age=[1-9]")  # for longer than any run


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str


class Browser:
    """`address` is who a proxy says it is, since the room limits what one address may do."""

    def __init__(self, port: int, address: str = "10.0.0.1", session: str = "") -> None:
        self.requests = 0
        self.cookies = SimpleCookie({SESSION_COOKIE: session} if session else {})
        self._address = address
        self._origin = f"http://127.0.0.1:{port}"
        self._cache: dict[str, Reply] = {}
        self._lines = [HTTPConnection("127.0.0.1", port, timeout=60) for _ in range(CONNECTIONS)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hang_up()

    def hang_up(self) -> None:
        """The next request connects again."""
        for line in self._lines:
            line.close()

    @property
    def headers(self) -> dict[str, str]:
        return {
            "Cookie": "; ".join(
                f"{name}={each.coded_value}" for name, each in self.cookies.items()
            ),
            "Origin": self._origin,
            "X-Forwarded-For": self._address,
            "X-Forwarded-Proto": "http",
        }

    def visit(self, path: str) -> str:
        """The page's HTML, once all that it refers to has been loaded too."""
        page = self.get(path)
        stylesheets = self._get_all(_IN_PAGE.findall(page))
        self._get_all(
            [
                urljoin(address, image)
                for address, text in stylesheets.items()
                if address.endswith(".css")
                for image in _IN_STYLESHEET.findall(text)
            ]
        )
        return page

    def get(self, path: str, connection: int = 0) -> str:
        kept = self._cache.get(path)
        if kept and _FRESH.search(kept.headers.get("Cache-Control", "")):
            return kept.text
        etag = kept and kept.headers["ETag"]
        reply = self._ask(connection, path, {"If-None-Match": etag} if etag else {})
        if kept and reply.status == HTTPStatus.NOT_MODIFIED:
            return kept.text
        if reply.status >= HTTPStatus.MULTIPLE_CHOICES:
            raise BrokenRun(f"{path} answered {reply.status}.")
        self._cache[path] = reply
        return reply.text

    def submit(self, page: str, action: str, **fields: str) -> str:
        """Send the first form of `page`, which must be accepted. Gives the address that follows."""
        hidden = dict(reversed(_HIDDEN_FIELD.findall(page)))
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        reply = self._ask(0, action, form, urlencode(hidden | fields))
        if reply.status not in (HTTPStatus.FOUND, HTTPStatus.NO_CONTENT):
            raise BrokenRun(f"{action} answered {reply.status}.")
        return reply.headers.get("Location", "")

    def _get_all(self, paths: list[str]) -> dict[str, str]:
        paths = list(dict.fromkeys(paths))

        def get_share(connection: int) -> dict[str, str]:
            return {path: self.get(path, connection) for path in paths[connection::CONNECTIONS]}

        with ThreadPoolExecutor(CONNECTIONS) as threads:
            shares = list(threads.map(get_share, range(CONNECTIONS)))
        return {path: text for share in shares for path, text in share.items()}

    def _ask(
        self, connection: int, path: str, headers: dict[str, str], form: str | None = None
    ) -> Reply:
        self.requests += 1
        line = self._lines[connection]
        headers = {**self.headers, "Accept-Encoding": "gzip", **headers}
        line.request("POST" if form else "GET", path, form, headers)
        response = line.getresponse()
        body = response.read()
        if body and response.headers["Content-Encoding"] == "gzip":
            body = gzip.decompress(body)
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return Reply(response.status, response.headers, body.decode(errors="replace"))
