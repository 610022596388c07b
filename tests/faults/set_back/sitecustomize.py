"""With this folder on a process's PYTHONPATH, SIGUSR1 sets its system clock back an hour."""

import signal
import time

true_time_ns, behind_ns = time.time_ns, 0


def set_back(*_):
    global behind_ns
    behind_ns += 3600 * 10**9


time.time_ns = lambda: true_time_ns() - behind_ns
time.time = lambda: time.time_ns() / 10**9
signal.signal(signal.SIGUSR1, set_back)
