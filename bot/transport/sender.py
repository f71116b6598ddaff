"""Makes the outbox's calls. Each is then done, tried again, or dropped."""

import asyncio
import json
import logging
import re
from collections.abc import Callable
from typing import Any

import httpx
from telegram import Bot, InputFile
from telegram.error import Forbidden

from bot.base.clock import MINUTE, Clock, Rest
from bot.reading.message import is_public
from bot.store import Store
from bot.transport import audit
from bot.transport.api import REFUSED, give_up, is_temporary
from bot.transport.bot_messages import PROBE, REPLY_TO_OWN, BotMessage, BotMessages, Purpose
from bot.transport.outbox import SENDER, Call, Lane, Outbox
from bot.transport.schedule import Schedule

log = logging.getLogger(__name__)

_LONGEST_REST = 5  # seconds, because another process, such as `spambadge forget`, may add calls
_SET_BACK = 0.5  # seconds: less than this is the jitter between reading two clocks
_GRACE = 3  # seconds for calls to finish at shutdown, because one that is cut off is made again
# The refusals that are about a whole group. Others, such as "user is deactivated", are not.
_GROUP_LOST = re.compile("bot was kicked|bot is not a member|chat was deleted", re.IGNORECASE)
# A probe's answers: the message is gone, or it is there. And an edit that changed nothing.
_GONE = re.compile("message_id_invalid|message to react not found", re.IGNORECASE)
_HARMLESS = re.compile("reaction_empty|message is not modified", re.IGNORECASE)


class Sender:
    def __init__(
        self,
        bot: Bot,
        store: Store,
        outbox: Outbox,
        bot_messages: BotMessages,
        clock: Clock,
        on_unreachable: Callable[[BotMessage], None],
        draw: Callable[..., bytes],
    ) -> None:
        self._bot, self._store, self._outbox, self._clock = bot, store, outbox, clock
        self._bot_messages, self._on_unreachable, self._draw = bot_messages, on_unreachable, draw
        self._rest, self._schedule = Rest(clock, unless=outbox.changed), Schedule(outbox, clock)
        self._on_their_way: set[asyncio.Task[None]] = set()
        self._clock_offset: float | None = None
        self._failures, self._quiet_until = 0, 0.0  # for the log

    @property
    def idle_for(self) -> float:
        """The seconds until it may have something to do. Zero while it has."""
        return 0 if self._on_their_way else self._rest.remaining

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            try:
                while True:
                    self._follow_the_clock()
                    self._expire()
                    self._outbox.changed.clear()
                    for call in self._schedule.take():
                        task = tasks.create_task(self._deliver(self._outbox.batch(call)))
                        self._on_their_way.add(task)
                        task.add_done_callback(self._on_their_way.discard)
                    waits = self._schedule.idle_for(), self._bot_messages.next_expiry_in()
                    await self._rest.take(min(_LONGEST_REST, *waits))
            finally:
                if self._on_their_way:
                    await asyncio.wait(self._on_their_way, timeout=_GRACE)

    def _follow_the_clock(self) -> None:
        """Correct the stored times if the clock was set back, as it may be between two runs."""
        before, self._clock_offset = self._clock_offset, self._clock.now() - self._clock.steady()
        set_back_by = 0 if before is None else before - self._clock_offset
        if before is None or set_back_by > _SET_BACK:
            with self._store.transaction():
                self._outbox.rewind(set_back_by)

    def _expire(self) -> None:
        """This looks before it writes, because a transaction takes the database's lock."""
        if self._bot_messages.next_expiry_in() <= 0 or self._outbox.any_stale():
            with self._store.transaction():
                self._outbox.drop_stale()
                self._bot_messages.remove_expired()

    async def _deliver(self, batch: list[Call]) -> None:
        """Make a call, and record its outcome."""
        call, retry_because = batch[0], None
        try:
            result = await self._request(call, batch)
        except Exception as error:
            if is_temporary(error) and not _may_have_been_sent(call, error):
                self._log_failure(call, error)
                retry_because = error
            else:
                with self._store.transaction():
                    self._failed(call, batch, error)
        else:
            with self._store.transaction():
                self._succeeded(call, batch, result)
        self._schedule.finish(call, retry_because)
        self._outbox.changed.set()

    async def _request(self, call: Call, batch: list[Call]) -> Any:
        params = json.loads(call.params)
        params.pop(SENDER, None)
        if call.lane != Lane.ANSWER:
            params["chat_id"] = call.chat_id
        if call.method == "deleteMessages":
            del params["message_id"]
            params["message_ids"] = [json.loads(each.params)["message_id"] for each in batch]
        elif call.method.startswith("edit"):
            own = self._bot_messages.find(call.chat_id, id=call.bot_message_id)
            if not own or not own.message_id:
                return None
            params["message_id"] = own.message_id
        elif REPLY_TO_OWN in params:
            own = self._bot_messages.find(call.chat_id, id=params.pop(REPLY_TO_OWN))
            if own and own.message_id:
                reply = {"message_id": own.message_id, "allow_sending_without_reply": True}
                params["reply_parameters"] = reply
        elif isinstance(params.get("photo"), dict):
            # A chart waits in the outbox as the numbers to draw, and is drawn off the event loop.
            png = await asyncio.to_thread(self._draw, **params["photo"])
            params["photo"] = InputFile(png, filename="report.png")
        return await self._bot.do_api_request(call.method, params)

    def _succeeded(self, call: Call, batch: list[Call], result: Any) -> None:
        self._outbox.finish(batch)
        for each in batch if call.lane == Lane.ACT else ():
            audit.record(each)
        if call.lane == Lane.TALK:
            self._outbox.note_send(call.chat_id)
        if call.bot_message_id and call.method.startswith("send"):
            self._bot_messages.note_sent(call.chat_id, call.bot_message_id, result["message_id"])
            if call.chat_id < 0 and is_public(result.get("chat", {})):
                self._leave_public_team(call.chat_id)

    def _leave_public_team(self, chat_id: int) -> None:
        """A team's chat that has become public dissolves, which removes its cards at once."""
        if (chat := self._store.groups.get(chat_id)) and chat.is_team_chat:
            self._store.teams.leave(chat_id)

    def _failed(self, call: Call, batch: list[Call], error: Exception) -> None:
        """Drop a call that must not be repeated. If the error ends the bot, this is rolled back."""
        refused = isinstance(error, REFUSED)
        is_gone = call.method == PROBE and bool(_GONE.search(str(error)))
        chat_lost = refused and _is_about_the_chat(call, error)
        if refused and len(batch) > 1 and not chat_lost:
            self._outbox.split(batch)
            return
        self._outbox.finish(batch)
        if _may_have_been_sent(call, error):
            log.warning("No answer to %s in chat %d; not sent twice", call.method, call.chat_id)
        elif not (is_gone or _HARMLESS.search(str(error))):
            give_up(error, f"{call.method} in chat {call.chat_id}")
        if refused:
            self._follow_refusal(call, chat_lost=chat_lost, is_gone=is_gone)

    def _follow_refusal(self, call: Call, *, chat_lost: bool, is_gone: bool) -> None:
        own = self._bot_messages.find(call.chat_id, id=call.bot_message_id)
        unsent = call.method.startswith("send")
        if chat_lost:
            self._outbox.abandon(call.chat_id)
            self._store.note_left(call.chat_id, self._clock.now())  # no update may say so
        elif own and (unsent or is_gone):
            self._bot_messages.remove(own)
        if own and (chat_lost if call.chat_id > 0 else unsent and own.purpose == Purpose.CARD):
            self._on_unreachable(own)

    def _log_failure(self, call: Call, error: Exception) -> None:
        """One line a minute stands for all failures."""
        self._failures += 1
        if (now := self._clock.steady()) >= self._quiet_until:
            self._quiet_until = now + MINUTE
            line = "%s failed in chat %d (%s) and will be tried again; failed calls so far: %d"
            log.warning(line, call.method, call.chat_id, error, self._failures)


def _may_have_been_sent(call: Call, error: Exception) -> bool:
    """A message that got no answer may be in the chat, where another try would double it."""
    return call.method.startswith("send") and isinstance(error.__cause__, httpx.ReadTimeout)


def _is_about_the_chat(call: Call, error: Exception) -> bool:
    """Whether every other call to this chat would be refused too."""
    if call.chat_id > 0:  # a person, who has blocked the bot or deleted their account
        return isinstance(error, Forbidden) and call.lane != Lane.ANSWER
    return bool(_GROUP_LOST.search(str(error)))
