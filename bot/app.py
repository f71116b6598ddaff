"""Wires the bot together and runs it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from itertools import count
from typing import Any

from telegram import Bot, User

from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.context import Turn
from bot.handlers.updates import on_unreachable, on_update
from bot.maintenance import Janitor
from bot.settings import Settings
from bot.store import Store
from bot.transport.admin_lists import Lookups
from bot.transport.api import Json, connect, persist
from bot.transport.inbox import Inbox
from bot.transport.outbox import Outbox
from bot.transport.polling import poll
from bot.transport.replies import OddReply
from bot.transport.sender import Courier
from bot.views.help import publish_menus

log = logging.getLogger(__name__)

_LOG_PAGES = 4000  # between checkpoints, whose syncs take a sixth of the time at SQLite's 1,000
_ODD_REPLIES = 4  # to the first call, before the address counts as wrong


async def serve(settings: Settings, clock: Clock, on_ready: Callable[[User], None]) -> None:
    """Run until cancelled. If any part fails, all stop: the bot is never half alive."""
    with Store(settings.db) as store:
        store.db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        bot = connect(settings)
        try:
            me = await _identify(bot, clock, settings.server)
            async with asyncio.TaskGroup() as tasks:
                for part in _wire(bot, me, store, settings, clock, partial(on_ready, me)):
                    tasks.create_task(part)
        finally:
            await bot.request.shutdown()


async def _identify(bot: Bot, clock: Clock, server: str) -> User:
    odd_replies = count(1)

    async def ask() -> User:
        try:
            return await bot.get_me()
        except OddReply as error:
            if next(odd_replies) < _ODD_REPLIES:
                raise
            raise UserError(
                f"No Bot API server answers at {server} ({error}): check TELEGRAM_API_URL."
            ) from None

    return await persist(ask, f"reach {server}", clock)


def _wire(
    bot: Bot, me: User, store: Store, settings: Settings, clock: Clock, on_ready: Callable[[], None]
) -> list[Coroutine[Any, Any, None]]:
    outbox = Outbox(store.db, clock)
    lookups = Lookups(bot, store, clock)

    def turn(received_at: float) -> Turn:
        return Turn(store, outbox, lookups, settings, me, received_at, clock.now())

    def handle(update: Json, received_at: float) -> None:
        if not on_update(turn(received_at), update):
            log.info("Ignored update %d, of an unknown kind", update["update_id"])

    inbox = Inbox(store, lookups, clock, handle)
    courier = Courier(bot, store, outbox, clock, lambda n: on_unreachable(turn(clock.steady()), n))
    if settings.webhook_url:
        from bot.transport.webhook import listen  # its web server is loaded only if needed

        source = listen(bot, inbox, clock, settings, on_ready)
    else:
        source = poll(bot, inbox, clock, on_ready)
    return [
        source,
        inbox.run(),
        lookups.run(on_news=inbox.release),
        courier.run(),
        Janitor(store, inbox, clock, settings.max_groups).run(),
        publish_menus(bot, clock),
    ]
