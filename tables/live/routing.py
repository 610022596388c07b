from typing import Any, cast

from channels.routing import URLRouter
from channels.sessions import SessionMiddlewareStack
from django.urls import path

from tables.live.consumers import TableConsumer

sockets = SessionMiddlewareStack(
    URLRouter([path("ws/tables/<slug:slug>/", cast(Any, TableConsumer.as_asgi()))])
)
