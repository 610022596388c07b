"""Takes a refused name back to accounts/join_form.html, on the page that it was typed into.

It travels in a cookie, so that a stranger's mistakes cost the database nothing.
"""

from django.core import signing
from django.http import HttpRequest, HttpResponseRedirect

from tables.forms.cookies import set_private_cookie

COOKIE = "refused_name"
KEPT_SECONDS = 30
LONGEST = 200  # so that it fits in a cookie, in any script


def send_back(page: str, name: str, reason: str) -> HttpResponseRedirect:
    response = HttpResponseRedirect(page)
    refused = signing.dumps({"name": name[:LONGEST], "reason": reason}, salt=COOKIE)
    set_private_cookie(response, COOKIE, refused, KEPT_SECONDS, path=page.partition("#")[0])
    return response


def read(request: HttpRequest) -> dict[str, str] | None:
    try:
        return dict(signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE))
    except signing.BadSignature:
        return None
