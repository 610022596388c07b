from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = _("The room")

    def ready(self) -> None:
        import_module("tables.players.receivers")
        import_module("tables.clubs.nights.tournaments")
