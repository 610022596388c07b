"""Reading the operator's settings. An error names the variable but never repeats a password."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from casino.config import write_ahead_log
from casino.config.sqlite_file import database_file

_DEFAULT_PORTS = {"http": 80, "https": 443}
_POSTGRES_SCHEMES = ("postgres", "postgresql")
_SWITCH_VALUES = ("1", "true", "yes", "on", "", "0", "false", "no", "off")


class _LiteralEnv(environ.Env):  # type: ignore[misc]
    def get_value(self, var: str, cast: Any = None, **_: Any) -> Any:
        """An unset variable is empty, and a leading $ is kept: a secret key may start with one.

        django-environ would read such a value as the name of another variable.
        """
        return self.parse_value(self.ENVIRON.get(var, "").strip(), cast)


_env = _LiteralEnv()
text: Callable[[str], str] = _env.str


def switch(name: str) -> bool:
    if text(name).lower() not in _SWITCH_VALUES:  # django-environ would read a typo as "off"
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {text(name)!r}.")
    return bool(_env.bool(name))


def count(name: str) -> int | None:
    if text(name) and not (text(name).isdecimal() and len(text(name)) <= 2):
        raise ImproperlyConfigured(f"{name} must be a whole number such as 2, not {text(name)!r}.")
    return int(text(name)) if text(name) else None


def public_url() -> str:
    """SOFT17_PUBLIC_URL in the form of a browser's Origin header, to be compared with one."""
    name, example = "SOFT17_PUBLIC_URL", "https://cards.example.org"
    if not text(name):
        return ""
    url = _checked_url(name, tuple(_DEFAULT_PORTS), example)
    try:
        host = (url.hostname or "").encode("idna").decode()
    except UnicodeError:
        host = ""
    if not host or " " in host or url.path.strip("/") or url.query or url.fragment or url.username:
        raise ImproperlyConfigured(f"{name} must be a host with no path, like {example}")
    port = "" if url.port in (None, _DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{port}"


def redis_url() -> str:
    if text("REDIS_URL"):
        example = "redis://127.0.0.1:6379/0"
        url = _checked_url("REDIS_URL", ("redis", "rediss", "unix"), example)
        if not (url.path if url.scheme == "unix" else url.hostname):
            raise ImproperlyConfigured(f"REDIS_URL must name a server, like {example}")
    return text("REDIS_URL")


def database(data_dir: Path) -> dict[str, Any]:
    if not text("DATABASE_URL"):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": database_file(data_dir),
            "CONN_MAX_AGE": None,  # each thread keeps its own, as opening one reads the schema
            "OPTIONS": {
                # SQLite has no row locks, so a transaction takes the write lock from its start.
                "transaction_mode": "IMMEDIATE",
                "init_command": f"{write_ahead_log.PRAGMAS} PRAGMA journal_mode=WAL",
                "timeout": write_ahead_log.LOCK_WAIT_SECONDS,
            },
        }
    example = "postgres://user:password@host/database"
    if not _checked_url("DATABASE_URL", _POSTGRES_SCHEMES, example).path.strip("/"):
        raise ImproperlyConfigured(f"DATABASE_URL must name a database, like {example}")
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured(
            "DATABASE_URL needs the PostgreSQL driver. Install soft17 again with its"
            " postgres extra; in a checkout: uv tool install '.[postgres]'"
        )
    from casino.config.postgres import PooledConnection

    config: dict[str, Any] = _env.db_url("DATABASE_URL")
    config["CONN_HEALTH_CHECKS"] = True
    # Such a cursor outlives its transaction, after which a pooler may switch connections.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    config["OPTIONS"] = {
        "connect_timeout": 5,
        # These three give up on a database that has stopped answering without closing the socket.
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 10,
        "keepalives_interval": 2,
        "pool": {
            "connection_class": PooledConnection,
            "min_size": 4,
            "max_size": 16,  # pages have ten threads in all, so six are always left for play
            "timeout": 3,
            "reconnect_timeout": 3,
        },
        **config.get("OPTIONS", {}),
    }
    return config


def passwords() -> list[str]:
    """The passwords in DATABASE_URL and REDIS_URL, both as written and percent-decoded."""
    written = [urlsplit(text(name)).password or "" for name in ("DATABASE_URL", "REDIS_URL")]
    return [*written, *map(unquote, written)]


def _checked_url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    try:
        url = urlsplit(text(name))
        _ = url.port  # raises if the port is not a valid number
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} is not an address like {example} (check the port, and percent-encode any"
            " of / ? # [ ] in a password)."
        ) from None
    if url.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must be an address like {example}")
    return url
