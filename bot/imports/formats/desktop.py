"""Reads Telegram Desktop's export (`result.json`) of one chat or of a whole account."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bot.imports.formats.json_stream import Event, JsonStream
from bot.imports.formats.rows import FileError, Hints, Origin, ParsedFile, Row, quoted, storable
from bot.imports.formats.text_file import TextFile
from model import Content

# Where a chat can stand: at the top of the document, or in one of an account's two lists.
_CHAT_PATHS = ("", "chats.list.item", "left_chats.list.item")
_CHAT_KEYS = ("name", "type", "id", "messages")
_BASIC_GROUP = "private_group"
_CHANNEL_KINDS = ("supergroup", "channel")  # an export puts private_ or public_ before these
_PHOTO = re.compile(r"(\w{1,40}/){1,4}[\w@ ()-]{1,100}\.jpg")  # and so within the export's folder
_CHANNEL_IDS = 10**12  # the Bot API's id of a supergroup or channel is -(this + its bare id)
# Exports of late 2020 and early 2021 add this to a person's id, and twice this to a chat's.
_OLD_SHIFT = 2**32


@dataclass(frozen=True)
class ExportedChat:
    """A chat as the export describes it, and its place in the file."""

    path: str
    position: int  # among the chats at that path
    name: str
    kind: str
    bare_id: int

    @property
    def is_group(self) -> bool:
        return self.kind == _BASIC_GROUP or self.kind.endswith(_CHANNEL_KINDS)

    @property
    def id(self) -> int:
        bare_id = self.bare_id % _OLD_SHIFT if self.bare_id // _OLD_SHIFT == 2 else self.bare_id
        return -bare_id if self.kind == _BASIC_GROUP else -(_CHANNEL_IDS + bare_id)

    def __str__(self) -> str:
        return f"{quoted(self.name)} ({self.id})"


def find_chats(file: TextFile) -> list[ExportedChat]:
    """The chats of an export; none if the document is something else."""
    fields = {f"{path}.{key}".lstrip("."): key for path in _CHAT_PATHS for key in _CHAT_KEYS}
    chats: list[ExportedChat] = []
    found: dict[str, dict[str, Any]] = {path: {} for path in _CHAT_PATHS}
    positions = dict.fromkeys(_CHAT_PATHS, 0)
    for at, kind, value in JsonStream(file).events():
        if at in fields and kind in ("string", "number", "start_array"):
            found[at.rpartition(".")[0]][fields[at]] = value
            if len(found[""]) == len(_CHAT_KEYS):
                break  # the export is of one chat, so its messages need not be gone through
        elif kind == "end_map" and at == "":
            break
        elif kind == "end_map" and at in found:
            chats += _chat(at, positions[at], found[at])
            positions[at] += 1
            found[at] = {}
    return chats or _chat("", 0, found[""])


def read_desktop(file: TextFile, chats: Sequence[ExportedChat], hints: Hints) -> ParsedFile:
    chat = _choose(chats, hints.group)
    if hints.spam is not None:
        raise FileError("a Telegram Desktop export is ordinary talk, so it takes no --label.")
    return ParsedFile(f"a Telegram Desktop export of {chat}", _rows(file, chat, hints))


def _chat(path: str, position: int, fields: dict[str, Any]) -> list[ExportedChat]:
    kind, bare_id = fields.get("type"), str(fields.get("id", "")).removesuffix(".0")
    if not (isinstance(kind, str) and "messages" in fields):
        return []
    if not (bare_id.isdecimal() and len(bare_id) < len(str(_CHANNEL_IDS))):
        raise FileError(f"{quoted(bare_id)} is not a chat's id as Telegram Desktop writes it.")
    return [ExportedChat(path, position, str(fields.get("name") or ""), kind, int(bare_id))]


def _choose(chats: Sequence[ExportedChat], wanted: int | None) -> ExportedChat:
    groups = [chat for chat in chats if chat.is_group]
    if not groups:
        raise FileError("this export holds no group or channel, and private chats are never read.")
    for chat in groups:
        if chat.path == "" or chat.id == wanted:
            return chat
    raise FileError(
        f"this export is of a whole account. Its groups: {', '.join(map(str, groups))}. "
        f"Choose one with --chat, such as --chat {groups[0].id}."
    )


def _rows(file: TextFile, chat: ExportedChat, hints: Hints) -> Iterator[Row]:
    stream, origins = JsonStream(file), _Origins()
    path = f"{chat.path}.messages.item".lstrip(".")
    for line, message in stream.values(_events_of(chat, stream), path):
        if not isinstance(message, dict):
            raise FileError(f"line {line}: {quoted(message)} is not a message.")
        if message.get("type") != "service" and not (hints.origins and _is_exempt(message, chat)):
            content = Content(storable(_text(message)).strip())
            origin = origins.read(message) if hints.origins else None
            row = Row(content, None, _time(message), chat.id, _sender_id(message), origin=origin)
            photo = origin and exported_photo(file.path.parent, str(message.get("photo")))
            yield replace(row, picture=photo) if photo else row


def exported_photo(folder: Path, name: str) -> Path | None:
    """The file of a message's photo, if that was exported too."""
    return folder / name if _PHOTO.fullmatch(name) and (folder / name).is_file() else None


class _Origins:
    """Remembers who wrote each message, to tell an answer to a member from any other reply."""

    def __init__(self) -> None:
        self._senders: dict[str, str] = {}
        self._at = 0.0

    def read(self, message: dict[str, Any]) -> Origin:
        name = storable(str(message.get("from") or ""))
        sender = self._senders[str(message.get("id"))] = str(message.get("from_id") or name)
        answered = self._senders.get(str(message.get("reply_to_message_id", "")), sender)
        self._at = _time(message) or self._at
        return Origin(sender, self._at, answered != sender, name)


def _is_exempt(message: dict[str, Any], chat: ExportedChat) -> bool:
    """Whether it is an anonymous admin's or the linked channel's post, which the bot lets be."""
    sender = str(message.get("from_id"))
    as_the_group = sender == f"channel{chat.bare_id}" and chat.kind.endswith("supergroup")
    return as_the_group or (sender.startswith("channel") and "forwarded_from" in message)


def _events_of(chat: ExportedChat, stream: JsonStream) -> Iterator[Event]:
    """One chat's events. The other chats' messages are never put together."""
    position = -1
    for event in stream.events():
        if event[0] == chat.path and event[1] == "start_map":
            position += 1
        if position == chat.position:
            yield event


def _text(message: dict[str, Any]) -> str:
    """A message's text, followed by the addresses that its links hide behind other words."""
    body = message.get("rich_message") or message.get("text") or ""
    return "\n".join([_words(body), *_links(body)])


def _words(part: Any) -> str:
    if isinstance(part, list):
        return "".join(map(_words, part))
    if not isinstance(part, dict):
        return part if isinstance(part, str) else ""
    if isinstance(part.get("text"), str):
        return str(part["text"])
    nested = [_words(value) for value in part.values() if isinstance(value, dict | list)]
    return "".join(nested) + "\n"


def _links(part: Any) -> Iterator[str]:
    if isinstance(part, dict):
        if isinstance(part.get("href"), str):
            yield part["href"]
        part = list(part.values())
    if isinstance(part, list):
        for item in part:
            yield from _links(item)


def _time(message: dict[str, Any]) -> float | None:
    """Older exports give only a local time with no zone, which is near enough to count days by."""
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        if "date_unixtime" in message:
            return float(int(message["date_unixtime"]))
        return datetime.fromisoformat(message["date"]).replace(tzinfo=UTC).timestamp()
    return None


def _sender_id(message: dict[str, Any]) -> int | None:
    """A person's id: `user123`, or a bare number in older exports."""
    sender = message.get("from_id")
    if isinstance(sender, int):
        return sender % _OLD_SHIFT if 0 < sender < 2 * _OLD_SHIFT else None
    digits = str(sender).removeprefix("user")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else None
