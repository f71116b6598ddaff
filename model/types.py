"""The values that go into the filter and come out of it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.uint32]  # Each clue is known by a 32-bit hash of its text.

SHARED = 0
"""The chat id of the operator's layer, which every group builds on."""


@dataclass(frozen=True)
class Picture:
    """What was read in a picture. Copies of it share its `id`, and a blank one has none."""

    id: str
    text: str


@dataclass(frozen=True)
class Content:
    """What a message holds.

    `media` are ids of pictures, stickers and files; with the text they are the message's identity.
    `signals`, such as "kind:poll", are weak clues that never earn a badge alone.
    `pictures` are what was read from the media, which changes nothing about that identity.
    """

    text: str
    media: tuple[str, ...] = ()
    signals: tuple[str, ...] = ()
    pictures: tuple[Picture, ...] = ()

    @property
    def known_by(self) -> tuple[str, ...]:
        """The ids of its media and of its pictures."""
        return (*self.media, *(picture.id for picture in self.pictures if picture.id))


@dataclass(frozen=True)
class Clue:
    """Something in a message, its share of the score, and how many messages held it before."""

    name: str
    weight: float
    spam_count: int
    ham_count: int


@dataclass(frozen=True)
class Label:
    """An admin's decision. `probability` is what the content scored just before it.

    `everyday` marks a spam label on harmless words that honest members use too. It teaches nothing.
    """

    id: int
    chat_id: int
    content: Content
    spam: bool
    at: float
    probability: float
    source: str
    everyday: bool

    @property
    def text(self) -> str:
        return self.content.text


class Example(NamedTuple):
    """One of many messages to learn at once. The fields are those of `SpamFilter.learn`."""

    content: Content
    spam: bool = False
    at: float | None = None
    everyday: bool = False


@dataclass(frozen=True)
class Word:
    """How many whole messages held a word, out of how many."""

    spam_count: int
    ham_count: int
    observed_count: int
    spam_total: int
    ham_total: int
    observed_total: int
    probability: float


@dataclass(frozen=True)
class Tally:
    """A number of labels of each kind."""

    spam: int
    ham: int


def as_content(content: str | Content) -> Content:
    return Content(content) if isinstance(content, str) else content
