"""For load balancers and monitors."""

from collections.abc import Callable

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

View = Callable[[HttpRequest], HttpResponse]


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM tables_livestate LIMIT 1")
    except Error:
        return HttpResponse("The database is down.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def answer_monitors(get_response: View) -> View:
    """Middleware, not routes: a monitor calls each process by any address, over plain HTTP."""
    views: dict[str, View] = {"/healthz": healthz}
    if settings.METRICS_TOKEN:
        from casino.metrics import metrics  # a room without a token never loads Prometheus

        views["/metrics"] = metrics

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in views:
            return get_response(request)
        response = views[request.path](request)
        add_never_cache_headers(response)
        return response

    return middleware
