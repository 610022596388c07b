import os

from benchmarks.wire import SESSION_COOKIE
from casino.settings import *  # noqa: F403
from casino.settings import DATABASES, REDIS_URL

SESSION_COOKIE_NAME = SESSION_COOKIE
MIDDLEWARE = []  # it serves no pages, and the room's /healthz needs the room's runtime

# The best of Channels' three layers for this job, so it has it on SQLite too. The in-memory layer
# scans every open socket for each message, and RedisChannelLayer loses idle sockets.
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": f"plain-{os.getpid()}"},
    }
}

# PostgreSQL has the room's pool. For SQLite, the like is to keep the one connection open.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["CONN_MAX_AGE"] = None
    # It has no chore to make checkpoints, so it keeps SQLite's own.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA wal_autocheckpoint=1000"
