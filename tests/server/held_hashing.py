"""`soft17`, but hashing a password is cheap, and waits while the data folder has a file `hold`."""

import sys
import time

from casino import cli
from casino.cli.django_setup import set_up_django

if __name__ == "__main__":
    set_up_django()
    from django.conf import settings
    from django.contrib.auth import hashers

    def held(*args, pbkdf2=hashers.pbkdf2, **options):
        while (settings.DATA_DIR / "hold").exists():
            (settings.DATA_DIR / "held").touch()
            time.sleep(0.05)
        return pbkdf2(*args, **options)

    hashers.pbkdf2 = held
    hashers.PBKDF2PasswordHasher.iterations = 1
    sys.exit(cli.main(sys.argv[1:]))
