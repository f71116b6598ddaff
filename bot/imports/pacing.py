"""Long work that leaves the running bot its turn to write."""

import time
from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeVar

from bot.store import Store

T = TypeVar("T")

# A waiting SQLite writer looks again every 25 ms for its first 128 ms, and more rarely after that.
_HOLD = 0.09
_GAP = 0.026


def in_short_transactions(store: Store, items: Iterable[T], write: Callable[[T], object]) -> None:
    remaining = iter(items)
    for first in remaining:
        with store.transaction():
            deadline = time.monotonic() + _HOLD
            for item in chain([first], remaining):
                write(item)
                if time.monotonic() > deadline:
                    break
            else:
                return
        time.sleep(_GAP)
