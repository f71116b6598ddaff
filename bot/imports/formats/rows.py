"""What the readers are told, and what they give back."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bot.base.errors import UserError
from model import Content

CHAT_IDS = range(-(2**63), 2**63)  # what the database can hold


@dataclass(frozen=True)
class Hints:
    """The options that settle what a file leaves open."""

    spam: bool | None = None  # the label of rows that have none
    text_column: str | None = None
    label_column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    group: int | None = None  # the group to read from a whole account's export
    origins: bool = False  # whether to read each row's `Origin`, if the file has them


class Origin(NamedTuple):
    """Where a message stands in a group's history."""

    sender: str  # anything that tells one sender from another
    at: float
    reply: bool = False  # it answers another member
    name: str = ""  # the sender's, as the group saw it


@dataclass(frozen=True, slots=True)
class Row:
    """One message of a file."""

    content: Content
    spam: bool | None  # None is a group's ordinary talk, which nobody labelled
    at: float | None = None
    chat_id: int | None = None  # set only if the file says which group the message is from
    sender_id: int | None = None
    harmless: bool = False  # labelled as spam, though honest members say the same
    origin: Origin | None = None
    picture: Path | None = None  # its photo, for a row that has an origin

    @property
    def is_empty(self) -> bool:
        return not (self.content.text or self.content.media or self.content.signals)


@dataclass(frozen=True)
class ParsedFile:
    """How a file was understood, and its rows, which are read only as they are taken."""

    form: str  # for the user to check, such as "a message a line"
    rows: Iterator[Row]


class FileError(UserError):
    """A file cannot be read as it is. The message says where and why."""


def quoted(value: object, limit: int = 60) -> str:
    """A value in quotes, shortened to fit in an error message."""
    text = str(value)
    return f'"{text}"' if len(text) <= limit else f'"{text[:limit]}..."'


def storable(text: str) -> str:
    """The text with "?" for each half of an emoji, which JSON can spell and UTF-8 cannot."""
    return text.encode(errors="replace").decode()
