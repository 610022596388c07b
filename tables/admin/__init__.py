"""The room in Django admin. Live state, the log and shoes hold secrets, and are never shown."""

from django.contrib import admin

from tables.admin import chat, history, players, room, table, tournament

__all__ = ["chat", "history", "players", "room", "table", "tournament"]

admin.site.site_header = admin.site.site_title = "Soft 17"
admin.site.index_title = "Run the room"
