"""Quick restarts. Most of a start is importing libraries, so a parent does that once and forks.

Each child is a whole `soft17 serve`: Django's set-up and all of the room's code run afresh in it.
"""

import gc
import importlib
import os
import signal
import subprocess
import sys
from contextlib import suppress

# None of these reads a setting, or makes a socket or an event loop, on being imported.
LIBRARIES = """
autobahn.twisted.websocket channels_redis.pubsub django.contrib.admin django.core.handlers.asgi
django.core.management.commands.migrate django.db.models django.template.defaulttags environ
msgspec prometheus_client psycopg psycopg_pool segno twisted.internet.asyncioreactor
twisted.internet.endpoints twisted.web.http
"""


class Restarter:
    """Kills and restarts a room's `Server`. `pid` is that of the process that is serving."""

    def __init__(self, server):
        self.server, self.pid = server, server.process.pid
        self.parent = subprocess.Popen(
            [sys.executable, "-P", __file__, str(server.port), str(server.log)],
            env=server.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )

    def launch(self):
        self.starts = self.server.output.count("is open at")
        self.parent.stdin.write(b"\n")
        self.pid = int(self.parent.stdout.readline())

    def is_open(self):
        return self.server.output.count("is open at") > self.starts

    def kill(self):
        if self.pid == self.server.process.pid:
            self.server.kill()
        elif self.pid:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
            self.parent.stdout.readline()
        self.pid = None

    def close(self):
        self.kill()
        self.parent.communicate()


def fork_servers(port, log):
    for library in LIBRARIES.split():
        importlib.import_module(library)
    gc.freeze()
    for _ in sys.stdin:
        if pid := os.fork():
            print(pid, flush=True)
            os.waitpid(pid, 0)
            print("gone", flush=True)
            continue
        output = os.open(log, os.O_WRONLY | os.O_APPEND)
        os.dup2(output, 1)
        os.dup2(output, 2)
        from casino.cli import main

        sys.exit(main(["serve", "--port", port]))


if __name__ == "__main__":
    fork_servers(*sys.argv[1:])
