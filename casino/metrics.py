"""This process's figures for Prometheus, gathered only when it asks."""

from collections.abc import Iterator
from itertools import accumulate

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from tables.live.room import room
from tables.live.tallies import Spread, tallies


class RoomCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        hub = room.hub
        yield GaugeMetricFamily("soft17_sockets", "Open sockets.", tallies.sockets)
        yield GaugeMetricFamily(
            "soft17_tables_watched", "Tables with a socket open.", len(hub.audiences)
        )
        yield GaugeMetricFamily(
            "soft17_commands_waiting", "Commands that are not yet saved.", tallies.in_flight
        )
        yield GaugeMetricFamily("soft17_paused", "1 while the room cannot save.", hub.paused)
        if hub.relay:
            yield GaugeMetricFamily("soft17_redis_up", "1 while Redis answers.", hub.relay.up)
        yield CounterMetricFamily(
            "soft17_sockets_over_limit", "Sockets closed for passing a limit.", tallies.turned_away
        )
        commands = CounterMetricFamily(
            "soft17_commands", "Players' commands, by ok or error code.", labels=["result"]
        )
        for result, count in dict(tallies.commands).items():
            commands.add_metric([str(result)], count)
        yield commands
        yield _histogram("soft17_commit_seconds", "Time to save a batch.", tallies.commit_seconds)
        yield _histogram("soft17_batch_size", "Commands saved together.", tallies.batch_size)


def _histogram(name: str, summary: str, spread: Spread) -> Metric:
    bounds = [*(str(float(bound)) for bound in spread.bounds), "+Inf"]
    buckets = list(zip(bounds, accumulate(spread.counts), strict=True))
    return HistogramMetricFamily(name, summary, buckets, spread.total)


_registry = CollectorRegistry()
_registry.register(RoomCollector())
ProcessCollector(registry=_registry)


def metrics(request: HttpRequest) -> HttpResponse:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and constant_time_compare(token, settings.METRICS_TOKEN):
        return HttpResponse(generate_latest(_registry), CONTENT_TYPE_LATEST)
    return HttpResponse(
        "Send SOFT17_METRICS_TOKEN as a bearer token.\n",
        "text/plain",
        status=401,
        headers={"WWW-Authenticate": "Bearer"},
    )
