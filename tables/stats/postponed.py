"""The rounds that a grader has passed over, so that they hold up no others."""

from collections import Counter

from django.db.models import Case, QuerySet, When

from tables.engine.blackjack.counting.indices import EverySystem
from tables.engine.blackjack.odds.analysis import Analysis
from tables.engine.blackjack.rules import Rules
from tables.history.models import Round
from tables.odds.cache import AnalysisCache
from tables.odds.cache.turns import Priority
from tables.odds.worker import AnalysisFailed

WAIT_SECONDS = 1
# A lobby table's odds come soon, and rounds graded in order draw a truer balance chart.
LOBBY_WAITS = 5


class Postponed:
    """It is kept in memory. The rounds stay ungraded, so a restart loses none of them."""

    def __init__(self) -> None:
        self.count = 0  # of all that were ever passed over
        self._met_a_bug: set[int] = set()
        self._passed: dict[int, int] = {}  # by table, the last round that had no odds
        self._awaited: dict[tuple[Rules, Priority], set[int]] = {}  # the tables of those rounds
        self._waits: Counter[Rules] = Counter()

    def leave_out(self, rounds: QuerySet[Round]) -> QuerySet[Round]:
        if self._met_a_bug:
            rounds = rounds.exclude(pk__in=self._met_a_bug)
        if self._passed:  # one table's rounds are committed in order
            last = [When(table=table, then=round_id) for table, round_id in self._passed.items()]
            rounds = rounds.filter(pk__gt=Case(*last, default=0))
        return rounds

    def until_restart(self, round_id: int) -> None:
        self._met_a_bug.add(round_id)
        self.count += 1

    def odds_or_postpone(
        self, cache: AnalysisCache, rules: Rules, round_id: int, table_id: int, public: bool
    ) -> Analysis | None:
        """Raises `TimeoutError` if the round should keep its place a little longer."""
        priority = Priority.ROOM if public else Priority.PRIVATE_PLAY
        if (rules, priority) not in self._awaited:
            try:
                return cache.wait_for(
                    rules, WAIT_SECONDS if public else WAIT_SECONDS / 10, priority
                )
            except TimeoutError:
                if public and self._waits[rules] < LOBBY_WAITS:
                    self._waits[rules] += 1
                    raise
            except AnalysisFailed:
                pass  # the cache has logged why, and will try again
        self._postpone(rules, priority, round_id, table_id)
        return None

    def indices_or_postpone(
        self, cache: AnalysisCache, rules: Rules, round_id: int, table_id: int
    ) -> EverySystem | None:
        indices = cache.indices.if_ready(rules, Priority.INDICES)
        if indices is None:
            self._postpone(rules, Priority.INDICES, round_id, table_id)
        return indices

    def _postpone(self, rules: Rules, priority: Priority, round_id: int, table_id: int) -> None:
        self._awaited.setdefault((rules, priority), set()).add(table_id)
        self._passed[table_id] = round_id
        self.count += 1

    def take_back_ready(self, cache: AnalysisCache) -> None:
        """Asking is also what makes the cache try a failed analysis again."""
        for rules, priority in list(self._awaited):
            source = cache.indices if priority is Priority.INDICES else cache
            if source.if_ready(rules, priority):
                for table_id in self._awaited.pop((rules, priority)):
                    self._passed.pop(table_id, None)
