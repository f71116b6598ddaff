"""Makes the outbox's calls. The meaning of each error is written here alone."""

import asyncio
import logging
import re
from collections.abc import Callable
from typing import Any

import httpx
from telegram import Bot, InputFile
from telegram.error import Forbidden, TelegramError

from bot.base.clock import MINUTE, Clock, Rest
from bot.base.errors import skip_or_raise
from bot.store import Store
from bot.transport.api import FATAL, REFUSED
from bot.transport.bot_messages import BotMessage, BotMessages
from bot.transport.calls import Call, Calls
from bot.transport.outbox import Lane, Outbox
from bot.transport.pacing import MEMORY
from bot.transport.schedule import Schedule

log = logging.getLogger(__name__)

_IDLE = 5  # another process, such as `spambadge forget`, may have left work
_SET_BACK = 0.5  # seconds: less than this is the jitter between reading two clocks
_GRACE = 3  # at shutdown, for calls on their way: one cut off would be made again
# The refusals that are about a whole group. Others, such as "user is deactivated", are not.
_GROUP_LOST = re.compile("bot was kicked|bot is not a member|chat was deleted", re.IGNORECASE)


class Sender:
    def __init__(
        self,
        bot: Bot,
        store: Store,
        outbox: Outbox,
        clock: Clock,
        on_unreachable: Callable[[BotMessage], None],
        draw: Callable[..., bytes],
    ) -> None:
        self._bot, self._store, self._outbox, self._clock = bot, store, outbox, clock
        self._on_unreachable, self._draw = on_unreachable, draw
        self._calls, self._own = Calls(store.db), BotMessages(store.db, outbox, clock)
        self._rest = Rest(clock, unless=outbox.changed)
        sends = self._calls.sends(clock.now() - MEMORY, clock.now())
        self._schedule = Schedule(self._calls, clock, sends)
        self._flying: dict[int, asyncio.Task[None]] = {}  # by the call's id
        self._landed: list[int] = []
        self._clock_offset: float | None = None
        self._failures, self._quiet_until = 0, 0.0  # for the log

    @property
    def idle_for(self) -> float:
        """The seconds until it may have something to do. Zero while it has."""
        return 0 if self._flying else self._rest.remaining

    async def run(self) -> None:
        try:
            while True:
                while self._landed:
                    self._flying.pop(self._landed.pop()).result()
                self._follow_the_clock()
                self._expire()
                self._outbox.changed.clear()
                await self._rest.take(self._dispatch())
        finally:
            await self._land()

    def _follow_the_clock(self) -> None:
        """Correct the stored times if the clock was set back, as it may be between two runs."""
        now, before = self._clock.now(), self._clock_offset
        self._clock_offset = now - self._clock.steady()
        set_back_by = 0 if before is None else before - self._clock_offset
        if before is None or set_back_by > _SET_BACK:
            with self._store.transaction():
                self._calls.rewind(now, set_back_by)

    def _expire(self) -> None:
        now, expiry = self._clock.now(), self._own.next_expiry()
        if (expiry is not None and expiry <= now) or self._calls.any_stale(now):
            with self._store.transaction():
                self._calls.drop_stale(now)
                self._own.remove_expired()

    def _dispatch(self) -> float:
        """Start each call that may go now. Returns the seconds until another may."""
        for call in self._schedule.take():
            self._flying[call.id] = asyncio.create_task(self._deliver(self._calls.batch(call)))
        pause, expiry = min(_IDLE, self._schedule.idle_for()), self._own.next_expiry()
        return pause if expiry is None else min(pause, expiry - self._clock.now())

    async def _land(self) -> None:
        if tasks := list(self._flying.values()):
            await asyncio.wait(tasks, timeout=_GRACE)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _deliver(self, batch: list[Call]) -> None:
        try:
            self._schedule.finish(batch[0], await self._attempt(batch))
        finally:
            self._landed.append(batch[0].id)
            self._outbox.changed.set()

    async def _attempt(self, batch: list[Call]) -> TelegramError | None:
        """Make a call and record its outcome. Returns the error if it is worth another try."""
        call = batch[0]
        try:
            result = await self._request(batch)
        except FATAL:
            raise
        except REFUSED as error:
            with self._store.transaction():
                self._refused(batch, error)
        except TelegramError as error:
            if not (call.method.startswith("send") and _went_unanswered(error)):
                self._log_failure(call, error)
                return error
            log.warning("No answer to %s in chat %d; not sent twice", call.method, call.chat_id)
            self._give_up(batch)
        except Exception as error:
            skip_or_raise(error, f"{call.method} in chat {call.chat_id}")
            self._give_up(batch)
        else:
            with self._store.transaction():
                self._succeeded(batch, result)
        return None

    async def _request(self, batch: list[Call]) -> Any:
        call = batch[0]
        method, params = call.method, call.arguments
        if call.lane != Lane.ANSWER:
            params["chat_id"] = call.chat_id
        if method == "deleteMessages":
            del params["message_id"]
            params["message_ids"] = [each.arguments["message_id"] for each in batch]
        elif method.startswith("edit"):
            own = self._own.find(call.chat_id, id=call.bot_message_id)
            if not own or not own.message_id:
                return None
            params["message_id"] = own.message_id
        elif method == "sendPhoto":
            # A chart waits in the outbox as the numbers to draw, and is drawn off the event loop.
            png = await asyncio.to_thread(self._draw, **params["photo"])
            params["photo"] = InputFile(png, filename="report.png")
        return await self._bot.do_api_request(method, params)

    def _succeeded(self, batch: list[Call], result: Any) -> None:
        call = batch[0]
        self._calls.finish(batch)
        if call.lane == Lane.TALK:
            self._calls.note_send(call.chat_id, self._clock.now())
        if call.bot_message_id and call.method == "sendMessage":
            self._own.note_sent(call.chat_id, call.bot_message_id, result["message_id"])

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
        own = self._own.find(call.chat_id, id=call.bot_message_id)
        if chat_lost:
            self._outbox.abandon(call.chat_id)
            if own and call.chat_id > 0:
                self._on_unreachable(own)
            elif self._store.groups.get(call.chat_id):  # the news may have expired unheard
                self._store.groups.update(call.chat_id, left_at=self._clock.now())
        elif own and not own.message_id:
            self._own.remove(own)

    def _give_up(self, batch: list[Call]) -> None:
        with self._store.transaction():
            self._calls.finish(batch)

    def _log_failure(self, call: Call, error: TelegramError) -> None:
        """One line a minute stands for all failures."""
        self._failures += 1
        if (now := self._clock.steady()) >= self._quiet_until:
            self._quiet_until = now + MINUTE
            line = "%s failed in chat %d (%s) and will be tried again; failed calls so far: %d"
            log.warning(line, call.method, call.chat_id, error, self._failures)


def _went_unanswered(error: TelegramError) -> bool:
    return isinstance(error.__cause__, httpx.ReadTimeout)


def _is_about_the_chat(call: Call, error: TelegramError) -> bool:
    """Whether every other call to this chat would be refused too."""
    if call.chat_id > 0:  # a person, who has blocked the bot or deleted their account
        return isinstance(error, Forbidden) and call.lane != Lane.ANSWER
    return bool(_GROUP_LOST.search(error.message))
