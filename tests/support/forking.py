"""Quick starts. Most of a start is importing libraries, so one parent does that once and forks.

Each child is a whole process: the settings, Django's set-up and the room's code run afresh in it.
"""

import gc
import importlib
import json
import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryFile

# None of these reads a setting, loads numpy, or makes a socket or an event loop on being imported.
MODULES = """
autobahn.twisted.websocket channels_redis.pubsub django.contrib.admin django.core.handlers.asgi
django.core.management.commands.migrate django.db.backends.sqlite3.base django.db.models
django.template.defaulttags environ msgspec platformdirs prometheus_client psycopg psycopg_pool
segno tables.engine.table.apply tables.engine.table.stored tables.engine.tournament.stored
twisted.internet.asyncioreactor twisted.internet.endpoints twisted.web.http babel.dates
"""


class Forked:
    """Calls `function` ("module:name") as a program's main. It is used as a `subprocess.Popen` is.

    Python has already started, so variables such as PYTHONPATH in `env` come too late.
    """

    def __init__(self, function, words, env, stdout, stderr, stdin=None):
        ours, theirs = socket.socketpair()
        with ours, theirs, Path(os.devnull).open() as nothing:
            files = theirs, stdin or nothing, stdout, stderr
            socket.send_fds(_parent(), [b"."], [file.fileno() for file in files])
            ours.sendall(json.dumps([function, words, env], default=str).encode() + b"\n")
            self._reports = ours.makefile("rb", buffering=0)
        self.pid, self.returncode = int(self._reports.readline()), None

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._reports], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.pid, timeout)
            with self._reports:
                self.returncode = int(self._reports.readline())
        return self.returncode

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def run(function, words, env):
    """As `subprocess.run` with `capture_output` and `text`."""
    with TemporaryFile("w+") as out, TemporaryFile("w+") as err:
        process = Forked(function, words, env, stdout=out, stderr=err)
        try:
            status = process.wait(timeout=120)
        finally:
            process.kill()
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(words, status, out.read(), err.read())


@cache
def _parent():
    """A socket to the parent, which ends when this process does."""
    ours, theirs = socket.socketpair()
    with theirs:
        subprocess.Popen(
            [sys.executable, "-m", __name__], stdin=theirs, cwd=Path(__file__).parents[2]
        )
    return ours


def _fork_on_request():
    """Returns only in a new process, with the files that came with its request."""
    requests = socket.socket(fileno=os.dup(0))
    while files := socket.recv_fds(requests, 1, 4)[1]:
        if not os.fork():
            requests.close()
            return files
        for file in files:
            os.close(file)
        os.waitpid(-1, os.WNOHANG)  # so that zombies do not pile up
    sys.exit()


def _run_and_report(reports, *streams):
    """Only a parent can learn a process's exit status, so this one forks again and waits."""
    with open(reports, "rb", closefd=False) as request:
        function, words, env = json.loads(request.readline())
    if pid := os.fork():
        try:
            for stream in streams:
                os.close(stream)
            os.write(reports, b"%d\n" % pid)
            os.write(reports, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    for file in (reports, *streams):
        os.close(file)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = words
    sys.exit(resolve_name(function)())


if __name__ == "__main__":
    for module in MODULES.split():
        importlib.import_module(module)
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    _run_and_report(*_fork_on_request())
