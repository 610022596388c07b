"""Who is at a tournament."""

from tables.models import Tournament
from tables.tournaments.presence import HOST_GONE_AFTER_MS, entrants_here, now_ms


def age_hosts_absence(slug):
    """Make it two minutes long. False if the room has not yet seen the host go."""
    gone = Tournament.objects.filter(slug=slug, host_here_until__lte=now_ms())
    return bool(gone.update(host_here_until=now_ms() - HOST_GONE_AFTER_MS))


def count_here(slug):
    return len(entrants_here(Tournament.objects.get(slug=slug).pk))
