"""A club's next date, for a calendar."""

from datetime import datetime, timedelta

import icalendar
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.clubs.dates import EVENING
from tables.clubs.models import Club

YEAR = timedelta(days=366)
YEARS_OF_ZONE = 10  # most calendars know a zone by its name, and the rest read its changes here


def calendar_file(club: Club, date: datetime, link: str) -> bytes:
    """Importing a later copy updates the same event. `date` is in the club's zone."""
    event = icalendar.Event()
    event.add("uid", salted_hmac("club calendar", str(club.pk), algorithm="sha256").hexdigest())
    event.add("sequence", club.revision)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", date)
    event.add("duration", EVENING)
    event.add("summary", club.name)
    event.add("url", link)
    event.add("description", link)  # Google's calendar does not show `url`
    if club.weekly:
        event.add("rrule", {"freq": "weekly"})
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Soft 17//Clubs//EN")
    calendar.add_component(event)
    calendar.add_missing_timezones(date.date() - YEAR, date.date() + YEARS_OF_ZONE * YEAR)
    return bytes(calendar.to_ical())
