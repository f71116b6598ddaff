"""Asks Telegram who a group's admins are, between transactions."""

import asyncio
import logging
from collections.abc import Callable

from telegram import Bot
from telegram.error import TelegramError

from bot.base.clock import Clock
from bot.base.faults import skip_or_raise
from bot.reading.message import display_name
from bot.store import Store
from bot.store.admins import Admin
from bot.transport.api import REFUSED, Json, persist

log = logging.getLogger(__name__)

_PATIENCE = 1.0  # how long a chat's later updates keep their order behind a look-up
_AT_ONCE = 16  # so that a thousand groups' look-ups leave connections free for badges


class LookupNeeded(Exception):
    """Abandons an update's transaction. The update runs again after the look-up."""

    def __init__(self, chat_id: int) -> None:
        self.chat_id = chat_id


def admin_from(member: Json) -> Admin | None:
    """The rights in a `ChatMember`, if it is an admin's."""
    owner = member["status"] == "creator"
    if not owner and member["status"] != "administrator":
        return None
    return Admin(
        member["user"]["id"],
        display_name(member["user"]),
        owner=owner,
        can_delete=owner or member.get("can_delete_messages", False),
        can_restrict=owner or member.get("can_restrict_members", False),
    )


class Lookups:
    def __init__(self, bot: Bot, store: Store, clock: Clock) -> None:
        self._bot, self._store, self._clock = bot, store, clock
        self._wanted: asyncio.Queue[int] = asyncio.Queue()
        self._running: set[int] = set()
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._asked_at: dict[int, float] = {}
        self.overdue: set[int] = set()  # chats whose look-up is slow, or failing for now
        self.refused: set[int] = set()  # chats about which Telegram would not tell us

    def require(self, chat_id: int, since: float) -> None:
        """Make sure that the stored admins were asked for no earlier than that steady time."""
        if chat_id not in self._asked_at or self._asked_at[chat_id] < since:
            if chat_id not in self._running:
                self._running.add(chat_id)
                self._wanted.put_nowait(chat_id)
            raise LookupNeeded(chat_id)

    async def run(self, on_news: Callable[[int], None]) -> None:
        """Make the look-ups that are required, and say when one is overdue or over."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                chat_id = await self._wanted.get()
                tasks.create_task(self._look_up(chat_id, on_news))

    async def _look_up(self, chat_id: int, on_news: Callable[[int], None]) -> None:
        def lose_patience() -> None:
            self.overdue.add(chat_id)
            on_news(chat_id)

        timer = asyncio.get_running_loop().call_later(_PATIENCE, lose_patience)
        await persist(
            lambda: self._ask(chat_id), f"look up the admins of chat {chat_id}", self._clock
        )
        timer.cancel()
        self.overdue.discard(chat_id)
        self._running.remove(chat_id)
        on_news(chat_id)

    async def _ask(self, chat_id: int) -> None:
        asked_at = self._clock.steady()
        try:
            async with self._turns:
                members = await self._bot.do_api_request(
                    "getChatAdministrators", {"chat_id": chat_id, "return_bots": True}
                )
                chat = await self._bot.do_api_request("getChat", {"chat_id": chat_id})
            admins = list(filter(None, map(admin_from, members)))
            if channel_id := chat.get("linked_chat_id"):  # whoever owns it can comment as it
                admins.append(Admin(channel_id, "", can_delete=True))
            with self._store.transaction():
                self._store.admins.replace(chat_id, admins)
            self.refused.discard(chat_id)
        except REFUSED as error:
            log.warning("Telegram refused to list the admins of chat %s: %s", chat_id, error)
            self.refused.add(chat_id)
        except TelegramError:
            raise
        except Exception as error:
            skip_or_raise(error, f"the list of admins of chat {chat_id}")
            self.refused.add(chat_id)
        self._asked_at[chat_id] = asked_at
