"""PostgreSQL and Redis servers of the tests' own. A missing program skips the test."""

from benchmarks.services import Postgres, Redis, free_port, listening, program, wait_until

__all__ = ["Postgres", "Redis", "free_port", "listening", "program", "wait_until"]
