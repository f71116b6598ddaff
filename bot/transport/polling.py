"""Long polling that confirms only what the inbox has stored."""

import logging
from collections.abc import Callable

from telegram import Bot
from telegram.error import Conflict, TelegramError

from bot.base import Json
from bot.base.clock import MINUTE, Clock
from bot.base.pulse import Pulse
from bot.transport.api import UPDATE_KINDS, persist
from bot.transport.inbox import Inbox, is_update

log = logging.getLogger(__name__)

_WAIT = 25  # seconds that a poll may last: short enough that a dead connection is soon noticed
_CONFLICTS = 3  # after this many in a minute, even the process that was here first gives way


async def poll(
    bot: Bot, inbox: Inbox, clock: Clock, pulse: Pulse, on_ready: Callable[[], None]
) -> None:
    await persist(bot.delete_webhook, "reach Telegram", clock)
    pulse.beat()
    on_ready()
    started, offset = clock.steady(), None
    conflicts: list[float] = []

    async def fetch() -> list[Json]:
        params = {"offset": offset, "timeout": _WAIT, "allowed_updates": UPDATE_KINDS}
        answer = await bot.do_api_request("getUpdates", params, read_timeout=_WAIT + 10)
        updates = list(filter(is_update, answer))
        if answer and not updates:  # nothing can confirm these, so they would come back at once
            raise TelegramError("no update in the answer has an id")
        return updates

    while True:
        await inbox.has_room.wait()
        try:
            updates = await persist(fetch, "fetch updates", clock)
        except Conflict as error:
            # Two pollers cut each other off in turn. The newer one stops at once.
            now = clock.steady()
            conflicts = [*(at for at in conflicts if at > now - MINUTE), now]
            if now - started < MINUTE or len(conflicts) >= _CONFLICTS:
                raise
            log.warning("Something else is using this token: %s", error)
            continue
        pulse.beat()
        if updates:
            inbox.accept(updates)
        # Without an offset next time, ids that start again after an idle week are not skipped.
        offset = updates[-1]["update_id"] + 1 if updates else None
