"""The next date, who is coming, and the calendar file."""

from datetime import UTC, datetime

import icalendar
import pytest
from dateutil.rrule import rrulestr
from django.utils import timezone

from tables.clubs.dates import next_date
from tables.models import Club
from tests.support.clubs import club_at

BERLIN = {"when": "2026-03-20T20:00", "time_zone": "Europe/Berlin"}  # clocks go on on the 29th


def utc(*parts):
    return datetime(2026, *parts, tzinfo=UTC)


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(*parts):
        monkeypatch.setattr(timezone, "now", lambda: utc(*parts))

    set_to(3, 18)
    return set_to


@pytest.mark.parametrize(
    ("now", "weekly", "expected"),
    [
        ((3, 20, 21, 59), False, utc(3, 20, 19)),  # the evening is not over
        ((3, 20, 22), False, None),
        ((3, 20, 22), True, utc(3, 27, 19)),
        ((3, 28), True, utc(4, 3, 18)),
        ((4, 3, 21, 30), True, utc(4, 10, 18)),
        ((10, 30, 21, 30), True, utc(10, 30, 19)),
    ],
)
def test_a_weekly_date_keeps_its_local_time_across_daylight_saving(
    set_clock, now, weekly, expected
):
    first = datetime.fromisoformat(BERLIN["when"])
    club = Club(day=first.date(), time=first.time(), time_zone="Europe/Berlin", weekly=weekly)
    set_clock(*now)
    assert next_date(club) == expected


def test_saying_im_coming_is_for_one_date_only(set_clock, fridays):
    ann, bo, first = fridays.ann, fridays.bo, utc(3, 20, 19).isoformat()
    assert f'datetime="{first}"' in fridays.post(ann, "date", weekly="on", **BERLIN)
    for who in (ann, bo, bo):
        page = fridays.post(who, "coming", date=first)
    assert "2 are coming" in page
    assert "1 is coming" in fridays.post(ann, "coming", date=first, **{"not": 1})
    set_clock(3, 21)
    page = fridays.post(bo, "coming", date=first)
    assert "The date has changed" in page
    assert "is coming" not in page
    assert "No date yet" in fridays.post(ann, "date", clear=1)
    assert bo.get(f"{fridays.path}calendar.ics").status_code == 404


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"when": "Friday"}, "Choose a day and a time"),
        ({"when": "2026-03-17T20:00"}, "next twelve months"),
        ({"when": "9999-12-31T23:59"}, "next twelve months"),
        ({"time_zone": "../Mars"}, "Time zone"),
    ],
)
def test_a_bad_date_is_refused_with_its_reason(set_clock, fridays, typed, reason):
    answer = fridays.ann.post(f"{fridays.path}date/", BERLIN | typed)
    assert (answer.status_code, reason in answer.text) == (400, True)
    assert club_at(fridays.path).day is None


def test_the_calendar_file_repeats_at_the_local_time_and_keeps_the_name_as_text(set_clock, fridays):
    name = "Süd; A,B END:VEVENT"
    fridays.post(fridays.ann, "rename", name=name)
    fridays.post(fridays.ann, "date", weekly="on", **BERLIN)
    calendar = icalendar.Calendar.from_ical(fridays.bo.get(f"{fridays.path}calendar.ics").content)
    (event,), (zone,) = calendar.events, calendar.timezones
    assert (event["summary"], zone["tzid"]) == (name, "Europe/Berlin")
    assert event["url"] == f"http://testserver{fridays.path}"
    series = rrulestr(event["rrule"].to_ical().decode(), dtstart=event.start)
    assert list(series[:3]) == [utc(3, 20, 19), utc(3, 27, 19), utc(4, 3, 18)]
