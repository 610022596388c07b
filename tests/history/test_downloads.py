"""What a live table leaves behind: round files, shoe records, and the list of shoes."""

import json
import random
import re

import pytest

from tables.engine import replay_round
from tables.engine.table.shoe_record import first_mismatch, read_record
from tables.models import Shoe
from tests.support.random_play import LiveTable, fetch, page_data, random_rules


def delete_shoe(slug, number):
    Shoe.objects.filter(table__slug=slug, number=number).delete()


def as_replay_prints(result):
    seats = [
        {"hands": [hand["cards"] for hand in seat["hands"]], "net": seat["net"] / 100}
        | {"seat": seat["seat"], "name": seat["name"]}
        for seat in result["seats"]
    ]
    return {"dealer": result["dealer"], "seats": seats}


def round_events(events):
    """The events of a round, without the pauses, from the deal to the last payout."""
    kinds = [event["type"] for event in events]
    told = {"dealt", "acted", "hole_shown", "peeked", "side_bet_decided", "settled"}
    return [{**e, "after": 0} for e in events[kinds.index("round_started") :] if e["type"] in told]


@pytest.mark.slow
def test_random_live_play_downloads_as_files_that_replay_and_verify(room, tmp_path):
    chance, results, round_files, shoe_files, events = random.Random(17), [], [], [], []
    for number in range(4):
        table = LiveTable(room, chance.sample(range(1, 8), 4), **random_rules(chance))
        watcher = room.connect(table.slug)
        for forced in [None, "leaving", None, "clock", None, "leaving", None, None]:
            table.play_round(chance, forced)
            if len(table.results) == 4 + number:
                room.edit_table(table.slug, **random_rules(chance))
                table.lead.reconnect()
        table.empty()
        watcher.catch_up(table.lead)
        events += watcher.events()
        replayed = []
        for round_, result in table.results.items():
            results.append(as_replay_prints(result))
            round_files.append(fetch(room, f"{table.url}rounds/{round_}.json").text)
            page = fetch(room, f"{table.url}rounds/{round_}/")
            replayed += page_data(page, "replay-data")["events"]
        assert round_events(replayed) == round_events(watcher.events())
        for shoe in range(1, watcher.view["shoe"]["number"]):
            shoe_files.append(fetch(room, f"{table.url}shoes/{shoe}.json").text)

    (tmp_path / "rounds.jsonl").write_text("\n".join(round_files))
    replay = room.command("replay", "--json", str(tmp_path / "rounds.jsonl"))
    assert [json.loads(line) for line in replay.stdout.splitlines()] == results
    (tmp_path / "shoes.jsonl").write_text("\n".join(shoe_files))
    verify = room.command("verify", str(tmp_path / "shoes.jsonl"))
    assert verify.returncode == 0, verify.stdout
    assert sum(len(json.loads(shoe)["rounds_dealt"]) for shoe in shoe_files) == len(results)
    assert {event["by"] for event in events if "by" in event} == {"player", "clock", "leaving"}
    assert any(event["type"] == "side_bet_decided" for event in events)


def test_a_shoe_that_ran_dry_verifies_only_with_its_true_discards(room):
    table = LiveTable(room, (1, 2, 3, 4, 5), decks=1, penetration=0.85)
    chance = random.Random(1)
    while not table.lead.events("discards_reshuffled"):
        table.play_round(chance)
    shoe = table.lead.view["shoe"]["number"] - 1
    record = fetch(room, f"{table.url}shoes/{shoe}.json").json()

    assert len(record["dealt"].split()) > 52
    assert first_mismatch(read_record(record)) is None
    assert first_mismatch(read_record({**record, "discards_reshuffled": 52}))


def test_shoes_are_listed_without_gaps_with_why_each_was_retired(any_room):
    table = LiveTable(any_room, (3,), decks=2)
    any_room.edit_table(table.slug, decks=4)
    table.lead.until(lambda view: view["shoe"]["number"] == 2)
    void = table.void_a_round()
    table.play_round()
    table.empty()

    listed = fetch(any_room, f"{table.url}shoes/").text
    assert re.findall(r">Shoe (\d+)<", listed) == ["4", "3", "2", "1"]
    assert re.findall("Live|Everyone left|was void|rules changed", listed) == [
        *("Live", "Everyone left", "was void", "rules changed")
    ]
    for retired in table.lead.events("shoe_retired"):
        assert retired["server_seed"] in listed
        record = fetch(any_room, f"{table.url}shoes/{retired['shoe']}.json").json()
        assert first_mismatch(read_record(record)) is None
        assert bool(record["dealt"]) == (retired["shoe"] > 1)
    assert fetch(any_room, f"{table.url}shoes/4.json").status_code == 404
    assert "A spilled drink." in fetch(any_room, f"{table.url}rounds/{void}/").text
    file = fetch(any_room, f"{table.url}rounds/{void}.json").json()
    assert replay_round(file).result.void == "A spilled drink."


def test_a_missing_shoe_is_shown_to_be_missing_on_any_page(room):
    table = LiveTable(room, penetration=0)
    for _ in range(21):
        table.play_round()
    room.call(delete_shoe, table.slug, number=2)

    first, second = (fetch(room, f"{table.url}shoes/?page={page}").text for page in (1, 2))
    assert re.findall(r">Shoe (\d+)<", first + second) == [str(n) for n in range(22, 0, -1)]
    assert (first.count("Missing"), second.count("Missing")) == (0, 1)


def test_a_round_is_reached_only_through_its_own_tables_address(room):
    host = room.make_player("Host")
    private = LiveTable(room, slug="k3x9unguessable", name="Friends", host_id=host["player"])
    private.play_round()
    private.empty()
    public = LiveTable(room)

    for path in ("rounds/1/", "rounds/1.json", "shoes/1.json"):
        assert fetch(room, public.url + path).status_code == 404
        assert fetch(room, private.url + path).status_code == 200
    assert fetch(room, f"{private.url}rounds/{10**30}/").status_code == 404
    for path in ("/history/", "/history/?after=0", "/history/export.csv"):
        assert private.slug not in fetch(room, path, public.lead.account).text
    for path in ("rounds/1.json", "shoes/1.json"):
        download = fetch(room, private.url + path)
        assert private.slug not in download.text + download.headers["Content-Disposition"]
