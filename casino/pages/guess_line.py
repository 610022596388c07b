"""Where passwords, passcodes and codes wait while there are too many wrong ones.

Waiting holds no thread. The senders who were wrong longest ago go first, so someone who guesses
cannot keep people at other addresses out by filling the line. At one address, the best proof of
work goes first.
"""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

from tables.accounts.guesses import WITH_PROOF_OF_WORK, Guess

MOST_WAITING = 500
LONGEST_WAIT_SECONDS = 45  # proxies give up after a minute
BROWSERS_WAIT_SECONDS = 3  # its time is better spent on a proof of work
PROOF_WAIT_SECONDS = 1 / WITH_PROOF_OF_WORK + 1  # so a proof is there when the next turn comes
CHECK_SECONDS = 0.1
GROUPS_REMEMBERED = 10_000


class GuessLine:
    def __init__(self) -> None:
        self.waiting: dict[asyncio.Future[bool], Guess] = {}  # the earliest first
        self._last_wrong: OrderedDict[str, int] = OrderedDict()  # by group of senders
        self._turns = count(1)
        self._calling: asyncio.Task[None] | None = None
        # One with a proof is checked at a time. They could come faster than passwords are hashed.
        self._proven: Guess | None = None

    @asynccontextmanager
    async def turn(self, guess: Guess, is_browser: bool) -> AsyncIterator[bool]:
        """Gives True once the guess is paid for, or False if its turn did not come."""
        seconds: float = LONGEST_WAIT_SECONDS
        if is_browser:
            seconds = PROOF_WAIT_SECONDS if guess.work else BROWSERS_WAIT_SECONDS
        paid = False
        try:
            paid = await self._wait(guess, seconds)
            yield paid
        finally:
            if self._proven is guess:
                self._proven = None
            if paid and not guess.is_right:
                self._note_wrong(guess)

    async def _wait(self, guess: Guess, seconds: float) -> bool:
        called = asyncio.get_running_loop().create_future()
        self.waiting[called] = guess
        if self._calling is None or self._calling.done():
            self._calling = asyncio.create_task(self._call_in_turn())
        try:
            await asyncio.wait([called], timeout=seconds)
            return called.done() and called.result()
        finally:
            self.waiting.pop(called, None)

    async def _call_in_turn(self) -> None:
        while self.waiting:
            in_order = sorted(self.waiting.items(), key=lambda item: self._rank(item[1]))
            for place, (called, guess) in enumerate(in_order):
                paid = not (guess.work and self._proven) and guess.pay()
                if paid and guess.work:
                    self._proven = guess
                if paid or place >= MOST_WAITING:
                    del self.waiting[called]
                    called.set_result(paid)
            await asyncio.sleep(CHECK_SECONDS)

    def _rank(self, guess: Guess) -> tuple[list[int], int]:
        return [self._last_wrong.get(group, 0) for group in guess.groups], -guess.work

    def _note_wrong(self, guess: Guess) -> None:
        turn = next(self._turns)
        for group in guess.groups:
            self._last_wrong[group] = turn
            self._last_wrong.move_to_end(group)
        while len(self._last_wrong) > GROUPS_REMEMBERED:
            self._last_wrong.popitem(last=False)
