"""Wires the bot together and runs it."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial

from telegram import Bot, User

from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.base.pulse import Pulse
from bot.context import Context
from bot.handlers.commands import publish_menus
from bot.handlers.updates import on_event, on_unreachable, on_update
from bot.maintenance import Maintenance
from bot.pictures.reader import PictureReader
from bot.settings import Settings
from bot.store import Store
from bot.transport.admin_lists import ADMINS, ADMINS_OF_SEVERAL, list_admins, list_admins_of_several
from bot.transport.api import connect, persist
from bot.transport.block_list import BlockListRefresher
from bot.transport.bot_messages import BotMessages
from bot.transport.inbox import Inbox
from bot.transport.jobs import Background, Jobs, Worker
from bot.transport.outbox import Outbox
from bot.transport.pictures import PictureFiles, picture_jobs
from bot.transport.polling import poll
from bot.transport.profiles import PROFILE, profile_job
from bot.transport.replies import OddReply
from bot.transport.sender import Sender
from bot.views import chart

# Pages of SQLite's log between checkpoints. At its default of 1,000, they take a sixth of the time.
_LOG_PAGES = 4000
_ODD_REPLIES = 4  # after this many to the first call, the address counts as wrong


class Core:
    """All of the bot but its connection. Updates enter the inbox, and calls wait in the outbox."""

    def __init__(
        self,
        me: User,
        store: Store,
        settings: Settings,
        clock: Clock,
        workers: Mapping[str, Worker | Background],
    ) -> None:
        self._me, self._store, self._settings, self._clock = me, store, settings, clock
        self.outbox = Outbox(store.db, clock)
        self.bot_messages = BotMessages(store.db, self.outbox, clock)
        self.jobs = Jobs(store.db, clock, workers)
        self.inbox = Inbox(
            store,
            self.jobs,
            clock,
            on_update=lambda update, received_at: on_update(self.context(received_at), update),
            on_event=lambda event: on_event(self.context(event.job.since), event),
        )
        self.maintenance = Maintenance(store, self.inbox, self.outbox, clock, settings.max_groups)

    def context(self, received_at: float) -> Context:
        parts = self._store, self.outbox, self.bot_messages, self.jobs, self._settings, self._me
        return Context(*parts, self._clock.now(), received_at)


class App:
    """The core, connected to Telegram."""

    def __init__(self, bot: Bot, me: User, store: Store, settings: Settings, clock: Clock) -> None:
        self.me, self._bot, self._settings, self._clock = me, bot, settings, clock
        self._reader = PictureReader(clock)
        self._block_list = BlockListRefresher(store, settings.block_list, clock)
        workers: dict[str, Worker | Background] = {
            ADMINS: partial(list_admins, bot, store),
            ADMINS_OF_SEVERAL: partial(list_admins_of_several, bot, store),
            PROFILE: profile_job(bot, clock),
            **picture_jobs(PictureFiles(bot, store, settings, self._reader).scan),
        }
        self.core = core = Core(me, store, settings, clock, workers)
        self._sender = Sender(
            bot,
            store,
            core.outbox,
            core.bot_messages,
            clock,
            on_unreachable=lambda card: on_unreachable(core.context(clock.steady()), card),
            draw=chart.draw,
        )
        self._has_menus = False

    @property
    def idle_for(self) -> float:
        """Zero while the bot has work in hand. If not, the seconds until it looks for calls."""
        parts = self.core.inbox, self.core.jobs, self.core.maintenance, self._block_list
        busy = any(part.busy for part in parts) or not self._has_menus
        return 0 if busy else self._sender.idle_for

    async def run(self, pulse: Pulse, on_ready: Callable[[], None]) -> None:
        """If any part fails, all stop: the bot is never half alive."""
        bot, inbox, clock = self._bot, self.core.inbox, self._clock
        if self._settings.webhook_url:
            from bot.transport.webhook import listen  # its web server is loaded only if needed

            source = listen(bot, inbox, clock, pulse, self._settings, on_ready)
        else:
            source = poll(bot, inbox, clock, pulse, on_ready)
        loops = inbox.run(), self.core.jobs.run(inbox.resume), self._sender.run()
        chores = self.core.maintenance.run(), self._block_list.run(), self._reader.stop_when_idle()
        async with asyncio.TaskGroup() as tasks:
            for part in (source, *loops, *chores):
                tasks.create_task(part)
            await publish_menus(bot, clock)
            self._has_menus = True


async def serve(settings: Settings, clock: Clock, on_ready: Callable[[App], None]) -> None:
    """Run the bot until it is cancelled, or fails."""
    with Store(settings.db) as store:
        store.db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        bot, pulse = connect(settings), Pulse(settings.db, clock)
        try:
            async with _monitoring(settings, store, pulse):  # also while Telegram is out of reach
                me = await _identify(bot, clock, settings.server)
                app = App(bot, me, store, settings, clock)
                await app.run(pulse, partial(on_ready, app))
        finally:
            await bot.request.shutdown()


def _monitoring(
    settings: Settings, store: Store, pulse: Pulse
) -> AbstractAsyncContextManager[None]:
    if not settings.metrics_listen:
        return nullcontext()
    from bot.transport.monitoring import monitor  # its web server is loaded only if needed

    return monitor(settings.metrics_listen, store, pulse)


async def _identify(bot: Bot, clock: Clock, server: str) -> User:
    try:
        return await persist(bot.get_me, f"reach {server}", clock, max_odd_replies=_ODD_REPLIES)
    except OddReply as error:
        raise UserError(
            f"No Bot API server answers at {server} ({error}): check TELEGRAM_API_URL."
        ) from None
