"""Settings for tests that run Django in their own process, away from any real room."""

import atexit
import os
import shutil
import tempfile

os.environ["SOFT17_DATA_DIR"] = tempfile.mkdtemp(prefix="soft17-tests-")
atexit.register(shutil.rmtree, os.environ["SOFT17_DATA_DIR"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL", "SOFT17_PUBLIC_URL"):
    os.environ.pop(name, None)
# With the cores already busy, numpy's threads spend three times as long waiting as working.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from casino.settings import *  # noqa: E402, F403
from casino.settings import DATABASES, MIDDLEWARE  # noqa: E402

# No room is served here to make checkpoints, so SQLite makes its own.
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA wal_autocheckpoint=1000"
MIDDLEWARE = [
    "tests.support.static_files.serve_static_files",
    "tests.support.runtime.add_scope",
    *MIDDLEWARE,
]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
