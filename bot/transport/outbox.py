"""The calls that the bot owes Telegram. Adding one is part of the update's transaction."""

import asyncio
import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from sqlite_utils import Database
from telegram import InlineKeyboardMarkup
from telegram.constants import CallbackQueryLimit

from bot.base.clock import HOUR, Clock
from bot.store.table import Table, columns
from bot.transport.api import Json
from bot.views.language import clip, plain
from bot.views.layout import Rows, Screen

DELETE_WINDOW = 48 * HOUR  # Telegram deletes nothing older
_TAP_WINDOW = 150  # nor does it wait longer for a tap's answer


class Lane(StrEnum):
    """Each chat's lanes run side by side, and each keeps its own order."""

    TALK = "talk"  # sends and edits, which Telegram rations
    ACT = "act"
    ANSWER = "answer"


@dataclass(frozen=True)
class Notice:
    """A message of the bot's that removes itself. Its key says what it is about."""

    id: int
    chat_id: int
    key: str
    message_id: int | None  # None until it is sent
    buttons: str
    lifetime: float
    stays: bool  # when its time is up, it is left in the chat and can no longer be retracted

    @property
    def rows(self) -> Rows:
        markup = InlineKeyboardMarkup.de_json(json.loads(self.buttons))
        return markup.inline_keyboard

    def offers(self, data: str) -> bool:
        return any(button.callback_data == data for row in self.rows for button in row)


def _keyboard(rows: Rows) -> Json:
    return InlineKeyboardMarkup([row for row in rows if row]).to_dict() or {"inline_keyboard": []}


def _body(screen: Screen) -> Json:
    body = {
        "text": screen.text,
        "parse_mode": "HTML",
        "link_preview_options": {"is_disabled": True},
    }
    return {**body, "reply_markup": _keyboard(screen.rows)} if any(screen.rows) else body


def placement(*, thread_id: int | None = None, reply_to: int | None = None) -> Json:
    """The parameters that put a silent message in a topic, or under another message."""
    params: Json = {"disable_notification": True}
    if thread_id:
        params["message_thread_id"] = thread_id
    if reply_to:
        params["reply_parameters"] = {"message_id": reply_to}
    return params


class Outbox(Table):
    def __init__(self, db: Database, clock: Clock) -> None:
        super().__init__(db)
        self._clock = clock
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
        notice_id: int | None = None,
        urgent: bool = False,
    ) -> None:
        """Owe a call. It is dropped if it cannot be made `within` that many seconds."""
        due = self._clock.now() + delay
        self._sql(
            "INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            (chat_id, lane, method, json.dumps(params), notice_id, urgent, due, due + within),
        )
        self.changed.set()

    def send(self, chat_id: int, screen: Screen, where: Json, *, delay: float = 0) -> None:
        """Send a message that stays."""
        params = {**_body(screen), **where}
        self.add(chat_id, Lane.TALK, "sendMessage", params, within=HOUR, delay=delay)

    def post(
        self,
        chat_id: int,
        screen: Screen,
        where: Json,
        *,
        lifetime: float,
        key: str = "",
        urgent: bool = False,
        within: float | None = None,
        stays: bool = False,
    ) -> None:
        """Send a message that removes itself. It is dropped if not sent `within` that time."""
        buttons = json.dumps(_keyboard(screen.rows))
        notice_id = self._sql(
            "INSERT INTO notices VALUES (NULL, ?, ?, NULL, ?, ?, ?, ?)",
            (chat_id, key, buttons, lifetime, stays, self._clock.now() + lifetime),
        ).lastrowid
        params, within = {**_body(screen), **where}, within or lifetime
        self.add(
            chat_id,
            Lane.TALK,
            "sendMessage",
            params,
            within=within,
            notice_id=notice_id,
            urgent=urgent,
        )

    def revise(self, notice: Notice, screen: Screen, *, key: str = "", delay: float = 0) -> None:
        """Change a notice. Changes that come faster than they are sent make one edit."""
        self._sql("UPDATE notices SET key = ? WHERE id = ?", (key or notice.key, notice.id))
        self._edit(notice, "editMessageText", _body(screen), screen.rows, delay)

    def revise_buttons(self, notice: Notice, rows: Rows) -> None:
        self._edit(notice, "editMessageReplyMarkup", {"reply_markup": _keyboard(rows)}, rows, 0)

    def _edit(self, notice: Notice, method: str, params: Json, rows: Rows, delay: float) -> None:
        buttons = json.dumps(_keyboard(rows))
        self._sql("UPDATE notices SET buttons = ? WHERE id = ?", (buttons, notice.id))
        waiting = self._sql(
            "UPDATE outbox SET params = ? WHERE notice_id = ? AND method = ?",
            (json.dumps(params), notice.id, method),
        )
        if not waiting.rowcount:
            chat_id, within = notice.chat_id, notice.lifetime
            self.add(
                chat_id, Lane.TALK, method, params, within=within, delay=delay, notice_id=notice.id
            )

    def notices(self, chat_id: int, **where: object) -> list[Notice]:
        """A chat's notices whose columns have these values."""
        matches = "".join(f" AND {name} = ?" for name in where)
        return self._notices(f"chat_id = ?{matches}", chat_id, *where.values())

    def notice(self, chat_id: int, **where: object) -> Notice | None:
        return next(iter(self.notices(chat_id, **where)), None)

    def _notices(self, clause: str, *values: object) -> list[Notice]:
        rows = self._sql(f"SELECT {columns(Notice)} FROM notices WHERE {clause}", values)
        return [Notice(*row) for row in rows]

    def retract(self, chat_id: int, key: str) -> None:
        """Remove the notices with this key, or drop them if they are not sent yet."""
        for notice in self.notices(chat_id, key=key):
            self.remove(notice)

    def remove(self, notice: Notice) -> None:
        self._sql("DELETE FROM notices WHERE id = ?", (notice.id,))
        self._sql("DELETE FROM outbox WHERE notice_id = ?", (notice.id,))
        if notice.message_id:
            self.delete(notice.chat_id, [notice.message_id])

    def expire(self, notice: Notice) -> None:
        self.remove(replace(notice, message_id=None) if notice.stays else notice)

    def expired(self) -> list[Notice]:
        return self._notices("remove_at <= ?", self._clock.now())

    def sent(self, chat_id: int, notice_id: int, message_id: int) -> None:
        """Record a notice's message, whose time starts now. It may be unwanted, or a double."""
        wanted = self._sql(
            "UPDATE notices SET message_id = :sent, remove_at = iif(remove_at, :now + lifetime, 0)"
            " WHERE id = :id AND coalesce(message_id, :sent) = :sent",
            {"sent": message_id, "now": self._clock.now(), "id": notice_id},
        )
        if not wanted.rowcount:
            self.delete(chat_id, [message_id])

    def delete(self, chat_id: int, message_ids: Iterable[int]) -> None:
        for message_id in message_ids:
            params = {"message_id": message_id}
            self.add(chat_id, Lane.ACT, "deleteMessages", params, within=DELETE_WINDOW)

    def act(self, chat_id: int, method: str, **params: Any) -> None:
        self.add(chat_id, Lane.ACT, method, params, within=DELETE_WINDOW)

    def answer(self, chat_id: int, tap_id: str, text: str = "", *, alert: bool = False) -> None:
        """Answer a tap. Only whoever tapped sees the text."""
        text = clip(plain(text), CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)
        params = {"callback_query_id": tap_id, "text": text, "show_alert": alert}
        self.add(chat_id, Lane.ANSWER, "answerCallbackQuery", params, within=_TAP_WINDOW)

    def abandon(self, chat_id: int) -> None:
        """Owe a chat nothing more."""
        self._sql("DELETE FROM outbox WHERE chat_id = ?", (chat_id,))
        self._sql("DELETE FROM notices WHERE chat_id = ?", (chat_id,))
