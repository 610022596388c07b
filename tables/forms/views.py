from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

# Also what a middleware is given to call, and what it gives back.
View = Callable[[HttpRequest], HttpResponse]
