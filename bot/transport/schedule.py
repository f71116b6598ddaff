"""Decides which owed call goes next, within Telegram's limits.

A lane is looked at only when it gains a call, its call ends, or its wait is over. So the work
follows the number of calls made, however many are owed. Waits count in the clock's steady time.
"""

from collections import OrderedDict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import inf

from bot.base.clock import MINUTE, Clock
from bot.transport.api import pause_after
from bot.transport.outbox import Call, ChatLane, Lane, Outbox

_CHAT_GAP = 1.0  # seconds between two messages in one chat
_PER_GROUP_MINUTE = 20
_KEPT_FOR_BADGES = 4  # of each group's minute, so that a busy admin's confirmations delay none
_PER_SECOND = 25  # under Telegram's 30, as calls that start apart may arrive together
# A call needs a free slot. Only sends have one for every connection, so that deletions that hang
# leave some connections for badges.
_FIRST_TRIES_AT_ONCE = {Lane.TALK: 64, Lane.ACT: 48, Lane.ANSWER: 48, Lane.EXTRA: 8}
# A retry that fails keeps its slot for a while. So an outage costs four calls a second of each
# kind, however many chats it hits, and retries that succeed follow each other without a pause.
_RETRIES_AT_ONCE, _SLOT_REST = 4, 1.0


class Pacer:
    """Spaces out sends and edits, so that Telegram has no cause to answer 429."""

    def __init__(self) -> None:
        self._started: deque[float] = deque(maxlen=_PER_SECOND)
        # When each chat's latest messages were answered. The longest quiet chat comes first.
        self._by_chat: OrderedDict[int, list[float]] = OrderedDict()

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
        self._by_chat[chat_id] = [*self._by_chat.pop(chat_id, []), now][-_PER_GROUP_MINUTE:]
        while next(iter(self._by_chat.values()))[-1] < now - MINUTE:  # no limit looks further back
            self._by_chat.popitem(last=False)


@dataclass
class _Queue:
    """Lanes whose next call is ready, and waits only for a slot. Both lists are heaps."""

    paced: bool  # whether its calls must also wait for the Pacer
    slots: list[float]  # when each slot that is not in use can be taken
    waiting: list[tuple[int, int, ChatLane]] = field(default_factory=list)


class Schedule:
    def __init__(self, outbox: Outbox, clock: Clock) -> None:
        self._outbox, self._clock, self._pacer = outbox, clock, Pacer()
        now = clock.steady()
        for chat_id, age in outbox.recent_sends():
            self._pacer.start(now - age)
            self._pacer.finish(chat_id, now - age)
        self._queues = {  # first tries come first, so that no chat waits behind another's retries
            (retry, lane.value): _Queue(
                lane == Lane.TALK, [0] * (_RETRIES_AT_ONCE if retry else _FIRST_TRIES_AT_ONCE[lane])
            )
            for retry in (False, True)
            for lane in Lane
        }
        self._timers: list[tuple[float, ChatLane]] = []  # a heap: when to look at a lane again
        self._busy: dict[ChatLane, _Queue] = {}
        self._setbacks: dict[ChatLane, tuple[int, float]] = {}  # failures, and the pause's end

    def take(self) -> Iterator[Call]:
        """Each call that may go now. Its lane is busy until `finish`."""
        now, lanes = self._clock.steady(), self._outbox.lanes_with_new_calls()
        while self._timers and self._timers[0][0] <= now:
            lanes.add(heappop(self._timers)[1])
        for lane in lanes:
            if call := self._ready_call(lane, now):
                failures, _ = self._setbacks.get(lane, (0, 0))
                # Among retries, a new call that has failed once goes ahead of a long outage's.
                rank = (failures, -call.id) if failures else (not call.urgent, call.id)
                heappush(self._queues[failures > 0, call.lane].waiting, (*rank, lane))
        for queue in self._queues.values():
            while self._moves_at(queue) <= now:
                *_, lane = heappop(queue.waiting)
                if call := self._ready_call(lane, now):
                    heappop(queue.slots)
                    self._busy[lane] = queue
                    if queue.paced:
                        self._pacer.start(now)
                    yield call

    def finish(self, call: Call, error: Exception | None) -> None:
        """Free a call's lane. With an error, the call is to be tried again after a pause."""
        now, lane = self._clock.steady(), (call.chat_id, call.lane)
        queue, (failures, _) = self._busy.pop(lane), self._setbacks.pop(lane, (0, 0))
        if error:
            self._setbacks[lane] = (failures + 1, now + pause_after(error, failures + 1))
        if queue.paced:
            self._pacer.finish(call.chat_id, now)
        heappush(queue.slots, now + _SLOT_REST if error and failures else now)
        heappush(self._timers, (now, lane))

    def idle_for(self) -> float:
        """The seconds until `take` may have more, unless a call is added or finished first."""
        timer = self._timers[0][0] if self._timers else inf
        return min(timer, *map(self._moves_at, self._queues.values())) - self._clock.steady()

    def _moves_at(self, queue: _Queue) -> float:
        if not queue.waiting or not queue.slots:
            return inf
        return max(queue.slots[0], self._pacer.any_ready_at() if queue.paced else 0)

    def _ready_call(self, lane: ChatLane, now: float) -> Call | None:
        """The lane's next call, if nothing of its own holds it back. If time does, set a timer."""
        if lane in self._busy:
            return None
        _, ready_at = self._setbacks.get(lane, (0, 0))
        if ready_at <= now:
            if not (call := self._outbox.next_call(lane)):
                ready_at = now + self._outbox.due_in(lane)
            elif call.lane == Lane.TALK:
                ready_at = self._pacer.ready_at(call.chat_id, urgent=call.urgent)
            if call and ready_at <= now:
                return call
        if ready_at < inf:
            heappush(self._timers, (ready_at, lane))
        else:  # the lane is empty
            self._setbacks.pop(lane, None)
        return None
