"""Links for another device to open: a table's invitation, or a guest's way to their chips."""

import io
import ipaddress
from urllib.parse import urlencode, urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse

INVITE = "invite"  # the query parameter that gets a link through the door


def shareable_url(request: HttpRequest, path: str) -> str:
    return invited(request, public_url(request, path))


def public_url(request: HttpRequest, path: str) -> str:
    url = request.build_absolute_uri(path)
    # The host often has the room open as localhost, which is no use to a friend.
    if settings.PUBLIC_URL or (settings.SHARE_URL and is_loopback(url)):
        url = f"{settings.SHARE_URL}{path}"
    return url


def invited(request: HttpRequest, url: str) -> str:
    """With an invitation in it, if it takes one to get past the room's passcode."""
    code = getattr(request, "invite_code", None)  # the door sets it, if the room has a passcode
    return f"{url}?{urlencode({INVITE: code})}" if code else url


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""  # raises on `[1:2]`, which Django takes for a host
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified


def qr_response(request: HttpRequest, url: str) -> HttpResponse:
    """An open page asks for the header alone, to learn whether its link has changed."""
    image = "" if request.method == "HEAD" else qr_svg(url)
    return HttpResponse(image, "image/svg+xml", headers={"Invite-Link": url})


def qr_svg(url: str) -> str:
    image = io.BytesIO()
    segno.make_qr(url).save(image, kind="svg", scale=6, light="#fff", xmldecl=False, omitsize=True)
    return image.getvalue().decode()
