"""Analyses that have been worked out. Any row may be deleted: it is computed again."""

from django.db import models


class StoredAnalysis(models.Model):
    key = models.CharField(max_length=64, primary_key=True)  # the rules' `cache_key`
    data = models.BinaryField()  # an `Analysis`, as MessagePack

    def __str__(self) -> str:
        return self.key
