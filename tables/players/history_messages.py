"""Taking apart the sentences in the admin's History, such as "Banned Sam #12: rude"."""

import re
from collections.abc import Mapping

from django.contrib.admin.models import LogEntry as HistoryEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model

from tables.accounts.names import isolate

# Names and reasons stand between Unicode's isolate marks, except in the first release's messages.
_ISOLATED = "\u2068([^\u2069]*)\u2069"
_NAME_AND_ID = re.compile(rf"{_ISOLATED} #(\d+)")
_NAME_CHANGE = re.compile(f"Changed name from {_ISOLATED} to {_ISOLATED}")
# The reason follows the first colon that is not in a name. Django's own messages are JSON lists.
_REASON = re.compile("(?!\\[)(?:[\u2066\u2068][^\u2069]*\u2069|[^:])*+: \u2068?([^\u2069]*)")


def target_of(entry: HistoryEntry) -> tuple[type[Model] | None, int]:
    kind = ContentType.objects.get_for_id(entry.content_type_id) if entry.content_type_id else None
    return kind.model_class() if kind else None, int(entry.object_id or 0)


def reason_in(message: str) -> str:
    found = _REASON.match(message)
    return found[1] if found else ""


def with_other_reason(message: str, reason: str) -> str:
    found = _REASON.match(message)
    return f"{message[: found.start(1)]}{reason}{message[found.end(1) :]}" if found else message


def names_changed_in(message: str) -> tuple[str, ...]:
    found = _NAME_CHANGE.match(message)
    return found.groups() if found else ()


def with_names(message: str, names: Mapping[int, str]) -> str:
    """`names` is by player id, and other players keep theirs."""
    return _NAME_AND_ID.sub(lambda m: f"{isolate(names.get(int(m[2]), m[1]))} #{m[2]}", message)


def has_marked_names(message: str) -> bool:
    return "\u2069" in message
