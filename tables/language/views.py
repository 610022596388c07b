"""Where the language chooser is sent."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language


@csrf_exempt
def choose_language(request: HttpRequest) -> HttpResponse:
    """The form has no CSRF token, which signing in would outdate and an error page cannot have.

    Its origin is checked instead, so that another site cannot choose for the visitor.
    """
    own_origins = (f"{request.scheme}://{request.get_host()}", settings.PUBLIC_URL)
    if "Origin" in request.headers and request.headers["Origin"] not in own_origins:
        raise PermissionDenied
    return set_language(request)
