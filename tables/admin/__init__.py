"""What the admin pages of every feature are built from. Django imports this to find them."""

from importlib import import_module

from django.contrib import admin

admin.site.site_header = admin.site.site_title = "Soft 17"
admin.site.index_title = "Run the room"

for _module in (
    "chips.admin",
    "clubs.admin",
    "history.admin",
    "play.admin.chat",
    "play.admin.table",
    "players.admin.player",
    "room.admin",
    "tournaments.admin",
):
    import_module(f"tables.{_module}")
