"""How a token looks, whatever its language: capitals, digits, emoji and punctuation."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, pairwise

_MOST_CHARACTERS = 20_000  # More than all living languages use.
_KINDS = {"Lu": "A", "Nd": "0", "Sc": "$", "So": "E", "Sk": "E", "Cn": "E"}
# GB 2312 and Big5 put the few thousand Han characters in daily use before all the rest.
_SIMPLIFIED_END, _TRADITIONAL_END = b"\xd8", b"\xc6\x80"


class Translation(dict[int, str]):
    """A table for `str.translate` that asks a function about each character once."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, code: int) -> str:
        if len(self) > _MOST_CHARACTERS:
            self.clear()
        self[code] = found = self._function(chr(code))
        return found


@lru_cache(maxsize=4096)
def script(letter: str) -> str:
    """The first word of a letter's Unicode name, such as LATIN, CYRILLIC or CJK."""
    return unicodedata.name(letter, "").partition(" ")[0]


def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if category in _KINDS:
        return _KINDS[category]
    if category[0] not in "LM":
        return character if character.isascii() else "~"
    if script(character) != "CJK":
        return "a"
    simplified = character.encode("gb2312", "ignore")
    traditional = character.encode("big5", "ignore")
    return (
        "H" if b"" < simplified < _SIMPLIFIED_END or b"" < traditional < _TRADITIONAL_END else "R"
    )


OUTLINE = Translation(_kind)
"""Turns "Win$500🎁" into "Aaa$000E". Han characters become H, or R if they are rare."""


def shape(outline: str) -> tuple[str, list[str]]:
    """The kinds of an outline's runs, and its clues: the whole, each run, and each two in a row.

    >>> shape("$00000")
    ('$0', ['shape:$0000', 'run:$1', 'run:05', 'run:$1run:05'])
    """
    runs = [(kind, len(list(run))) for kind, run in groupby(outline)]
    whole = "".join(kind * min(length, 4) for kind, length in runs)
    sized = [f"run:{kind}{_size(kind, length)}" for kind, length in runs]
    clues = [f"shape:{whole[:12]}", *sized, *map("".join, pairwise(sized))]
    return "".join(kind for kind, _ in runs[:6]), clues


def _size(kind: str, length: int) -> int:
    """A number's exact length tells a price from a phone. That of a word tells nothing."""
    return {"a": 0, "0": min(length, 12), "H": length.bit_length()}.get(kind, min(length, 3))
