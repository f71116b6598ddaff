"""From a message to the ids of its clues: those of its tokens, of their pairs, and of the whole."""

import json
from array import array
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from model.gist import gist_ids
from model.normalise import normalise
from model.table import Ids
from model.tokens import TOKENS, Token, ids_of
from model.values import Content, as_content

EVERY_MESSAGE = 0
"""The id of a clue that all messages have, so that its counts are a layer's totals."""

TOTALS, WHOLE, SCRIPT, GIST, FIRST_CLUE = 0, 1, 2, slice(3, 7), 7
"""Places in `Reading.ids`: EVERY_MESSAGE, the whole content, its script, its gist, the clues."""

_MOST_EXTRAS = 256  # Of media, and of signals: several times what a message can carry.
_MOST_DEGREES = 6  # Of disguise: 32 disguised words are as telling as any more.
_NO_TOKENS = ((),) * len(Token._fields)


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
    plain, disguises, skipped = normalise(content.text)
    words = plain.split()
    whole = _digest(words, skipped, content.media)
    return _reading(content, list(map(TOKENS.__getitem__, words)), disguises, whole)


def excerpt(reading: Reading, words: list[str]) -> Reading:
    """Some of a message's words, read as if it had no others."""
    tokens = list(map(TOKENS.__getitem__, words))
    return _reading(reading.content, tokens, reading.disguises, reading.fingerprint)


def fingerprint(content: str | Content) -> int:
    """A signed 64-bit id of the text and media, the same in any case, spacing or process."""
    content = as_content(content)
    plain, _, skipped = normalise(content.text)
    return _digest(plain.split(), skipped, content.media)


def ids_by_token(tokens: list[Token]) -> list[bytes]:
    """The ids of each token, and of its pairs with the one before."""
    return [tokens[0].ids, *[two.ids + pair_ids(one, two) for one, two in pairwise(tokens)]]


def pair_ids(one: Token, two: Token) -> "array[int]":
    """The ids of two neighbours' stems together, and of their shapes."""
    stems, shapes = crc32(two.right_stem, one.left_stem), crc32(two.right_shape, one.left_shape)
    return array("I", (stems, shapes))


@cache
def length_ids(bits: int) -> "array[int]":
    """Longer than this and shorter than that, so that near lengths share most clues."""
    steps = [step for step in range(3, 10) if bits > step or 0 < bits <= step < 8]
    return ids_of(f"length:{step}:{bits > step}" for step in steps)


def disguise_ids(disguises: dict[str, int]) -> "array[int]":
    """Which disguises there were, and a clue more for each doubling of their number."""
    degrees = range(min(sum(disguises.values()).bit_length(), _MOST_DEGREES))
    return ids_of(f"disguise:{what}" for what in (*degrees, *disguises))


def extra_ids(kind: str, extras: tuple[str, ...]) -> "array[int]":
    return ids_of(f"{kind}:{extra!a}" for extra in extras[:_MOST_EXTRAS])


def _reading(
    content: Content, tokens: list[Token], disguises: dict[str, int], whole: int
) -> Reading:
    columns = zip(*tokens, strict=True) if tokens else _NO_TOKENS
    _, own, sizes, scripts, gists, left_stems, right_stems, left_shapes, right_shapes = columns
    script = _main_script(scripts)
    found = array("I", (EVERY_MESSAGE, whole & 0xFFFFFFFF, crc32(script.encode(), 1)))
    found.frombytes(gist_ids("".join(gists), content.media))
    # All of `pair_ids` in one go.
    found.extend(map(crc32, right_stems[1:] + right_shapes[1:], left_stems[:-1] + left_shapes))
    found += length_ids(sum(sizes).bit_length())
    found.frombytes(b"".join(own))
    if disguises:
        found += disguise_ids(disguises)
    ids = _distinct(found)
    media = signals = slice(len(ids), len(ids))
    if content.media or content.signals:
        ids, media = _append(ids, extra_ids("media", content.media))
        ids, signals = _append(ids, extra_ids("signal", content.signals))
    return Reading._make((content, tokens, disguises, whole, script, ids, media, signals))


def _main_script(scripts: tuple[str, ...]) -> str:
    used = set(scripts)
    used.discard("")
    return used.pop() if len(used) == 1 else max(sorted(used), key=scripts.count, default="")


def _distinct(found: "array[int]") -> Ids:
    """Sort the clues and drop repeats, in a third of the time of `np.unique`."""
    ids = np.frombuffer(found, np.uint32)
    ids[FIRST_CLUE:].sort()
    first = np.empty(len(ids), bool)
    np.not_equal(ids[1:], ids[:-1], first[1:])
    first[:FIRST_CLUE] = True
    return ids[first]


def _append(ids: Ids, more: Iterable[int]) -> tuple[Ids, slice]:
    longer = np.concatenate((ids, np.array(sorted(set(more)), np.uint32)))
    return longer, slice(len(ids), len(longer))


def _digest(words: list[str], skipped: str, media: tuple[str, ...]) -> int:
    whole = f"{' '.join(words).casefold()}\n{json.dumps(sorted(media)) if media else ''}\n{skipped}"
    return int.from_bytes(blake2b(whole.encode(), digest_size=8).digest(), signed=True)
