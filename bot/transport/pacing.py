"""Keeps sends and edits inside Telegram's limits, so that it has no cause to answer 429."""

from collections import defaultdict, deque
from collections.abc import Iterable

from bot.base.clock import MINUTE

MEMORY = MINUTE  # no limit looks further back

_CHAT_GAP = 1.0
_PER_GROUP_MINUTE = 20
_KEPT_FOR_BADGES = 4  # of each group's minute, so that a busy admin's confirmations delay none
_PER_SECOND = 25  # under Telegram's 30, as calls that start apart may arrive together


class Pacer:
    def __init__(self, earlier: Iterable[tuple[int, float]] = ()) -> None:
        """`earlier`: the chats and times of the sends before a restart, oldest first."""
        self._started: deque[float] = deque(maxlen=_PER_SECOND)
        self._finished: deque[tuple[float, int]] = deque()
        self._by_chat: defaultdict[int, deque[float]] = defaultdict(deque)
        for chat_id, at in earlier:
            self.start(at)
            self.finish(chat_id, at)

    def any_ready_at(self) -> float:
        """When the limit that all chats share lets another message go."""
        return self._started[0] + 1 if len(self._started) == _PER_SECOND else 0

    def ready_at(self, chat_id: int, *, urgent: bool) -> float:
        """When the chat's own limits let its next message go."""
        sent = self._by_chat.get(chat_id)
        if not sent:
            return 0
        quota = _PER_GROUP_MINUTE - (0 if urgent else _KEPT_FOR_BADGES)
        minute = sent[-quota] + MINUTE if chat_id < 0 and len(sent) >= quota else 0
        return max(minute, sent[-1] + _CHAT_GAP)

    def start(self, now: float) -> None:
        self._started.append(now)

    def finish(self, chat_id: int, now: float) -> None:
        """A chat's gaps count from the answer, by when Telegram has surely counted the call."""
        self._finished.append((now, chat_id))
        self._by_chat[chat_id].append(now)
        while self._finished[0][0] < now - MEMORY:
            _, oldest = self._finished.popleft()
            self._by_chat[oldest].popleft()
            if not self._by_chat[oldest]:
                del self._by_chat[oldest]
