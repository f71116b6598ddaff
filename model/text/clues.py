"""A message's clues (those of its tokens, of their pairs, and of the whole), and their names."""

import json
from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import blake2b
from itertools import pairwise
from operator import add
from typing import NamedTuple, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from model.text.normalise import normalise
from model.text.terms import named_terms
from model.text.tokenizer import UNSPACED
from model.text.tokens import TOKENS, Token, ids_of
from model.text.variants import variant_ids
from model.types import Content, Ids, as_content

Number = TypeVar("Number", np.uint32, np.int64)

EVERY_MESSAGE = 0  # An id that all messages have, so that its counts are a chat's totals.
NOVELTY_ID = crc32(b"[novelty]")  # Observations add their novelty to it, and not their weight.
SHAPE = "[shape]"  # The name under which people see all clues about how tokens look.

TOTALS, FINGERPRINT, SCRIPT, VARIANT, NOVELTY, FIRST_CLUE = 0, 1, 2, slice(3, 7), 7, 8
"""Places in `Analysis.ids`. Ids before FIRST_CLUE are counted like clues, but have no weight: they
stand for every message, this exact content, its main script, its variant key, and its novelty."""

_MOST_EXTRAS = 256  # Media or signals in one message: several times what Telegram can carry.
_MOST_DOUBLINGS = 6  # Thirty-two disguised words are as telling as any larger number.
_NO_TOKENS = ((),) * len(Token._fields)


class Analysis(NamedTuple):
    """A message as distinct ids: its text's clues, sorted, then those of `media` and `signals`."""

    content: Content
    tokens: list[Token]
    disguises: dict[str, int]
    fingerprint: int
    script: str
    ids: Ids
    media: slice
    signals: slice


def analyse(content: Content, passage: list[str] | None = None) -> Analysis:
    """Find a message's clues. Given a passage, find them as if it had only those tokens."""
    text, disguises, _ = normalise(content.text)
    tokens = list(map(TOKENS.__getitem__, text.split() if passage is None else passage))
    columns = zip(*tokens, strict=True) if tokens else _NO_TOKENS
    _, own, sizes, scripts, keys, left_stems, right_stems, left_shapes, right_shapes = columns
    whole = fingerprint(content)
    script = max(sorted(set(scripts) - {""}), key=scripts.count, default="")
    found = array("I", (EVERY_MESSAGE, whole & 0xFFFFFFFF, crc32(script.encode(), 1)))
    found.frombytes(variant_ids("".join(keys), content.media))
    found.append(NOVELTY_ID)
    # This is `pair_ids` for all neighbours at once, which is quicker than a call for each.
    found.extend(map(crc32, right_stems[1:] + right_shapes[1:], left_stems[:-1] + left_shapes))
    found += length_ids(sum(sizes).bit_length())
    found.frombytes(b"".join(own))
    if disguises:
        found += _disguise_ids(disguises)
    ids = distinct(np.frombuffer(found, np.uint32), FIRST_CLUE)
    media = signals = slice(len(ids), len(ids))
    if content.media or content.signals:
        ids, media = _append(ids, _extra_ids("media", content.known_by))
        ids, signals = _append(ids, _extra_ids("signal", content.signals))
    return Analysis._make((content, tokens, disguises, whole, script, ids, media, signals))


def analyse_pictures(content: Content) -> list[Analysis]:
    """Each picture's text counts as a message of its own, so that nothing beside it dilutes it."""
    return [analyse(Content(picture.text)) for picture in content.pictures if picture.text]


def without_pairs(analysis: Analysis, among: Ids) -> Analysis:
    """Leave out those of these clues that are two neighbouring words. It is for counting only."""
    tokens = analysis.tokens
    stems = map(crc32, (it.right_stem for it in tokens[1:]), (it.left_stem for it in tokens))
    dropped = set(stems).intersection(among.tolist())
    kept = [clue for clue in analysis.ids[FIRST_CLUE:].tolist() if clue not in dropped]
    return analysis._replace(ids=np.array(analysis.ids[:FIRST_CLUE].tolist() + kept, np.uint32))


def named_ids(analysis: Analysis) -> Iterator[tuple[str, Sequence[int]]]:
    """The names that people see, each with its clues' ids. A repeated id belongs to the first."""
    content, tokens = analysis.content, analysis.tokens
    by_token = {token: list(named_terms(token.text)) for token in tokens}
    for found in by_token.values():
        yield from ((name, ids_of(clues)) for name, clues in found)
    for first, second in pairwise(tokens):
        stems, shapes = pair_ids(first, second)
        before, after = by_token[first], by_token[second]
        yield f"{before[-1][0]} {after[0][0]}" if before and after else SHAPE, [stems]
        yield SHAPE, [shapes]
    for token in tokens:
        yield SHAPE, array("I", token.ids)
    yield "[length]", length_ids(sum(token.size for token in tokens).bit_length())
    yield "[disguise]", _disguise_ids(analysis.disguises)
    yield "[picture]", _extra_ids("media", content.known_by)
    for signal, clue in zip(content.signals, _extra_ids("signal", content.signals), strict=False):
        yield f"[{signal}]", [clue]


def fingerprint(content: str | Content) -> int:
    """A signed 64-bit id of the text and media, the same in any case, spacing or process."""
    content = as_content(content)
    text, _, skipped = normalise(content.text)
    media = json.dumps(sorted(content.media)) if content.media else ""
    whole = f"{' '.join(text.split()).casefold()}\n{media}\n{skipped}"
    return int.from_bytes(blake2b(whole.encode(), digest_size=8).digest(), signed=True)


def pair_ids(one: Token, two: Token) -> tuple[int, int]:
    """The id of two neighbours' stems together, and that of their shapes."""
    return crc32(two.right_stem, one.left_stem), crc32(two.right_shape, one.left_shape)


def neighbour_ids(tokens: list[Token]) -> list[int]:
    """The clues of each two neighbours, in order: words or, in unspaced scripts, characters."""
    ids: list[int] = []
    for place, token in enumerate(tokens):
        ids += pair_ids(tokens[place - 1], token)[:1] if place else ()
        for run in UNSPACED.findall(token.text):
            ids += ids_of(map(add, run, run[1:]))
    return ids


@cache
def length_ids(bits: int) -> "array[int]":
    """Clues such as "over 16 characters" and "under 128", so that near lengths share most."""
    steps = [step for step in range(3, 10) if bits > step or 0 < bits <= step < 8]
    return ids_of(f"length:{step}:{bits > step}" for step in steps)


def _disguise_ids(disguises: dict[str, int]) -> "array[int]":
    """A clue for each kind of disguise, and one more for each doubling of their number."""
    doublings = range(min(sum(disguises.values()).bit_length(), _MOST_DOUBLINGS))
    return ids_of(f"disguise:{what}" for what in (*doublings, *disguises))


def _extra_ids(kind: str, extras: tuple[str, ...]) -> "array[int]":
    return ids_of(f"{kind}:{extra!a}" for extra in extras[:_MOST_EXTRAS])


def distinct(ids: NDArray[Number], start: int = 0) -> NDArray[Number]:
    """Sort ids from `start` on, in place, and drop repeats, in a third of `np.unique`'s time."""
    ids[start:].sort()
    first = np.empty(len(ids), bool)
    np.not_equal(ids[1:], ids[:-1], first[1:])
    first[: start or 1] = True
    return ids[first]


def _append(ids: Ids, more: "array[int]") -> tuple[Ids, slice]:
    longer = np.concatenate((ids, np.array(sorted(set(more)), np.uint32)))
    return longer, slice(len(ids), len(longer))
