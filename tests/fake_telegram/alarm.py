"""Lets any thread wake the server's waiting tasks."""

import asyncio
from contextlib import suppress


class Alarm:
    def __init__(self, lock):
        self._lock, self._waiting = lock, []

    def fire(self):
        with self._lock:
            while self._waiting:
                loop, event = self._waiting.pop()
                loop.call_soon_threadsafe(event.set)

    def forget(self):
        with self._lock:
            self._waiting.clear()

    async def until(self, predicate, timeout=None):
        """Wait until the predicate, tried under the lock after each `fire`, holds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while event := self._unless(predicate):
                    await event.wait()

    def _unless(self, predicate):
        with self._lock:
            if predicate():
                return None
            event = asyncio.Event()
            self._waiting.append((asyncio.get_running_loop(), event))
            return event
