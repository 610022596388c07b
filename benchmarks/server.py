"""A server under measurement, in a process of its own."""

import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from benchmarks.parties import Table
from benchmarks.services import free_port, wait_until
from benchmarks.wire import BrokenRun

ROOT = Path(__file__).parents[1]


@dataclass
class Server:
    env: dict[str, str]
    tables: list[Table]
    service_pids: Sequence[int] = ()  # of the PostgreSQL and Redis that it uses
    port: int = field(default_factory=free_port)
    pid: int = 0
    languages: Sequence[str] = ()  # of its players, by seat, if they do not all read English

    @contextmanager
    def running(self, *command: str | Path) -> Iterator["Server"]:
        """Run a command whose last argument is to be the port."""
        with subprocess.Popen(
            [*command, str(self.port)], env=self.env, cwd=ROOT, stdout=subprocess.DEVNULL
        ) as process:
            self.pid = process.pid
            try:
                wait_until(lambda: process.poll() is not None or self._answers(), "a server", 120)
                if process.returncode is not None:
                    raise BrokenRun(f"The server would not start: {command}")
                yield self
            finally:
                for member in _family(self.pid):
                    with suppress(psutil.NoSuchProcess):
                        member.kill()

    def _answers(self) -> bool:
        # Not only listening: the room binds its port before it is ready.
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=1) as probe:
                probe.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
                return bool(probe.recv(1))
        except OSError:
            return False

    def run(self, module: str, *arguments: object) -> str:
        """What a module prints, run with this server's settings and database."""
        command = [sys.executable, "-m", module, *map(str, arguments)]
        return subprocess.check_output(command, env=self.env, cwd=ROOT, text=True)

    def cpu_seconds(self) -> float:
        """User and system time, of every thread and child process."""
        return _cpu_seconds(self.pid)

    def own_cpu_seconds(self) -> float:
        """Without its children, which work out the odds for a while after it starts."""
        times = psutil.Process(self.pid).cpu_times()
        return times.user + times.system

    def services_cpu_seconds(self) -> float:
        return sum(map(_cpu_seconds, self.service_pids))

    def resident_kb(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1024


def _family(pid: int) -> list[psutil.Process]:
    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def _cpu_seconds(pid: int) -> float:
    seconds = 0.0
    for member in _family(pid):
        with suppress(psutil.NoSuchProcess):
            times = member.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds
