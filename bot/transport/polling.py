"""Long polling that confirms only what the inbox has stored."""

import logging

from telegram import Bot
from telegram.error import Conflict

from bot.api import UPDATE_KINDS, Json, persist
from bot.clock import MINUTE, Clock
from bot.transport.inbox import Inbox

log = logging.getLogger(__name__)

_WAIT = 25  # short enough that a dead connection is soon noticed
_CONFLICTS = 3  # in a minute, before a process that was here first gives way too


async def poll(bot: Bot, inbox: Inbox, clock: Clock) -> None:
    await persist(bot.delete_webhook, "reach Telegram", clock)
    started, offset = clock.now(), None
    conflicts: list[float] = []

    async def fetch() -> list[Json]:
        params = {"offset": offset, "timeout": _WAIT, "allowed_updates": UPDATE_KINDS}
        return list(await bot.do_api_request("getUpdates", params, read_timeout=_WAIT + 10))

    while True:
        await inbox.has_room.wait()
        try:
            updates = await persist(fetch, "fetch updates", clock)
        except Conflict as error:
            # Two pollers cut each other off in turn. The newer one stops at once.
            now = clock.now()
            conflicts = [*(at for at in conflicts if at > now - MINUTE), now]
            if now - started < MINUTE or len(conflicts) >= _CONFLICTS:
                raise
            log.warning("Something else is using this token: %s", error)
            continue
        if updates:
            inbox.accept(updates)
        # Without an offset next time, ids that start again after an idle week are not skipped.
        offset = updates[-1]["update_id"] + 1 if updates else None
