"""Who did what to a table or a player. It is Django admin's log, which History pages show."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet


def record_action(by: int, what: str, *targets: Model) -> None:
    for target in targets:
        LogEntry.objects.create(
            user_id=by,
            content_type=ContentType.objects.get_for_model(target),
            object_id=str(target.pk),
            object_repr=str(target),
            action_flag=CHANGE,
            change_message=what,
        )


def actions_on(target: Model) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(target)
    entries = LogEntry.objects.filter(content_type=kind, object_id=str(target.pk))
    return entries.select_related("user").order_by("-pk")
