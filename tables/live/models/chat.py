"""What was said at a table."""

from django.conf import settings
from django.db import models


class ChatMessage(models.Model):
    table = models.ForeignKey("Table", models.PROTECT, db_index=False, related_name="messages")
    version = models.BigIntegerField()  # the table's, when it was said
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="messages")
    name = models.TextField()
    text = models.TextField()
    reaction = models.BooleanField()
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["table", "version"], name="chat_of_a_table")]

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"
