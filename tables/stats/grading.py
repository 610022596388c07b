"""Grades finished rounds into the stats, a few at a time, on a thread of its own.

An upgrade that must judge old rounds again empties the totals, and this refills them during play.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.contrib.contenttypes.models import ContentType
from django.db import Error, connection, transaction
from django.db.models import Exists, OuterRef

from tables.engine.blackjack.odds.grades import grade_round
from tables.engine.formats import Unreadable
from tables.engine.table.modes import mode_for
from tables.engine.table.state import TableKind
from tables.engine.table.stored import RECORDS
from tables.history.models import Round
from tables.odds.cache import AnalysisCache
from tables.odds.counts import judgements_at, system_at
from tables.odds.models import CoachedDecision
from tables.stats.postponed import Postponed
from tables.stats.totals import Totals

logger = logging.getLogger(__name__)

BATCH = 20  # rounds: few enough that a table never waits long for SQLite's write lock
REST_SECONDS = 0.05  # between the batches of a backlog


class Grader:
    def __init__(self, analyses: AnalysisCache) -> None:
        self._analyses = analyses
        self._thread = ThreadPoolExecutor(1, "grader")
        self._postponed = Postponed()

    async def grade_waiting_rounds(self) -> None:
        loop = asyncio.get_running_loop()
        while await loop.run_in_executor(self._thread, self._grade_or_disconnect):
            await asyncio.sleep(REST_SECONDS)

    def _grade_or_disconnect(self) -> bool:
        """Whether there may be more to do at once."""
        before = self._postponed.count
        try:
            graded = grade_batch(self._analyses, self._postponed)
            return graded + self._postponed.count - before == BATCH
        except Error:
            connection.close()  # the next batch connects afresh
            raise


# Each round has its own flag. Remembering the last id graded would miss rounds on PostgreSQL,
# where ids commit out of order.
_WAITING = Round.objects.filter(graded=False)
_WAS_COACHED = Exists(
    CoachedDecision.objects.filter(table=OuterRef("table"), round_number=OuterRef("number"))
)
_COLUMNS = ("pk", "table", "table__host", "table__kind", "table__last_balance_round", "record_json")


def grade_batch(cache: AnalysisCache, postponed: Postponed | None = None) -> int:
    """Grade the oldest waiting rounds, and say how many. Any process may call it at any time.

    A round that has no odds yet, or meets a bug, is `postponed`.
    """
    postponed = postponed or Postponed()
    postponed.take_back_ready(cache)
    oldest_first = postponed.leave_out(_WAITING).order_by("pk")
    waiting = oldest_first.values_list(*_COLUMNS, _WAS_COACHED)[:BATCH]
    if not waiting:
        return 0
    totals, round_ids = Totals(), []
    for round_id, table_id, host_id, kind, last_balance_round, text, was_coached in waiting:
        try:
            record, mode = RECORDS.decode(text), mode_for(TableKind(kind), host_id)
            if not record.result.void:
                odds = postponed.odds_or_postpone(
                    cache, record.rules, round_id, table_id, mode.listed
                )
                if odds is None:
                    continue
                number, indices = record.result.round, None
                if mode.teaches and record.decisions and (system := system_at(table_id, number)):
                    every = postponed.indices_or_postpone(cache, record.rules, round_id, table_id)
                    if every is None:
                        continue
                    indices = every[system.key]
                judgements = judgements_at(table_id, record, odds, indices)
                coached = _coached(table_id, number) if mode.listed and was_coached else ()
                grade = grade_round(record, odds, judgements, coached)
                if mode.chips_apart and number > last_balance_round:
                    totals.add_apart(grade, table_id)
                else:
                    totals.add(grade, table_id, mode.listed, record.started_at, record.ended_at)
                totals.add_mistakes(grade, round_id, record.started_at)
        except TimeoutError:
            break
        except Unreadable as error:
            logger.error("Round %s cannot be read, and counts for nothing: %s", round_id, error)
        except Exception:
            logger.exception("Round %s could not be graded", round_id)
            postponed.until_restart(round_id)
            continue
        round_ids.append(round_id)
    return len(round_ids) if round_ids and _commit(round_ids, totals) else 0


def _coached(table_id: int, round_number: int) -> set[tuple[int, int]]:
    shown = CoachedDecision.objects.filter(table=table_id, round_number=round_number)
    return set(shown.values_list("seat", "earlier"))


@transaction.atomic
def _commit(round_ids: list[int], totals: Totals) -> bool:
    """Mark the rounds and add their figures, unless another process has taken any of them."""
    if connection.features.has_select_for_update:  # SQLite has one writer at a time anyway
        _lock_stats()
    if _WAITING.filter(pk__in=round_ids).update(graded=True) != len(round_ids):
        transaction.set_rollback(True)
        return False
    totals.save()
    return True


def _lock_stats() -> None:
    """Make other graders wait until this transaction ends.

    The stats' own rows may not exist yet, and locking a table's row would hold up play. Django's
    content type row for the stats always exists, and nothing else locks it.
    """
    ContentType.objects.select_for_update(no_key=True).get(app_label="tables", model="career")
