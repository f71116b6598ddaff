"""Reads every part of a message that its sender controls, for scoring and learning alike."""

import re
from collections.abc import Iterable
from typing import Any

from bot.base import Json
from bot.reading.message import Message, display_name
from model import MAX_TEXT, Content, has_address, is_bare_greeting

_LONGEST_PART = 300  # as long as a poll's question
_COMPOSITE = "kind:composite"

# Fields of Telegram's `Message` that say what kind it is.
KINDS = frozenset({
    "text", "rich_message", "photo", "live_photo", "video", "video_note", "animation", "audio",
    "voice", "document", "sticker", "paid_media", "story", "poll", "checklist", "contact", "venue",
    "location", "dice", "game", "invoice", "giveaway", "giveaway_winners", "gift",
    "poll_option_added", "checklist_tasks_added", "forum_topic_created", "forum_topic_edited",
    "new_chat_title", "gift_upgrade_sent",
})  # fmt: skip
_EXTRAS = frozenset({
    "caption", "entities", "caption_entities", "link_preview_options", "reply_markup",
    "forward_origin", "via_bot", "reply_to_story",
})  # fmt: skip
# The other known fields that hold objects: where a message was sent, and service messages' news.
_NOT_CONTENT = re.compile(
    r"from|chat|sender_\w+|\w+_caller_\w+|reply_to_\w+|external_reply|quote|direct_\w+|pinned_message"
    r"|(new|left)_chat_\w+|\w+_shared|\w+_payment|suggested_post_\w+|unique_gift|web_app_data"
    r"|\w+_(changed|left|added|set|done|deleted|created|completed|invited|allowed|triggered)"
)
# At any depth: the keys that hold what a reader sees or is sent to.
_PROSE = frozenset({
    "text", "caption", "title", "description", "question", "explanation", "option_text", "name",
    "address", "performer", "prize_description", "summary", "credit", "expression", "url",
    "new_chat_title", "email_address", "phone_number", "forward_text",
})  # fmt: skip
_PARTIES = frozenset({"chat", "chats", "sender_chat", "sender_user", "via_bot"})
# Other people's words, and further renderings of a file that is counted already.
_SKIPPED = frozenset({
    "poll_message", "checklist_message", "completed_by_user", "completed_by_chat", "winners",
    "user", "thumbnail", "cover", "qualities", "premium_animation",
})  # fmt: skip
# These mark a poll's option that someone else added, which arrives as their own message too.
_ADDED_LATER = frozenset({"added_by_user", "added_by_chat"})
_WORDY_OR_MONEY = re.compile(r"\S(?:\s+\S+){3}|[\u2e80-\u9fff]{5}|.{28}|[$€£₽]\s?\d|\d\s?[$€£₽%]")
_EXTENSION = re.compile(r"\.\w{1,5}$")
_VCARD_VALUE = re.compile(r"^(?!BEGIN|END|VERSION|PHOTO)[^:\n]*:(.*)", re.MULTILINE)


def contents_of(message: Message) -> list[Content]:
    """What a message says and, if its sender's name says something too, the two together.

    A service message has none, unless it shows off such a name by announcing that its owner joined.
    """
    raw = message.raw
    reader = _Reader()
    kinds = [key for key in raw if key in KINDS] or _unknown_kinds(raw)
    if not kinds:
        joined = [user["id"] for user in raw.get("new_chat_members", [])] == [message.sender_id]
        advertises = joined and _says_something(message.sender_name)
        return [Content(message.sender_name, signals=("kind:join",))] if advertises else []
    for key in raw:
        if key in kinds or key in _EXTRAS:
            reader.read(key, raw[key])
    reader.signals += [f"kind:{kind}" for kind in kinds if kind in KINDS and kind != "text"]
    _read_quote(reader, message)
    if "guest_bot_caller_user" in raw or "guest_bot_caller_chat" in raw:
        reader.read("via_bot", raw["from"])

    tag = raw.get("sender_tag") or raw.get("author_signature", "")
    name = f"{message.sender_name} {tag}".strip()
    reader.signal("name", name)
    body = reader.content()
    if not _says_something(name):
        return [body]
    return [body, Content(f"{name}\n{body.text}".strip(), body.media, body.signals)]


def separate_lines(content: Content) -> list[str]:
    """The lines that could be messages in themselves, of a text gathered from several places."""
    if _COMPOSITE not in content.signals:
        return []
    lines = content.text.splitlines()
    return [line for line in lines if len(line) <= _LONGEST_PART and _says_something(line)]


def merge(first: Content, second: Content, *, edited: bool) -> Content:
    """Two parts of an album as one. An edited caption takes the place of the old, undiluted."""
    if second.text in first.text:
        text = first.text
    else:
        text = second.text if edited else f"{first.text}\n{second.text}".strip()
    return _content(text[-MAX_TEXT:], first.media + second.media, first.signals + second.signals)


def _content(text: str, media: Iterable[str], signals: Iterable[str]) -> Content:
    return Content(text, tuple(dict.fromkeys(media)), tuple(dict.fromkeys(signals)))


def _says_something(text: str) -> bool:
    """Whether it is more than a plain name: four words, a sum of money, a handle or a link."""
    return bool(_WORDY_OR_MONEY.search(text)) or has_address(text)


def _unknown_kinds(raw: Json) -> list[str]:
    """The fields of a message that is newer than this code, if anything in them can be read."""
    reader = _Reader()
    keys = [key for key in raw if not _NOT_CONTENT.fullmatch(key) and key != "author_signature"]
    for key in keys:
        reader.read(key, raw[key])
    return keys if any(reader.lines) or reader.media else []


def without_mentioned_names(message: Message, content: Content) -> Content | None:
    """What the sender says themselves, if they mention accounts whose names say something too.

    Mentioning someone puts their name into the text. If little else is said, the name is the point.
    """
    text = content.text
    for entity in message.raw.get("entities") or message.raw.get("caption_entities") or ():
        if (user := entity.get("user")) and _says_something(name := display_name(user)):
            text = text.replace(name, "").replace(user["first_name"], "")
    if text == content.text or is_bare_greeting(Content(text)):
        return None
    return Content(text, content.media, content.signals)


def _read_quote(reader: "_Reader", message: Message) -> None:
    """A quote from another chat is brought in by its sender. One from this chat is not theirs."""
    source = message.raw.get("external_reply")
    if source and source.get("chat", {}).get("id") != message.chat_id:
        reader.read("quote", message.raw.get("quote"))
        reader.read("external_reply", source)
        reader.signal("kind", "quote")


class _Reader:
    """Walks a message's JSON, gathering lines of text, file ids and signals."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.addresses: set[str] = set()
        self.media: list[str] = []
        self.signals: list[str] = []

    def content(self) -> Content:
        lines = list(dict.fromkeys(filter(None, self.lines)))
        if sum(map(len, lines)) + len(lines) > MAX_TEXT:  # long addresses must crowd out no words
            lines.sort(key=self.addresses.__contains__)
        signals = [*self.signals, _COMPOSITE] if len(lines) > 1 else self.signals
        return _content("\n".join(lines)[:MAX_TEXT], self.media, signals)

    def signal(self, kind: str, value: str) -> None:
        if words := value.casefold().split():
            self.signals.append(f"{kind}:{' '.join(words)}")

    def read(self, key: str, value: Any) -> None:
        if key in _PROSE:
            place = len(self.lines)  # ahead of the links found inside it
            self.lines.insert(place, self._flatten(value))
            if key == "url":
                self.addresses.add(self.lines[place])
        elif isinstance(value, list):
            for element in value[-1:] if key == "photo" else value:  # a photo lists its sizes
                self.read(key, element)
        elif isinstance(value, dict):
            self._read_object(key, value)
        elif isinstance(value, str):
            self._read_string(key, value)

    def _read_object(self, key: str, value: Json) -> None:
        if key in _PARTIES:
            self._read_name("source", display_name(value))
            self.signal("source", value.get("username", ""))
        elif key not in _SKIPPED and _ADDED_LATER.isdisjoint(value):
            if key == "contact":
                self.lines.append(display_name(value))
            elif key in ("story", "reply_to_story") and "id" in value:  # known again, like a file
                self.media.append(f"story:{value['chat']['id']}:{value['id']}")
            elif key == "location" and "latitude" in value:
                self.media.append(f"place:{value['latitude']}:{value['longitude']}")
            for field, inner in value.items():
                self.read(field, inner)

    def _read_string(self, key: str, value: str) -> None:
        match key:
            case "file_unique_id":
                self.media.append(value)
            case "custom_emoji_id" | "icon_custom_emoji_id":
                self.signal("emoji", value)
            case "username" | "bot_username":
                self.signal("source", value)
            case "set_name":
                self.signal("stickers", value)
            case "sender_user_name" | "author_signature":
                self._read_name("source", value)
            case "file_name":
                stem = _EXTENSION.sub("", value)
                self._read_name("file", stem if " " in stem else stem.replace("_", " "))
                self.signal("file", value.removeprefix(stem))
            case "vcard":
                self.lines += map(str.strip, _VCARD_VALUE.findall(value))

    def _read_name(self, kind: str, name: str) -> None:
        """A name that reads like a sentence is text. "Anna" or "IMG 0042" is only a signal."""
        if _says_something(name):
            self.lines.append(name)
        else:
            self.signal(kind, name)

    def _flatten(self, text: Any) -> str:
        """Rich text as it reads: formatting may split a word, so its pieces join without gaps."""
        if isinstance(text, list):
            return "".join(map(self._flatten, text))
        if not isinstance(text, dict):
            return text if isinstance(text, str) else ""
        for key, value in text.items():
            if key != "text":
                self.read(key, value)
        return self._flatten(text.get("text") or text.get("alternative_text"))
