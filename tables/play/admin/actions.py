"""What an admin can do to a table in play."""

from django import forms
from django.http import HttpRequest

from tables.admin.confirmations import (
    Confirmation,
    ConfirmingAdmin,
    ReasonForm,
    check_rank,
    with_reason,
)
from tables.admin.fields import WhyField
from tables.admin.names import named
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.table.commands import Remove
from tables.engine.table.view import View
from tables.forms.fields import posted
from tables.live.models.table import Table
from tables.live.runtime import runtime_of
from tables.live.store import voiding
from tables.live.store.repair import unfinished_round


class VoidForm(forms.Form):
    reason = WhyField("The players see it, and it is kept with the round.")
    round = forms.IntegerField(widget=forms.HiddenInput, required=False)
    mend = forms.BooleanField(widget=forms.HiddenInput, required=False)


def view_of(table: Table) -> View | None:
    """None if the table is damaged or brand new."""
    return None if table.live.damaged else table.live.view()


def is_damaged(table: Table) -> bool:
    return table.live.damaged or (table.live.revision > 0 and table.live.view() is None)


def _check_not_in_tournament(table: Table) -> None:
    if table.mode.assigned:
        raise Refusal(ErrorCode.NOT_ALLOWED, "A tournament opens and closes its own tables.")


class TableActions(ConfirmingAdmin[Table]):
    confirmations = {
        "close": "close",
        "reopen": "reopen",
        "void": "void",
        "remove/<int:player>": "remove",
    }
    for_moderators = ("void", "remove")

    def close(self, request: HttpRequest, table: Table) -> Confirmation:
        _check_not_in_tournament(table)
        if not table.is_open:
            raise Refusal(ErrorCode.STALE, f"{named(table)} is already closed.")

        def do() -> str:
            table.change(by=request.user, why="Closed", is_open=False)
            return f"Closed {named(table)}."

        consequence = (
            "It finishes its round, then unseats everyone and returns every stack."
            " Its history is kept."
        )
        question = f"Close {named(table)}?"
        return Confirmation(question, consequence, "Close the table", do, could_undo=True)

    def reopen(self, request: HttpRequest, table: Table) -> Confirmation:
        _check_not_in_tournament(table)
        if table.is_open:
            raise Refusal(ErrorCode.STALE, f"{named(table)} is already open.")

        def do() -> str:
            table.change(by=request.user, why="Reopened", is_open=True)
            return f"Reopened {named(table)}."

        question, consequence = f"Reopen {named(table)}?", "Players can sit down again."
        return Confirmation(question, consequence, "Reopen the table", do, could_undo=True)

    def remove(self, request: HttpRequest, table: Table, player: int) -> Confirmation:
        seat = table.seat_rows.filter(player=player).select_related("player").first()
        if seat is None:
            raise Refusal(ErrorCode.NOT_SEATED, "That player is no longer seated here.")
        check_rank(request, seat.player)
        form, whom = ReasonForm.of(request), f"{named(seat.player)} from {named(table)}"

        def do() -> str:
            runtime_of(request).writer.submit(table.pk, Remove(player)).result()
            return with_reason(f"Removed {whom}", form.cleaned_data["reason"])

        consequence = (
            "Any hand they hold stands and is paid, and they keep their chips."
            " They can sit down again unless you ban them."
        )
        if table.mode.assigned:
            consequence = "They are out of the tournament for good. They can go on watching."
        return Confirmation(
            f"Remove {whom}?", consequence, "Remove the player", do, form, [table, seat.player]
        )

    def void(self, request: HttpRequest, table: Table) -> Confirmation:
        damaged, view = is_damaged(table), view_of(table)
        if request.method == "GET" and not (damaged or (view and view.dealer)):
            raise Refusal(ErrorCode.ILLEGAL_ACTION, "No round is being played.")
        number = view.round if view else unfinished_round(table.pk)
        form = VoidForm(posted(request), initial={"round": number, "mend": damaged})

        def do() -> str:
            meant, reason = form.cleaned_data["round"], form.cleaned_data["reason"]
            mending = form.cleaned_data["mend"]
            act = voiding.mend if mending else voiding.void_round
            try:
                act(runtime_of(request).writer, table.pk, reason, meant or number)
            except Refusal as refusal:
                if refusal.code != ErrorCode.STALE:
                    raise
                why = "This table has already been mended." if mending and view else refusal.message
                raise Refusal(refusal.code, f"{why} Nothing was voided.") from None
            mended = ", mended the table" if damaged else ""
            done = f"Voided round {number} at {named(table)}{mended} and returned every stake"
            return with_reason(done, reason)

        if damaged:
            question, button = f"Mend {named(table)}?", "Void the round and mend"
            consequence = "Any round in play is void, and everyone gets their chips back."
        else:
            question, button = (
                f"Void round {form['round'].value()} at {named(table)}?",
                "Void the round",
            )
            consequence = "Every stake is returned, and the shoe is retired."
        return Confirmation(question, consequence, button, do, form)
