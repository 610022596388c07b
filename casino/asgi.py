"""The room as an ASGI application."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
pages = get_asgi_application()

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from casino.origin import SameOrigin  # noqa: E402
from casino.proxy import BehindProxy  # noqa: E402
from tables.live.routing import sockets  # noqa: E402

application = BehindProxy(ProtocolTypeRouter({"http": pages, "websocket": SameOrigin(sockets)}))
