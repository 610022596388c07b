"""Who may see a private table. Its page and its socket both ask here."""

from tables.engine.refusal import ErrorCode, Refusal
from tables.models import Member, Table

REMOVED = Refusal(ErrorCode.NOT_ALLOWED, "The host has removed you from this table.")
LOCKED = Refusal(
    ErrorCode.NOT_ALLOWED, "The host has locked this table to those who were already here."
)
NOT_YOURS = Refusal(ErrorCode.NOT_ALLOWED, "This is someone else’s practice table.")


def why_shut_out(table: Table, player: int | None) -> Refusal | None:
    if table.is_hosted_by(player):
        return None
    if table.is_practice:
        return NOT_YOURS
    if table.host_id is None:  # anyone with the address may watch a tournament's table
        return None
    member = table.members.filter(player=player or 0).first()
    if member:
        return REMOVED if member.removed else None
    return LOCKED if table.locked else None


def note_visit(table_id: int, player: int) -> None:
    Member.objects.bulk_create([Member(table_id=table_id, player_id=player)], ignore_conflicts=True)
