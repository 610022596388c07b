"""What a visitor is told when the database is down or its disk is full."""

import errno
import logging
import sys
import tempfile
from pathlib import Path

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views import defaults

from casino.config.write_ahead_log import wal_size
from tables.live.store.db_errors import is_outage

logger = logging.getLogger(__name__)

_POSTGRES_DISK_FULL = "53100"
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_REMEMBER_SECONDS = 30
_PROBE = bytes(128 * 1024)  # more than any form writes


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also gets the errors of every middleware."""
    error = sys.exception()
    if not (isinstance(error, Exception) and is_outage(error)):
        return defaults.server_error(request)
    if getattr(error.__cause__, "sqlstate", None) == _POSTGRES_DISK_FULL:
        cache.set("disk full", True, _REMEMBER_SECONDS)
    if cache.add("outage logged", True, _REMEMBER_SECONDS):
        logger.warning("A page could not use the database: %s", error)
    if disk_is_full():
        title = _("The room’s disk is full")
        reason = _(
            "Nothing can be saved until whoever runs the room frees some space. Your chips are"
            " safe. Tell them, and then try again."
        )
    else:
        title = _("The room cannot save just now")
        reason = _("Its database is not answering. Your chips are safe. Try again in a moment.")
    # With no request, the page needs nothing from the database.
    response = render(None, "refused.html", {"title": title, "reason": reason}, status=503)
    add_never_cache_headers(response)
    return response


def disk_is_full() -> bool:
    """PostgreSQL's disk is out of reach, so there it is whether a page lately found it full."""
    if connection.vendor != "sqlite":
        return bool(cache.get("disk full"))
    database = Path(connection.settings_dict["NAME"])
    # A file beside the database, because a write to the database would wait for the tables' lock.
    try:
        with tempfile.TemporaryFile(dir=database.parent) as probe:
            probe.seek(wal_size(database))  # there may be a limit on the size of a file
            probe.write(_PROBE)
    except OSError as error:
        return error.errno in _CANNOT_WRITE
    return False
