"""Why chips moved. Most reasons are a fixed key, such as "bet". Those with values are facts.

Only admins and downloads show a reason, so these are in no catalogue.
"""

import re
from typing import Any

import msgspec
from django.db import models

from tables.engine.facts import as_fact, fact
from tables.engine.text import Fact, Text
from tables.live.models.fact_field import fact_in_column

# The ledger's rows are never migrated, so it still has these sentences from earlier releases.
_OLD_SENTENCE = re.compile(r"(?:granted|grant (\d+) taken back) by (.*?): (.*)")
IS_GRANT = models.Q(reason__startswith='["granted",') | models.Q(reason__startswith="granted by ")
IS_TAKE_BACK = models.Q(reason__startswith='["grant_taken_back",') | models.Q(
    reason__startswith="grant "
)


@fact("granted")
def granted(by: str, why: str) -> Text:
    return Text("granted by %(by)s: %(why)s", (("by", by), ("why", why)))


@fact("grant_taken_back")
def grant_taken_back(grant: int, by: str, why: str) -> Text:
    values = (("grant", str(grant)), ("by", by), ("why", why))
    return Text("grant %(grant)s taken back by %(by)s: %(why)s", values)


def parts_of(reason: str) -> Any:
    """A list of its key and values, or else the string that it is."""
    return msgspec.json.decode(as_fact(reason).stored)


def in_column(reason: str) -> str:
    """A `Transfer` carries its reason in this form, so that writing one converts nothing."""
    return reason.stored.decode() if isinstance(reason, Fact) else reason


class ReasonField(models.TextField[str, str]):
    def get_prep_value(self, value: str) -> str:
        return in_column(value)

    def from_db_value(self, value: str, *_: Any) -> str:
        if value.startswith("["):
            return fact_in_column(value)
        if old := _OLD_SENTENCE.fullmatch(value):
            grant, by, why = old.groups()
            return grant_taken_back(int(grant), by, why) if grant else granted(by, why)
        return value
