"""A token is a run of text between spaces. People reuse them, so each is taken apart only once."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from model.normalise import fold
from model.parts import HANDLE, LINK, parts
from model.shapes import OUTLINE, shape

_CACHED_TOKENS, _CACHED_FORMS = 40_000, 4000  # About 20 MB together.
_LONGEST_CACHED = 24  # Longer tokens seldom come again, and would make the cache's size unbounded.
_LONGEST_SHAPE = 64  # Characters. The rest of a longer token seldom adds a new kind of run.
_OUTLINES = {LINK: "L", HANDLE: "@a"}  # How these are spelled tells nothing.
_HAN_LETTERS = 3  # A Han character says about as much as this many letters.


class Token(NamedTuple):
    """Its own clues, and the halves that it lends to pairs of stems and pairs of shapes.

    A left half is a CRC and a right half is bytes, so that one call makes the id of their pair.
    """

    text: str
    ids: bytes
    size: int
    script: str
    gist: str
    left_stem: int
    right_stem: bytes
    left_shape: int
    right_shape: bytes


def ids_of(clues: Iterable[str]) -> "array[int]":
    """A clue's id is the CRC-32 of its text."""
    return array("I", map(crc32, map(str.encode, clues)))


class _Tokens(dict[str, Token]):
    def __missing__(self, text: str) -> Token:
        token = _analyse(text)
        if len(text) <= _LONGEST_CACHED:
            if len(self) >= _CACHED_TOKENS:
                self.clear()
            self[text] = token
        return token


TOKENS = _Tokens()
"""Gives the Token for any text."""


def _analyse(text: str) -> Token:
    clues: list[str] = []
    first = last = script = outline = ""
    gists: list[str] = []
    size = len(text) + 1
    for name, found, stem, letters, gist in parts(fold(text)):
        clues += found
        gists.append(gist)
        if last and stem:
            clues.append(f"{last} {stem}")
        if letters == "CJK":
            size += (_HAN_LETTERS - 1) * len(name)
        first, last, script = first or stem, stem or last, script or letters
        outline = _OUTLINES.get(stem, outline)
    kinds, form, left, right = _form(outline or text[:_LONGEST_SHAPE].translate(OUTLINE))
    stems = crc32((last or kinds).encode()), f" {first or kinds}".encode()
    ids = ids_of(clues).tobytes() + form
    return Token._make((text, ids, size, script, "".join(gists), *stems, left, right))


@lru_cache(maxsize=_CACHED_FORMS)
def _form(outline: str) -> tuple[str, bytes, int, bytes]:
    kinds, clues = shape(outline)
    return kinds, ids_of(clues).tobytes(), crc32(f"shapes:{kinds}".encode()), f" {kinds}".encode()
