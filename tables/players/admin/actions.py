"""What an admin can do to a player: grant chips, ban, let them back in, and erase."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest
from django.utils.formats import date_format

from tables.accounts.carrying import LINK_MINUTES, new_link
from tables.accounts.models import Player
from tables.accounts.names import isolate
from tables.admin.confirmations import (
    Confirmation,
    ConfirmingAdmin,
    ReasonForm,
    check_rank,
    is_admin,
    with_reason,
)
from tables.admin.fields import WhyField
from tables.admin.names import named
from tables.chips import grants
from tables.engine.chips import CHIP
from tables.engine.refusal import ErrorCode, Refusal
from tables.engine.text import counted_chips
from tables.engine.typed_numbers import Unit
from tables.forms.fields import posted
from tables.live.models import ledger_reasons
from tables.live.models.members import FormerGuest
from tables.live.runtime import runtime_of
from tables.players import erasing, moderation
from tables.players.roles import owner_id
from tables.rules_form.fields import NumberField

LARGEST_GRANT = 10_000_000


class TakeBackForm(forms.Form):
    reason = WhyField("Kept in the ledger, with your name.")


class GrantForm(forms.Form):
    amount = NumberField(
        label="Amount", within=(1, LARGEST_GRANT), unit=Unit.CHIPS, help_text="In whole chips."
    )
    reason = WhyField("Kept in the ledger, with your name.")


def why_no_password(request: HttpRequest, player: Player) -> str | None:
    if not (player.is_registered and is_admin(request)):
        return "Only an admin sets a password, and not for a guest."
    if player.pk == owner_id() and player != request.user:
        return "Only the room’s owner can set the owner’s password."
    return None


def why_no_link(request: HttpRequest, player: Player) -> str | None:
    """Whoever holds the link can become the player, so it takes the same rank as a password."""
    if not is_admin(request):
        return "Only an admin can make a sign-in link."
    if player.is_bot or not player.is_active:
        return "Nobody can sign in as a bot, or as someone who is banned or erased."
    if player.pk == owner_id() and player != request.user:
        return "Only the room’s owner can make a sign-in link for the owner."
    if former := FormerGuest.objects.filter(guest=player).first():
        return f"That guest has since signed in as {named(former.player)}. Make the link for them."
    return None


def why_not_erase(request: HttpRequest, player: Player) -> str | None:
    if not is_admin(request):
        return "Only an admin can erase a player."
    if player == request.user:
        return "To erase yourself, use your account page."
    if player.pk == owner_id():
        return "Only the room’s owner can erase the owner."
    obstacle = erasing.why_not(player)
    return str(obstacle) if obstacle else None


class PlayerActions(ConfirmingAdmin[Player]):
    confirmations = {
        "grant": "grant",
        "take-back/<int:entry>": "take_back",
        "ban": "ban",
        "unban": "unban",
        "password": "password",
        "link": "link",
        "erase": "erase",
    }
    for_moderators = ("grant", "take_back", "ban", "unban")

    def check_target(self, target: Player) -> None:
        if target.is_former:
            raise Refusal(ErrorCode.STALE, "That player has been erased, and cannot come back.")

    def grant(self, request: HttpRequest, player: Player) -> Confirmation:
        check_rank(request, player)
        if player == request.user and not is_admin(request):
            raise Refusal(ErrorCode.NOT_ALLOWED, "A moderator cannot grant chips to themselves.")
        form = GrantForm(posted(request))

        def do() -> str:
            amount, reason = form.cleaned_data["amount"] * CHIP, form.cleaned_data["reason"]
            in_ledger = ledger_reasons.granted(str(request.user), reason)
            grants.grant(runtime_of(request).writer, player.pk, amount, in_ledger)
            return with_reason(f"Granted {counted_chips(amount)} to {named(player)}", reason)

        consequence = (
            "They arrive at once, or when the player's round ends."
            " You can take a grant back while they still have the chips."
        )
        question = f"Grant chips to {named(player)}"
        return Confirmation(question, consequence, "Grant the chips", do, form)

    def take_back(self, request: HttpRequest, player: Player, entry: int) -> Confirmation:
        check_rank(request, player)
        granted = grants.grants_to(player.pk).filter(pk=entry).first()
        if granted is None:
            raise Refusal(ErrorCode.BAD_INPUT, "Only an admin’s grant can be taken back.")
        if grants.taken_back([granted]):
            raise Refusal(ErrorCode.STALE, grants.ALREADY_TAKEN_BACK)
        form = TakeBackForm(posted(request))
        what = f"{counted_chips(granted.amount)} from {named(player)}"

        def do() -> str:
            reason = form.cleaned_data["reason"]
            grants.take_back(runtime_of(request).writer, granted, str(request.user), reason)
            return with_reason(f"Took back {what}", reason)

        consequence = (
            f"The ledger for {date_format(granted.at, 'DATETIME_FORMAT')} says"
            f" “{isolate(granted.reason)}”. If they now have less than this, nothing is taken."
        )
        return Confirmation(f"Take back {what}?", consequence, "Take the chips back", do, form)

    def ban(self, request: HttpRequest, player: Player) -> Confirmation:
        if player.is_staff or player.is_bot:
            raise Refusal(ErrorCode.NOT_ALLOWED, moderation.CANNOT_BE_BANNED)
        if not (player.is_active or hasattr(player, "seat")):
            raise Refusal(ErrorCode.STALE, f"{named(player)} is already banned.")
        form = ReasonForm.of(request)

        def do() -> str:
            if refusal := moderation.ban(runtime_of(request).writer, player):
                messages.warning(request, f"{named(player)} still has a seat. {refusal.message}")
            return with_reason(f"Banned {named(player)}", form.cleaned_data["reason"])

        consequence = (
            "They lose their seat, and can no longer play, chat or sign in."
            " Their chips and history are kept."
        )
        question = f"Ban {named(player)}?"
        return Confirmation(question, consequence, "Ban the player", do, form, could_undo=True)

    def unban(self, request: HttpRequest, player: Player) -> Confirmation:
        check_rank(request, player)
        if player.is_active:
            raise Refusal(ErrorCode.STALE, f"{named(player)} is not banned.")
        form = ReasonForm.of(request)

        def do() -> str:
            moderation.unban(player)
            return with_reason(f"Unbanned {named(player)}", form.cleaned_data["reason"])

        question, consequence = f"Unban {named(player)}?", "They can play again, with their chips."
        return Confirmation(question, consequence, "Unban", do, form, could_undo=True)

    def password(self, request: HttpRequest, player: Player) -> Confirmation:
        if why := why_no_password(request, player):
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        form = SetPasswordForm(player, posted(request))

        def do() -> str:
            form.save(commit=False).save(update_fields=["password"])
            update_session_auth_hash(request, player)
            return f"Set a new password for {named(player)}."

        consequence = "They are signed out everywhere. Tell them the new one yourself."
        question = f"Set a password for {named(player)}"
        return Confirmation(question, consequence, "Set the password", do, form)

    def link(self, request: HttpRequest, player: Player) -> Confirmation:
        if why := why_no_link(request, player):
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        form = ReasonForm.of(request)

        def do() -> str:
            new_link(request, player, admin=cast(Player, request.user))
            done = f"Made a sign-in link for {named(player)}"
            return with_reason(done, form.cleaned_data["reason"])

        consequence = (
            f"It works once, within {LINK_MINUTES} minutes, and replaces any earlier link."
            " Whoever uses it is signed in as this player, so be sure who is asking."
            " A player with an account can then choose a new password."
        )
        question = f"Make a sign-in link for {named(player)}?"
        return Confirmation(question, consequence, "Make the link", do, form)

    def erase(self, request: HttpRequest, player: Player) -> Confirmation:
        if why := why_not_erase(request, player):
            raise Refusal(ErrorCode.NOT_ALLOWED, why)

        def do() -> str:
            erasing.erase(runtime_of(request).writer, player)
            player.refresh_from_db()  # or History would be given the name again
            return f"Erased player #{player.pk}."

        consequence = (
            "Their account, chips, names and words go for good, and they lose any seat."
            " Their rounds and ledger entries stay, under the name “Former player”."
            " It cannot be undone."
        )
        return Confirmation(f"Erase {named(player)}?", consequence, "Erase the player", do)
