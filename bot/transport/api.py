"""The connection to Telegram, and what its errors mean."""

import asyncio
import logging
import time
import warnings
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from datetime import timedelta
from http import HTTPStatus
from math import inf
from typing import Any, TypeVar

from httpx import AsyncHTTPTransport, Limits
from telegram import Bot
from telegram import error as errors
from telegram.error import TelegramError
from telegram.request import HTTPXRequest

from bot.base import metrics
from bot.base.clock import Clock
from bot.base.errors import skip_or_raise
from bot.settings import Settings
from bot.transport.proxy import limit_handshake
from bot.transport.replies import OddReply, check_reply

log = logging.getLogger(__name__)
T = TypeVar("T")

# Trying again would change nothing. Every other TelegramError is worth another try.
REFUSED = (errors.BadRequest, errors.Forbidden, errors.ChatMigrated)
# The whole bot cannot go on. `do_api_request` reports a revoked token as EndPointNotFound.
FATAL = (errors.InvalidToken, errors.EndPointNotFound, errors.Conflict)
UPDATE_KINDS = [
    "message",
    "edited_message",
    "callback_query",
    "my_chat_member",
    "chat_member",
    "message_reaction",
]

# The work that httpx does for each call grows with its idle connections and its queued calls.
_CALLS_AT_ONCE, _KEPT_OPEN = 64, 24
_ANSWER_WAIT = 60  # seconds: long, because a send that gets no answer cannot safely be repeated
_REJECTED = (401, 404)  # the statuses for a wrong token, which a proxy in trouble may send too
_NEWER_METHODS = ("setMessageReaction", "deleteAllMessageReactions")  # an old server lacks them
_DOUBTS, _DOUBT_PAUSE = 2, 1  # more tries of a rejected token, and the seconds between them
_LONGEST_PAUSE = 30.0  # seconds between two tries of a call
_OUTAGE = 2  # failed calls. One alone is a hiccup
_LOG_EVERY = 20  # failures of one call, which take about ten minutes


class _Request(HTTPXRequest):
    """Calls take turns at a few connections, and one more is always free for the poll."""

    def __init__(self, proxy: str) -> None:
        limits = Limits(max_connections=_CALLS_AT_ONCE + 1, max_keepalive_connections=_KEPT_OPEN)
        options = {
            # Given a transport, httpx looks for no proxy of its own.
            "transport": AsyncHTTPTransport(limits=limits, proxy=proxy or None),
            "event_hooks": {"request": [limit_handshake] if proxy else []},
        }
        super().__init__(read_timeout=_ANSWER_WAIT, httpx_kwargs=options)
        self._turns = asyncio.Semaphore(_CALLS_AT_ONCE)
        self._failures = Counter[str]()  # by method, since one of them last worked again

    async def do_request(self, url: str, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        """Lets through only a proper reply, or the certain news that the token is wrong."""
        root, _, method = url.rpartition("/")
        started, status = time.monotonic(), 0
        try:
            status, body = await self._in_turn(url, *args, **kwargs)
            if status == HTTPStatus.NOT_FOUND and method in _NEWER_METHODS:
                raise errors.BadRequest("this server is too old for that")
            if status in _REJECTED and await self._keeps_rejecting(root):
                raise errors.InvalidToken
            check_reply(method, status, body)
        except TelegramError as error:
            metrics.TELEGRAM_ERRORS.labels(status or "none").inc()
            self._failures.update([method] if is_temporary(error) else [])
            raise
        self._note_answer(method, status, time.monotonic() - started)
        return status, body

    def _note_answer(self, method: str, status: int, seconds: float) -> None:
        if method != "getUpdates":
            metrics.CALL_TIME.observe(seconds)
        if status != HTTPStatus.OK and method not in _NEWER_METHODS:  # a probe is always refused
            metrics.TELEGRAM_ERRORS.labels(status).inc()
        if method in self._failures:  # that polls work says nothing of failing sends
            if (count := self._failures.total()) >= _OUTAGE:
                log.info("The outage is over: Telegram answers again, after %d failures", count)
            self._failures.clear()

    async def _in_turn(self, url: str, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        async with nullcontext() if url.endswith("/getUpdates") else self._turns:
            return await super().do_request(url, *args, **kwargs)

    async def _keeps_rejecting(self, root: str) -> bool:
        with suppress(TelegramError):
            for _ in range(_DOUBTS):
                await asyncio.sleep(_DOUBT_PAUSE)
                status, _body = await self._in_turn(f"{root}/getMe", "POST")
                if status not in _REJECTED:
                    return False
            return True
        return False


def connect(settings: Settings) -> Bot:
    # Updates and stored calls are plain JSON, so `do_api_request` is used on purpose.
    warnings.filterwarnings("ignore", "Please use 'Bot.")
    warnings.filterwarnings("ignore", ".*attribute `retry_after`")
    request, url = _Request(settings.proxy), f"{settings.api_url}/bot"
    return Bot(settings.token, base_url=url, request=request, get_updates_request=request)


def invite_link(username: str) -> str:
    """The link that adds the bot to a group, with the rights that it needs."""
    return f"https://t.me/{username}?startgroup=add&admin=delete_messages+restrict_members"


def is_temporary(error: Exception) -> bool:
    """Whether the call that failed with this error is worth another try."""
    return isinstance(error, TelegramError) and not isinstance(error, REFUSED + FATAL)


def give_up(error: Exception, what: str) -> None:
    """Log one line for work that is not tried again, or raise if the whole bot cannot go on."""
    if isinstance(error, FATAL):
        raise error
    if isinstance(error, REFUSED):
        log.warning("Telegram refused %s: %s", what, error)
    elif is_temporary(error):
        log.warning("Gave up on %s: %s", what, error)
    else:
        skip_or_raise(error, what)


def pause_after(error: Exception, failures: int) -> float:
    """Seconds to wait before the next try: what Telegram asked for, or else a half, doubling."""
    if not isinstance(error, errors.RetryAfter):
        return min(_LONGEST_PAUSE, 2.0 ** min(failures, 10) / 4)
    asked = error.retry_after
    return asked.total_seconds() if isinstance(asked, timedelta) else asked


async def persist(
    call: Callable[[], Awaitable[T]],
    what: str,
    clock: Clock,
    *,
    max_tries: float = inf,
    max_odd_replies: float = inf,
) -> T:
    """Make a call until Telegram gives an answer, be it a refusal."""
    failures = odd_replies = 0
    while True:
        try:
            return await call()
        except TelegramError as error:
            failures += 1
            odd_replies += isinstance(error, OddReply)
            if not is_temporary(error) or odd_replies >= max_odd_replies or failures >= max_tries:
                raise
            if failures % _LOG_EVERY == 1 and max_tries == inf:
                log.warning("Could not %s (%s); trying again until it works", what, error)
            await clock.wait(pause_after(error, failures))
