"""What was said at the tables, to read, search and delete."""

from django.contrib import admin, messages
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from tables.accounts.names import isolate
from tables.admin.confirmations import Confirmation, ConfirmingAdmin, ReasonForm, with_reason
from tables.admin.lists import SEARCH_HELP, LobbyTableFilter, RecordAdmin
from tables.admin.names import named
from tables.admin.search import containing
from tables.live.models.chat import ChatMessage
from tables.live.runtime import runtime_of
from tables.live.store.chat import delete_messages


@admin.register(ChatMessage)
class ChatAdmin(ConfirmingAdmin[ChatMessage], RecordAdmin[ChatMessage]):
    fields = list_display = ("at", "who", "said", "where", "moderate")
    list_select_related = ["player", "table"]
    list_filter = [("table", LobbyTableFilter), "reaction"]
    search_help_text = SEARCH_HELP.format("what was said, ")
    confirmations = {"delete": "erase"}
    for_moderators = ("erase",)

    def matching(self, word: str) -> Q:
        return containing(word, "text", "name") | super().matching(word)

    def page_after(self, target: ChatMessage) -> str:
        return reverse("admin:tables_chatmessage_changelist")

    def said(self, message: ChatMessage) -> str:
        text = f"({message.text.replace('_', ' ')})" if message.reaction else message.text
        if message.name == message.player.name:
            return format_html("<bdi>{}</bdi>", text)
        return format_html("As <bdi>{}</bdi>: <bdi>{}</bdi>", message.name, text)

    def moderate(self, message: ChatMessage) -> str:
        player, ban = message.player, ""
        if not player.is_active:
            ban = "Banned"
        elif not player.is_staff:
            url = reverse("admin:accounts_player_ban", args=[player.pk])
            ban = format_html('<a href="{}">Ban</a>', url)
        url = reverse("admin:tables_chatmessage_erase", args=[message.pk])
        return format_html('<a href="{}">Delete</a> {}', url, ban)

    def erase(self, request: HttpRequest, message: ChatMessage) -> Confirmation:
        form, player, table = ReasonForm.of(request), message.player, message.table
        which = f"a message from {named(player)} at {named(table)}"

        def do() -> str:
            if not delete_messages(runtime_of(request).writer, [message]):
                messages.warning(request, "Pages that are open may show it until they reload.")
            return with_reason(f"Deleted {which}", form.cleaned_data["reason"])

        consequence = f"“{isolate(message.text)}” goes from every page, and no copy is kept."
        return Confirmation(
            f"Delete {which}?", consequence, "Delete the message", do, form, [table, player]
        )
