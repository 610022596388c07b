"""Encoding one table's states and views. A command changes little, so most parts are reused."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from tables.engine import facts
from tables.engine.blackjack.rules import Rules
from tables.engine.table.state import State
from tables.engine.table.stored import STATES
from tables.engine.table.view import View, seat_view
from tables.live.encoding import unworded, unworded_wording


@lru_cache(maxsize=1024)  # most tables share theirs
def _encoded_rules(rules: Rules) -> Raw:
    return Raw(facts.encode(rules))


class TableEncoder:
    """It keeps the latest JSON of each part, with the values that it was made from."""

    def __init__(self) -> None:
        self._parts: dict[str | int, tuple[tuple[Any, ...], Raw]] = {}

    def stored_state(self, state: State) -> str:
        order = state.shoe.order
        order = replace(order, cards=self._part("cards", facts.encode, order.cards))
        rules = _encoded_rules(state.rules)
        options = self._part("stored options", facts.encode, state.options)
        last = self._part("stored last", facts.encode, state.last)
        state = replace(state, rules=rules, options=options, last=last)
        if state.backers:
            state = replace(state, backers=self._part("backers", facts.encode, state.backers))
        return STATES.encode(replace(state, shoe=replace(state.shoe, order=order)))

    def unworded_view(self, view: View) -> object:
        """For `unworded` to encode, by itself or in a message."""
        rules = _encoded_rules(view.rules)
        wording = unworded_wording(view.rules, view.next_rules)
        options = self._part("options", unworded, view.options)
        last = self._part("last", unworded, view.last)
        return replace(view, rules=rules, wording=wording, options=options, last=last)

    def seat_view(self, *values: Any) -> Any:
        """For `view` to call in place of its own, when the view is only to be encoded."""
        number = values[0].number
        part = self._parts.get(number)
        if part is None or part[0] != values:
            part = self._parts[number] = values, Raw(facts.encode(seat_view(*values)))
        return part[1]

    def _part(self, name: str, encode: Callable[..., bytes], *values: Any) -> Raw:
        part = self._parts.get(name)
        if part is None or part[0] != values:  # quick, because most are the very same objects
            part = self._parts[name] = values, Raw(encode(*values))
        return part[1]
