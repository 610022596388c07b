"""/healthz and /metrics, for load balancers and monitors."""

from collections.abc import Callable

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from casino.middleware.metrics import metrics
from casino.middleware.outages import disk_is_full
from tables.live.models.state import LiveState
from tables.live.runtime import runtime_of
from tables.live.store.db_errors import is_outage

View = Callable[[HttpRequest], HttpResponse]


def healthz(request: HttpRequest) -> HttpResponse:
    if disk_is_full():
        return _unhealthy("The disk is full, or cannot be written to.")
    try:
        LiveState.objects.exists()
    except Error as error:
        if not is_outage(error):
            raise
        return _unhealthy("The database is down.")
    if runtime_of(request).hub.paused:
        return _unhealthy("Play is paused, because the database is not saving.")
    return HttpResponse("ok\n", "text/plain")


def _unhealthy(reason: str) -> HttpResponse:
    return HttpResponse(f"{reason}\n", "text/plain", status=503)


def answer_monitors(get_response: View) -> View:
    """Answers before the host check and HTTPS redirect, as monitors call a process directly."""
    views: dict[str, View] = {"/healthz": healthz}
    if settings.METRICS_TOKEN:
        views["/metrics"] = metrics

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in views:
            return get_response(request)
        response = views[request.path](request)
        add_never_cache_headers(response)
        return response

    return middleware
