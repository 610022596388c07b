"""A player's form: their name, and whether they help to run the room."""

from typing import Any

from django import forms

from tables.accounts.forms import NameField
from tables.accounts.models import Player
from tables.admin.editing import EditForm
from tables.admin.fields import WhyField
from tables.players.roles import role_of

ROLE_FIELDS = ("is_superuser", "is_moderator", "reason")


class PlayerForm(EditForm[Player]):
    name = NameField(help_text="Shown at the table.")

    class Meta:
        model = Player
        fields = ["name"]

    def someone_else(self) -> str:
        return "The player"


class PlayerAndRoleForm(PlayerForm):
    is_superuser = forms.BooleanField(
        label="Admin", required=False, help_text="May do everything here."
    )
    is_moderator = forms.BooleanField(
        label="Moderator",
        required=False,
        help_text="May watch, void, remove, ban, grant and delete chat, but change no settings.",
    )
    reason = WhyField("Optional. It is kept in History, with your name.", required=False)

    def __init__(self, *args: Any, instance: Player, **kwargs: Any) -> None:
        self.old_role = role_of(instance)
        initial = {"is_moderator": self.old_role == "moderator"}
        super().__init__(*args, instance=instance, initial=initial, **kwargs)

    def clean(self) -> None:
        if self.old_role == self.role == "admin" and self.cleaned_data["is_moderator"]:
            self.add_error("is_moderator", "They are an admin. Untick Admin to make them this.")

    @property
    def role(self) -> str:
        if self.cleaned_data["is_superuser"]:
            return "admin"
        return "moderator" if self.cleaned_data["is_moderator"] else "player"
