"""The room as an ASGI application, for Daphne, uvicorn and `manage.py runserver`."""

import os
from concurrent.futures import ThreadPoolExecutor

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup(set_prefix=False)

# These import models, so they come after Django's set-up.
from casino.application import build_application, build_runtime  # noqa: E402
from casino.cli.errors import CommandError  # noqa: E402
from casino.cli.sqlite_chores import add_sqlite_chores  # noqa: E402
from casino.cli.start_up import start_up  # noqa: E402
from casino.server.lifespan import Lifespan, under_runserver  # noqa: E402

_runtime = build_runtime()
add_sqlite_chores(_runtime)


def _start() -> None:
    if not under_runserver():  # a developer's migrations may be drafts
        _prepare()
    _runtime.start()


def _prepare() -> None:
    # Django allows no queries on the event loop's thread. The loop waits, and requests with it.
    with ThreadPoolExecutor(1) as thread:
        try:
            setup = thread.submit(start_up).result()
        except (CommandError, ImproperlyConfigured) as error:
            raise SystemExit(f"soft17: {error}") from None
    if setup:
        link = f"{settings.PUBLIC_URL}{setup}"
        print(f"Create the admin account with this one-time link: {link}", flush=True)


application = Lifespan(build_application(_runtime), _start)
