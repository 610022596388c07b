"""`soft17 serve`: prepare the database, then run the room."""

import argparse
import errno
import ipaddress
import os
import socket
import sys
from contextlib import suppress

from django.conf import settings

from casino.cli.django_setup import set_up_django
from casino.cli.errors import CommandError
from casino.config import environment

DEFAULT_PORT = 8000
OPEN_FILES = 65_536


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets your network in (default: %(default)s)",
    )
    parser.add_argument("--port", type=int, help=f"default: $PORT, or {DEFAULT_PORT}")
    parser.add_argument(
        "--new-key",
        action="store_true",
        help="accept a changed secret key; everyone is signed out, and guests lose their chips",
    )


def run(arguments: argparse.Namespace) -> int:
    listener = _listen(arguments.host, _choose_port(arguments.port))
    host, port = listener.getsockname()[:2]
    _allow_many_sockets()
    set_up_django()
    from casino.application import build_application, build_runtime
    from casino.cli.sqlite_chores import add_sqlite_chores
    from casino.cli.start_up import start_up
    from casino.server.room_server import serve

    setup = start_up(public=not ipaddress.ip_address(host).is_loopback, new_key=arguments.new_key)
    settings.SHARE_URL = settings.PUBLIC_URL or _network_url(host, port)
    lines = _greeting(host, port, setup)
    runtime = build_runtime()
    add_sqlite_chores(runtime)

    def start() -> None:
        runtime.start()
        print(*lines, sep="\n", flush=True)

    serve(listener, build_application(runtime), on_start=start)
    return 0


def _greeting(host: str, port: int, setup: str | None) -> list[str]:
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    local = _url(host, port)
    url = settings.SHARE_URL or local
    lines = [f"Soft 17 is open at {url}/"]
    if not settings.SHARE_URL and _in_container():
        lines.append("That is inside the container. From outside, use the port that it publishes.")
    elif not settings.SHARE_URL:
        lines.append("Only this computer can reach it. To let friends in, add --host 0.0.0.0")
    elif url != local:
        lines.append(f"{'This process is at' if settings.HTTPS else 'On this computer:'} {local}/")
    if setup:
        lines.append(f"Create the admin account with this one-time link: {url}{setup}")
    return lines


def _choose_port(flag: int | None) -> int:
    if flag is not None:
        return flag
    text = environment.text("PORT")
    try:
        return int(text or DEFAULT_PORT)
    except ValueError:
        raise CommandError(f"PORT must be a number such as 8000, not {text!r}.") from None


def _in_container() -> bool:
    """The Dockerfile says so. Nobody outside can reach a container's own address."""
    return bool(environment.text("SOFT17_IN_CONTAINER"))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is from 0 to 65535, not {port}.")
    try:
        return socket.create_server((host.strip("[]"), port), family=family, backlog=4096)
    except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        if code <= 0 or code == errno.EADDRNOTAVAIL:
            raise CommandError(f"{host} is not an address of this computer.") from error
        raise CommandError(f"Cannot listen on {host} port {port}: {os.strerror(code)}.") from error


def _allow_many_sockets() -> None:
    """Many systems start a process with room for 1,024 open files, or even 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
        if 0 <= now < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_url(host: str, port: int) -> str:
    """Where others on this computer's network can reach the room, if they can."""
    address = ipaddress.ip_address(host)
    if not address.is_unspecified:
        return "" if address.is_loopback else _url(host, port)
    if _in_container():
        return ""
    # Connecting a UDP socket sends nothing; it only chooses a route. These addresses are unused.
    family, far = (socket.AF_INET6, "2001:db8::1") if ":" in host else (socket.AF_INET, "192.0.2.1")
    with socket.socket(family, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((far, 9))
        except OSError:
            return _url(socket.gethostname(), port)
        return _url(probe.getsockname()[0], port)
