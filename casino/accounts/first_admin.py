"""The one-time link that creates a room's first admin."""

from django.utils.crypto import salted_hmac

from casino.accounts.models import Player


def setup_token() -> str | None:
    """The same in every process, and None once there is an admin."""
    if Player.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str | None:
    token = setup_token()
    return token and f"/account/setup/{token}/"
