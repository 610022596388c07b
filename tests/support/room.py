"""A real room: `soft17 serve` processes over one database."""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path
from socket import socketpair

from tests.support import forking
from tests.support.migrated import copy_migrated_database
from tests.support.remote import players, shoes, tables
from tests.support.services import free_port, wait_until
from tests.support.sockets import Socket

ROOT = Path(__file__).parents[2]
SOFT17 = str(Path(sys.executable).with_name("soft17"))
SOFT17_MAIN = "casino.cli:main"


def run_soft17(*words, env):
    """As `subprocess.run` with `capture_output` and `text`, but forked."""
    return forking.run(SOFT17_MAIN, words, env)


class Server:
    """One `soft17 serve` process. It keeps its port through a kill and a restart.

    It is forked from a process that has the libraries imported, which is quicker. To test anything
    that Python reads as it starts, such as PYTHONPATH, give it a `program` to run: `(SOFT17,)`.
    """

    def __init__(self, env, folder, program=None, main=SOFT17_MAIN):
        self.env, self.program, self.main = env, program, main
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self.process = None
        self._checked = 0

    def launch(self):
        self.log.touch()
        self._starts = self.output.count("is open at")
        with self.log.open("a") as log:
            words = ["serve", "--port", str(self.port)]
            options = {"env": self.env, "stdout": log, "stderr": log}
            if self.program:
                self.process = subprocess.Popen([*self.program, *words], **options)
            else:
                self.process = forking.Forked(self.main, words, **options)
        return self

    def is_open(self):
        assert self.process.poll() is None, self.output
        return self.output.count("is open at") > self._starts

    def wait_until_open(self):
        wait_until(self.is_open, "the server", timeout=120)
        return self

    def start(self):
        return self.launch().wait_until_open()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def assert_no_new_traceback(self):
        new = self.output[self._checked :]
        self._checked += len(new)
        assert "Traceback" not in new, new

    @property
    def output(self):
        return self.log.read_text()


class Room:
    """`env` may hold DATABASE_URL, REDIS_URL or any other setting.

    On SQLite its database is already migrated, unless the test is about a `first_start`, which
    also runs the real command.
    """

    main = SOFT17_MAIN

    def __init__(self, folder, processes=1, first_start=False, program=None, **env):
        self.folder = folder
        if first_start:
            program = program or (SOFT17,)
        elif not (env.get("DATABASE_URL") or "SOFT17_DATA_DIR" in env):
            copy_migrated_database(folder / "data")
        self.env = {**os.environ, "SOFT17_DATA_DIR": str(folder / "data"), **env}
        self.env["DJANGO_SETTINGS_MODULE"] = "casino.settings"
        self.servers = [
            Server(self.env, folder, program, self.main).launch() for _ in range(processes)
        ]
        self.server, self.url = self.servers[0], self.servers[0].url
        self.sockets = []
        self._numbers = itertools.count(1)
        self._remote = None
        try:
            for server in self.servers:
                server.wait_until_open()
        except BaseException:
            self.close()
            raise

    def close(self):
        self.close_sockets()
        for process in [self._remote, *(server.process for server in self.servers)]:
            if process:
                process.kill()
                process.wait()
        if self._remote:
            self._calls.close()

    def assert_no_new_traceback(self):
        for server in self.servers:
            server.assert_no_new_traceback()

    def close_sockets(self):
        while self.sockets:
            self.sockets.pop().close()

    def call(self, function, /, *args, **kwargs):
        """Call a module's function in a process that shares the room's database.

        The arguments and the result travel as JSON. In the result, other objects become strings.
        """
        if self._remote is None:
            ours, theirs = socketpair()
            with ours, theirs:
                self._calls = ours.makefile("rw")
                self._remote = forking.Forked(
                    "tests.support.remote.calls:answer_calls",
                    [],
                    self.env,
                    stdin=theirs,
                    stdout=theirs,
                    stderr=sys.__stderr__,
                )
        name = f"{function.__module__}:{function.__qualname__}"
        print(json.dumps([name, args, kwargs]), file=self._calls, flush=True)
        answer = json.loads(self._calls.readline())
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def command(self, *words):
        """Run `soft17 WORDS` with the room's settings."""
        return run_soft17(*words, env=self.env)

    def make_table(self, **fields):
        """A new table's slug. Its clocks are long, unless `fields` shorten them."""
        fields = {"bet_seconds": 120, "decision_seconds": 120, **fields}
        slug = fields.pop("slug", f"table-{next(self._numbers)}")
        self.call(tables.make_table, slug, **fields)
        return slug

    def edit_table(self, slug, **fields):
        self.call(tables.edit_table, slug, **fields)

    def stack_shoe(self, slug, cards):
        self.call(shoes.stack_shoe, slug, cards)

    def make_player(self, name="Ann", **fields):
        """A signed-in guest's account: its `player` id, `session` key and `cookies`."""
        return self.call(players.make_player, name, **fields)

    def connect(self, slug, account=None, server=0, query=""):
        """A socket for `account` (from `make_player`), or a watcher's."""
        socket = Socket(self.servers[server].url, slug, account, query)
        self.sockets.append(socket)
        return socket

    def seat(self, slug, name="Ann", server=0, **sit):
        """A new guest's socket, already seated."""
        socket = self.connect(slug, self.make_player(name), server)
        socket.do("sit", **sit)
        return socket
