"""Adds two clubs to a room, and prints each one's path and a member's session."""

import json

from benchmarks.populate import sign_in  # which sets Django up

# isort: split
from benchmarks.club_past import make_club_with_a_past

# Members, nights and seasons: five years of weekly nights, and a tenth of that.
SIZES = (200, 260, 20), (20, 26, 2)

if __name__ == "__main__":
    made = []
    for size in SIZES:
        club, member = make_club_with_a_past(*size)
        session = sign_in(member)
        session.save()
        made.append((club.get_absolute_url(), session.pk))
    print(json.dumps(made))
