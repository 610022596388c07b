"""The zones that an admin may choose from, and showing the admin's times in the chosen one."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from tables.forms.views import View
from tables.room.context import room_of

# The other names are old aliases, or fixed offsets that know nothing of daylight saving.
AREAS = (
    "Africa",
    "America",
    "Antarctica",
    "Arctic",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
)


@cache
def zone_choices() -> list[tuple[str, str]]:
    """Each label starts with its city, so that typing the city finds it in the list."""
    labels = {}
    for name in available_timezones():
        *areas, city = name.replace("_", " ").split("/")
        if areas and areas[0] in AREAS:
            labels[name] = f"{city} ({', '.join(reversed(areas))})"
    return [("UTC", "UTC"), *sorted(labels.items(), key=lambda choice: choice[1])]


def admin_in_room_zone(get_response: View) -> View:
    """Middleware. Other pages leave times to the reader's browser, which knows their own zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(reverse("admin:index")):
            return get_response(request)
        with timezone.override(room_of(request).zone):
            return get_response(request)

    return middleware
