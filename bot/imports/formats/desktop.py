"""Telegram Desktop's export (`result.json`): one chat, or a whole account's."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from bot.imports.formats.json_stream import Stream
from bot.imports.formats.rows import FileError, Hints, Reading, Row, quoted, storable
from bot.imports.formats.source import Source
from model import Content

_CHAT_PATHS = ("", "chats.list.item", "left_chats.list.item")
_HEADING = ("name", "type", "id", "messages")
_BASIC_GROUP = "private_group"
_CHANNEL_KINDS = ("supergroup", "channel")  # each private_ or public_
_CHANNEL_IDS = 10**12  # the Bot API's id of a supergroup or channel is -(this + its bare id)
# Exports of late 2020 and early 2021 add this to a person's id, and twice this to a chat's.
_OLD_SHIFT = 2**32


@dataclass(frozen=True)
class Chat:
    """A chat's heading, and its place in the file."""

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


def find_chats(source: Source) -> list[Chat]:
    """The chats of an export; none if the document is something else."""
    fields = {f"{path}.{key}".lstrip("."): key for path in _CHAT_PATHS for key in _HEADING}
    chats: list[Chat] = []
    headings: dict[str, dict[str, Any]] = {path: {} for path in _CHAT_PATHS}
    positions = dict.fromkeys(_CHAT_PATHS, 0)
    for at, kind, value in Stream(source).outline():
        if at in fields and kind in ("string", "number", "start_array"):
            headings[at.rpartition(".")[0]][fields[at]] = value
            if len(headings[""]) == len(_HEADING):
                break  # one chat: its messages need no reading yet
        elif kind == "end_map" and at == "":
            break
        elif kind == "end_map" and at in headings:
            chats += _chat(at, positions[at], headings[at])
            positions[at] += 1
            headings[at] = {}
    return chats or _chat("", 0, headings[""])


def read_desktop(source: Source, chats: Sequence[Chat], hints: Hints) -> Reading:
    chat = _choose(chats, hints.group)
    if hints.spam is not None:
        raise FileError("a Telegram Desktop export is ordinary talk, so it takes no --label.")
    return Reading(f"a Telegram Desktop export of {chat}", _rows(source, chat))


def _chat(path: str, position: int, heading: dict[str, Any]) -> list[Chat]:
    kind, bare_id = heading.get("type"), str(heading.get("id", "")).removesuffix(".0")
    if not (isinstance(kind, str) and "messages" in heading):
        return []
    if not (bare_id.isdecimal() and len(bare_id) < len(str(_CHANNEL_IDS))):
        raise FileError(f"{quoted(bare_id)} is not a chat's id as Telegram Desktop writes it.")
    return [Chat(path, position, str(heading.get("name") or ""), kind, int(bare_id))]


def _choose(chats: Sequence[Chat], wanted: int | None) -> Chat:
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


def _rows(source: Source, chat: Chat) -> Iterator[Row]:
    stream = Stream(source)
    path = f"{chat.path}.messages.item".lstrip(".")
    for line, message in stream.values(_events_of(chat, stream), path):
        if not isinstance(message, dict):
            raise FileError(f"line {line}: {quoted(message)} is not a message.")
        if message.get("type") != "service":
            content = Content(storable(_text(message)).strip())
            yield Row(content, None, _time(message), chat.id, _sender_id(message))


def _events_of(chat: Chat, stream: Stream) -> Iterator[tuple[str, str, Any]]:
    """One chat's events. The other chats' messages are never put together."""
    position = -1
    for event in stream.events():
        if event[0] == chat.path and event[1] == "start_map":
            position += 1
        if position == chat.position:
            yield event
        else:
            stream.skip()


def _text(message: dict[str, Any]) -> str:
    """What was written, then the addresses of its hidden links."""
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
