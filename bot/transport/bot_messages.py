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


PROBE = "setMessageReaction"  # with no reaction, the one call that tells if a message still exists
REPLY_TO_OWN = "reply_to_own"  # a parameter that the sender replaces, once that message is sent


class Subject(NamedTuple):
    """The stored message that a card shows. The fields are those of a `BotMessage`."""

    group_id: int
    subject_id: int = 0
    word: str = ""  # the state in which it is shown
    language: str = ""


class File(NamedTuple):
    """A picture that Telegram has already, and so can send again."""

    kind: str  # such as "photo" or "video_note"
    id: str


class View(NamedTuple):
    """What a message of the bot's shows: HTML, and rows of buttons.

    A `picture` is sent as a reply to it, because a message cannot be edited to lose one.
    """

    text: str
    rows: Rows = ()
    subject: Subject | None = None
    picture: File | None = None


class Purpose(StrEnum):
    """What a message of the bot's is, and so what its `subject_id` means."""

    BADGE = "badge"  # on a stored message
    REPOST = "repost"  # of a stored message
    WAVE = "wave"  # the summary of a wave
    CONFIRMATION = "confirmation"  # of a label record
    PRIVATE = "private"  # a menu about the group `group_id`, or /review showing a stored message
    CARD = "card"  # of a stored message of `group_id`, sent to an admin or to the team's chat
    PICTURE = "picture"  # of another message of the bot's. Its `word` is the file's id
    LINK_REQUEST = "link request"  # to add a group to the team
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
    language: str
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
        chart: Json | None = None,
        file: File | None = None,
        **fields: object,
    ) -> int:
        """Send a `BotMessage` with these fields. It is dropped if not sent `within` that time.

        With a `chart`, the text is its caption. A `file` goes without any. Returns the new id.
        """
        row = {"chat_id": chat_id, "purpose": Purpose.OTHER, "stays": False, **fields}
        row |= {"lifetime": lifetime, "remove_at": self._clock.now() + lifetime}
        row |= view.subject._asdict() if view.subject else {}
        own_id = self._table.insert(row | {"buttons": _keyboard(view.rows)}).last_rowid or 0
        method, params = "sendMessage", _body(view)
        if chart:
            caption = {"caption": view.text, "parse_mode": "HTML"}
            method, params = "sendPhoto", {"photo": chart, **caption}
        elif file:
            method, params = f"send{file.kind.title().replace('_', '')}", {file.kind: file.id}
        owe = partial(self._outbox.add, chat_id, Lane.TALK, method, params | where)
        owe(within=within or lifetime, bot_message_id=own_id, urgent=urgent)
        if view.picture:
            self._show_picture(chat_id, own_id, view.picture, lifetime)
        return own_id

    def _show_picture(self, chat_id: int, own_id: int, file: File | None, lifetime: float) -> None:
        """Have a message of the bot's show this picture or none, in place of any that it did."""
        shown = self.find(chat_id, purpose=Purpose.PICTURE, subject_id=own_id)
        if shown and file and shown.word == file.id:
            return
        if shown:
            self.remove(shown)
        if file:
            about: Json = {"purpose": Purpose.PICTURE, "subject_id": own_id, "word": file.id}
            where = placement() | {REPLY_TO_OWN: own_id}
            self.post(chat_id, View(""), where, lifetime=lifetime, file=file, **about)

    def revise(
        self, own: BotMessage, view: View, *, delay: float = 0, urgent: bool = False
    ) -> None:
        """Change what it shows. Changes that come faster than they are sent make one edit."""
        buttons = json.dumps(_keyboard(view.rows))  # a raid revises its summary for each message
        self._sql("UPDATE bot_messages SET buttons = ? WHERE id = ?", (buttons, own.id))
        if view.subject:
            self._table.update(own.id, view.subject._asdict())
        sql = "UPDATE outbox SET params = ? WHERE bot_message_id = ? AND method = 'editMessageText'"
        if not self._sql(sql, (json.dumps(_body(view)), own.id)).rowcount:
            owe = partial(self._outbox.add, own.chat_id, Lane.TALK, "editMessageText", _body(view))
            owe(within=own.lifetime, delay=delay, bot_message_id=own.id, urgent=urgent)
        self._show_picture(own.chat_id, own.id, view.picture, own.lifetime)

    def reuse(self, own: BotMessage, purpose: Purpose, subject_id: int, lifetime: float) -> None:
        """Give a sent message another purpose, and drop the calls that its old one was to make."""
        about = {"purpose": purpose, "subject_id": subject_id, "lifetime": lifetime}
        self._table.update(own.id, about | {"remove_at": self._clock.now() + lifetime})
        self._sql("DELETE FROM outbox WHERE bot_message_id = ?", (own.id,))

    def probe(self, chat_id: int, badge_id: int, message_id: int, delay: float) -> None:
        """Have a badge removed if, after that many seconds, its message is found to be gone."""
        owe = partial(self._outbox.add, chat_id, Lane.EXTRA, PROBE, {"message_id": message_id})
        owe(within=HOUR, delay=delay, bot_message_id=badge_id)

    def cards_of(self, group_id: int) -> list[BotMessage]:
        """The bot's messages, in any chat, that show one of the group's stored messages."""
        rows = self._sql(f"{_SELECT} group_id = ? AND group_id AND subject_id", (group_id,))
        return list(map(BotMessage._make, rows))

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
        self._show_picture(own.chat_id, own.id, None, 0)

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


def _keyboard(rows: Rows) -> Json:
    return {"inline_keyboard": [[button.to_dict() for button in row] for row in rows if row]}


def _body(view: View) -> Json:
    body = {"text": view.text, "parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}
    return {**body, "reply_markup": _keyboard(view.rows)} if any(view.rows) else body
