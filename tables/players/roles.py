"""Who runs the room: its owner, other admins, and moderators."""

from django.contrib.auth.models import Group, Permission

from tables.accounts.models import CarryLink, Player
from tables.room.models.settings import RoomSettings

MODERATE = "tables.moderate"
_MODERATORS_SEE = ("table", "player", "round", "ledgerentry", "chatmessage")


def owner_id() -> int | None:
    """The room's first admin. Until they appoint another, there is nobody to mistake for them."""
    admins = Player.objects.filter(is_superuser=True).order_by("pk").values_list("pk", flat=True)
    return admins.filter(pk=RoomSettings.current().owner_id or 0).first() or admins.first()


def role_of(player: Player) -> str:
    return "admin" if player.is_superuser else "moderator" if player.is_staff else "player"


def appoint(player: Player, role: str) -> None:
    """`role` is one of those that `role_of` gives."""
    RoomSettings.objects.update_or_create(
        pk=RoomSettings.current().pk, defaults={"owner_id": owner_id()}
    )
    player.is_superuser, player.is_staff = role == "admin", role != "player"
    player.save(update_fields=["is_superuser", "is_staff"])
    CarryLink.objects.filter(player=player).delete()  # it was made for their old role
    if role == "moderator":
        player.groups.add(_moderators())
    else:
        player.groups.remove(_moderators())


def _moderators() -> Group:
    group, _ = Group.objects.get_or_create(name="Moderators")
    codenames = ["moderate", *(f"view_{model}" for model in _MODERATORS_SEE)]
    group.permissions.set(Permission.objects.filter(codename__in=codenames))
    return group
