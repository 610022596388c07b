"""Stopping on a signal. All that was acknowledged is on disk already, so exiting loses nothing."""

import os
import signal
import threading
from collections.abc import Callable

# For pages that are halfway through, which may be waiting on a database that never answers.
GRACE_SECONDS = 3
SIGNALS = [
    signal.Signals[name] for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]


def stop_on_signal(stop: Callable[[], object]) -> None:
    """The first signal calls `stop`. A second one, or the end of the grace, ends the process."""

    def on_first(*_: object) -> None:
        for each in SIGNALS:
            signal.signal(each, _exit_now)
        deadline = threading.Timer(GRACE_SECONDS, _exit_now)
        deadline.daemon = True
        deadline.start()
        stop()

    for each in SIGNALS:
        signal.signal(each, on_first)


def _exit_now(*_: object) -> None:
    os._exit(0)  # `sys.exit` would wait for every thread
