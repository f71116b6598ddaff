"""The bot's own messages: sending, changing and removing them, all through the outbox."""

import json
from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from math import inf
from typing import NamedTuple

from sqlite_utils import Database
from telegram import InlineKeyboardButton

from bot.base import Json
from bot.base.clock import HOUR, Clock
from bot.transport.outbox import Lane, Outbox

Rows = Sequence[Sequence[InlineKeyboardButton]]


class View(NamedTuple):
    """What a message of the bot's shows: HTML, and rows of buttons."""

    text: str
    rows: Rows = ()


class Purpose(StrEnum):
    """What a message of the bot's is, and so what its `subject_id` means."""

    BADGE = "badge"  # on a stored message
    REPOST = "repost"  # of a stored message
    WAVE = "wave"  # the summary of a wave
    CONFIRMATION = "confirmation"  # of a label record
    PRIVATE = "private"  # a menu, or the card of a stored message, about the group `group_id`
    WHY = "why"  # the button that tells about `word`
    RIGHTS = "rights"  # the warning that the bot lacks a right
    OTHER = ""


class BotMessage(NamedTuple):
    """A message of the bot's that removes itself when its lifetime is over."""

    id: int
    chat_id: int
    message_id: int | None  # Telegram's; None until it is sent
    purpose: str
    subject_id: int
    group_id: int
    word: str
    buttons: str
    lifetime: float
    stays: bool  # when its time is up, it is left in the chat and can no longer be retracted

    def offers(self, data: str) -> bool:
        """Whether one of its buttons sends this."""
        rows = json.loads(self.buttons)["inline_keyboard"]
        return any(button.get("callback_data") == data for row in rows for button in row)


_SELECT = f"SELECT {', '.join(BotMessage._fields)} FROM bot_messages WHERE"


def placement(thread_id: int | None = None, reply_to: int | None = None) -> Json:
    """The parameters that put a silent message in a topic, or under another message."""
    params: Json = {"disable_notification": True}
    if thread_id:
        params["message_thread_id"] = thread_id
    if reply_to:
        params["reply_parameters"] = {"message_id": reply_to}
    return params


class BotMessages:
    def __init__(self, db: Database, outbox: Outbox, clock: Clock) -> None:
        self._sql, self._table = db.conn.execute, db.table("bot_messages")
        self._outbox, self._clock = outbox, clock

    def send(self, chat_id: int, view: View, where: Json, *, delay: float = 0) -> None:
        """Send a message that stays, and of which nothing is remembered."""
        params = _body(view) | where
        self._outbox.add(chat_id, Lane.TALK, "sendMessage", params, within=HOUR, delay=delay)

    def post(
        self,
        chat_id: int,
        view: View,
        where: Json,
        *,
        lifetime: float,
        urgent: bool = False,
        within: float | None = None,
        **fields: object,
    ) -> None:
        """Send a `BotMessage` with these fields. It is dropped if not sent `within` that time."""
        row = {"chat_id": chat_id, "purpose": Purpose.OTHER, "stays": False, **fields}
        row |= {"lifetime": lifetime, "remove_at": self._clock.now() + lifetime}
        self._table.insert(row | {"buttons": _keyboard(view.rows)})
        params, own_id = _body(view) | where, self._table.last_rowid
        owe = partial(self._outbox.add, chat_id, Lane.TALK, "sendMessage", params)
        owe(within=within or lifetime, bot_message_id=own_id, urgent=urgent)

    def revise(self, own: BotMessage, view: View, *, delay: float = 0) -> None:
        """Change what it shows. Changes that come faster than they are sent make one edit."""
        self._edit(own, "editMessageText", _body(view), view.rows, delay)

    def revise_buttons(self, own: BotMessage, rows: Rows) -> None:
        self._edit(own, "editMessageReplyMarkup", {"reply_markup": _keyboard(rows)}, rows, 0)

    def turn_into_menu(self, own: BotMessage, group_id: int) -> None:
        """A private message is now about that group, and no longer one message's card."""
        self._table.update(own.id, {"group_id": group_id, "subject_id": 0})

    def find_all(self, chat_id: int, **values: object) -> list[BotMessage]:
        """The bot's messages in a chat whose fields have these values."""
        matches = "".join(f" AND {name} = ?" for name in values)
        rows = self._sql(f"{_SELECT} chat_id = ?{matches}", (chat_id, *values.values()))
        return list(map(BotMessage._make, rows))

    def find(self, chat_id: int, **values: object) -> BotMessage | None:
        return next(iter(self.find_all(chat_id, **values)), None)

    def retract(self, chat_id: int, purpose: Purpose, subject_id: int = 0) -> None:
        """Remove the bot's messages on a subject, or drop them if they are not sent yet."""
        for own in self.find_all(chat_id, purpose=purpose, subject_id=subject_id):
            self.remove(own)

    def remove(self, own: BotMessage) -> None:
        self._sql("DELETE FROM bot_messages WHERE id = ?", (own.id,))
        self._sql("DELETE FROM outbox WHERE bot_message_id = ?", (own.id,))
        if own.message_id:
            self._outbox.delete(own.chat_id, [own.message_id])

    def next_expiry_in(self) -> float:
        (moment,) = self._sql("SELECT min(remove_at) FROM bot_messages").fetchone()
        return inf if moment is None else float(moment) - self._clock.now()

    def remove_expired(self) -> None:
        rows = self._sql(f"{_SELECT} remove_at <= ?", (self._clock.now(),)).fetchall()
        for own in map(BotMessage._make, rows):
            self.remove(own._replace(message_id=None) if own.stays else own)

    def note_sent(self, chat_id: int, own_id: int, message_id: int) -> None:
        """Its lifetime starts now. If it was retracted on its way, or sent twice, it is deleted."""
        wanted = self._sql(
            "UPDATE bot_messages SET message_id = ?1, remove_at = iif(remove_at, ?2 + lifetime, 0)"
            " WHERE id = ?3 AND coalesce(message_id, ?1) = ?1",
            (message_id, self._clock.now(), own_id),
        )
        if not wanted.rowcount:
            self._outbox.delete(chat_id, [message_id])

    def _edit(self, own: BotMessage, method: str, params: Json, rows: Rows, delay: float) -> None:
        buttons = json.dumps(_keyboard(rows))
        self._sql("UPDATE bot_messages SET buttons = ? WHERE id = ?", (buttons, own.id))
        sql = "UPDATE outbox SET params = ? WHERE bot_message_id = ? AND method = ?"
        if not self._sql(sql, (json.dumps(params), own.id, method)).rowcount:
            owe = partial(self._outbox.add, own.chat_id, Lane.TALK, method, params)
            owe(within=own.lifetime, delay=delay, bot_message_id=own.id)


def _keyboard(rows: Rows) -> Json:
    return {"inline_keyboard": [[button.to_dict() for button in row] for row in rows if row]}


def _body(view: View) -> Json:
    body = {"text": view.text, "parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}
    return {**body, "reply_markup": _keyboard(view.rows)} if any(view.rows) else body
