"""The drill that a request's address asks for."""

from collections.abc import Sequence
from random import Random
from urllib.parse import urlencode

from django.http import Http404, HttpRequest

from tables.engine.blackjack.actions import Action
from tables.engine.blackjack.counting.systems import SYSTEMS
from tables.engine.blackjack.odds.chart import ChartRow, HandKind
from tables.engine.blackjack.rules import Rules
from tables.live.models.timestamps import now_ms
from tables.odds.cache import analyses_of
from tables.odds.cache.turns import Priority
from tables.odds.cache.visitors import indices_for, may_ask
from tables.odds.worker import AnalysisFailed
from tables.practice.drills.chart_decks import around_a_habit
from tables.practice.drills.flash_cards import Deck, DrilledGame
from tables.practice.drills.index_deck import CountedGame, around_an_index
from tables.practice.drills.progress import memories_of
from tables.practice.drills.rule_choice import DRILLED_RULES, as_query, rules_asked_for
from tables.practice.drills.spacing import mastery_of, next_facts
from tables.practice.drills.system_choice import ramp_asked_for, system_asked_for
from tables.practice.drills.topics import TOPICS, Topic
from tables.stats.models import Habit

CARDS_AHEAD = 30  # that a browser holds, so that a slow line makes nobody wait


class Drill:
    """Making one raises `InvalidRule`, `InvalidRamp` or `Http404` for a senseless address."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        slug = request.GET.get("habit", "")
        self.habit = Habit.from_slug(slug)
        self.name = "" if self.habit else request.GET.get("topic", "all").lower()
        if not self.habit and (slug or self.name not in TOPICS):
            raise Http404("There is no such drill.")
        self.topic = _topic_of(self.habit) if self.habit else TOPICS[self.name]
        self.rules = rules_asked_for(request, self.habit)
        self.system = system_asked_for(request)
        self.ramp = ramp_asked_for(request, self.system)

    def query(self, topic: str = "", rules: Rules | None = None) -> str:
        """Of this drill, or of one with another topic or other rules."""
        return urlencode(self.choices(topic) | as_query(rules or self.rules))

    def choices(self, topic: str = "") -> dict[str, str]:
        """All that the address says, besides the rules."""
        dropped = {"table", *DRILLED_RULES, *(["habit"] if topic else [])}
        kept = {
            name: str(value) for name, value in self._request.GET.items() if name not in dropped
        }
        if (topic or self.name) == "indices":  # or a change at the table would change the deck
            kept |= {"system": self.system.key, "ramp": str(self.ramp or "")}
        return kept | ({"topic": topic} if topic else {})

    def for_each_system(self) -> list[tuple[str, str, bool]]:
        """Each system's name, the query of this page for it, and whether it is this one."""
        own = self.choices() | as_query(self.rules)
        # A ramp's counts mean nothing in another system.
        others = {name: value for name, value in own.items() if name != "ramp"}
        return [
            (
                system.name,
                urlencode((own if system is self.system else others) | {"system": key}),
                system is self.system,
            )
            for key, system in SYSTEMS.items()
        ]

    def deck(self) -> Deck | None:
        """None while its odds are being worked out."""
        request, rules = self._request, self.rules
        try:
            asks = may_ask(request, rules)
            analysis = analyses_of(request).for_page(rules, Priority.GUEST_PAGE) if asks else None
        except AnalysisFailed:
            return None  # the cause is in the log, and it will be tried again
        return self.topic.deck(request, DrilledGame(rules, analysis)) if analysis else None

    def news(self, deck: Deck, held: Sequence[str], first: str | None = None) -> dict[str, object]:
        """The cards that top up those `held`, and the mastery of each cell of the map, in order."""
        player, now, chance = self._request.user.pk, now_ms(), Random()
        memories = memories_of(player) if player else {}
        facts = [first] if first else []
        wanted = max(CARDS_AHEAD - len(held) - len(facts), 0)
        facts += next_facts(deck.weights, memories, now, wanted, chance, [*held, *facts])
        cells = (cell for section in deck.sections for _, row in section.rows for cell in row)
        return {
            "now": now,
            "cards": [deck.deal(fact, chance) for fact in facts],
            "mastery": [mastery_of(map(memories.get, cell.facts)) for cell in cells if cell],
        }


def _topic_of(habit: Habit) -> Topic:
    row = ChartRow(HandKind(habit.holding), habit.total)

    def deck(request: HttpRequest, game: DrilledGame) -> Deck | None:
        if not habit.system:
            return around_a_habit(game, Action(habit.chosen), row, habit.upcard)
        indices = indices_for(request, game.rules, SYSTEMS[habit.system])
        if indices is None:
            return None
        return around_an_index(CountedGame(game, habit.system, indices), row, habit.upcard)

    return Topic(habit.words, deck)
