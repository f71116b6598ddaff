"""Time, in one place, so that tests can travel through it."""

import asyncio
import contextlib
import time

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def day_of(moment: float) -> int:
    """The number of the UTC day that a Unix time falls in."""
    return int(moment // DAY)


class Clock:
    def now(self) -> float:
        """Unix time, for what is stored. The host can set it back at any moment."""
        return time.time()

    def steady(self) -> float:
        """Seconds that only ever go forward, for waits. They mean nothing to another process."""
        return time.monotonic()

    async def wait(self, seconds: float, unless: asyncio.Event | None = None) -> None:
        """Sleep, waking early if the event is set."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await (unless or asyncio.Event()).wait()


class Rest:
    """A loop's sleep between two rounds of work, which others can ask about."""

    def __init__(self, clock: Clock, unless: asyncio.Event | None = None) -> None:
        self._clock, self._unless, self._until = clock, unless or asyncio.Event(), 0.0

    async def take(self, seconds: float) -> None:
        self._until = self._clock.steady() + seconds
        await self._clock.wait(seconds, self._unless)
        self._until = 0

    @property
    def remaining(self) -> float:
        """The seconds until the loop goes on. Zero while it works, or is about to."""
        return 0 if self._unless.is_set() else max(0, self._until - self._clock.steady())
