from typing import Any, cast

from channels.routing import URLRouter
from django.urls import path, re_path

from tables.live.consumers import NowhereConsumer, TableConsumer
from tables.live.lobby import LobbyConsumer

sockets = URLRouter(
    [
        path("ws/tables/<slug:slug>/", cast(Any, TableConsumer.as_asgi())),
        path("ws/lobby/", cast(Any, LobbyConsumer.as_asgi())),
        re_path("", cast(Any, NowhereConsumer.as_asgi())),
    ]
)
