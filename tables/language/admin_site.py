"""Django's admin, in English but for the forms that are translated."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.admin import AdminSite
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest
from django.utils import translation

TRANSLATED_ROUTES = (
    "tables_table_add",
    "tables_table_change",
    "tables_table_odds",
    "tables_roomsettings_change",
)


class MostlyEnglishSite(AdminSite):
    """Otherwise Django would translate its own words and numbers, among the room's English ones."""

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def in_its_language(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if (
                not request.resolver_match
                or request.resolver_match.url_name not in TRANSLATED_ROUTES
            ):
                # Left active, because the page is rendered after the view returns.
                translation.activate(settings.LANGUAGE_CODE)
            return view(request, *args, **kwargs)

        return super().admin_view(in_its_language, cacheable)


class MostlyEnglishAdminConfig(AdminConfig):
    default_site = f"{__name__}.MostlyEnglishSite"
