"""The calls that the bot owes Telegram. Adding one is part of the update's transaction."""

import asyncio
import json
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from sqlite_utils import Database

from bot.base import Json
from bot.base.clock import HOUR, Clock

DELETE_WINDOW = 48 * HOUR  # Telegram deletes nothing older
_TAP_WINDOW = 150  # seconds that Telegram waits for the answer to a tap

_ADD = """INSERT INTO outbox (chat_id, lane, method, params, bot_message_id, urgent, due_at,
          stale_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""


class Lane(StrEnum):
    """Each chat's lanes run side by side, and each keeps its own order."""

    TALK = "talk"  # sends and edits, which Telegram rations
    ACT = "act"  # deleting, muting, banning and leaving
    ANSWER = "answer"  # answers to taps


class Outbox:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._sql, self._clock = db.conn.execute, clock
        self.changed = asyncio.Event()

    def add(
        self,
        chat_id: int,
        lane: Lane,
        method: str,
        params: Json,
        *,
        within: float,
        delay: float = 0,
        bot_message_id: int | None = None,
        urgent: bool = False,
    ) -> None:
        """Owe a call. It is dropped if it cannot be made `within` that many seconds."""
        due, packed = self._clock.now() + delay, json.dumps(params)
        self._sql(_ADD, (chat_id, lane, method, packed, bot_message_id, urgent, due, due + within))
        self.changed.set()

    def act(self, chat_id: int, method: str, **params: Any) -> None:
        self.add(chat_id, Lane.ACT, method, params, within=DELETE_WINDOW)

    def delete(self, chat_id: int, message_ids: Iterable[int]) -> None:
        for message_id in message_ids:
            self.act(chat_id, "deleteMessages", message_id=message_id)

    def answer(self, user_id: int, tap_id: str, text: str, *, alert: bool) -> None:
        """Answer a tap. Only whoever tapped sees the text."""
        params = {"callback_query_id": tap_id, "text": text, "show_alert": alert}
        self.add(user_id, Lane.ANSWER, "answerCallbackQuery", params, within=_TAP_WINDOW)

    def abandon(self, chat_id: int) -> None:
        """Owe a chat nothing more, not even the removal of the bot's messages there."""
        self._sql("DELETE FROM outbox WHERE chat_id = ?", (chat_id,))
        self._sql("DELETE FROM bot_messages WHERE chat_id = ?", (chat_id,))
