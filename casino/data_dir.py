"""The folder that holds a room's database and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def data_dir() -> Path:
    folder = Path(os.environ.get("SOFT17_DATA_DIR") or platformdirs.user_data_dir("soft17"))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} for the room's data ({error.strerror}). Set SOFT17_DATA_DIR."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The room's key, made on first use."""
    path = folder / "secret_key"
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
