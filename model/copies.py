"""Finding the other messages of one spam run."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from model.everyday import is_substantial
from model.normalise import fold, normalise
from model.values import Content, as_content

_MOST_STEMS = 64  # A copy shows in its opening, and the search stays quick.
_OVERLAP = 0.6  # Of all the stems in two texts: one word in four may differ.

_VARIABLE = re.compile(r"https?://\S+|t\.me/\S+|@\w+")
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"
_LETTER = rf"[^\W\d{_UNSPACED}]"
# Two characters of a script without spaces, or the first five letters of a word.
_STEMS = re.compile(rf"(?=([{_UNSPACED}]{{2}})).|({_LETTER}{{1,5}}){_LETTER}*")


class Sketch(NamedTuple):
    """What a message is compared by: a two-byte hash of each of its first stems, and its media."""

    stems: bytes
    media: tuple[str, ...]


def stems_of(text: str) -> bytes:
    """A text's part of a `Sketch`. Greetings and short texts have none, and so have no copies."""
    if not is_substantial(text):
        return b""
    stems = dict.fromkeys(_STEMS.findall(_VARIABLE.sub("", fold(normalise(text).text))))
    first = [crc32((pair or word).encode()) & 0xFFFF for pair, word in list(stems)[:_MOST_STEMS]]
    return np.array(sorted(set(first)), "<u2").tobytes()


class Sketches:
    """Many messages, among which one search takes well under a millisecond."""

    def __init__(self, sketches: Sequence[Sketch]) -> None:
        self._sizes = np.array([len(sketch.stems) // 2 for sketch in sketches], np.intp)
        stems = np.frombuffer(b"".join(sketch.stems for sketch in sketches), "<u2")
        order = stems.argsort(kind="stable")
        self._stems = stems[order]
        self._holders = np.repeat(np.arange(len(sketches)), self._sizes)[order]
        self._media: dict[str, list[int]] = defaultdict(list)
        for index, sketch in enumerate(sketches):
            for file in sketch.media:
                self._media[file].append(index)

    def copies_of(self, sketch: Sketch) -> list[int]:
        """The indexes of those that share its media, or nearly all its stems, in order."""
        stems = np.frombuffer(sketch.stems, "<u2")
        starts, ends = (
            self._stems.searchsorted(stems, side).tolist() for side in ("left", "right")
        )
        holders = [self._holders[start:end] for start, end in zip(starts, ends, strict=True)]
        shared = np.bincount(np.concatenate([self._holders[:0], *holders]), None, len(self._sizes))
        alike = (shared > 0) & (shared >= _OVERLAP * (self._sizes + len(stems) - shared))
        for file in sketch.media:
            alike[self._media.get(file, [])] = True
        return list(np.flatnonzero(alike).tolist())


def near_copies(content: str | Content, others: Iterable[str | Content]) -> list[int]:
    """The indexes of those that share its media, or nearly all its words.

    Links, handles and sums may differ. Greetings and short texts have no copies.
    """
    one, *rest = [Sketch(stems_of(c.text), c.media) for c in map(as_content, (content, *others))]
    return Sketches(rest).copies_of(one)
