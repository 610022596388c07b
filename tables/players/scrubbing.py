"""Rewriting the rows that outlast a former player. Only text changes: no card, id or amount.

Every step is safe to repeat. A player's name is found by their id, so a namesake keeps theirs.
"""

import re
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import unquote_plus

import msgspec
from django.contrib.admin.models import LogEntry as HistoryEntry
from django.db.models import F, Q

from tables import models as m
from tables.accounts.models import Player
from tables.accounts.names import isolate
from tables.clubs.founding import name_after_organiser
from tables.engine.chips import Account
from tables.engine.facts import as_fact, read_fact
from tables.engine.table.state import NoticeKind
from tables.engine.text import Fact
from tables.forms.models import Submission
from tables.live.models import ledger_reasons
from tables.live.models.fact_field import tells_of_void
from tables.live.models.titled import name_columns, title_from
from tables.players import history_messages as history
from tables.players.batches import rewrite
from tables.players.mentions import BLANK
from tables.players.traces import Traces


def scrub_states(traces: Traces) -> set[int]:
    """Gives the tables whose state named them. Nothing that a table saves afterwards does."""
    # A table takes its names from these three, so they go first.
    for pk, title in traces.tournament_titles.items():
        m.Tournament.objects.filter(pk=pk).update(**name_columns(title), revision=F("revision") + 1)
    rewrite(
        m.TournamentTable.objects.filter(tournament__in=traces.tournament_titles),
        lambda row: {"assignment": _scrub_json(traces, row.pk, row.assignment)},
    )
    rewrite(
        m.Table.objects.filter(pk__in=traces.tables),
        lambda row: name_columns(traces.table_title(row.pk, row.title)),
    )
    changed = set()

    def scrub(live: m.LiveState) -> dict[str, Any]:
        if (state := _scrub_json(traces, live.pk, live.state)) == live.state:
            return {}
        changed.add(live.pk)
        return {"state": state, "revision": live.revision + 1}  # so no writer uses its cached copy

    rewrite(m.LiveState.objects.filter(Q(pk__in=traces.tables) | Q(waiting__gt=0)), scrub)
    return changed


def scrub_records(traces: Traces) -> None:
    for club in traces.clubs.values():
        if traces.club_title(club.pk, club.name) != club.name:
            name_after_organiser(club.pk)
    there = Q(table__in=traces.tables)
    played = m.RoundSeat.objects.filter(player__in=traces.players).values("round")
    for rounds in (Q(pk__in=played), there & tells_of_void("record_json")):
        rewrite(
            m.Round.objects.filter(rounds),
            lambda row: {"record_json": _scrub_json(traces, row.table_id, row.record_json)},
        )
    has_words = Q(events__contains='"name":') | Q(events__contains='"text":')
    rewrite(
        m.LogEntry.objects.filter(there, has_words | tells_of_void("events")),
        lambda row: {"events": _scrub_json(traces, row.table_id, row.events)},
    )
    rewrite(
        m.ChatMessage.objects.filter(there, at__gte=traces.since, reaction=False),
        lambda row: {"text": traces.mentions.blank_out(row.text)},
    )
    rewrite(
        m.Notice.objects.filter(there, kind=NoticeKind.VOID),
        partial(_notice_row, traces),
    )
    grants = Q(ledger_reasons.IS_GRANT, source=Account.ISSUER.value)
    taken_back = Q(ledger_reasons.IS_TAKE_BACK, target=Account.ISSUER.value)
    for entries in (grants, taken_back):
        rewrite(
            m.LedgerEntry.objects.filter(entries, at__gte=traces.since),
            lambda row: {"reason": _ledger_reason(traces, row)},
        )
    rewrite(Submission.objects.all(), partial(_form_answer, traces))
    # These go last, because an erasure that was interrupted finds the rest from them.
    _scrub_history(traces)
    rewrite(
        m.Table.history.filter(id__in=traces.tables),
        lambda row: name_columns(
            traces.table_title(row.id, title_from(row.name, row.default_name))
        ),
    )


def _scrub_json(traces: Traces, table: int, text: str) -> str:
    """A state, a round, some events or an assignment. It stays in its stored format."""

    def is_their_chat(value: Any) -> bool:
        is_chat = isinstance(value, dict) and value.get("type") == "said"
        return is_chat and value["player"] in traces.new_names

    def scrub(value: Any) -> Any:
        if isinstance(value, list):
            return [scrub(each) for each in value if not is_their_chat(each)]
        if not isinstance(value, dict):
            return value
        new = {key: scrub(each) for key, each in value.items()}
        match new:
            case {"player": int(player), "name": str()} if player in traces.new_names:
                new["name"] = traces.new_names[player]
            case {"options": {"name": title}}:
                new["options"]["name"] = _stored_title(traces, table, title)
            case {"tournament": str(), "title": title} if title:
                new["title"] = _stored_title(traces, table, title)
            case {"type": "said", "reaction": False, "text": str(said)}:
                new["text"] = traces.mentions.blank_out(said)
            case {"type": "notice", "kind": NoticeKind.VOID, "text": told}:
                new["text"] = _void_notice(traces, table, told)
            case {"void": str(reason)}:
                new["void"] = traces.reword_void(table, reason)
        return new

    with suppress(msgspec.DecodeError, ValueError):
        before = msgspec.json.decode(text)
        return text if (after := scrub(before)) == before else msgspec.json.encode(after).decode()
    return traces.own_names.blank_out(text)  # it is damaged, and nothing can read it anyway


def _stored_title(traces: Traces, table: int, stored: Any) -> Any:
    title = traces.table_title(table, read_fact(msgspec.json.encode(stored)))
    return msgspec.json.decode(as_fact(title).stored)


def _notice_row(traces: Traces, notice: m.Notice) -> dict[str, Any]:
    told = _void_notice(traces, notice.table_id, msgspec.json.decode(notice.text.stored))
    return {"text": read_fact(msgspec.json.encode(told))}


def _void_notice(traces: Traces, table: int, told: Any) -> Any:
    """`told` is a fact as it is stored. Only words that have no key can name anyone."""
    match told:
        case str(words):
            return traces.reword_void(table, words)
        case ["then", *parts]:
            return ["then", *(_void_notice(traces, table, part) for part in parts)]
    return told


def _ledger_reason(traces: Traces, entry: m.LedgerEntry) -> str:
    if not isinstance(entry.reason, Fact):
        return entry.reason
    *deed, staff, reason = ledger_reasons.parts_of(entry.reason)
    # The ledger has only the giver's name. History has their id, with the same reason.
    is_like_theirs = reason in traces.reasons_given or traces.once_called(staff)
    if is_like_theirs and (Player, entry.player_id) in traces.acted_on:
        return read_fact(msgspec.json.encode([*deed, BLANK, BLANK]))
    names = traces.own_names if entry.player_id in traces.new_names else traces.mentions
    return read_fact(msgspec.json.encode([*deed, staff, names.blank_out(reason)]))


def _form_answer(traces: Traces, form: Submission) -> dict[str, Any]:
    """A repeated form is sent its message again. That is signed, and may name anyone."""
    cookies = [each for each in form.cookies if "messages" not in each.partition("=")[0]]
    address, _, query = form.location.partition("?")  # an admin's search, say
    is_about_them = traces.mentions.are_in(unquote_plus(unquote_plus(query)))
    return {"cookies": cookies, "location": address if is_about_them else form.location}


def _scrub_history(traces: Traces) -> None:
    entries = HistoryEntry.objects.filter(action_time__gte=traces.since)
    # One deed may be in both a table's History and a player's, and only the first knows the table.
    titles: dict[tuple[int, str], dict[str, str]] = defaultdict(dict)
    for entry in entries:
        if history.target_of(entry)[0] is not Player:
            titles[entry.user_id, entry.change_message][entry.object_repr] = _label(traces, entry)

    def scrub(entry: HistoryEntry) -> dict[str, Any]:
        message = entry.change_message
        for old, new in titles[entry.user_id, message].items():
            if old != new:  # a title is isolated, or ends the sentence
                message = re.sub(
                    rf"(?<=[ \u2066]){re.escape(old)}(?=\u2069|\.$|:| and )",
                    new.replace("\\", r"\\"),
                    message,
                )
        message = _deed(traces, entry, message)
        return {"object_repr": _label(traces, entry), "change_message": message}

    rewrite(entries, scrub)


def _label(traces: Traces, entry: HistoryEntry) -> str:
    model, pk = history.target_of(entry)
    if model is m.Table:
        return traces.table_title(pk, entry.object_repr)
    if model is m.Club:
        return traces.club_title(pk, entry.object_repr)
    if model is m.Tournament:
        return traces.tournament_titles.get(pk, entry.object_repr)
    return traces.new_names.get(pk, entry.object_repr) if model is Player else entry.object_repr


def _deed(traces: Traces, entry: HistoryEntry, message: str) -> str:
    if message.startswith("["):  # Django's own list of the fields that were changed
        return message
    model, pk = history.target_of(entry)
    is_about_them = model is Player and pk in traces.new_names
    names = traces.own_names if is_about_them else traces.mentions
    reason = history.reason_in(message)
    reason = BLANK if entry.user_id in traces.new_names else names.blank_out(reason)
    if is_about_them:
        for name in history.names_changed_in(message):
            message = message.replace(isolate(name), isolate(BLANK))
    if not history.has_marked_names(message):
        message = names.blank_out(message)
    return history.with_other_reason(history.with_names(message, traces.new_names), reason)
