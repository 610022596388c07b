"""Mistakes are marked in History, the replay and the CSV, and each habit leads to its rounds."""

import csv
import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from tables.engine.blackjack.actions import DecidedBy
from tables.engine.blackjack.replay import replay_round
from tables.history.spreadsheet import COLUMNS
from tables.models import Career, Milestone, Round, RoundMistake, Standing, Table

HIT_19 = ("KS 10H 9S 8D 5C", "hit")
LESSON = "Mistake: Hit. Stand was better, by 7.95 chips on average."


def exported(client, query=""):
    text = b"".join(client.get(f"/history/export.csv{query}").streaming_content)
    return list(csv.DictReader(io.StringIO(text.decode("utf-8-sig"))))


def numbers(page):
    return [int(number) for number in re.findall(r"/rounds/(\d+)/", page.text)]


def test_a_mistake_is_marked_with_the_better_action_and_its_cost(see, archive, client):
    ann = archive.player("Ann")
    archive.win(ann)
    played = archive.play(ann, *HIT_19)

    assert see("/history/", ann).words.count("Mistake:") == 1
    assert LESSON in see("/history/").words
    replay = see(played.get_absolute_url())
    assert LESSON in replay.words
    assert replay.context["replay"]["lessons"] == {0: LESSON.removeprefix("Mistake: Hit. ")}
    assert COLUMNS[20:24] == ["mistakes", "better_actions", "mistakes_cost", "chips"]
    assert [list(row.values())[20:23] for row in exported(client)] == [
        ["1", "stand instead of hit", "7.95"],
        ["0", "", "0"],
    ]


def test_each_mark_goes_on_its_own_seat_hand_and_decision(see, archive):
    ann, bo = archive.player("Ann"), archive.player("Bo")
    actions = ["1 decline", "2 insure", "1 stand", "2 split", "2 stand", "2 stand"]
    cards = "KS 8S AH QS 8D 6C  KD 2C"
    record = replay_round({"seats": [{"bet": 10}] * 2, "cards": cards, "actions": actions})
    page = see(archive.store(record, [ann, bo]).get_absolute_url())

    marked = [
        [
            [(str(each.action), str(each.better or "")) for each in hand.choices]
            for hand in story.hands
        ]
        for part in page.context["parts"]
        for story in part.spots
    ]
    assert marked == [
        [[("No insurance", ""), ("Stand", "")]],
        [[("Insure", "No insurance"), ("Split", ""), ("Stand", "")], [("Stand", "Hit")]],
    ]
    assert numbers(see("/history/?mistakes=1", ann)) == []
    assert len(numbers(see("/history/?mistakes=1", bo))) == 1


def test_what_the_clock_decided_is_not_the_players_mistake(see, archive):
    ann = archive.player("Ann")
    record = replay_round({"seats": [{"bet": 10}], "cards": "KS 9H 2S 9D", "actions": ["1 stand"]})
    by_clock = (replace(record.decisions[0], by=DecidedBy.CLOCK),)
    archive.store(replace(record, decisions=by_clock), [ann])
    assert "Mistake:" not in see("/history/", ann).words
    assert "Not one mistake so far" in see("/history/?mistakes=1").words


def test_a_round_is_marked_before_it_is_graded_and_no_page_waits_for_odds(
    see, archive, client, monkeypatch
):
    ann = archive.player("Ann")
    archive.play(ann, *HIT_19)
    see("/history/", ann)
    archive.play(ann, *HIT_19)
    assert RoundMistake.objects.count() == 1
    assert [row["mistakes_cost"] for row in exported(client)] == ["7.95", "7.95"]

    for waits in ("wait_for", "for_page"):
        monkeypatch.setattr(archive.analyses, waits, None)
    monkeypatch.setattr(archive.analyses, "if_ready", lambda *_: None)
    assert [row["mistakes_cost"] for row in exported(client)] == ["", "7.95"]
    assert client.get("/history/").text.count("Not yet checked for mistakes") == 1


def test_the_filter_pages_through_every_round_with_a_mistake_once(see, archive, client):
    ann, wrong = archive.player("Ann"), []
    for _ in range(23):
        archive.win(ann)
        wrong.insert(0, archive.play(ann, "KS 10H 8S 8D AC 5C", "hit", "hit").number)

    def turn(page, direction):
        link = re.search(f'rel="{direction}" href="([^"]+)"', page.text)[1]
        return see("/history/" + link.replace("&amp;", "&"))

    first = see("/history/?mistakes=1", ann)
    second = turn(first, "next")
    assert (numbers(first), numbers(second)) == (wrong[:20], wrong[20:])
    assert numbers(turn(second, "prev")) == wrong[:20]
    assert [int(row["round"]) for row in exported(client, "?mistakes=1")] == wrong


def test_each_costly_habit_links_to_its_own_rounds(see, archive):
    ann = archive.player("Ann")
    hit, stood = archive.play(ann, *HIT_19), archive.blunder(ann)
    links = re.findall(r'href="(/history/\?habit=[^"]+)"', see("/me/", ann).text)
    assert [numbers(see(link)) for link in links] == [[hit.number], [stood.number]]
    assert "Hitting 19 against a 10" in see(links[0]).words


@pytest.mark.parametrize("habit", ["x", "hit-hard-19", "hit-hard-19-11", "\x00"])
def test_a_habit_that_cannot_exist_is_not_found(client, db, habit):
    assert client.get("/history/", {"habit": habit}).status_code == 404


def test_practice_counts_towards_accuracy_and_habits_and_never_winnings(see, archive, client):
    ann = archive.player("Ann")
    practice = Table.objects.create(name="Mine", slug="mine", kind="practice", host=ann)
    archive.play(ann, *HIT_19, table=practice)
    page = see("/me/", ann)
    assert "0 of 1 decision. Your costliest habits Hitting 19 against a 10" in page.words
    assert "Net winnings" not in page.words
    assert Standing.objects.count() == Milestone.objects.count() == 0

    archive.win(ann)
    archive.grade()
    archive.win(ann, table=practice, bet=500)
    assert "You played rightly in 2 of 3 decisions" in see("/me/").words
    assert Career.objects.values_list("rounds", "net", "chips").get() == (1, 10_00, 1000_00)
    assert see("/history/").words.count("Practice chips") == 2
    assert [row["chips"] for row in exported(client)] == ["practice", "own", "practice"]


@pytest.mark.parametrize(
    ("kind", "tags"),
    [
        ("ordinary", []),
        ("friends", ["Friends’ chips"]),
        ("night", ["Friends’ chips"]),
        ("tournament", ["Tournament chips"]),
    ],
)
def test_the_history_says_whose_chips_were_played(see, archive, kind, tags):
    ann = archive.player("Ann")
    archive.win(ann, table=Table.objects.create(name="Ours", slug="ours", kind=kind))
    assert re.findall(r'<span class="tag">([^<]*chips)</span>', see("/history/", ann).text) == tags


def test_the_filter_does_not_clear_a_player_whose_last_round_is_yet_to_be_judged(archive, client):
    ann = archive.player("Ann")
    archive.blunder(ann)
    client.force_login(ann)
    for seconds_ago, refresh in [(1, "2"), (120, None)]:
        Round.objects.update(ended_at=timezone.now() - timedelta(seconds=seconds_ago))
        page = client.get("/history/?mistakes=1")
        assert ("still being judged" in page.text, page.get("Refresh")) == (True, refresh)
    archive.grade()
    page = client.get("/history/?mistakes=1")
    assert "still being judged" not in page.text
    assert (len(page.context["rows"]), page.has_header("Refresh")) == (1, False)


def test_a_record_with_no_winnings_names_friends_chips_as_a_cause(see, archive):
    ann = archive.player("Ann")
    archive.win(ann, table=Table.objects.create(name="Ours", slug="ours", kind="friends", host=ann))
    assert "played only with friends’, practice or tournament chips" in see("/me/", ann).words
