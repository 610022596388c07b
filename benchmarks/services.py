"""PostgreSQL and Redis servers of our own, on free loopback ports. The tests use them too."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from unittest import SkipTest

T = TypeVar("T")


class Missing(SkipTest):
    """Something is not installed. A benchmark says what it leaves out, and a test is skipped."""


def free_port() -> int:
    """A port that a server can take, and that no other caller is given in the meantime."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # Closing a connection from this side leaves the port in TIME_WAIT for about a minute.
        # The system then offers it to nobody, but a server can still ask for it by its number.
        with socket.create_connection(listener.getsockname()):
            listener.accept()[0].close()
        return int(listener.getsockname()[1])


def wait_until(
    condition: Callable[[], T],
    what: str = "the condition",
    timeout: float = 30,
    every: float = 0.05,
) -> T:
    """The first true value of `condition()`, which is asked `every` so many seconds."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(every)
    return value


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name: str, *folders: Path | str) -> str:
    search = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
    if path := shutil.which(name, path=search):
        return path
    raise Missing(f"{name} is not installed")


class Redis:
    def __init__(self) -> None:
        self.binary = program("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self) -> None:
        command = [self.binary, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: listening(self.port), "Redis")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


class Postgres:
    def __init__(self) -> None:
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.bin = Path(program("initdb", *debian)).resolve().parent
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="soft17-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "soft17", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()

    def _run(self, name: str, *arguments: Path | str) -> None:
        command = [self.bin / name, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", self.folder / "log")

    def stop(self) -> None:
        """As a crash would."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    @property
    def pid(self) -> int:
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def new_database(self, copy_of: str = "template1") -> str:
        """A database's URL. `copy_of` is another's, which nobody may be using."""
        import psycopg  # not at the top, because most tests use this file and no PostgreSQL

        server, name = f"postgres://soft17@127.0.0.1:{self.port}", f"room_{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]}")
        return f"{server}/{name}"
