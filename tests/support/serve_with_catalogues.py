"""The `soft17` command, with the catalogues in the folder that its first argument names."""

import sys
from pathlib import Path

from casino.cli import main
from casino.config import languages

if __name__ == "__main__":
    languages.LOCALE_DIR = Path(sys.argv[1])
    sys.exit(main(sys.argv[2:]))
