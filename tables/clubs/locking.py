"""The one way to change a club: under its row's lock, raising the revision that pages follow."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from tables.clubs.models import Club


@contextmanager
def changing(club_id: int) -> Iterator[Club]:
    """Gives the club as it is now. Lock any tournament or table before this, never inside it."""
    with transaction.atomic():
        Club.objects.filter(pk=club_id).update(revision=F("revision") + 1)
        yield Club.objects.get(pk=club_id)
