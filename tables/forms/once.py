"""Every form acts once, however often it is sent, and each copy is told what happened.

To use it, put `{% csrf_token %}` in the form, which here also writes a hidden `form_id`. Have the
view answer with a redirect, and a message, when it has acted. Nothing else is needed, and the
view runs outside any transaction.

The first copy claims the id in the database. Another copy waits for it, and is given the same
redirect and cookies without reaching the view. Any answer but a redirect is taken for a refusal
and frees the id. A post with other values is a new one, and a post with no id is let through.
"""

import json
import secrets
import time
from collections.abc import Callable, Mapping
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tables.forms.cookies import set_private_cookie
from tables.forms.models import Submission

FORM_ID = "form_id"
# Only its sender may be given a form's cookies. The CSRF cookie cannot show who that is, because
# signing in changes it, and because it can be worked out from the page.
BROWSER_COOKIE = "soft17_browser"
KEPT_FOR = timedelta(hours=1)
PRESUMED_DEAD_AFTER = timedelta(seconds=30)
POLL_SECONDS = 0.1


class ActOnce:
    """Middleware. It must be outside those that set cookies: sessions, CSRF and messages."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and request.POST.get(FORM_ID) and _browser(request):
            return self._answer(request)
        response = self._get_response(request)
        if settings.CSRF_COOKIE_NAME in response.cookies:  # the page has a form
            _mark_browser(request, response)
        return response

    def _answer(self, request: HttpRequest) -> HttpResponse:
        while (found := _claim_or_answer(request)) is None:
            time.sleep(POLL_SECONDS)
        if isinstance(found, HttpResponse):
            return found
        response = self._get_response(request)
        _record(found, request, response)
        return response


def _claim_or_answer(request: HttpRequest) -> Submission | HttpResponse | None:
    """This request's claim, or an earlier copy's answer, or None while that one is running."""
    key, now = _digest(request, _browser(request), request.get_full_path()), timezone.now()
    earlier = Submission.objects.filter(key=key, started_at__gt=now - KEPT_FOR).first()
    if earlier and earlier.status is None:
        return (
            _give_up(request, earlier) if now - earlier.started_at > PRESUMED_DEAD_AFTER else None
        )
    if earlier and _contents(request, request.COOKIES) in earlier.digests:
        return _replay(earlier)
    with transaction.atomic():
        Submission.objects.filter(started_at__lte=now - KEPT_FOR).delete()
        if earlier:
            earlier.delete()
        claim, is_ours = Submission.objects.get_or_create(key=key)
    return claim if is_ours else None


def _record(claim: Submission, request: HttpRequest, response: HttpResponse) -> None:
    if not isinstance(response, HttpResponseRedirect):
        claim.delete()
        return
    # A copy carries the new cookies if it is sent while the next page is loading.
    after = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    Submission.objects.filter(pk=claim.pk).update(
        digests=[_contents(request, request.COOKIES), _contents(request, after)],
        status=response.status_code,
        location=response.url,
        cookies=[cookie.OutputString() for cookie in response.cookies.values()],
    )


def _replay(first: Submission) -> HttpResponse:
    response = HttpResponseRedirect(first.location, status=first.status)
    for cookie in first.cookies:
        response.cookies.load(cookie)
    add_never_cache_headers(response)
    return response


def _give_up(request: HttpRequest, abandoned: Submission) -> HttpResponse:
    """Its process died, before or after it acted. Acting now might be acting twice."""
    abandoned.delete()
    context = {
        "title": _("That was interrupted"),
        "reason": _("It may have worked all the same. Check, and if it did not, send it again."),
    }
    return render(request, "refused.html", context, status=409)


def _contents(request: HttpRequest, cookies: Mapping[str, str]) -> str:
    """What was sent, and by whom: after signing in or out, an old form is not a copy."""
    who = [cookies.get(settings.SESSION_COOKIE_NAME, ""), cookies.get(settings.CSRF_COOKIE_NAME)]
    return _digest(request, who, sorted(request.POST.lists()))


def _digest(request: HttpRequest, *parts: object) -> str:
    text = json.dumps([request.POST[FORM_ID], *parts])
    return salted_hmac("form submission", text, algorithm="sha256").hexdigest()


def _browser(request: HttpRequest) -> str:
    return request.COOKIES.get(BROWSER_COOKIE, "")


def _mark_browser(request: HttpRequest, response: HttpResponse) -> None:
    mark = _browser(request) or secrets.token_urlsafe(16)
    set_private_cookie(response, BROWSER_COOKIE, mark, settings.CSRF_COOKIE_AGE)
