"""Files that are slow to make, made once in a run and shared between its processes."""

import atexit
import fcntl
import os
import shutil
import tempfile
from pathlib import Path

FOLDER = "SOFT17_TESTS_MADE_ONCE"


def begin_run():
    """Processes started from now on share this one's files."""
    os.environ[FOLDER] = tempfile.mkdtemp(prefix="soft17-made-once-")
    atexit.register(shutil.rmtree, os.environ[FOLDER], ignore_errors=True)


def made_once(name, make):
    """The file of this name. Its first user calls `make(path)`, and any others wait for that."""
    path = Path(os.environ[FOLDER], name.replace("/", "-"))
    with Path(f"{path}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            make(unfinished := Path(f"{path}.unfinished"))
            unfinished.rename(path)
    return path
