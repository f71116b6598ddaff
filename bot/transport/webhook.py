"""A webhook that answers 200 only for what the inbox has stored."""

import asyncio
import hmac
import logging
import sqlite3
from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from telegram import Bot
from telegram.error import BadRequest, Conflict
from tornado.web import RequestHandler

from bot.base.clock import MINUTE, Clock
from bot.base.errors import UserError
from bot.base.pulse import Pulse
from bot.settings import Settings
from bot.transport.api import UPDATE_KINDS, persist
from bot.transport.inbox import Inbox, is_update
from bot.transport.replies import parse_json
from bot.transport.web_server import serving

log = logging.getLogger(__name__)

_MAX_BODY = 4 * 2**20  # many times the largest update
_CHECK_EVERY = 30
_DEAF_AFTER = 5 * MINUTE  # Telegram retries a delivery at least every two minutes


class _Receiver(RequestHandler):
    def initialize(self, inbox: Inbox, secret: str, failure: asyncio.Future[None]) -> None:
        self._inbox, self._secret, self._failure = inbox, secret, failure

    async def post(self) -> None:
        given = self.request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(), self._secret.encode()):
            return self.set_status(HTTPStatus.FORBIDDEN)
        if not is_update(update := parse_json(self.request.body)):
            log.warning("Ignored a webhook call that held no update")
            return self.set_status(HTTPStatus.BAD_REQUEST)
        await self._inbox.has_room.wait()
        try:
            self._inbox.accept([update])
        except sqlite3.Error as error:
            self.set_status(HTTPStatus.INTERNAL_SERVER_ERROR)
            if not self._failure.done():
                self._failure.set_exception(error)
        return None


async def listen(
    bot: Bot,
    inbox: Inbox,
    clock: Clock,
    pulse: Pulse,
    settings: Settings,
    on_ready: Callable[[], None],
) -> None:
    # The secret comes from the token, so it is as hard to guess, and the same after a restart.
    secret = hmac.new(settings.token.encode(), b"webhook", "sha256").hexdigest()
    failure: asyncio.Future[None] = asyncio.Future()
    route = (r"/.*", _Receiver, {"inbox": inbox, "secret": secret, "failure": failure})
    url, address = settings.webhook_url, settings.webhook_listen
    register = partial(bot.set_webhook, url, allowed_updates=UPDATE_KINDS, secret_token=secret)
    async with serving([route], address, "SPAMBADGE_WEBHOOK_LISTEN", max_body=_MAX_BODY):
        try:
            await persist(register, "set the webhook", clock)
        except BadRequest as error:
            raise UserError(f"Telegram refused SPAMBADGE_WEBHOOK_URL: {error}.") from None
        pulse.beat()
        on_ready()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_watch(bot, inbox, clock, pulse, url))
            await failure


async def _watch(bot: Bot, inbox: Inbox, clock: Clock, pulse: Pulse, url: str) -> None:
    """A webhook hears nothing of being replaced or unreachable, so it has to ask."""
    failing_since = None
    while True:
        checked_at = clock.steady()
        await clock.wait(_CHECK_EVERY)
        info = await persist(bot.get_webhook_info, "check the webhook", clock)
        if info.url != url:
            raise Conflict("the webhook was replaced")
        trouble = info.pending_update_count and info.last_error_message
        if not trouble or inbox.heard_at >= checked_at:
            failing_since = None
            pulse.beat()
            continue
        failing_since = failing_since or clock.steady()
        complaint = f"Telegram cannot deliver to SPAMBADGE_WEBHOOK_URL ({trouble})"
        if clock.steady() - failing_since >= _DEAF_AFTER:
            raise UserError(f"{complaint}: check that it leads to SPAMBADGE_WEBHOOK_LISTEN.")
        log.warning(complaint)
