"""A session is a guest's only key to their chips, so each day's first visit renews it."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from casino.accounts.models import Player


class RenewSession(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, now = request.session, timezone.now()
        if response.status_code >= 400 or not session.accessed or SESSION_KEY not in session:
            return response
        if session.get("visited") != now.date().isoformat():
            session["visited"] = now.date().isoformat()
            Player.objects.filter(pk=session[SESSION_KEY]).update(last_login=now)
        return response
