"""A message as Telegram sends it: who really sent it, where, and in reply to what."""

import re
from typing import NamedTuple

from bot.base import Json

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+(.*))?", re.ASCII | re.DOTALL)


def display_name(who: Json) -> str:
    """A user's full name, or a chat's title."""
    return who.get("title") or f"{who.get('first_name', '')} {who.get('last_name', '')}".strip()


def is_public(chat: Json) -> bool:
    return bool(chat.get("username"))


def is_bare_command(text: str) -> bool:
    """Whether a text is only a command, such as /price, to this bot or another."""
    match = _COMMAND.fullmatch(text)
    return match is not None and not match[3]


class Message(NamedTuple):
    """Reads the JSON directly: building a `telegram.Message` costs more than scoring one."""

    raw: Json
    id: int
    chat_id: int
    date: int
    sender_id: int
    sender_name: str
    album: str | None
    thread_id: int | None  # its forum topic

    @staticmethod
    def parse(raw: Json) -> "Message":
        # `from` is a placeholder for whoever posts as a chat. A guest bot speaks for its caller.
        sender = (
            raw.get("guest_bot_caller_chat")
            or raw.get("guest_bot_caller_user")
            or raw.get("sender_chat")
            or raw["from"]
        )
        return Message(
            raw,
            raw["message_id"],
            raw["chat"]["id"],
            raw["date"],
            sender["id"],
            display_name(sender),
            raw.get("media_group_id"),
            raw.get("message_thread_id") if raw.get("is_topic_message") else None,
        )

    @property
    def anonymous_admin(self) -> bool:
        return self.sender_id == self.chat_id

    @property
    def by_bot(self) -> bool:
        return "sender_chat" not in self.raw and bool(self.raw["from"].get("is_bot"))

    @property
    def edited(self) -> bool:
        return "edit_date" in self.raw

    @property
    def written_at(self) -> int:
        """When it came to say what it says now."""
        return int(self.raw.get("edit_date", self.date))

    @property
    def from_linked_channel(self) -> bool:
        return bool(self.raw.get("is_automatic_forward"))

    @property
    def reply(self) -> "Message | None":
        """The message that this one answers. Every post in a topic seems to answer its start."""
        replied = self.raw.get("reply_to_message")
        return Message.parse(replied) if replied and "forum_topic_created" not in replied else None

    @property
    def answers_a_member(self) -> bool:
        """Whether it replies to someone else, and not to a bot, a topic or the channel's post."""
        if not (replied := self.reply) or replied.from_linked_channel or replied.by_bot:
            return False
        return replied.sender_id != self.sender_id

    def command(self, bot_username: str) -> tuple[str, str] | None:
        """The name and argument of a command that its sender typed for this bot."""
        match = _COMMAND.fullmatch(self.raw.get("text", ""))
        if not match or (match[2] or bot_username).lower() != bot_username.lower():
            return None
        if self.by_bot or "forward_origin" in self.raw or "via_bot" in self.raw:
            return None
        return match[1].lower(), (match[3] or "").strip()
