"""Makes the outbox's calls. Pacing, retries and the meaning of each error are all here."""

import asyncio
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import httpx
from telegram import Bot, InputFile
from telegram.error import Forbidden, TelegramError

from bot import chart
from bot.api import FATAL, REFUSED, Json, pause_after
from bot.clock import Clock
from bot.faults import skip_or_raise
from bot.store import Store
from bot.transport.calls import Call, Calls
from bot.transport.outbox import Lane, Notice, Outbox
from bot.transport.pacing import MEMORY, Pacer

log = logging.getLogger(__name__)

_IDLE = 30  # another process, such as `spambadge forget`, may have left work
_GRACE = 3  # at shutdown, for calls on their way: one cut off would be made again
# The refusals that are about a whole group. Others, such as "user is deactivated", are not.
_GROUP_LOST = re.compile("bot was kicked|bot is not a member|chat was deleted", re.IGNORECASE)


@dataclass(frozen=True)
class _Setback:
    failures: int
    until: float


class Courier:
    def __init__(
        self,
        bot: Bot,
        store: Store,
        outbox: Outbox,
        clock: Clock,
        on_unreachable: Callable[[Notice], None],
    ) -> None:
        self._bot, self._store, self._outbox, self._clock = bot, store, outbox, clock
        self._on_unreachable = on_unreachable
        self._calls = Calls(store.db)
        self._pacer = Pacer(store.sends.between(clock.now() - MEMORY, clock.now()))
        self._flying: dict[tuple[int, str], asyncio.Task[None]] = {}
        self._setbacks: dict[tuple[int, str], _Setback] = {}

    async def run(self) -> None:
        try:
            while True:
                for lane in [lane for lane, task in self._flying.items() if task.done()]:
                    self._flying.pop(lane).result()
                self._expire()
                self._outbox.changed.clear()
                await self._clock.wait(self._dispatch(), unless=self._outbox.changed)
        finally:
            await self._land()

    def _expire(self) -> None:
        now = self._clock.now()
        if self._outbox.expired() or self._calls.any_stale(now):
            with self._store.transaction():
                self._calls.drop_stale(now)
                for notice in self._outbox.expired():
                    self._outbox.expire(notice)

    def _dispatch(self) -> float:
        """Start each call that may go now. Returns the seconds until another may."""
        now = self._clock.now()
        wake_at = min(now + _IDLE, self._calls.next_change(now) or now + _IDLE)
        heads = {(call.chat_id, call.lane): call for call in self._calls.heads(now)}
        self._setbacks = {
            lane: setback
            for lane, setback in self._setbacks.items()
            if lane in heads or setback.until > now
        }
        for lane, call in heads.items():
            if lane in self._flying:
                continue
            ready_at = self._setbacks[lane].until if lane in self._setbacks else 0
            if call.lane == Lane.TALK:
                ready_at = max(ready_at, self._pacer.ready_at(call.chat_id, urgent=call.urgent))
            if ready_at > now:
                wake_at = min(wake_at, ready_at)
            else:
                self._start(call, now)
        return wake_at - now

    def _start(self, call: Call, now: float) -> None:
        if call.lane == Lane.TALK:
            self._pacer.start(now)
        task = asyncio.create_task(self._deliver(self._calls.batch(call)))
        task.add_done_callback(lambda _: self._outbox.changed.set())
        self._flying[call.chat_id, call.lane] = task

    async def _land(self) -> None:
        if tasks := list(self._flying.values()):
            await asyncio.wait(tasks, timeout=_GRACE)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _deliver(self, batch: list[Call]) -> None:
        call = batch[0]
        try:
            result = await self._request(batch)
        except FATAL:
            raise
        except REFUSED as error:
            with self._store.transaction():
                self._refused(batch, error)
        except TelegramError as error:
            self._failed(call, error)
        except Exception as error:
            skip_or_raise(error, f"{call.method} in chat {call.chat_id}")
            self._give_up(batch)
        else:
            with self._store.transaction():
                self._succeeded(batch, result)
        if call.lane == Lane.TALK:
            self._pacer.finish(call.chat_id, self._clock.now())

    async def _request(self, batch: list[Call]) -> Any:
        call = batch[0]
        method, params = call.method, call.arguments
        if call.lane != Lane.ANSWER:
            params["chat_id"] = call.chat_id
        if method == "deleteMessages":
            del params["message_id"]
            params["message_ids"] = [each.arguments["message_id"] for each in batch]
        elif method.startswith("edit"):
            notice = self._outbox.notice(call.chat_id, id=call.notice_id)
            if not notice or not notice.message_id:
                return None
            params["message_id"] = notice.message_id
        elif method == "sendPhoto":
            params = await _with_chart(params)
        return await self._bot.do_api_request(method, params)

    def _succeeded(self, batch: list[Call], result: Any) -> None:
        call = batch[0]
        self._setbacks.pop((call.chat_id, call.lane), None)
        self._calls.finish(batch)
        if call.lane == Lane.TALK:
            self._store.sends.add(call.chat_id, self._clock.now())
        if call.notice_id and call.method == "sendMessage":
            self._outbox.sent(call.chat_id, call.notice_id, result["message_id"])

    def _refused(self, batch: list[Call], error: TelegramError) -> None:
        call = batch[0]
        chat_lost = _is_about_the_chat(call, error)
        if len(batch) > 1 and not chat_lost:
            self._calls.split(batch)
            return
        self._calls.finish(batch)
        if "message is not modified" in error.message.lower():
            return
        log.warning("Telegram refused %s in chat %d: %s", call.method, call.chat_id, error)
        notice = self._outbox.notice(call.chat_id, id=call.notice_id)
        if chat_lost:
            self._outbox.abandon(call.chat_id)
            if notice and call.chat_id > 0:
                self._on_unreachable(notice)
            elif self._store.groups.get(call.chat_id):  # the news may have expired unheard
                self._store.groups.update(call.chat_id, left_at=self._clock.now())
        elif notice and not notice.message_id:
            self._outbox.remove(notice)

    def _give_up(self, batch: list[Call]) -> None:
        with self._store.transaction():
            self._calls.finish(batch)

    def _failed(self, call: Call, error: TelegramError) -> None:
        if call.method.startswith("send") and isinstance(error.__cause__, httpx.ReadTimeout):
            log.warning("No answer to %s in chat %d; not sent twice", call.method, call.chat_id)
            self._give_up([call])
            return
        lane = (call.chat_id, call.lane)
        failures = self._setbacks.get(lane, _Setback(0, 0)).failures + 1
        pause = pause_after(error, failures)
        self._setbacks[lane] = _Setback(failures, self._clock.now() + pause)
        log.warning(
            "%s failed in chat %d (%s); trying again in %g s",
            call.method,
            call.chat_id,
            error,
            pause,
        )


def _is_about_the_chat(call: Call, error: TelegramError) -> bool:
    """Whether every other call to this chat would be refused too."""
    if call.chat_id > 0:  # a person, who has blocked the bot or deleted their account
        return isinstance(error, Forbidden) and call.lane != Lane.ANSWER
    return bool(_GROUP_LOST.search(error.message))


async def _with_chart(params: Json) -> Json:
    """A photo waits in the outbox as the numbers to draw, and is drawn off the event loop."""
    png = await asyncio.to_thread(chart.draw, **params["photo"])
    return {**params, "photo": InputFile(png, filename="report.png")}
