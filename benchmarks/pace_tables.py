"""Makes a table for each pace, without bots and with two, and prints a guest's cookie for each."""

import json

from benchmarks.populate import make_guests, sign_in  # first, as it sets Django up

# isort: split
from tables.engine.table.state import Pace
from tables.models import Table

COMPANY = {"alone": 0, "with_bots": 2}


def make_tables() -> dict[str, str]:
    cells = [(pace, company) for pace in Pace for company in COMPANY]
    sessions = {}
    for (pace, company), guest in zip(cells, make_guests(len(cells)), strict=True):
        slug = f"{pace}_{company}"
        Table.objects.create(name="Bench", slug=slug, pace=pace, bots=COMPANY[company])
        session = sign_in(guest)
        session.save()
        sessions[slug] = session.pk
    return sessions


if __name__ == "__main__":
    print(json.dumps(make_tables()))
