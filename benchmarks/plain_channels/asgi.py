from typing import Any, cast

from django.core.asgi import get_asgi_application

pages = get_asgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import AllowedHostsOriginValidator  # noqa: E402
from django.urls import path  # noqa: E402

from benchmarks.plain_channels.consumers import TableConsumer  # noqa: E402

routes = URLRouter([path("ws/tables/<slug:slug>/", cast(Any, TableConsumer.as_asgi()))])
application = ProtocolTypeRouter(
    {"http": pages, "websocket": AllowedHostsOriginValidator(AuthMiddlewareStack(routes))}
)
