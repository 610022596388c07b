"""Facts are stored as keys and values, and what earlier releases stored in English becomes them."""

import json
import pickle
from gettext import NullTranslations

import msgspec
import pytest
from babel import Locale

from tables.engine import replay_round
from tables.engine.blackjack import verdicts
from tables.engine.blackjack.dealt_round import DealtRound
from tables.engine.facts import as_fact, encode, read_fact
from tables.engine.formats import Unreadable
from tables.engine.table import notice_facts
from tables.engine.table.commands import VoidRound
from tables.engine.table.old_words import old_notice, upgrade_seat_result
from tables.engine.table.stored import EVENTS, RECORDS, STATES
from tables.engine.text import Language
from tests.support.engine import Felt


class Bracketing(NullTranslations):
    def gettext(self, message):
        return f"[{message}]"

    def ngettext(self, singular, plural, count):
        return f"[{super().ngettext(singular, plural, count)}]"


BRACKETS = Language(Bracketing(), Locale("en"))


def read(stored):
    return read_fact(encode(stored))


def test_another_program_reads_a_result_as_english_text():
    record = replay_round({"seats": [{"bet": 5}], "cards": "KS 9C QH 9D", "actions": ["1 stand"]})
    for each in (record, pickle.loads(pickle.dumps(record))):
        why = each.result.seats[0].hands[0].why
        assert (json.dumps(why), why.stored) == ('"20 beats 18"', b'["beats",20,18]')


def test_a_round_file_gives_the_rooms_own_reason_in_english_and_replays():
    felt = Felt(cards="KS 9C QS 9D")
    felt.bet(1)
    record = felt.do(VoidRound(notice_facts.TOURNAMENT_ENDED)).record
    dealt = msgspec.json.decode(msgspec.json.encode(DealtRound.of(record)))
    assert dealt["void"] == dealt["round_file"]["void"] == "The tournament was ended."
    assert replay_round(dealt["round_file"]).result.void == "The tournament was ended."


def test_only_what_was_typed_is_isolated_in_a_right_to_left_sentence():
    told = notice_facts.sentences(notice_facts.LEFT, as_fact("Spill"))
    assert Language(Bracketing(), Locale("ar")).say(told) == (
        "[You have left the table.] \N{FIRST STRONG ISOLATE}Spill\N{POP DIRECTIONAL ISOLATE}"
    )


@pytest.mark.parametrize(
    "why", ['["nonsense"]', '["beats",20]', '["beats","20",18]', "[]", "7", '[["beats"]]']
)
def test_a_record_with_a_damaged_fact_is_unreadable(why):
    stored = RECORDS.encode(replay_round({"seats": [{"bet": 5}], "cards": "AS 9C KH 7D"}))
    with pytest.raises(Unreadable):
        RECORDS.decode(stored.replace('"why":["natural"]', f'"why":{why}'))


@pytest.mark.parametrize(
    "fact",
    [
        *(each for each in vars(verdicts).values() if hasattr(each, "stored")),
        *(verdicts.bust(26), verdicts.charlie(5), verdicts.ties(18)),
        *(verdicts.beats(21, 17), verdicts.loses_to(4, 20)),
    ],
    ids=str,
)
def test_every_old_verdict_becomes_its_fact(fact):
    seat = {"hands": [{"why": str(fact)}]}
    upgrade_seat_result(seat)
    assert encode(seat["hands"][0]["why"]) == fact.stored


@pytest.mark.parametrize(
    "said",
    [
        "[The round was void, and your stake of 1,007.5 was returned.] [The tournament was ended.]",
        "[The round was void, and your stake of 5 was returned.] You were away. So was Bo.",
        "[The round was void, and your stake of 5 was returned.] [The shoe and the discards ran out.]",  # noqa: E501
        "[The room was restored from a backup, so the table has a new shoe.] [Your bet was returned.]",  # noqa: E501
        "[Time ran out, so the table bet the minimum for you.]",
        "[Time ran out, and you won 7.5.]",
        "[Time ran out, and you lost 1,000.]",
        "[Time ran out, and you broke even.]",
        "[The host has let you back in.]",
        "[You have lost your place in line.] [You were away for five minutes.]",
        "[You have lost your place in line.] [You were removed from this table.]",
        "[You have lost your place in line.] [An admin has banned you from this room.]",
        "[You have lost your place in line.] [You had a seat at another table when your turn came.]",  # noqa: E501
        "[Automatic rebet has stopped.] [You were away.]",
        "[Automatic rebet has stopped.] [Your time ran out.]",
        "[Automatic rebet has stopped.] [Bets at this table are 50 to 5,000, not 10.]",
        "[Automatic rebet has stopped.] [That bet comes to 25, and you have 2.5.]",
        "[Automatic rebet has stopped.] Something that no release said.",
        "[You were given 1 chip.]",
        "[An admin took back 2,000 chips.]",
        "[You are now this table’s host. The host’s tools are in the menu.]",
        "[Someone else is now this table’s host.]",
        "Something that no release said.",
    ],
)
def test_an_old_notice_is_translated_as_far_as_it_is_known(said):
    english = said.replace("[", "").replace("]", "")
    fact = read(old_notice(english))
    assert (fact, BRACKETS.say(fact)) == (english, said)


@pytest.mark.parametrize(
    ("old", "now"),
    [
        (
            "The table has closed. In your last round you lost 5. You have 1 chip.",
            "Your seat was freed when the table closed. In your last round you lost 5."
            " You left with 1 chip.",
        ),
        (
            "You have lost your place in line. The table has closed.",
            "You have lost your place in line. The line ended when the table closed.",
        ),
        (
            "Your turn in line has come: you have seat 7.",
            "Your turn in line has come, and you have a seat.",
        ),
        (
            "Time ran out, so the table is playing for you.",
            "Time ran out, so the table decided for you.",
        ),
        (
            "You were given 50 chips. They join your stack when this round ends.",
            "You were given 50 chips. Chips given during a round join your stack at its end.",
        ),
    ],
)
def test_an_old_notice_gets_the_words_that_its_fact_has_now(old, now):
    assert read(old_notice(old)) == now


@pytest.mark.parametrize(("title", "key"), [("21+3", "twenty_one"), ("Perfect Pairs", "perfect")])
def test_an_old_notice_names_its_side_bet_by_its_key(title, key):
    fact = read(old_notice(old := f"This table does not offer {title}."))
    assert fact == old
    assert fact.stored.decode().startswith(f'["side_bet_not_offered","{key}')


@pytest.mark.parametrize("reason", [None, notice_facts.TOURNAMENT_ENDED, "A spill."], ids=str)
def test_states_events_and_records_in_english_are_upgraded_to_what_is_stored_now(reason):
    felt = Felt(cards="KS 9C QS 9D")
    felt.bet(1)
    step = felt.do(VoidRound(reason)) if reason else felt.act(1, "stand")
    for stored, value, old_format in [
        (STATES, step.state, 2),
        (RECORDS, step.record, 1),
        (EVENTS, step.events, 1),
    ]:
        plain = msgspec.json.decode(msgspec.json.encode(value, enc_hook=str))
        if stored is STATES:  # a player was then part of their seat
            plain["seats"]["1"] |= plain.pop("players")["1"]
        in_english = msgspec.json.encode(plain).decode()
        assert in_english != stored.encode(value)
        assert stored.encode(stored.decode(in_english, old_format)) == stored.encode(value)
