"""Each socket is sent the same table, with the words in its own language."""

import json
import re
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from tables.engine.table import commands
from tables.engine.text import ENGLISH, Language
from tables.live import encoding
from tables.live.broadcast.subscribers import Subscriber, Subscribers
from tables.live.sockets.language import language_of
from tables.live.store.queries import missed_frame
from tables.live.store.snapshots import read_snapshot
from tables.models import LiveState, LogEntry, Notice, Round
from tests.support.in_process import Inbox, LocalTable

GERMAN = {
    "%(total)s beats %(dealer)s": "%(total)s schlägt %(dealer)s",
    "Void": "Ungültig",
    "The round was void, and your stake of %(stake)s was returned.": "%(stake)s zurück.",
    "No surrender": "Kein Aufgeben",
}


@pytest.fixture
def german(monkeypatch):
    catalogue, compiled = Catalog("de"), BytesIO()
    for message, translation in GERMAN.items():
        catalogue.add(message, translation)
    write_mo(compiled, catalogue)
    small = Language(GNUTranslations(BytesIO(compiled.getvalue())), Locale("de"))
    monkeypatch.setattr(encoding, "language_for", {"en": ENGLISH, "de": small}.get)
    caches = encoding._encoder, encoding._words
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


@pytest.fixture
def played(transactional_db, runtime):
    """Ann has won a round, and an admin has voided her next."""
    table = LocalTable(runtime.writer)
    table.ann = table.seat()
    table.deal(table.ann, "KS 9C QS 9D")
    table.do(commands.Act(table.ann, table.view.decision, "stand"))
    table.deal(table.ann, "KS 9C QS 9D")
    table.do(commands.VoidRound('Void\0 "by" 100%(hand)s'))
    return table


def without_words(value):
    if isinstance(value, list):
        return [without_words(each) for each in value]
    if isinstance(value, dict):
        words = ("why", "text", "void", "wording", "now")
        return {key: key in words or without_words(each) for key, each in value.items()}
    return value


@pytest.mark.parametrize(
    ("query", "cookie", "accepted", "language"),
    [
        ("", "", "", "en"),
        ("", "", "de-AT,en;q=0.5", "de"),
        ("", "", "ja, *", "en"),
        ("", "a=b; {name}=fr", "de", "fr"),
        ("", "{name}=klingon", "de", "de"),
        ("plain&language=pt-BR", "{name}=fr", "de", "pt-br"),
        ("language=zh-hans", "", "", "zh-hans"),
        ("language=klingon", "{name}=fr", "de", "fr"),
        ("language=%00%ff&language=" + "x-" * 1000, "\xff;;=", "\xff;q=x", "en"),
    ],
)
def test_the_address_chooses_before_the_cookie_and_that_before_the_browser(
    settings, query, cookie, accepted, language
):
    headers = {"cookie": cookie.format(name=settings.LANGUAGE_COOKIE_NAME)}
    headers["accept-language"] = accepted
    scope = {
        "query_string": query.encode(),
        "headers": [(name.encode(), value.encode("latin-1")) for name, value in headers.items()],
    }
    assert language_of(scope) == language


def test_two_languages_at_one_table_get_the_same_frames_with_their_own_words(any_room):
    """Numbers differ with or without a catalogue. With Redis, the frames come by the relay."""
    table = any_room.make_table(max_bet=2000)
    ann = any_room.seat(table)
    anke = any_room.connect(table, ann.account, server=-1, query="?language=de")
    any_room.stack_shoe(table, "KS 9C QS 9D")
    ann.bet(10)
    ann.act("stand")
    anke.catch_up(ann)

    assert "2,000" in ann.view["wording"]["limits"]
    assert "2.000" in anke.view["wording"]["limits"]
    assert without_words(anke.view) == without_words(ann.view)
    assert without_words(anke.events("settled")) == without_words(ann.events("settled")) != []
    assert "3,000" in ann.ask("bet", round=2, amount=3000_00)["message"]
    assert "3.000" in anke.ask("bet", round=2, amount=3000_00)["message"]


def test_a_snapshot_is_worded_for_its_reader_but_a_typed_reason_stays_as_typed(german, played):
    snapshot = read_snapshot(played.id, played.ann)
    sent = {}
    for language in ("de", "en"):
        subscriber = Subscriber(Inbox(), played.ann, "Ann", 0, language)
        Subscribers(played.id).send_snapshot(subscriber, snapshot)
        [sent[language]] = subscriber.outbox

    def words(message):
        verdicts = [each["seats"][0]["hands"][0]["why"] for each in message["rounds"]]
        return [*verdicts, message["view"]["last"]["void"], message["notices"][0]["text"]]

    typed = 'Void\0 "by" 100%(hand)s'
    assert words(sent["de"]) == ["20 schlägt 18", "Ungültig", typed, f"10 zurück. {typed}"]
    assert words(sent["en"])[:3] == ["20 beats 18", "Void", typed]
    assert "Kein Aufgeben" in sent["de"]["view"]["wording"]["details"]
    assert without_words(sent["de"]) == without_words(sent["en"])


def test_a_catch_up_is_worded_once_for_each_language_at_the_table(german, played):
    table = Subscribers(played.id)

    class Kept(list):
        push = list.append

    sockets = [Subscriber(Kept(), None, "", 0, language) for language in ("de", "en", "de")]
    table.sockets.update(sockets)
    table.show(missed_frame(played.id, since=0))
    [first], [english], [second] = (socket.outbox for socket in sockets)

    assert first is second
    assert "20 schlägt 18" in first.decode()
    assert "20 beats 18" in english.decode()
    assert without_words(json.loads(first)) == without_words(json.loads(english))


def test_no_row_holds_a_sentence_that_nobody_typed(played):
    played.do(commands.Grant(played.ann, 5_00, "a gift"))
    rows = [
        *LiveState.objects.values_list("state", flat=True),
        *LogEntry.objects.values_list("events", flat=True),
        *Round.objects.values_list("record_json", flat=True),
        *(notice.text.stored.decode() for notice in Notice.objects.all()),
    ]
    strings = {json.loads(text) for row in rows for text in re.findall(r'"(?:[^"\\]|\\.)*"', row)}
    assert {"beats", "stake_returned", "given"} <= strings
    assert {text for text in strings if " " in text} == {'Void\0 "by" 100%(hand)s'}
