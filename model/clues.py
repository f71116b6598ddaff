"""From a message to the ids of its clues.

A clue's id is the CRC-32 of its text. People reuse their words, so each token is taken apart once
and remembered; the rest of the work is joining bytes and one sort.
"""

import json
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise
from zlib import crc32

import numpy as np

from model.normalise import excerpt, fold
from model.table import Ids
from model.tokens import PERSONAL, Part, outline, parts, shape
from model.values import Content, as_content

EVERY_MESSAGE = 0
"""The id of a clue that all messages have, so that its counts are a layer's totals."""

TOTALS, WHOLE, FIRST_CLUE = 0, 1, 2
"""Places in `Reading.ids`: EVERY_MESSAGE, the content as a whole, then the clues."""

_PREFIX = 5  # Letters of a word that stand for it in a pair: a stemmer for any language.
_HEAD_TOKENS, _TAIL_TOKENS = 500, 150  # The longest prose that Telegram allows.
_HEAD_CHARACTERS, _TAIL_CHARACTERS = 4096, 1024
_MOST_EXTRAS = 64  # Of media, and of signals: several times what a message can carry.
_CACHED_TOKENS, _CACHED_SHAPES = 40_000, 4000  # About 20 MB together.
_LONGEST_SHAPE = 64  # Characters. The rest of a longer token seldom adds a new kind of run.
_LONGEST_CACHED = 24  # Longer tokens seldom come again, and would make the cache's size unbounded.


@dataclass(frozen=True, slots=True)
class Reading:
    """A message's clues, each once: those of its text, then of its media, then its signals."""

    ids: Ids
    fingerprint: int
    media: slice
    signals: slice


def read(content: Content) -> Reading:
    tokens, skipped = _split(content.text)
    found = [
        _cached(token) if len(token) <= _LONGEST_CACHED else _analyse(token) for token in tokens
    ]
    folded, packed, stems = zip(*found, strict=True) if found else ((), (), ())
    stems = tuple(filter(None, stems))
    others = array("I", map(crc32, stems[1:], map(crc32, stems)))
    others.extend(_ids(_length(tokens)))
    text = _distinct(b"".join(packed) + others.tobytes())
    whole = _digest(folded, skipped, content.media)
    ids = array("I", (EVERY_MESSAGE, whole & 0xFFFFFFFF))
    ids.frombytes(text.tobytes())
    media = _append(ids, _media(content))
    signals = _append(ids, _signals(content))
    return Reading(np.frombuffer(ids, np.uint32), whole, media, signals)


def fingerprint(content: str | Content) -> int:
    """A signed 64-bit id of the text and media, the same in any case, spacing or process."""
    content = as_content(content)
    tokens, skipped = _split(content.text)
    return _digest(map(fold, tokens), skipped, content.media)


def named(content: Content) -> Iterator[tuple[str, list[int]]]:
    """The same clues as `read` finds, under names that a person recognises."""
    tokens, _ = _split(content.text)
    for token in tokens:
        for name, clues in parts(fold(token)):
            yield name, _ids(clues)
    for token in tokens:
        yield "[shape]", _form(token, fold(token)).tolist()
    words = [word for token in tokens if (word := _first_word(parts(fold(token))))]
    for first, second in pairwise(words):
        yield f"{first} {second}", [crc32(_stem(first) + _stem(second))]
    yield "[length]", _ids(_length(tokens))
    yield "[picture]", _ids(_media(content))
    for signal, clue in zip(content.signals, _signals(content), strict=False):
        yield f"[{signal}]", _ids([clue])


def personal_ids(text: str) -> list[int]:
    """The ids of a text's handles and mailboxes."""
    found = [part for token in _split(text)[0] for part in parts(fold(token))]
    return _ids(clue for _, clues in found for clue in clues if clue.startswith(PERSONAL))


def word_id(word: str) -> int | None:
    """The id of a word, a link's host or a handle; None if the text is not just one of these."""
    found = parts(fold(excerpt(word)[0].strip()))
    whole = found and all(name in found[0][0] for name, _ in found)
    return _ids(found[0][1])[0] if whole else None


def _split(text: str) -> tuple[list[str], str]:
    """The tokens to read, and the text that is left unread so that no message takes long."""
    plain, skipped = excerpt(text)
    if middle := plain[_HEAD_CHARACTERS:-_TAIL_CHARACTERS]:
        plain, skipped = f"{plain[:_HEAD_CHARACTERS]} {plain[-_TAIL_CHARACTERS:]}", skipped + middle
    tokens = plain.split()
    if unread := tokens[_HEAD_TOKENS:-_TAIL_TOKENS]:
        del tokens[_HEAD_TOKENS:-_TAIL_TOKENS]
        skipped += " ".join(unread)
    return tokens, skipped


def _analyse(token: str) -> tuple[str, bytes, bytes]:
    """A token's folded form, the ids of its clues, and the stem that it lends to pairs."""
    folded = fold(token)
    found = parts(folded)
    ids = _form(token, folded)[:]
    for _, clues in found:
        ids.extend(map(crc32, map(str.encode, clues)))
    return folded, ids.tobytes(), _stem(_first_word(found))


_cached = lru_cache(maxsize=_CACHED_TOKENS)(_analyse)


def _form(token: str, folded: str) -> "array[int]":
    return _shape_ids(outline(token[:_LONGEST_SHAPE]), folded != token.casefold())


@lru_cache(maxsize=_CACHED_SHAPES)
def _shape_ids(token: str, mixed: bool) -> "array[int]":
    return array("I", _ids([*shape(token), "[mixed]"] if mixed else shape(token)))


def _first_word(found: list[Part]) -> str:
    for name, clues in found:
        if clues[0].startswith("w:"):
            return name
    return ""


def _stem(word: str) -> bytes:
    return f" {word[:_PREFIX]}".encode() if word else b""


def _length(tokens: list[str]) -> list[str]:
    return [f"length:{sum(map(len, tokens)).bit_length()}"] if tokens else []


def _media(content: Content) -> list[str]:
    return [f"media:{media!a}" for media in content.media[:_MOST_EXTRAS]]


def _signals(content: Content) -> list[str]:
    return [f"signal:{signal!a}" for signal in content.signals[:_MOST_EXTRAS]]


def _ids(clues: Iterable[str]) -> list[int]:
    return list(map(crc32, map(str.encode, clues)))


def _append(ids: "array[int]", clues: list[str]) -> slice:
    start = len(ids)
    if clues:
        ids.extend(sorted(set(_ids(clues))))
    return slice(start, len(ids))


def _distinct(packed: bytes) -> Ids:
    """Like `np.unique`, in a third of its time on arrays this short."""
    ids = np.frombuffer(
        bytearray(4) + packed, np.uint32
    )  # The leading zero stands before the first.
    ids.sort()
    rest = ids[1:]
    distinct: Ids = rest[rest != ids[:-1]]
    return distinct


def _digest(folded: Iterable[str], skipped: str, media: tuple[str, ...]) -> int:
    whole = f"{' '.join(folded)}\n{json.dumps(sorted(media)) if media else ''}\n{skipped}"
    return int.from_bytes(blake2b(whole.encode(), digest_size=8).digest(), signed=True)
