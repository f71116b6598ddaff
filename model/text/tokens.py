"""The clues of one token. People reuse their words, so each token is worked out only once."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from model.text.memo import Memo
from model.text.normalise import fold
from model.text.shapes import OUTLINE, shape
from model.text.terms import CLUES_OF
from model.text.tokenizer import terms

_CACHED_TOKENS, _CACHED_SHAPES = 40_000, 4000  # The two caches take about 20 MB together.
_LONGEST_SHAPE = 64  # Characters. The rest of a longer token seldom adds a new kind of run.
_OUTLINES = {"link": "L", "handle": "@a"}  # Addresses get a fixed shape: theirs tells nothing.
_HAN_LETTERS = 3  # A Han character says about as much as this many letters.


class Token(NamedTuple):
    """A token's own clue ids, packed, and what it adds to the clues of the whole message.

    Two neighbours' stems make a clue, and so do their shapes. To save joining strings, a left half
    is kept as a CRC and a right half as bytes: `crc32(right, left)` is the id of the pair.
    """

    text: str
    ids: bytes
    size: int
    script: str
    variant_key: str
    left_stem: int
    right_stem: bytes
    left_shape: int
    right_shape: bytes


def ids_of(clues: Iterable[str]) -> "array[int]":
    """A clue's id is the CRC-32 of its text."""
    return array("I", map(crc32, map(str.encode, clues)))


def _token(text: str) -> Token:
    clues: list[str] = []
    first = last = script = outline = key = ""
    size = len(text) + 1
    for kind, term in terms(fold(text)):
        _, term_clues, stem, term_script, term_key = CLUES_OF[kind](term)
        clues += term_clues
        key += term_key
        if last and stem:
            clues.append(f"{last} {stem}")
        if term_script == "CJK":
            size += (_HAN_LETTERS - 1) * len(term)
        first, last, script = first or stem, stem or last, script or term_script
        outline = _OUTLINES.get(kind, outline)
    kinds, shape_ids, left, right = _shape(outline or text[:_LONGEST_SHAPE].translate(OUTLINE))
    stems = crc32((last or kinds).encode()), f" {first or kinds}".encode()
    ids = ids_of(clues).tobytes() + shape_ids
    return Token._make((text, ids, size, script, key, *stems, left, right))


@lru_cache(maxsize=_CACHED_SHAPES)
def _shape(outline: str) -> tuple[str, bytes, int, bytes]:
    kinds, clues = shape(outline)
    return kinds, ids_of(clues).tobytes(), crc32(f"shapes:{kinds}".encode()), f" {kinds}".encode()


TOKENS = Memo(_token, _CACHED_TOKENS)
