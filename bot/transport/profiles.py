"""The job that asks Telegram what an account's profile says. Its subject is the account's id."""

from telegram import Bot

from bot.base.clock import Clock
from bot.transport.api import REFUSED
from bot.transport.jobs import Background
from bot.transport.turns import Turns

PROFILE = "profile"

_PER_SECOND = 10  # Telegram publishes no limit for this call. It is a third of that for sends
_AT_ONCE = 4
_MOST_WAITING = 1000  # under two minutes' work
_RESULTS_KEPT = 10_000


def profile_job(bot: Bot, clock: Clock) -> Background:
    next_at = 0.0

    async def look_up(user_id: int) -> str:
        """The bio, and the title and handle of their channel, a line each."""
        nonlocal next_at
        now = clock.steady()
        pause, next_at = next_at - now, max(now, next_at) + 1 / _PER_SECOND
        if pause > 0:
            await clock.wait(pause)
        try:
            chat = await bot.do_api_request("getChat", {"chat_id": user_id})
        except REFUSED:  # such as for an account that has been deleted since
            return ""
        channel = chat.get("personal_chat", {})
        handle = f"@{channel['username']}" if "username" in channel else ""
        return "\n".join(filter(None, (chat.get("bio"), channel.get("title"), handle)))

    return Background(look_up, Turns(_AT_ONCE, _MOST_WAITING), _RESULTS_KEPT)
