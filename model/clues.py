"""From a message to the ids of its clues.

A clue's id is the CRC-32 of its text. People reuse their words, so each token is taken apart once
and remembered; the rest of the work is joining bytes and one sort.
"""

import json
from array import array
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import accumulate, pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from model.normalise import fold, normalise
from model.shapes import OUTLINE, script, shape
from model.table import Ids
from model.tokens import PERSONAL, parts
from model.values import Content, as_content

EVERY_MESSAGE = 0
"""The id of a clue that all messages have, so that its counts are a layer's totals."""

TOTALS, WHOLE, SCRIPT, FIRST_CLUE = range(4)
"""Places in `Reading.ids`: EVERY_MESSAGE, the whole content, its main script, then the clues."""

_HEAD_TOKENS, _TAIL_TOKENS = 500, 150  # The longest prose that Telegram allows.
_MOST_EXTRAS = 64  # Of media, and of signals: several times what a message can carry.
_CACHED_TOKENS, _CACHED_SHAPES = 40_000, 4000  # About 20 MB together.
_LONGEST_SHAPE = 64  # Characters. The rest of a longer token seldom adds a new kind of run.
_LONGEST_CACHED = 24  # Longer tokens seldom come again, and would make the cache's size unbounded.


class Token(NamedTuple):
    """Its own clues, and the halves that it lends to pairs of words and pairs of shapes.

    A left half is a CRC and a right half is bytes, so that one call makes the id of their pair.
    """

    text: str
    ids: bytes
    size: int
    script: str
    left_stem: int
    right_stem: bytes
    left_shape: int
    right_shape: bytes


class Reading(NamedTuple):
    """A message's clues, each once: those of its text (sorted), its media and its signals."""

    content: Content
    tokens: list[Token]
    disguises: dict[str, int]
    fingerprint: int
    script: str
    ids: Ids
    media: slice
    signals: slice


def read(content: Content) -> Reading:
    words, disguises, skipped = _split(content.text)
    whole = _digest(words, skipped, content.media)
    return _reading(content, list(map(_TOKENS.__getitem__, words)), disguises, whole)


def excerpt(reading: Reading, start: int, end: int) -> Reading:
    """Some of a message's tokens, read as if it had no others."""
    tokens = reading.tokens[start:end]
    return _reading(reading.content, tokens, reading.disguises, reading.fingerprint)


def in_order(reading: Reading) -> tuple[Ids, list[int]]:
    """The ids of each token in turn, repeats included, and where each token starts and ends."""
    own = [token.ids for token in reading.tokens]
    return np.frombuffer(b"".join(own), np.uint32), list(
        accumulate((len(x) // 4 for x in own), initial=0)
    )


def fingerprint(content: str | Content) -> int:
    """A signed 64-bit id of the text and media, the same in any case, spacing or process."""
    content = as_content(content)
    words, _, skipped = _split(content.text)
    return _digest(words, skipped, content.media)


def named(reading: Reading) -> Iterator[tuple[str, list[int]]]:
    """A reading's clues under names that a person recognises."""
    for token in reading.tokens:
        for part in parts(fold(token.text)):
            yield part.name, _ids(part.clues)
    for first, second in pairwise(reading.tokens):
        yield f"{fold(first.text)} {fold(second.text)}", [crc32(second.right_stem, first.left_stem)]
        yield "[shape]", [crc32(second.right_shape, first.left_shape)]
    for token in reading.tokens:
        yield "[shape]", array("I", token.ids).tolist()
    yield (
        "[length]",
        array("I", _length(sum(token.size for token in reading.tokens).bit_length())).tolist(),
    )
    yield "[disguise]", _ids(_disguised(reading.disguises))
    yield "[picture]", _ids(_media(reading.content))
    for signal, clue in zip(reading.content.signals, _signals(reading.content), strict=False):
        yield f"[{signal}]", _ids([clue])


def personal_ids(reading: Reading) -> list[int]:
    """The ids of a reading's handles and mailboxes."""
    found = [part for token in reading.tokens for part in parts(fold(token.text))]
    return _ids(clue for part in found for clue in part.clues if clue.startswith(PERSONAL))


def word_id(word: str) -> int | None:
    """The id of a word, a link's host or a handle; None if the text is not just one of these."""
    found = parts(fold(normalise(word).text.strip()))
    whole = found and all(part.name in found[0].name for part in found)
    return _ids(found[0].clues)[0] if whole else None


def _split(text: str) -> tuple[list[str], dict[str, int], str]:
    """The tokens to read, the disguises, and what is left unread so that no message takes long."""
    plain, disguises, skipped = normalise(text)
    words = plain.split()
    if unread := words[_HEAD_TOKENS:-_TAIL_TOKENS]:
        del words[_HEAD_TOKENS:-_TAIL_TOKENS]
        skipped += " ".join(unread)
    return words, disguises, skipped


def _reading(
    content: Content, tokens: list[Token], disguises: dict[str, int], whole: int
) -> Reading:
    columns = zip(*tokens, strict=True) if tokens else [()] * len(Token._fields)
    _, own, sizes, scripts, left_stems, right_stems, left_shapes, right_shapes = columns
    others = array(
        "I", map(crc32, right_stems[1:] + right_shapes[1:], left_stems[:-1] + left_shapes)
    )
    if disguises:
        others.extend(_ids(_disguised(disguises)))
    text = _distinct(b"".join((*own, others, _length(sum(sizes).bit_length()))))
    main = max(sorted(set(scripts) - {""}), key=scripts.count, default="")
    ids = array("I", (EVERY_MESSAGE, whole & 0xFFFFFFFF, script_id(main)))
    ids.frombytes(text.tobytes())
    media = _append(ids, _media(content))
    signals = _append(ids, _signals(content))
    return Reading(
        content, tokens, disguises, whole, main, np.frombuffer(ids, np.uint32), media, signals
    )


class _Tokens(dict[str, Token]):
    def __missing__(self, text: str) -> Token:
        token = _analyse(text)
        if len(text) <= _LONGEST_CACHED:
            if len(self) >= _CACHED_TOKENS:
                self.clear()
            self[text] = token
        return token


_TOKENS = _Tokens()


def _analyse(text: str) -> Token:
    found = parts(fold(text))
    stems = [part.stem for part in found if part.stem]
    outline = text[:_LONGEST_SHAPE].translate(OUTLINE)
    size = len(text) + 1 + 2 * (outline.count("H") + outline.count("R"))
    if "[link]" in stems or "[@]" in stems:
        outline = "L" if "[link]" in stems else "@a"
    kinds, form = _form(outline)
    clues = [clue for part in found for clue in part.clues]
    ids = _ids(clues + [f"{first} {second}" for first, second in pairwise(stems)])
    letters = next((script(part.name[0]) for part in found if part.clues[0].startswith("w:")), "")
    stems = stems or [kinds]
    return Token(
        text,
        array("I", ids).tobytes() + form,
        size,
        letters,
        crc32(stems[-1].encode()),
        f" {stems[0]}".encode(),
        crc32(kinds.encode(), 1),
        f" {kinds}".encode(),
    )


@lru_cache(maxsize=_CACHED_SHAPES)
def _form(outline: str) -> tuple[str, bytes]:
    kinds, clues = shape(outline)
    return kinds, array("I", _ids(clues)).tobytes()


@cache
def script_id(name: str) -> int:
    return crc32(f"script:{name}".encode())


@cache
def _length(bits: int) -> bytes:
    """Longer than this and shorter than that, so that near lengths share most clues."""
    steps = [f"length:{step}:{bits > step}" for step in range(3, 10) if bits > step or step < 8]
    return array("I", _ids(steps if bits else [])).tobytes()


def _disguised(disguises: dict[str, int]) -> list[str]:
    degrees = range(min(sum(disguises.values()).bit_length(), 4))
    return [f"disguise:{what}" for what in (*degrees, *disguises)]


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


def _digest(words: list[str], skipped: str, media: tuple[str, ...]) -> int:
    whole = f"{' '.join(words).casefold()}\n{json.dumps(sorted(media)) if media else ''}\n{skipped}"
    return int.from_bytes(blake2b(whole.encode(), digest_size=8).digest(), signed=True)
