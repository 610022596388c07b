"""What a section of the benchmark has to work with: the room, and the yardsticks."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from benchmarks.parties import Table
from benchmarks.server import Server
from benchmarks.services import Missing, Postgres, Redis, free_port

# Keys are flat, and end in their unit unless they are ratios.
Figures = dict[str, float]

SOFT17 = Path(sys.executable).with_name("soft17")


class Bench(ExitStack):
    """Leaving it stops the services that it started, and deletes every database."""

    def __init__(self, quick: bool) -> None:
        super().__init__()
        self.quick = quick
        self.left_out: list[str] = []
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="soft17-bench-")))

    @contextmanager
    def optional(self, what: str) -> Iterator[None]:
        """If a program is missing, say so and go on."""
        try:
            yield
        except Missing as missing:
            self.left_out.append(f"{what}: {missing}")

    @cached_property
    def redis(self) -> Redis:
        redis = Redis()
        self.callback(redis.stop)
        return redis

    @cached_property
    def postgres(self) -> Postgres:
        postgres = Postgres()
        self.callback(postgres.remove)
        return postgres

    def room(self, tables: int, rounds: int = 0) -> AbstractContextManager[Server]:
        """`soft17 serve` on SQLite, with full tables that have each played this many rounds."""
        return self.serve(self.populate(tables, rounds))

    def populate(
        self, tables: int, rounds: int = 0, postgres: bool = False, backers: int = 0
    ) -> Server:
        """A new database, as a server that is yet to be started."""
        # The caller's own settings are left out, so that their real room is never touched.
        env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("SOFT17_", "DATABASE_URL", "REDIS_URL"))
        }
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of many servers would compile Django
        env["DJANGO_SETTINGS_MODULE"] = "casino.settings"
        env["SOFT17_DATA_DIR"] = tempfile.mkdtemp(dir=self.folder)
        server = Server(env, [])
        if postgres:
            env.update(REDIS_URL=self.redis.url, DATABASE_URL=self.postgres.new_database())
            server.service_pids = [self.redis.process.pid, self.postgres.pid]
        made = json.loads(server.run("benchmarks.populate", tables, rounds, backers))
        return replace(server, tables=[Table(*table) for table in made.items()], port=free_port())

    def serve(self, populated: Server) -> AbstractContextManager[Server]:
        return populated.running(SOFT17, "serve", "--port")

    def serve_copy(self, populated: Server) -> AbstractContextManager[Server]:
        return self.serve(self._copy(populated))

    def plain_channels(self, populated: Server) -> AbstractContextManager[Server]:
        """Plain Channels on a copy of a database. Call it before anything serves the original."""
        server = self._copy(populated)
        server.env["REDIS_URL"] = self.redis.url
        server.env["DJANGO_SETTINGS_MODULE"] = "benchmarks.plain_channels.settings"
        application = "benchmarks.plain_channels.asgi:application"
        long_timeout = (
            "--websocket_connect_timeout",
            "60",
        )  # it reads the database before it accepts
        return server.running(
            sys.executable, "-m", "daphne", "-v0", *long_timeout, application, "-p"
        )

    def _copy(self, populated: Server) -> Server:
        env = {**populated.env, "SOFT17_DATA_DIR": tempfile.mkdtemp(dir=self.folder)}
        shutil.copytree(
            populated.env["SOFT17_DATA_DIR"], env["SOFT17_DATA_DIR"], dirs_exist_ok=True
        )
        if "DATABASE_URL" in env:
            env["DATABASE_URL"] = self.postgres.new_database(copy_of=env["DATABASE_URL"])
        return replace(populated, env=env, port=free_port())
