"""The room's settings, read at most once for each request."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from tables.live.store.db_errors import is_outage
from tables.room.models.settings import RoomSettings


def room_of(request: HttpRequest) -> RoomSettings:
    if "room" not in vars(request):
        vars(request)["room"] = RoomSettings.current()
    room: RoomSettings = vars(request)["room"]
    return room


def room(request: HttpRequest) -> dict[str, object]:
    """A context processor. An error page may need it while the database is down."""

    def settings_or_defaults() -> RoomSettings:
        try:
            return room_of(request)
        except Error as error:
            if not is_outage(error):
                raise
            return RoomSettings()

    # Not `get_host`, which raises on the very host that the 400 page is there to refuse.
    origin = settings.PUBLIC_URL or f"{request.scheme}://{request.headers.get('Host', '')}"
    return {"room": SimpleLazyObject(settings_or_defaults), "room_origin": origin}
