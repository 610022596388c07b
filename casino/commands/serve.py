"""`soft17 serve`: prepare the database, then run the room."""

import argparse
import ipaddress
import socket

from django.conf import settings
from django.db import Error

from casino.cli import CommandError, set_up_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets your network in (default: %(default)s)",
    )
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")


def run(arguments: argparse.Namespace) -> int:
    listener = _listen(arguments.host, arguments.port)
    set_up_django()
    from casino.accounts.first_admin import setup_path
    from casino.first_run import prepare_database
    from casino.server import serve

    try:
        prepare_database()
        setup = setup_path()
    except Error as error:
        raise CommandError(f"Cannot open the database: {error}") from error

    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    if not (settings.SHARE_URL or address.is_loopback):
        settings.SHARE_URL = _url(_network_address() if address.is_unspecified else host, port)
    url = settings.SHARE_URL or _url(host, port)

    lines = [f"Soft 17 is open at {url}/"]
    if not settings.SHARE_URL:
        lines.append("Only this computer can reach it. To let friends in, add --host 0.0.0.0")
    if setup:
        lines.append(f"Create the admin account with this one-time link: {url}{setup}")
    serve(listener, announce=lambda: print(*lines, sep="\n", flush=True))
    return 0


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is from 0 to 65535, not {port}.")
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error.strerror}") from error


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_address() -> str:
    """This computer's address on its network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a UDP socket sends nothing; it only chooses a route.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])
