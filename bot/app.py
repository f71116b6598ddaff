"""Wires the bot together and runs it."""

import asyncio
from collections.abc import Callable
from functools import partial

from telegram import Bot, User

from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.context import Context
from bot.handlers.commands import publish_menus
from bot.handlers.updates import on_event, on_unreachable, on_update
from bot.maintenance import Maintenance
from bot.settings import Settings
from bot.store import Store
from bot.transport.admin_lists import ADMINS, list_admins
from bot.transport.api import connect, persist
from bot.transport.bot_messages import BotMessages
from bot.transport.inbox import Inbox
from bot.transport.jobs import Jobs
from bot.transport.outbox import Outbox
from bot.transport.polling import poll
from bot.transport.replies import OddReply
from bot.transport.sender import Sender
from bot.views import chart

# Pages of SQLite's log between checkpoints. At its default of 1,000, they take a sixth of the time.
_LOG_PAGES = 4000
_ODD_REPLIES = 4  # after this many to the first call, the address counts as wrong


class App:
    def __init__(self, bot: Bot, me: User, store: Store, settings: Settings, clock: Clock) -> None:
        self.me, self._bot, self._settings, self._clock = me, bot, settings, clock
        self.outbox = outbox = Outbox(store.db, clock)
        bot_messages = BotMessages(store.db, outbox, clock)
        self._jobs = Jobs(store.db, clock, workers={ADMINS: partial(list_admins, bot, store)})

        def context(received_at: float) -> Context:
            now = clock.now()
            return Context(store, outbox, bot_messages, self._jobs, settings, me, now, received_at)

        self._inbox = Inbox(
            store,
            self._jobs,
            clock,
            on_update=lambda update, received_at: on_update(context(received_at), update),
            on_event=lambda event: on_event(context(event.job.since), event),
        )
        self._sender = Sender(
            bot,
            store,
            outbox,
            bot_messages,
            clock,
            on_unreachable=lambda card: on_unreachable(context(clock.steady()), card),
            draw=chart.draw,
        )
        self._maintenance = Maintenance(store, self._inbox, outbox, clock, settings.max_groups)
        self._has_menus = False

    @property
    def idle_for(self) -> float:
        """Zero while the bot has work in hand. If not, the seconds until it looks for calls."""
        busy = self._inbox.busy or self._jobs.busy or self._maintenance.busy or not self._has_menus
        return 0 if busy else self._sender.idle_for

    async def run(self, on_ready: Callable[[], None]) -> None:
        """If any part fails, all stop: the bot is never half alive."""
        bot, inbox, clock = self._bot, self._inbox, self._clock
        if self._settings.webhook_url:
            from bot.transport.webhook import listen  # its web server is loaded only if needed

            source = listen(bot, inbox, clock, self._settings, on_ready)
        else:
            source = poll(bot, inbox, clock, on_ready)
        loops = inbox.run(), self._jobs.run(inbox.resume), self._sender.run()
        async with asyncio.TaskGroup() as tasks:
            for part in (source, *loops, self._maintenance.run()):
                tasks.create_task(part)
            await publish_menus(bot, clock)
            self._has_menus = True


async def serve(settings: Settings, clock: Clock, on_ready: Callable[[App], None]) -> None:
    """Run the bot until it is cancelled, or fails."""
    with Store(settings.db) as store:
        store.db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        bot = connect(settings)
        try:
            app = App(bot, await _identify(bot, clock, settings.server), store, settings, clock)
            await app.run(partial(on_ready, app))
        finally:
            await bot.request.shutdown()


async def _identify(bot: Bot, clock: Clock, server: str) -> User:
    try:
        return await persist(bot.get_me, f"reach {server}", clock, max_odd_replies=_ODD_REPLIES)
    except OddReply as error:
        raise UserError(
            f"No Bot API server answers at {server} ({error}): check TELEGRAM_API_URL."
        ) from None
