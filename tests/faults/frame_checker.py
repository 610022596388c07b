"""Compares what the clients were told with what the database kept."""

import json
import threading
import time
from collections import Counter, defaultdict

from tables.live.encoding import encode
from tables.models import LogEntry, RoundSeat


def read_log(slug, after):
    """The log holds facts, and the clients are sent English."""
    entries = LogEntry.objects.filter(table__slug=slug, version__gt=after).order_by("version")
    return [(each.version, each.at, encode(each.decoded_events()).decode()) for each in entries]


def read_results(slug):
    seats = RoundSeat.objects.filter(round__table__slug=slug)
    return list(seats.values_list("round__number", "player", "number", "net", "behind"))


def after_events(backers, events):
    """The backers' rows by player, once these events have changed them."""
    for event in events:
        if event["type"] == "backers_changed":
            backers = {id_: row for id_, row in backers.items() if id_ not in event["gone"]}
            backers |= {row["player"]: row for row in event["backers"]}
    return backers


class FrameChecker:
    def __init__(self):
        self.commands = []
        self.problems = []
        self.counts = Counter()
        self.lags = []  # seconds from each commit to its frame, since the last check
        self._lock = threading.Lock()
        self._views = {}
        self._frames = []
        self._log = defaultdict(dict)  # by table and version: when, and the events
        self._sitting = defaultdict(dict)  # by table and seat
        self._backers = defaultdict(dict)  # by table and player
        self._results = defaultdict(list)  # by table: what each spot and backer was shown as paid
        self._unexplained = {}  # by table and version: effects that no ack has accounted for

    def count(self, what, number=1):
        with self._lock:
            self.counts[what] += number

    def report(self, problem):
        self.problems.append(problem)

    def shown(self, table, message):
        view = hash(json.dumps(message["view"]))
        with self._lock:
            if self._views.setdefault((table, message["version"]), view) != view:
                self.report(f"{table} was shown two ways at version {message['version']}.")
            since = message.get("since", message["version"])
            self._frames.append(
                (table, since, message["version"], message.get("events", []), time.time())
            )

    def check(self, room, tables):
        """Call it while nobody is playing."""
        with self._lock:
            frames, self._frames = self._frames, []
        for table in tables:
            after = max(self._log[table], default=0)
            for version, at, text in room.call(read_log, table, after):
                self._read(table, version, at / 1000, json.loads(text))
            shown = sorted(self._results[table])
            stored = sorted(map(tuple, room.call(read_results, table)))
            if shown != stored:
                odd = sorted(set(shown) ^ set(stored))
                self.report(f"{table} showed other payouts than it has on record: {odd}.")
        self._check_frames(frames)
        self._check_commands()

    def _read(self, table, version, at, events):
        if version != len(self._log[table]) + 1:
            self.report(f"The log of {table} jumps to version {version}.")
        self._log[table][version] = (at, events)
        sitting = self._sitting[table]
        sitting |= {e["seat"]: e["player"] for e in events if e["type"] in ("sat", "spot_added")}
        before = self._backers[table]
        self._backers[table] = after_events(before, events)
        if effect := _effect_behind(events, before) or _effect(events, sitting):
            self._unexplained[table, version] = effect
        self._note_results(table, events)
        self.count("rounds", sum(event["type"] == "round_ended" for event in events))
        self.count("decisions by the clock", sum(event.get("by") == "clock" for event in events))

    def _note_results(self, table, events):
        spots = []
        for event in events:
            if event["type"] == "settled":
                spots.append((event["result"]["player"], event["seat"], event["result"]["net"]))
            elif event["type"] == "round_ended":
                lasts = {id_: row.get("last", {}) for id_, row in self._backers[table].items()}
                behind = [
                    (event["round"], player, last["seat"], last["net"], True)
                    for player, last in lasts.items()
                    if last.get("round") == event["round"]
                ]
                self._results[table] += [(event["round"], *spot, False) for spot in spots] + behind
                self.count("bets behind paid", len(behind))
                self.count("extra spots paid", len(spots) - len({spot[0] for spot in spots}))
                spots = []

    def _check_frames(self, frames):
        self.lags = []
        for table, since, version, events, received in frames:
            log, covered = self._log[table], range(since + 1, version + 1)
            if version > len(log) or events != [e for v in covered for e in log[v][1]]:
                self.report(f"{table} showed a version {version} that was not saved.")
            elif covered:
                self.lags.append(received - log[since + 1][0])

    def _check_commands(self):
        """Each acknowledged command acted once. Any other effect needs an unanswered command."""
        commands, self.commands[:] = self.commands[:], []
        for command in (command for command in commands if command.acks):
            self.count("commands acknowledged")
            found = [self._unexplained.pop((command.table, v), None) for v in command.acks]
            if found != [_intent(command)]:
                self.report(f"{command} was acknowledged, and its effects were {found}.")
        in_doubt = Counter((c.table, _intent(c)) for c in commands if c.in_doubt)
        self.count("commands never answered", in_doubt.total())
        effects = Counter((table, effect) for (table, _), effect in self._unexplained.items())
        for table, effect in effects - in_doubt:
            self.report(f"{effect} happened at {table} more often than it was asked for.")
        self._unexplained.clear()


def _intent(command):
    message = command.message
    if message["type"] == "bets":
        return command.player, "bet", message["bets"][0]["amount"]
    detail = message.get("action") or message.get("amount") or message.get("text")
    return command.player, message["type"], detail


def _effect_behind(events, before):
    """A backer's command changes their row, and nothing else but who is present or told what."""
    aside = ("attendance_changed", "notice_withdrawn")
    match [event for event in events if event["type"] not in aside]:
        case [{"type": "backers_changed", "backers": [{"player": player, "bet": bet}]}]:
            return player, "bet_behind", bet["amount"]
        case [{"type": "backers_changed", "backers": [{"player": player}]}] if player in before:
            return player, "refill", None
    return None


def _effect(events, sitting):
    """The command that caused these events. Receipts are under test, so they are not used."""
    first = events[0]
    # Any command from a player who was absent begins by marking them present.
    if first["type"] == "seat_changed" and events[1:] and (rest := _effect(events[1:], sitting)):
        return rest
    if first["type"] == "notice" and events[1:]:  # to the backer of a spot that is being given up
        return _effect(events[1:], sitting)
    player = first.get("player") or sitting.get(first.get("seat"))
    match first:
        case {"type": "sat"}:
            return player, "sit", None
        case {"type": "left", "reason": "left"} | {"type": "seat_changed"}:
            return player, "leave", None
        case {"type": "spot_added"}:
            return player, "add_spot", None
        case {"type": "spot_dropped"}:
            return player, "drop_spot", None
        case {"type": "chips_added"}:
            return player, "refill", None
        case {"type": "bet_changed", "bet": {"amount": amount}}:
            return player, "bet", amount
        case {"type": "acted", "by": "player", "action": action}:
            return player, "act", action
        case {"type": "said", "text": text}:
            return player, "say", text
    return None
