"""What people type about themselves."""

import unicodedata
from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.accounts import guesses
from tables.accounts.models import NAME_LENGTH, USERNAME_LENGTH, Player
from tables.engine.text import msg, nmsg
from tables.forms.fields import OneLineField
from tables.forms.text import one_line
from tables.language.words import say, say_later

BANNED = msg("An admin has banned you from this room.")
TAKEN = _("That username is taken.")
USERNAME_TOO_LONG = say_later(
    nmsg(
        "A username can be at most %(count)s character.",
        "A username can be at most %(count)s characters.",
        USERNAME_LENGTH,
    )
)
NAME_TOO_LONG = say_later(
    nmsg(
        "A name can be at most %(count)s character.",
        "A name can be at most %(count)s characters.",
        NAME_LENGTH,
    )
)
PASSWORD_HELP = _("At least 8 characters, and not a common one.")


class NameField(OneLineField):
    default_error_messages = {
        "required": _("Type a name that others can read."),
        "max_length": NAME_TOO_LONG,
    }

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "nickname", "dir": "auto"})
        super().__init__(**{**options, "max_length": NAME_LENGTH, "widget": widget})


class NameForm(forms.Form):
    name = NameField(label=_("Your name"), help_text=_("Others see it at the table."))


def _new_password(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, help_text=help_text, strip=False, widget=widget)


def _as_stored(username: str) -> str:
    stored: str = Player.normalize_username(username)
    if len(stored) > USERNAME_LENGTH:  # it may have grown: ß is stored as ss
        raise ValidationError(USERNAME_TOO_LONG)
    return stored


class SignUpForm(forms.Form):
    """Gives `player`, who may be new, a username and a password."""

    username = auth_forms.UsernameField(
        label=_("Username"),
        max_length=USERNAME_LENGTH,
        error_messages={"max_length": USERNAME_TOO_LONG},
        help_text=_("For signing in. An email address will do. Capitals make no difference."),
    )
    password1 = _new_password(_("Password"), PASSWORD_HELP)
    password2 = _new_password(_("Password again"))

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data, initial={"username": "" if player.is_guest else player.username})
        self.player = player

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        # Guests' and bots' usernames have a colon, so nobody can take one of theirs.
        lettered = all(unicodedata.category(c)[0] in "LMN" or c in "._-@+" for c in username)
        if not (lettered and one_line(username)):
            raise ValidationError(_("Use letters, digits and . _ - @ + with no spaces."))
        others = Player.objects.exclude(pk=self.player.pk)
        if others.filter(username=_as_stored(username)).exists():
            raise ValidationError(TAKEN)
        return username

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        password_validation.validate_password(password)
        return password

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.cleaned_data.get("password1", again):
            raise ValidationError(_("The two passwords differ."))
        return again


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        "invalid_login": _("Wrong username or password."),
        "inactive": say_later(BANNED),
    }

    def clean_username(self) -> str:
        return _as_stored(self.cleaned_data["username"])

    def clean(self) -> dict[str, Any]:
        if self.errors:  # no password will be checked
            return self.cleaned_data
        assert self.request
        guess = guesses.of_password(self.request, self.cleaned_data["username"])
        super().clean()
        guess.was_right()
        return self.cleaned_data

    def get_invalid_login_error(self) -> ValidationError:
        typed = self.cleaned_data
        banned = Player.objects.filter(username=typed["username"], is_active=False).first()
        if banned and banned.check_password(typed["password"]):
            return ValidationError(say(BANNED))
        return super().get_invalid_login_error()


class ResetPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = _new_password(_("New password"), PASSWORD_HELP)
    new_password2 = _new_password(_("New password again"))


class PasswordForm(ResetPasswordForm, auth_forms.PasswordChangeForm):
    pass
