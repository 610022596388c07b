from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was sent lately, and its outcome. See `tables.forms.once`.

    The digests are keyed by the form's id, which is not stored, so they reveal no password.
    """

    key = models.CharField(max_length=64, unique=True)  # of the browser, the form and its address
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Of its values and the browser's cookies: as they were sent, and as its answer left them.
    digests = models.JSONField(default=list)
    status = models.PositiveSmallIntegerField(null=True)  # None while its view is running
    location = models.TextField(default="")
    cookies = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"A form sent at {self.started_at}"
