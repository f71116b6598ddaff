"""Finding the other messages of one spam run."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from operator import add
from typing import NamedTuple
from zlib import crc32

import numpy as np

from model.text.memo import Memo
from model.text.normalise import fold, normalise
from model.text.small_talk import is_substantial
from model.text.tokenizer import as_words, terms
from model.types import Content, as_content

_MOST_STEMS = 64  # A copy shows in its opening, and the search stays quick.
_OVERLAP = 0.6  # The share of all their stems that copies have in common: one word in four differs.
_VARYING_LINKS = ("http://", "https://", "t.me/")  # Like handles, these change from copy to copy.


class Sketch(NamedTuple):
    """What a message is compared by: a two-byte hash of each of its first stems, and its media."""

    stems: bytes
    media: tuple[str, ...]


def stems_of(text: str) -> bytes:
    """A text's part of a `Sketch`. Greetings and short texts have none, and so have no copies."""
    if not is_substantial(text):
        return b""
    tokens = normalise(text).text.split()
    stems = dict.fromkeys(chain.from_iterable(map(_STEMS.__getitem__, tokens)))
    hashes = {crc32(stem.encode()) & 0xFFFF for stem in islice(stems, _MOST_STEMS)}
    return np.array(sorted(hashes), "<u2").tobytes()


def _stems(token: str) -> tuple[str, ...]:
    """The first five letters of each word, and each two unspaced characters."""
    stems = []
    for kind, term in terms(fold(token)):
        if kind == "word":
            stems.append(term[:5])
        elif kind == "unspaced":
            stems += map(add, term, term[1:])
        elif kind == "link" and not term.startswith(_VARYING_LINKS):
            stems += _stems(as_words(term))
    return tuple(stems)


_STEMS = Memo(_stems, 10_000)  # That many tokens take 2 MB, or about 10 MB in Chinese.


class Sketches:
    """An index of many messages by their stems, which finds copies in under a millisecond."""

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
        starts, ends = self._stems.searchsorted(stems), self._stems.searchsorted(stems, "right")
        holders = map(self._holders.__getitem__, map(slice, starts.tolist(), ends.tolist()))
        shared = np.bincount(np.concatenate([self._holders[:0], *holders]), None, len(self._sizes))
        alike = (shared > 0) & (shared >= _OVERLAP * (self._sizes + len(stems) - shared))
        for file in sketch.media:
            alike[self._media.get(file, [])] = True
        return list(np.flatnonzero(alike).tolist())


def near_copies(content: str | Content, others: Iterable[str | Content]) -> list[int]:
    """The indexes of those that share its media, or nearly all its words.

    Links, handles and sums may differ. Greetings and short texts have no copies.
    """
    one, *rest = [Sketch(stems_of(c.text), c.known_by) for c in map(as_content, (content, *others))]
    return Sketches(rest).copies_of(one)
