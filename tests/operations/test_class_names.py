"""One name means one thing."""

import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The same thing in two layers: the engine's value and its row, or a command and its request.
STORED_TOO = {"Player", "Round", "Seat", "Shoe"}
SENT_TOO = ["commands.py", "protocol.py"]


def test_no_two_classes_share_a_name():
    files = defaultdict(list)
    for path in [*ROOT.glob("casino/**/*.py"), *ROOT.glob("tables/**/*.py")]:
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text("utf-8"), re.MULTILINE):
            files[name].append(path.name)
    del files["Migration"]
    shared = {name for name, each in files.items() if len(each) > 1 and sorted(each) != SENT_TOO}
    assert shared == STORED_TOO
