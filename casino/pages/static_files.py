"""Static files, served from memory at addresses that a browser may cache for good.

An address is /static/VERSION/NAME, and one version covers every file. So the relative imports in
a module, and the relative URLs in a stylesheet, are versioned too. WhiteNoise is not used
because it needs a step at installation, to write the compressed copies to disk.
"""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cache, cached_property
from mimetypes import MimeTypes
from pathlib import Path

from csp.utils import build_policy
from django.conf import settings
from django.contrib.staticfiles import finders, storage
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.cache import get_conditional_response

from tables.language.scripts import catalogue_script, script_name

ADDRESS = re.compile(r"/static/(?:(?P<version>[0-9a-f]{12})/)?(?P<name>.+)")
FOR_GOOD = "public, max-age=31536000, immutable"

# Python's own table. The module's functions also read Windows's, which may call a script text.
_MEDIA_TYPES = MimeTypes()
_MEDIA_TYPES.add_type("text/javascript", ".js")  # as in Python 3.12 and later


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


@dataclass
class StaticFile:
    name: str
    content: bytes

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, compresslevel=6, mtime=0)

    @cached_property
    def etag(self) -> str:
        return f'W/"{_digest(self.content)}"'

    @cached_property
    def content_type(self) -> str:
        kind = _MEDIA_TYPES.guess_type(self.name)[0] or "application/octet-stream"
        return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


class StaticFiles:
    """Every file as it is now, so that an upgrade on disk cannot change what a version means."""

    def __init__(self) -> None:
        self._files: dict[str, StaticFile] = {}
        for finder in finders.get_finders():
            for path, folder in finder.list([".*"]):
                name = Path(path).as_posix()
                self._files.setdefault(name, StaticFile(name, Path(folder.path(path)).read_bytes()))
        for code, _ in settings.LANGUAGES:
            self._files[script_name(code)] = StaticFile(script_name(code), catalogue_script(code))
        listing = sorted((name, file.etag) for name, file in self._files.items())
        self.version = _digest(repr(listing).encode())
        self._headers = {
            "Access-Control-Allow-Origin": "*",
            "Content-Security-Policy": build_policy(),
            "X-Content-Type-Options": "nosniff",
            "Vary": "Accept-Encoding",
        }

    def answer(self, request: HttpRequest) -> HttpResponse | None:
        """None if the address is not a static file's."""
        address = ADDRESS.fullmatch(request.path)
        if not (address and (file := self._files.get(address["name"]))):
            return None
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        # A page from another version gets today's file, which must not be kept under that address.
        kept = FOR_GOOD if address["version"] == self.version else "no-cache"
        headers = {**self._headers, "Cache-Control": kept, "ETag": file.etag}
        content = file.content
        # `Pages` has already removed a header that refuses it with `gzip;q=0`.
        takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
        if takes_gzip and len(file.gzipped) < len(content):
            content, headers["Content-Encoding"] = file.gzipped, "gzip"
        response = HttpResponse(content, file.content_type, headers=headers)
        return get_conditional_response(request, etag=file.etag, response=response)


@cache
def _at_start() -> StaticFiles:
    return StaticFiles()


def static_files() -> StaticFiles:
    """While debugging, they are read again each time, so that an edit shows."""
    return StaticFiles() if settings.DEBUG else _at_start()


class VersionedStorage(storage.StaticFilesStorage):
    """Gives `{% static %}` its addresses."""

    def url(self, name: str | None) -> str:
        version = "" if settings.DEBUG else f"{_at_start().version}/"
        return f"{settings.STATIC_URL}{version}{name}"
