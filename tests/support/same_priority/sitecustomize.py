"""With this folder on a process's PYTHONPATH, it cannot lower its priority or a thread's.

A room analyses rules and hashes passwords at low priority, so that its own tables go first. Beside
other tests' rooms and browsers, that work would get so little of a core that it could time out.
"""

import os

os.nice = lambda increment: 0
os.setpriority = lambda which, who, priority: None
