"""The one-time link that creates a room's first admin."""

from django.contrib.contenttypes.models import ContentType
from django.utils.crypto import salted_hmac

from tables.accounts.models import Player


def setup_token() -> str | None:
    """The same in every process, and None once there is an admin."""
    if Player.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:32]


def lock_admin_role() -> None:
    """Make any other transaction that calls this wait, so that only one finds no admin."""
    # There may be no player to lock yet, but the model's own row is always there.
    ContentType.objects.select_for_update().get(pk=ContentType.objects.get_for_model(Player).pk)


def setup_path() -> str | None:
    token = setup_token()
    return token and f"/account/setup/{token}/"
