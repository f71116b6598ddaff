"""The clues of one token: those of its terms, and those of its shape, which is how it looks.

People reuse their words, so each token is worked out only once.
"""

import unicodedata
from array import array
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple
from zlib import crc32

from model.text.memo import Memo
from model.text.normalise import fold
from model.text.terms import CLUES_OF, script
from model.text.tokenizer import terms

_CACHED_TOKENS, _CACHED_SHAPES = 40_000, 4000  # The two caches take about 20 MB together.
_LONGEST_SHAPE = 64  # Characters. The rest of a longer token seldom adds a new kind of run.
_ADDRESS_OUTLINES = {"link": "L", "handle": "@a"}  # How an address looks tells nothing.
_HAN_LETTERS = 3  # A Han character says about as much as this many letters.
_KINDS = {"Lu": "A", "Nd": "0", "Sc": "$", "So": "E", "Sk": "E", "Cn": "E"}
# GB 2312 and Big5 put the few thousand Han characters in daily use before all the rest.
_SIMPLIFIED_END, _TRADITIONAL_END = b"\xd8", b"\xc6\x80"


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
    first = last = first_script = outline = key = ""
    size = len(text) + 1
    for kind, term in terms(fold(text)):
        _, term_clues, stem, term_script, term_key = CLUES_OF[kind](term)
        clues += term_clues
        key += term_key
        if last and stem:
            clues.append(f"{last} {stem}")
        if term_script == "CJK":
            size += (_HAN_LETTERS - 1) * len(term)
        first, last, first_script = first or stem, stem or last, first_script or term_script
        outline = _ADDRESS_OUTLINES.get(kind, outline)
    kinds, shape_ids, left, right = _shape(outline or text[:_LONGEST_SHAPE].translate(_OUTLINE))
    stems = crc32((last or kinds).encode()), f" {first or kinds}".encode()
    ids = ids_of(clues).tobytes() + shape_ids
    return Token._make((text, ids, size, first_script, key, *stems, left, right))


@lru_cache(maxsize=_CACHED_SHAPES)
def _shape(outline: str) -> tuple[str, bytes, int, bytes]:
    """An outline without its repeats, the ids of its clues, and its left and right half of a pair.

    The clues are the whole outline, each run of one kind of character, and each two runs.

    >>> clues = "shape:$0000", "run:$1", "run:05", "run:$1run:05"
    >>> _shape("$00000")[:2] == ("$0", ids_of(clues).tobytes())
    True
    """
    runs = [(kind, len(list(run))) for kind, run in groupby(outline)]
    whole = "".join(kind * min(length, 4) for kind, length in runs)
    sized = [f"run:{kind}{_size(kind, length)}" for kind, length in runs]
    clues = [f"shape:{whole[:12]}", *sized, *map("".join, pairwise(sized))]
    kinds = "".join(kind for kind, _ in runs[:6])
    return kinds, ids_of(clues).tobytes(), crc32(f"shapes:{kinds}".encode()), f" {kinds}".encode()


def _size(kind: str, length: int) -> int:
    """A number's exact length tells a price from a phone. That of a word tells nothing."""
    return {"a": 0, "0": min(length, 12), "H": length.bit_length()}.get(kind, min(length, 3))


def _kind(code: int) -> str:
    """A character in an outline: "Win$500🎁" becomes "Aaa$000E". Han is H, or R if it is rare."""
    character = chr(code)
    category = unicodedata.category(character)
    if category in _KINDS:
        return _KINDS[category]
    if category[0] not in "LM":
        return character if character.isascii() else "~"
    if script(character) != "CJK":
        return "a"
    simplified = b"" < character.encode("gb2312", "ignore") < _SIMPLIFIED_END
    return "H" if simplified or b"" < character.encode("big5", "ignore") < _TRADITIONAL_END else "R"


_OUTLINE = Memo(_kind)
TOKENS = Memo(_token, _CACHED_TOKENS)
