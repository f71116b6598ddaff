"""Decides which owed call goes next.

A lane is looked at only when it gains a call, its call ends, or its wait is over. So the work
follows the number of calls made, however many are owed. Waits count in the clock's steady time.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import inf

from telegram.error import TelegramError

from bot.base.clock import Clock
from bot.transport.api import pause_after
from bot.transport.calls import Call, Calls, ChatLane
from bot.transport.outbox import Lane
from bot.transport.pacing import Pacer

# Only sends may take every connection, so that deletions that hang leave some for badges.
_FIRST_TRIES_AT_ONCE = {Lane.TALK: 64, Lane.ACT: 48, Lane.ANSWER: 48}
# A retry that fails keeps its slot for a while. So an outage costs four calls a second of each
# kind, however many chats it hits, and retries that succeed follow each other without a pause.
_RETRIES_AT_ONCE, _SLOT_REST = 4, 1.0


@dataclass
class _Line:
    """Lanes whose next call is ready, and waits only for a slot. Both lists are heaps."""

    paced: bool
    slots: list[float]  # when each slot that is not in use can be taken
    waiting: list[tuple[int, int, ChatLane]] = field(default_factory=list)


class Schedule:
    def __init__(self, calls: Calls, clock: Clock, sends: Iterable[tuple[int, float]]) -> None:
        """`sends`: the chats and Unix times of the sends before a restart, oldest first."""
        self._calls, self._clock = calls, clock
        offset = clock.now() - clock.steady()
        self._pacer = Pacer((chat_id, at - offset) for chat_id, at in sends)
        self._lines = {  # first tries come first, so that no chat waits behind another's retries
            (retry, lane.value): _Line(
                lane == Lane.TALK, [0] * (_RETRIES_AT_ONCE if retry else _FIRST_TRIES_AT_ONCE[lane])
            )
            for retry in (False, True)
            for lane in Lane
        }
        self._timers: list[tuple[float, ChatLane]] = []  # a heap: when to look at a lane again
        self._busy: dict[ChatLane, _Line] = {}
        self._setbacks: dict[ChatLane, tuple[int, float]] = {}  # failures, and the pause's end

    def take(self) -> Iterator[Call]:
        """Each call that may go now. Its lane is busy until `finish`."""
        now, lanes = self._clock.steady(), self._calls.lanes_with_news()
        while self._timers and self._timers[0][0] <= now:
            lanes.add(heappop(self._timers)[1])
        for lane in lanes:
            if call := self._ready_call(lane, now):
                failures, _ = self._setbacks.get(lane, (0, 0))
                # Among retries, a new call that has failed once goes ahead of a long outage's.
                rank = (failures, -call.id) if failures else (not call.urgent, call.id)
                heappush(self._lines[failures > 0, call.lane].waiting, (*rank, lane))
        for line in self._lines.values():
            while self._moves_at(line) <= now:
                *_, lane = heappop(line.waiting)
                if call := self._ready_call(lane, now):
                    heappop(line.slots)
                    self._busy[lane] = line
                    if line.paced:
                        self._pacer.start(now)
                    yield call

    def finish(self, call: Call, error: TelegramError | None = None) -> None:
        """Free a call's lane. With an error, the call is to be tried again after a pause."""
        now, lane = self._clock.steady(), (call.chat_id, call.lane)
        line, (failures, _) = self._busy.pop(lane), self._setbacks.pop(lane, (0, 0))
        if error:
            self._setbacks[lane] = (failures + 1, now + pause_after(error, failures + 1))
        if line.paced:
            self._pacer.finish(call.chat_id, now)
        heappush(line.slots, now + _SLOT_REST if error and failures else now)
        heappush(self._timers, (now, lane))

    def idle_for(self) -> float:
        """The seconds until `take` may have more, unless a call is added or finished first."""
        timer = self._timers[0][0] if self._timers else inf
        return min(timer, *map(self._moves_at, self._lines.values())) - self._clock.steady()

    def _moves_at(self, line: _Line) -> float:
        if not line.waiting or not line.slots:
            return inf
        return max(line.slots[0], self._pacer.any_ready_at() if line.paced else 0)

    def _ready_call(self, lane: ChatLane, now: float) -> Call | None:
        """The lane's next call, if nothing of its own holds it back. If time does, set a timer."""
        if lane in self._busy:
            return None
        call, (_, ready_at) = None, self._setbacks.get(lane, (0, 0))
        if ready_at <= now:
            unix_now = self._clock.now()
            if call := self._calls.head(lane, unix_now):
                if call.lane == Lane.TALK:
                    ready_at = self._pacer.ready_at(call.chat_id, urgent=call.urgent)
            elif due_at := self._calls.first_due(lane):
                ready_at = now + due_at - unix_now
            else:
                self._setbacks.pop(lane, None)
                return None
        if call and ready_at <= now:
            return call
        heappush(self._timers, (ready_at, lane))
        return None
