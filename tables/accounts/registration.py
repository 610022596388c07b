"""Making guests, and turning them into accounts without changing whose chips they are."""

import secrets
from copy import copy

from django.contrib.auth import login, update_session_auth_hash
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.accounts.browsers import keep_signed_in, other_browsers
from tables.accounts.first_admin import lock_admin_role
from tables.accounts.forms import TAKEN, SignUpForm
from tables.accounts.models import Player
from tables.accounts.sessions import start_session
from tables.forms.fields import posted

BACKEND = "django.contrib.auth.backends.ModelBackend"


def admit_guest(request: HttpRequest, name: str) -> None:
    with transaction.atomic():  # the player and their starting chips, or neither
        guest = Player.objects.create_user(
            f"guest:{secrets.token_hex(8)}", name=name, is_guest=True, last_login=timezone.now()
        )
    start_session(request, guest, BACKEND)


def sign_up_form(request: HttpRequest) -> SignUpForm:
    player = copy(request.user) if isinstance(request.user, Player) else Player()
    return SignUpForm(player, posted(request))


def register(request: HttpRequest, form: SignUpForm, *, first_admin: bool = False) -> bool:
    """Save a valid form and sign its player in, or else add the reason to the form."""
    player, known = form.player, form.player.pk is not None
    elsewhere = other_browsers(request, player)
    player.username, player.is_guest = form.cleaned_data["username"], False
    player.set_password(form.cleaned_data["password1"])  # slow, so not inside the transaction
    fields = ["username", "password", "is_guest"]
    try:
        with transaction.atomic():
            if first_admin:
                lock_admin_role()
                if Player.objects.filter(is_superuser=True).exists():
                    form.add_error(None, _("Someone else has just become this room's admin."))
                    return False
                player.is_staff = player.is_superuser = True
                fields += ["is_staff", "is_superuser"]
            player.save(update_fields=fields if known else None)
            keep_signed_in(elsewhere, player)
    except IntegrityError:
        form.add_error("username", TAKEN)
        return False
    if known:
        request.user = player
        update_session_auth_hash(request, player)
    else:
        login(request, player, BACKEND)
    return True
