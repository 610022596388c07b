"""A big screen's language is in its address. The cookie would change the host's own pages too."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation


def language_in_address(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def in_language(request: HttpRequest, **in_path: str) -> HttpResponse:
        language = request.GET.get("language", "")
        if language not in dict(settings.LANGUAGES):
            language = translation.get_language()
        with translation.override(language):
            response = view(request, **in_path)
        response["Content-Language"] = language
        return response

    return in_language
