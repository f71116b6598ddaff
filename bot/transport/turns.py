"""A queue for slow work, in which groups take turns, so that one's flood delays no other."""

import asyncio
from collections import deque


class Turns:
    def __init__(self, at_once: int, most_waiting: int) -> None:
        self._free, self._room = at_once, most_waiting
        self._queues: dict[int, deque[asyncio.Future[bool]]] = {}  # by chat. The first is next

    async def take(self, chat_id: int) -> bool:
        """Wait for a turn. False if it was shed: it was the oldest in the longest queue."""
        if self._free:
            self._free -= 1
            return True
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(chat_id, deque()).append(turn)
        self._room -= 1
        if self._room < 0:
            self._answer_first(max(self._queues, key=lambda chat: len(self._queues[chat])), False)
        return await turn

    def give_back(self) -> None:
        if not self._queues:
            self._free += 1
            return
        chat_id = next(iter(self._queues))
        self._queues[chat_id] = self._queues.pop(chat_id)  # it goes to the back
        self._answer_first(chat_id, True)

    def _answer_first(self, chat_id: int, answer: bool) -> None:
        turn = self._queues[chat_id].popleft()
        self._room += 1
        if not self._queues[chat_id]:
            del self._queues[chat_id]
        if not turn.cancelled():  # as all are when the bot stops
            turn.set_result(answer)
