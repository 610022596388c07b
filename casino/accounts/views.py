import secrets

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from casino.accounts.models import NAME_LENGTH, Player
from tables.text import one_line


@require_POST
def guest(request: HttpRequest) -> HttpResponse:
    name = one_line(request.POST.get("name", ""))
    if not 1 <= len(name) <= NAME_LENGTH:
        messages.error(request, f"A name is 1 to {NAME_LENGTH} characters.")
    elif not request.user.is_authenticated:
        username = f"guest:{secrets.token_hex(8)}"
        login(request, Player.objects.create_user(username, name=name, is_guest=True))
    target = request.POST.get("next", "")
    return redirect(target if url_has_allowed_host_and_scheme(target, None) else "/")
