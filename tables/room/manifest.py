"""The web manifest, which gives the room a name and an icon on a phone's home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tables.room.context import room_of

RAIL_COLOUR = "#17110d"
KEPT_SECONDS = 600  # some browsers ask for it with every page


@cache_control(private=True, max_age=KEPT_SECONDS)
@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    room = room_of(request)
    icons = [
        {
            "src": static(f"art/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    document = {
        "name": room.name,
        "description": _("Blackjack with friends, for play money."),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "start_url": "/",
        # Not "standalone": an iPhone gives such an app its own cookies, and so none of the chips.
        "display": "minimal-ui",
        "background_color": RAIL_COLOUR,
        "theme_color": RAIL_COLOUR,
        "icons": icons,
    }
    return JsonResponse(document, content_type="application/manifest+json")
