"""The middleware that puts each request to `why_refused`, and writes any refusal."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, ResolverMatch, resolve, reverse
from django.utils.cache import add_never_cache_headers

from tables.access import rules
from tables.access.routes import ADMIN, DOOR, OPEN_TO_OUTSIDERS, ROUTES, Answer, why_refused
from tables.engine.refusal import Refusal
from tables.forms.views import View
from tables.language.words import say
from tables.play.host_views import plain
from tables.play.views import shut_out
from tables.room import door


def guard(get_response: View) -> View:
    """Static files and monitors are answered before it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            match = resolve(request.path_info)
            route, in_address = route_name(match), match.kwargs
        except Resolver404:
            route, in_address = None, {}
        if route == "manifest":  # it is fetched unasked, and must leave no message for a later page
            messages.set_level(request, messages.ERROR + 1)
        visitor = vars(request)["visitor"] = door.identify(request)
        refusal = why_refused(visitor, route, request.POST.dict() | in_address)
        if refusal in (rules.OUTSIDE, rules.BANNED):
            return _never_cached(redirect(reverse(DOOR, query={"next": request.get_full_path()})))
        if route in OPEN_TO_OUTSIDERS:  # which must give them no pass
            return get_response(request)
        door.share_invitation(request)
        if refusal is None:
            response = get_response(request)
        else:
            response = _never_cached(_refuse(request, refusal, route, in_address.get("slug", "")))
        door.keep_inside(request, response, visitor)
        return response

    return middleware


def route_name(match: ResolverMatch) -> str | None:
    return ADMIN if match.namespace == "admin" else match.url_name


def _refuse(request: HttpRequest, refusal: Refusal, route: str | None, slug: str) -> HttpResponse:
    if refusal is rules.NOT_FOUND or route is None:
        raise Http404(refusal.message)
    if refusal is rules.NOT_SIGNED_IN:
        return redirect_to_login(request.get_full_path())
    if refusal is rules.NOT_STAFF:
        return redirect_to_login(request.get_full_path(), "admin-sign-in")
    answer = ROUTES[route].answer
    if answer is Answer.SHUT_OUT_PAGE:
        return shut_out(request, slug)
    reason = say(refusal.text)
    if answer is Answer.JSON:
        error = {"code": refusal.code, "message": reason}
        return JsonResponse({"error": error}, status=HTTPStatus.FORBIDDEN)
    if answer is Answer.TEXT or request.headers.get("Accept") == "text/plain":
        return plain(reason, HTTPStatus.FORBIDDEN)
    return render(request, "403.html", {"exception": reason}, status=HTTPStatus.FORBIDDEN)


def _never_cached(response: HttpResponse) -> HttpResponse:
    add_never_cache_headers(response)
    return response
